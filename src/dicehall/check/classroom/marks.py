"""Read the marks CSV, and tell what the teacher typed there from what we wrote."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from dicehall import files
from dicehall.check.adapter.guesses import Hints
from dicehall.check.classroom import migration, points, sheets, stamp, who
from dicehall.check.classroom.points import EYE_COLUMNS, NOT_APPLICABLE, STYLE
from dicehall.check.classroom.sheets import Cells, Sheet, from_text, is_same, number
from dicehall.check.classroom.stamp import Stamp
from dicehall.check.verdict import FAIL, PASS, REVIEW, SKIPPED
from dicehall.words import harmless

FIRST = ("path", "student", "verdict", "points", "max_points")
NAMING = ("id", "student", "path")
MAX_HINT_LENGTH = 200
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0")


class BadCell(ValueError):
    """Its arguments are the column, and what is wrong with the cell."""


@dataclass(frozen=True)
class Row:
    cells: Cells = field(default_factory=dict)
    stamp: Stamp = Stamp()  # Empty for a row that was added by hand.
    line: int = 0  # As a spreadsheet numbers it.
    base: str = ""  # Where its path starts, if that is not the current folder.

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "").strip()

    def stamped(self, **changes: Any) -> "Row":
        return replace(self, stamp=self.stamp._replace(**changes))

    @cached_property
    def person(self) -> who.Person:
        id, name, path = (
            sheets.restored(from_text(self[key]), self.stamp.written.get(key, ""))
            for key in NAMING
        )
        return who.Person(id, name, path, self.stamp.program or "", self.base)

    @cached_property
    def rulings(self) -> Cells:
        """What the teacher typed over checks. It stays if the checker agrees."""
        ruled = {}
        for column, found in self.stamp.found.items():
            word = self[column].lower()
            if word and (word != shown(found) or word == self.stamp.ruled.get(column)):
                if word not in (PASS, FAIL, REVIEW):
                    raise BadCell(column, "must be pass, fail or review, or be empty")
                ruled[column] = word
        return ruled

    @property
    def statuses(self) -> points.Statuses:
        return {**self.stamp.found, **self.rulings}

    @cached_property
    def score(self) -> points.Score | None:
        """Where its points for each check are not known, its totals stand."""
        if self.stamp.worth:
            return points.score(self.statuses, self.stamp.worth, self.stamp.shares)
        earned = number(self.stamp.written.get("points", self["points"]))
        possible = number(self["max_points"])
        if earned is None or possible is None or not self.stamp.found:
            return None
        return points.Score(earned, possible)

    @property
    def max_points(self) -> float | None:
        """None while a check is in doubt, since that one is not counted in it."""
        if self.is_in_doubt:
            return None
        return self.score.possible if self.score else number(self["max_points"])

    @property
    def is_in_doubt(self) -> bool:
        return points.is_in_doubt(self.statuses)

    @property
    def worked_out(self) -> float | None:
        """Its points and marks by eye, of which one that is not filled in is 0."""
        if not self.score or self.is_in_doubt:
            return None
        by_eye = sum(number(self[column]) or 0 for column in EYE_COLUMNS)
        return round(self.score.earned + by_eye, 4)

    @property
    def hand_marks(self) -> list[str]:
        """From `override`, or typed over `final` or `points`. The first counts."""
        ours = {"final": self.worked_out, "points": self.score and self.score.earned}
        typed = [
            self[column]
            for column, value in ours.items()
            if not is_same(self[column], self.stamp.written.get(column, str(value)))
        ]
        is_earlier = is_same(self["override"], self.stamp.written.get("final", ""))
        typed.insert(len(typed) if is_earlier else 0, self["override"])
        return list(filter(None, typed))

    @property
    def final(self) -> float | None:
        """None while it is for review, or if its mark is a word such as EX."""
        return number(self.hand_marks[0]) if self.hand_marks else self.worked_out

    def hints(self, usual: Hints) -> Hints:
        """Its own. "Enter" stands for an empty line; a bar parts the lines."""

        def line(text: str) -> str:
            is_empty = text.strip().lower() == "enter"
            return "" if is_empty else harmless(from_text(text))[:MAX_HINT_LENGTH]

        yes, no, first = self["yes"], self["no"], self["first"].replace("\n", "|")
        return usual._replace(
            yes=line(yes) if yes else usual.yes,
            no=line(no) if no else usual.no,
            first=tuple(map(line, first.split("|"))) if first else usual.first,
            test_mode=usual.test_mode if self.test_mode is None else self.test_mode,
        )

    @property
    def test_mode(self) -> bool | None:
        if (word := self["test_mode"].lower()) and word not in (*_YES, *_NO):
            raise BadCell("test_mode", "must be yes or no, or be empty")
        return word in _YES if word else None


class Marks(NamedTuple):
    rows: list[Row] = []
    headings: Cells = {}  # By key, as they are written in the file.
    sheet: Sheet = Sheet([])
    here: str = ""  # The current folder, as seen from the file.

    def places(self, people: list[who.Person]) -> list[list[int]]:
        """Each one's row, followed by any copies of it."""
        known = [row.person for row in self.rows]
        copies = {places[0]: places for places in who.copies(known)}
        return [[] if n is None else list(copies[n]) for n in who.match(people, known)]

    def require_sense(self, worth: points.Points | None = None) -> None:
        """Raises ValueError for a cell that cannot count. These points come first."""
        usual = next((row.stamp.worth for row in self.rows if row.stamp.worth), {})
        for row in self.rows:
            with self.naming_cells(row):
                _ = row.rulings, row.test_mode  # Reading them is what checks them.
                _require_marks_by_eye(row, worth or row.stamp.worth or usual)

    @contextmanager
    def naming_cells(self, row: Row) -> Iterator[None]:
        try:
            yield
        except BadCell as problem:
            column, wrong = problem.args
            letters = sheets.column_letters(list(self.headings).index(column))
            raise ValueError(
                f"cell {letters}{row.line} ({column} of {harmless(row['student'])}) "
                f"holds {row[column][:20]!r}, but {wrong}"
            ) from None


def shown(status: str) -> str:
    return SKIPPED if status == NOT_APPLICABLE else status


def read(path: Path | None) -> Marks:
    """Raises ValueError for any other file. One that is missing is empty."""
    if not path:
        return Marks()
    empty = Marks(here=_seen_from(path.parent))
    if not path.is_file():
        return empty
    sheet = sheets.read(files.read_bytes(path, sheets.MAX_BYTES))
    lines = {n: row for n, row in enumerate(sheet.rows, 1) if any(map(str.strip, row))}
    if not lines:
        return empty
    width = max(map(len, lines.values()))
    headings: Cells = {}
    for place, heading in enumerate((lines.pop(min(lines)) + [""] * width)[:width]):
        key = heading.strip().lower()
        headings[f"{key} #{place}" if key in ("", *headings) else key] = heading
    if not set(FIRST[:4]) <= headings.keys():
        raise ValueError(
            "is not a marks file of dicehall's, whose first row names the columns "
            f"{', '.join(FIRST)}. It is left as it is; name another file"
        )
    marks = Marks([], headings, sheet, empty.here)
    for line, cells in lines.items():
        row = Row(dict(zip(headings, cells + [""] * width, strict=False)), line=line)
        with marks.naming_cells(row):
            own = _stamp_of(row)
        base = own.base and os.path.join(path.parent.resolve(), own.base)
        marks.rows.append(replace(row, stamp=own, base=base))
    return marks


def _seen_from(folder: Path) -> str:
    """Relative, so that the marks and the classes can be moved together."""
    here, there = Path.cwd(), folder.resolve()
    is_other_drive = here.drive != there.drive
    return str(here) if is_other_drive else os.path.relpath(here, there)


def _stamp_of(row: Row) -> Stamp:
    if migrated := migration.stamp_for(row.cells):
        return migrated
    try:
        return stamp.read(row["stamp"]) if row["stamp"] else Stamp()
    except ValueError as problem:
        raise BadCell("stamp", str(problem)) from problem


def _require_marks_by_eye(row: Row, worth: points.Points) -> None:
    for column in filter(row.__getitem__, EYE_COLUMNS):
        most = worth.get(column.removeprefix(STYLE))
        if most is None:  # All that is known is that it must fit in the total.
            most = row.score.possible - row.score.earned if row.score else None
        mark = number(row[column])
        if most is not None and (mark is None or not 0 <= mark <= most + 1e-6):
            raise BadCell(column, f"must be a number from 0 to {most:g}, its points")
