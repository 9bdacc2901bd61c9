"""Read the marks CSV, and tell what the teacher typed there from what we wrote."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePath
from typing import NamedTuple

from dicehall import files
from dicehall.check.classroom import sheets
from dicehall.check.classroom.entry import OWN_NAME, Entry
from dicehall.check.classroom.sheets import Sheet, from_text, number
from dicehall.check.drive.dialogue import Hints
from dicehall.check.judge.game import AGAIN
from dicehall.check.style.items import BY_EYE
from dicehall.check.verdict import PASS, REVIEW
from dicehall.words import harmless

FIRST = ("path", "student", "verdict", "points", "max_points")
SETTLING = ("yes", "no", "first", "program")
EYE_COLUMNS = tuple(f"style-{id}" for id in BY_EYE)
CHANGED = "The program has changed since it was marked by hand."

Cells = dict[str, str]


class Stamp(NamedTuple):
    """What the last run knew and wrote, so that the next can tell what was typed."""

    game: str = ""
    site: str = ""
    program: str = ""
    essence: str = ""
    points: str = ""
    final: str = ""

    def __str__(self) -> str:
        return "/".join(("dicehall", *self))


def stamp_of(cells: Cells) -> Stamp | None:
    _, *parts = cells.get("stamp", "").strip().split("/")
    return Stamp(*parts) if len(parts) == len(Stamp._fields) else None


class Marks:
    """The rows of a marks file, by their headings."""

    def __init__(self, path: Path | None = None) -> None:
        """Raises ValueError for any other file. One that is missing is empty."""
        self.sheet, self.rows = Sheet([]), list[Cells]()
        self.headings: Cells = {}  # By key, as they are written in the file.
        if path and path.is_file():
            self.sheet = sheets.read(files.read_bytes(path, sheets.MAX_BYTES))
        rows = [row for row in self.sheet.rows if any(map(str.strip, row))]
        for place in range(max(map(len, rows), default=0)):
            heading = rows[0][place] if place < len(rows[0]) else ""
            key = heading.strip().lower()
            self.headings[f"{key} #{place}" if key in ("", *self.headings) else key] = (
                heading
            )
        if (
            rows
            and not {"path", "student", "verdict", "points"} <= self.headings.keys()
        ):
            raise ValueError(
                "is not a marks file of dicehall's, whose first row names the columns "
                f"{', '.join(FIRST)}. It is left as it is; name another file"
            )
        self.rows = [dict(zip(self.headings, row, strict=False)) for row in rows[1:]]
        self._by: dict[tuple[str, str], list[int]] = defaultdict(list)
        for place, cells in enumerate(self.rows):
            keys = _keys(
                *(from_text(cells.get(c, "")) for c in ("id", "path", "student"))
            )
            for known_by in keys.items():
                self._by[known_by].append(place)

    def require_game(self, name: str, ids: Iterable[str]) -> None:
        games = {stamp.game for cells in self.rows if (stamp := stamp_of(cells))}
        is_ours = "runs" not in self.headings or self.headings.keys() & set(ids)
        if games - {name} or not is_ours:
            raise ValueError("holds the marks of another game; name another file")

    def places(self, entries: list[Entry]) -> list[int | None]:
        """Each entry's row: by id, then by path, then by a name that only one has."""
        found: list[int | None] = [None] * len(entries)
        taken: set[int] = set()
        keys = [_keys(e.id, harmless(e.path), harmless(e.student)) for e in entries]
        for kind in "id", "path", "student":
            wanting: dict[str, list[int]] = defaultdict(list)
            for index, own in enumerate(keys):
                if kind in own and found[index] is None:
                    wanting[own[kind]].append(index)
            for key, (index, *rivals) in wanting.items():
                free = [p for p in self._by.get((kind, key), ()) if p not in taken]
                if rivals or len(free) != 1:
                    continue
                both_have_ids = (
                    entries[index].id and self.rows[free[0]].get("id", "").strip()
                )
                if not (kind == "student" and both_have_ids):
                    found[index] = free[0]
                    taken.add(free[0])
        return found

    def wanted(self, entry: Entry) -> str:
        [place] = self.places([entry])
        return "" if place is None else self.rows[place].get("program", "").strip()


def hints_in(cells: Cells, usual: Hints) -> Hints:
    """One student's own. "Enter" stands for an empty line; a bar parts the lines."""

    def line(text: str) -> str:
        return (
            "" if text.strip().lower() == "enter" else harmless(from_text(text))[:200]
        )

    yes, no, first = (cells.get(column, "").strip() for column in SETTLING[:3])
    return usual._replace(
        yes=line(yes) if yes else usual.yes,
        no=line(no) if no else usual.no,
        first=tuple(map(line, re.split(r"[|\n]", first))) if first else usual.first,
    )


def hand_mark(cells: Cells) -> str:
    """The override; or else a number that was typed over `final` or `points`."""
    return cells.get("override", "").strip() or typed_over(cells, None)


def typed_over(cells: Cells, worth: Mapping[str, float] | None) -> str:
    """A row from before the stamp is known by the points of the checks it passed."""
    stamp, points = stamp_of(cells), cells.get("points", "").strip()
    if stamp:
        for column, written in ("final", stamp.final), ("points", stamp.points):
            typed = cells.get(column, "").strip()
            if typed and not _is_same(number(typed), number(written)):
                return typed
        return ""
    verdict = cells.get("verdict", "").strip().lower()
    if verdict == PASS and _is_same(
        number(points), number(cells.get("max_points", ""))
    ):
        return ""
    passed = [key.removeprefix("style-") for key, cell in cells.items() if cell == PASS]
    earned = sum((worth or {}).get(id, 0) for id in passed)
    return (
        points
        if verdict == REVIEW or (worth and not _is_same(number(points), earned))
        else ""
    )


def final(cells: Cells, text: Callable[[float], str]) -> str:
    """Empty while anything is for review. A mark by eye that is not filled in is 0."""
    if mark := hand_mark(cells):
        return mark
    points = number(cells.get("points", ""))
    if points is None or is_in_doubt(cells):
        return ""
    return text(points + sum(number(cells.get(c, "")) or 0 for c in EYE_COLUMNS))


def is_in_doubt(cells: Cells) -> bool:
    keys = list(cells)
    checks = keys[: keys.index("untried_points")] if "untried_points" in keys else keys
    return any(
        cells.get(key, "").strip() == REVIEW
        for key in [*checks, AGAIN]
        if not key.startswith("style-")
    )


def _is_same(one: float | None, other: float | None) -> bool:
    return one is not None and other is not None and abs(one - other) < 1e-3


def _keys(id: str, path: str, student: str) -> dict[str, str]:
    """Excel drops an id's leading zeros. A name like "main" is nobody's."""
    keys = {
        "id": id.lstrip("0").casefold(),
        "path": path and PurePath(path).as_posix(),
        "student": ""
        if OWN_NAME.fullmatch(student)
        else student.lstrip("0").casefold(),
    }
    return {kind: key for kind, key in keys.items() if key}
