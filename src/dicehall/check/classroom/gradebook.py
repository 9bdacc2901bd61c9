"""Fill one column of a course site's own export, and change no other byte of it."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from dicehall import files
from dicehall.check.classroom import marks, sheets, sites
from dicehall.check.classroom.marks import Cells, Marks
from dicehall.check.classroom.sheets import Sheet, from_text, number

# The export's columns that can hold the id in each site's download.
_IDS = {
    sites.CANVAS: ("id",),
    sites.MOODLE: ("identifier",),
    sites.BLACKBOARD: ("username",),
    sites.BRIGHTSPACE: (),  # Its downloads carry an id that no export has.
    "": (
        "id",
        "identifier",
        "username",
        "orgdefinedid",
        "sis login id",
        "student id",
        "id number",
    ),
}
_NAMES = ("student", "full name", "name", "username", "sis login id")
_DECORATION = re.compile(r" \(\d+\)$| \[Total Pts.*| Points Grade\b.*| \(Real\)$")
_MOST = re.compile(r"(?:Total Pts: ?(?:up to )?|MaxPoints: ?)(\d+(?:[.,]\d+)?)")


class Filled(NamedTuple):
    data: bytes
    cells: int
    notices: list[str]


class Export:
    """Its cells as they are written, quotes and all, so that they can be put back."""

    def __init__(self, data: bytes) -> None:
        self._encoding = files.decoded(data)[1]
        text = data.decode(self._encoding)
        self._mark = "\ufeff" if text.startswith("\ufeff") else ""
        self.sheet = Sheet([], sheets.separator_of(text))
        part = re.escape(self.sheet.separator)
        cell = rf'("(?:[^"]|"")*"[^{part}\r\n]*|[^{part}\r\n]*)({part}|\r\n|\r|\n|\Z)'
        self._raw: list[list[list[str]]] = [[]]
        for found in re.finditer(cell, text.removeprefix(self._mark)):
            self._raw[-1].append(list(found.groups()))
            self._raw += [] if found[2] == self.sheet.separator else [[]]
        self.rows = [[_unquoted(raw) for raw, _ in row] for row in self._raw]
        # A title or Excel's "sep=" may stand above the headings.
        wide = (n for n, row in enumerate(self.rows) if sum(map(bool, row)) > 1)
        self._top = next(wide, 0)
        self.headings = self.rows[self._top]

    def column(self, name: str) -> int:
        wanted = name.strip().casefold()
        for form in (self.headings, [_DECORATION.sub("", h) for h in self.headings]):
            found = [
                n
                for n, h in enumerate(form)
                if wanted in (h.casefold(), h.casefold().partition(": ")[2])
            ]
            if len(found) == 1:
                return found[0]
        listed = ", ".join(filter(None, self.headings))[:600]
        raise ValueError(f"has no one column called {name!r}. It has: {listed}")

    def cell(self, row: int, *headings: str) -> list[str]:
        pairs = zip(self.headings, self.rows[row], strict=False)
        return [cell for heading, cell in pairs if heading.lower() in headings and cell]

    def students(self) -> list[int]:
        """Canvas has rows for the points possible, and for what is muted."""
        return [
            n
            for n, row in enumerate(self.rows)
            if n > self._top and self.label(n) and "Points Possible" not in row[0]
        ]

    def label(self, row: int) -> str:
        return next(iter([*self.names(row), *self.cell(row, *_IDS[""])]), "")

    def names(self, row: int) -> list[str]:
        first, last = (
            self.cell(row, "first name"),
            self.cell(row, "last name", "surname"),
        )
        return [
            *([f"{last[0]}, {first[0]}"] if first and last else []),
            *self.cell(row, *_NAMES),
        ]

    def most(self, column: int) -> float | None:
        """The column's maximum, wherever the site puts it."""
        found = _MOST.findall(self.headings[column])
        for n, row in enumerate(self.rows):
            found += (
                row[column : column + 1] if row and "Points Possible" in row[0] else []
            )
            found += self.cell(n, "maximum grade") if n > self._top else []
        return next((n for n in map(number, found) if n is not None), None)

    def put(self, row: int, column: int, text: str) -> None:
        cells, part = self._raw[row], self.sheet.separator
        while len(cells) <= column:  # A short row.
            cells.append(["", cells[-1][1]])
            cells[-2][1] = part
        is_quoted = all(raw.startswith('"') for raw, _ in cells if raw)
        cells[column][0] = (
            f'"{text}"' if is_quoted or cells[column][0][:1] == '"' else text
        )

    def as_bytes(self) -> bytes:
        text = "".join(raw + end for row in self._raw for raw, end in row)
        return (self._mark + text).encode(self._encoding)


def fill(record: Marks, export: Export, name: str, out_of: float | None) -> Filled:
    """Raises ValueError, with nothing filled in, if a mark would pass the maximum."""
    column = export.column(name)
    rows = [row for row in record.rows if row.get("verdict", "").strip()]
    matched, most = _match(rows, export), export.most(column)
    usual = max((number(row.get("max_points", "")) or 0 for row in rows), default=0)
    if out_of and not usual:
        raise ValueError("cannot be filled with --out-of, since no row has max_points")
    lists: dict[str, list[str]] = defaultdict(list)
    count = 0
    for place, row in enumerate(rows):
        student, final = from_text(row["student"]), marks.final(row, str)
        if place not in matched:
            lists["In the marks, but not matched in the export"].append(student)
        elif (mark := number(final)) is None:
            why = (
                "Left alone, for a mark that is no number"
                if final
                else "Left alone, still for review"
            )
            lists[why].append(student)
        else:
            own = None if marks.is_in_doubt(row) else number(row.get("max_points", ""))
            mark = round(mark * out_of / (own or usual), 2) if out_of else mark
            if most is not None and mark > most:
                raise ValueError(
                    f"its column {name!r} is out of {most:g}, but {student} would get "
                    f"{mark:g}. Lower that mark, or scale them with --out-of {most:g}"
                )
            export.put(matched[place], column, export.sheet.text(mark))
            count += 1
            is_open = any(number(row[c]) is None for c in marks.EYE_COLUMNS if c in row)
            if is_open and not marks.hand_mark(row):
                lists["A mark by eye is not filled in, and counts as 0"].append(student)
            if row.get("flag", "").strip():
                lists["Filled in, though flagged"].append(student)
    for row_number in sorted(set(export.students()) - set(matched.values())):
        lists["In the export, but not matched in the marks"].append(
            export.label(row_number)
        )
    notices = [f"{why}: {'; '.join(names)}" for why, names in lists.items()]
    return Filled(export.as_bytes(), count, notices)


def _match(rows: list[Cells], export: Export) -> dict[int, int]:
    """By id, and then by a name that only one row on each side has."""
    by_id, by_name = defaultdict(set), defaultdict(set)
    for row in export.students():
        for heading in _IDS[""]:
            for id in export.cell(row, heading):
                by_id[
                    heading, _id(id.split()[-1] if heading == "identifier" else id)
                ].add(row)
        for name in export.names(row):
            last, _, first = name.partition(",")
            for form in last + first, first + last:
                by_name[_letters(form)].add(row)
    columns = {heading for heading, _ in by_id}
    matched: dict[int, int] = {}
    for is_by_name in False, True:
        claims, taken = defaultdict(list), set(matched.values())
        for place, cells in enumerate(rows):
            stamp, id = marks.stamp_of(cells), _id(from_text(cells.get("id", "")))
            site = stamp.site if stamp else ""
            headings = columns.intersection(_IDS.get(site, ())) if id else set()
            found = set().union(*(by_id.get((h, id), ()) for h in headings))
            # If its site's ids are here but not its own, a namesake is another.
            if is_by_name:
                is_absent = place in matched or (site and headings)
                found = (
                    set()
                    if is_absent
                    else by_name.get(_letters(cells["student"]), set())
                )
            if len(found) == 1 and not found & taken:
                claims[min(found)].append(place)
        matched |= {
            places[0]: row for row, places in claims.items() if len(places) == 1
        }
    return matched


def _id(text: str) -> str:
    return text.strip().lstrip("#0").removesuffix(".0").casefold()


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def _unquoted(raw: str) -> str:
    text = raw.strip()
    return text[1:-1].replace('""', '"').strip() if text[:1] == '"' else text
