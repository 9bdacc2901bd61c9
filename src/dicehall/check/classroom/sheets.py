"""Spreadsheet files as Excel and course sites save them."""

import csv
import io
import math
import re
from typing import NamedTuple

from dicehall import files

MAX_BYTES = 50_000_000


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
    text = re.sub(r"\Asep=.\n", "", files.decode(data)).lstrip("\n")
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
