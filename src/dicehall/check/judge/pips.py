"""Count the pips of dice that are drawn in boxes of text."""

from typing import NamedTuple

_WALLS, _PIPS = "|│┃║[]", "oO0xX*@#●•○◉⬤"
MAX_LINES = 40


class Picture(NamedTuple):
    rows: int
    pips: int


def read(text: str) -> Picture:
    """A row of dice has a wall at each end, and nothing but pips between."""
    lines = (line.strip() for line in text.split("\n")[:MAX_LINES])
    rows = [
        line
        for line in lines
        if len(line) > 4 and line[0] in _WALLS and line[-1] in _WALLS
        if not line.strip(f"{_WALLS}{_PIPS} ")
    ]
    return Picture(len(rows), sum(mark in _PIPS for row in rows for mark in row))
