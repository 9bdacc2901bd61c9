"""Spreadsheet files as Excel and course sites save them."""

import csv
import io
import math
import re
from typing import NamedTuple

from dicehall import files

MAX_BYTES = 50_000_000

Cells = dict[str, str]  # One row, by its headings in lower case.


class Sheet(NamedTuple):
    rows: list[list[str]]
    separator: str = ","

    def text(self, number: float) -> str:
        """Where semicolons part the cells, a comma marks the decimals."""
        plain = f"{number:.4f}".rstrip("0").rstrip(".")
        return plain.replace(".", ",") if self.separator == ";" else plain

    def as_bytes(self) -> bytes:
        """With a BOM, without which Excel misreads accents."""
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows(self.rows)
        return text.getvalue().encode("utf-8-sig", errors="replace")


def read(data: bytes) -> Sheet:
    text, encoding = files.decoded(data)
    if not files.is_sure(text, encoding):
        raise ValueError(
            "is in an encoding that cannot be read safely here. It is left as it is; "
            "open it in your spreadsheet, and save as CSV UTF-8"
        )
    text = re.sub(r"\Asep=.\n", "", text)
    separator = separator_of(text)
    try:
        return Sheet(
            list(csv.reader(io.StringIO(text), delimiter=separator, strict=True)),
            separator,
        )
    except csv.Error as problem:
        raise ValueError(f"cannot be read as CSV ({problem})") from problem


def separator_of(text: str) -> str:
    lines = re.sub(r'"[^"]*"', "", text[:100_000]).splitlines()
    heading = next((line for line in lines if re.search(r"[,;\t]", line)), "")
    return max(",;\t", key=heading.count)


def number(cell: str) -> float | None:
    try:
        value = float(cell.strip().replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def from_text(cell: str) -> str:
    return re.sub(r"^'(?=\s*[-=+@])", "", cell.strip())


def is_same(one: str, other: str) -> bool:
    """Whether two cells say the same, however their numbers are written."""
    first, second = number(one), number(other)
    if first is None or second is None:
        return one.strip().lower() == other.strip().lower()
    return abs(first - second) < 1e-3


def restored(cell: str, written: str) -> str:
    """The text that was written, if the cell is only what a spreadsheet made of it."""
    value, whole = number(cell), number(written)
    if value is not None and whole is not None:
        is_rounded = "e+" in cell.lower() and math.isclose(value, whole, rel_tol=0.5)
        is_cut = math.isclose(value, whole, rel_tol=1e-14)  # Excel keeps 15 digits.
        return written if is_rounded or is_cut else cell
    # A letter that the code page lacks is saved as a question mark.
    letters = "".join(re.escape(c) if c.isascii() else f"(?:{c}|\\?)" for c in written)
    return written if not cell or re.fullmatch(letters, cell) else cell


def column_letters(place: int) -> str:
    """A for 0, and AA for 26."""
    more, letter = divmod(place, 26)
    return (column_letters(more - 1) if more else "") + chr(ord("A") + letter)
