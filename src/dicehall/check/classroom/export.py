"""A course site's export, in which one cell can change and no other byte does."""

import codecs
import re
import unicodedata

from dicehall import files
from dicehall.check.classroom import sheets
from dicehall.check.classroom.sheets import Sheet, number

_DECORATION = re.compile(r" (\(\d+\)$|\[total pts.*|points grade\b.*|\(real\)$)")
_MOST = re.compile(r"(?:total pts: ?(?:up to )?|maxpoints: ?)(\d+(?:[.,]\d+)?)")
# What Blackboard and Moodle write for no grade, by a part of their headings.
_NO_GRADE = {"[total pts": ("needs grading", "needs marking"), "(real)": ("-",)}


class Export:
    """Its rows are the students', and `column` is the place of the one to fill."""

    def __init__(self, data: bytes, name: str) -> None:
        """Raises ValueError unless just one column has this name."""
        is_big_endian = data.startswith(codecs.BOM_UTF16_BE)
        self._encoding = "utf_16_be" if is_big_endian else files.decoded(data)[1]
        text = data.decode(self._encoding)
        self._mark = "\ufeff" if text.startswith("\ufeff") else ""
        self._sheet = Sheet([], sheets.separator_of(text))
        self._raw = _split(text.removeprefix(self._mark), self._sheet.separator)
        table = [[_unquoted(raw) for raw, _ in row] for row in self._raw]
        top, self.column = _heading(table, name)
        self.headings = list(map(_plain, table[top]))
        self._rows = {
            place: row + [""] * (len(self.headings) - len(row))
            for place, row in enumerate(table)
            if place > top and any(row)
        }
        self._places = [
            place
            for place, row in self._rows.items()
            if "points possible" not in map(_plain, row)  # A row of Canvas's.
        ]

    def __len__(self) -> int:
        return len(self._places)

    def cells(self, column: int) -> list[str]:
        return [self._rows[place][column] for place in self._places]

    def columns(self, *headings: str) -> list[int]:
        return [n for n, heading in enumerate(self.headings) if heading in headings]

    def grade(self, row: int) -> str:
        """What the site already has for this student."""
        cell = self._rows[self._places[row]][self.column]
        is_none = any(
            part in self.headings[self.column] and cell.casefold() in words
            for part, words in _NO_GRADE.items()
        )
        return "" if is_none else cell

    def most(self, is_worksheet: bool) -> float | None:
        """The column's maximum. Moodle's worksheet has it in the next column."""
        found = _MOST.findall(self.headings[self.column])
        others = self._rows.keys() - self._places
        found += [self._rows[place][self.column] for place in sorted(others)]
        after = [self.column + 1] if is_worksheet else []
        for column in self.columns("maximum grade") or after:
            if column < len(self.headings) and len(set(self.cells(column)) - {""}) == 1:
                found += self.cells(column)
        return next(filter(None, map(number, found)), None)

    def put(self, row: int, mark: float) -> None:
        cells, text = self._raw[self._places[row]], self._sheet.text(mark)
        while len(cells) <= self.column:  # A short row.
            cells.append(["", cells[-1][1]])
            cells[-2][1] = self._sheet.separator
        is_quoted = all(raw.startswith('"') for raw, _ in cells if raw)
        own = cells[self.column]
        own[0] = f'"{text}"' if is_quoted or own[0].startswith('"') else text

    def as_bytes(self) -> bytes:
        text = "".join(raw + end for row in self._raw for raw, end in row)
        return (self._mark + text).encode(self._encoding)


def _split(text: str, separator: str) -> list[list[list[str]]]:
    """Each cell as it is written, quotes and all, with what ends it."""
    part = re.escape(separator)
    cell = rf'( *"(?:[^"]|"")*+"[^{part}\r\n]*|[^{part}\r\n]*)({part}|\r\n|\r|\n|\Z)'
    rows: list[list[list[str]]] = [[]]
    for found in re.finditer(cell, text):
        rows[-1].append(list(found.groups()))
        if found[2] != separator:
            rows.append([])
    return rows


def _heading(table: list[list[str]], name: str) -> tuple[int, int]:
    """The row and column of this heading. A title or Excel's "sep=" may be above."""
    wanted = _plain(name)
    wide = [(n, row) for n, row in enumerate(table[:20]) if sum(map(bool, row)) > 1]
    wide.sort(key=lambda one: -len(one[1]))
    for top, row in wide:
        plain = list(map(_plain, row))
        for form in (plain, [_DECORATION.sub("", heading) for heading in plain]):
            found = [
                n
                for n, heading in enumerate(form)
                if heading and wanted in (heading, heading.partition(": ")[2])
            ]
            if len(found) == 1:
                return top, found[0]
    if not wide:
        raise ValueError("has no columns. Export it from the site as CSV")
    listed = ", ".join(filter(None, wide[0][1]))[:600]
    raise ValueError(f"has no one column called {name!r}. It has: {listed}")


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _unquoted(raw: str) -> str:
    text = raw.strip()
    return text[1:-1].replace('""', '"').strip() if text[:1] == '"' else text
