"""Put the final marks into one column of a course site's own export."""

from collections import defaultdict
from typing import NamedTuple

from dicehall.check.classroom import who
from dicehall.check.classroom.enrolled import Enrolled, Sender
from dicehall.check.classroom.export import Export
from dicehall.check.classroom.marks import Marks, Row
from dicehall.check.classroom.points import EYE_COLUMNS
from dicehall.check.classroom.sheets import number


class Filled(NamedTuple):
    data: bytes
    cells: int
    notices: list[str]


def fill(marks: Marks, export: Export, out_of: float | None, replace: bool) -> Filled:
    """Raises ValueError if nobody matches, or if a mark would pass the maximum."""
    rows = [row for row in marks.rows if any(row.person)]
    students = [[rows[n] for n in own] for own in who.copies([r.person for r in rows])]
    enrolled = Enrolled(export, [Sender(r.person, r.stamp.site) for r, *_ in students])
    matched = enrolled.rows()
    if not any(matched):
        raise ValueError(_nobody(rows, export, enrolled))
    column = _Column(export, enrolled, replace)
    lists = column.lists
    usual = max(row.max_points or number(row["max_points"]) or 0 for row in rows)
    if out_of and not usual:
        raise ValueError("cannot be filled with --out-of, since no row has max_points")
    for (row, *copies), places in zip(students, matched, strict=True):
        student, mark = who.label(row.person), row.final
        if not places:
            lists["In the marks, but not matched in the export"].append(student)
        elif any(copy.final != mark for copy in copies):
            lists["Left alone, for rows with copies that differ"].append(student)
        elif mark is None and row.hand_marks:
            lists["Left alone, for a mark that is no number"].append(student)
        elif mark is None:
            lists["Left alone, still for review"].append(student)
        else:
            if out_of:
                mark = round(mark * out_of / (row.max_points or usual), 2)
            written = [column.put(place, mark) for place in places]
            if any(written):
                for why in _cautions(row):
                    lists[why].append(student)
    taken = {place for places in matched for place in places}
    for place in range(len(export)):
        if place not in taken and (student := enrolled.label(place)):
            lists["In the export, but not matched in the marks"].append(student)
    notices = [f"{why}: {'; '.join(names)}" for why, names in lists.items()]
    return Filled(export.as_bytes(), column.written, notices)


class _Column:
    """The one that is filled. What the site already has in it is never lost unasked."""

    def __init__(self, export: Export, enrolled: Enrolled, replace: bool) -> None:
        self._export, self._enrolled, self._replace = export, enrolled, replace
        self._most = export.most(enrolled.is_worksheet)
        self.lists: dict[str, list[str]] = defaultdict(list)  # Students, by reason.
        self.written = 0

    def put(self, place: int, mark: float) -> bool:
        """Whether the cell was written."""
        student, cell = self._enrolled.label(place), self._export.grade(place)
        if cell:
            grade = number(cell)
            if grade is not None and abs(grade - mark) < 0.00501:  # Sites round.
                return False
            if grade is None:
                why = "Left alone, for a word in the export"
            elif self._replace:
                why = "Replaced"
            else:
                why = "Left alone, for another grade (--replace overwrites it)"
            self.lists[why].append(
                f"{student}: {cell[:40]} there, {mark:g} in the marks"
            )
            if grade is None or not self._replace:
                return False
        if (most := self._most) is not None and mark > most:
            raise ValueError(
                f"its column is out of {most:g}, but {student} would get {mark:g}. "
                f"Lower that mark, or scale them with --out-of {most:g}"
            )
        self._export.put(place, mark)
        self.written += 1
        return True


def _cautions(row: Row) -> list[str]:
    by_eye = [] if row.hand_marks else [c for c in EYE_COLUMNS if c in row.cells]
    is_open = not all(row[column] for column in by_eye)
    cautions = {
        "A mark by eye is not filled in, and counts as 0": is_open,
        "Filled in, though flagged": row["flag"],
    }
    return [caution for caution, applies in cautions.items() if applies]


def _nobody(rows: list[Row], export: Export, enrolled: Enrolled) -> str:
    ours = "; ".join(who.label(row.person) for row in rows[:5])
    theirs = "; ".join(filter(None, map(enrolled.label, range(len(export))[:5])))
    return (
        f"matches nobody in the marks. They begin with {ours or 'no student'}, and it "
        f"with {theirs or 'no id or name that was found'}. Export this class and "
        "assignment as CSV UTF-8, or type the site's ids into the marks"
    )
