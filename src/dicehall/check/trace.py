"""What a program did in one case: its output, reads and dice, in order."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from dicehall.words import harmless

# How a run ends: by itself, at the checker's wish, or badly.
ENDED, STOPPED, CRASHED, LOOPED, FLOODED = (
    "ended",
    "stopped",
    "crashed",
    "looped",
    "flooded",
)

_ESCAPE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|.)?")
_NUMBER = re.compile(r"((?<![\w-])-(?=\$)|(?<=\$)-)?\$?(\d{1,12})(?:[.,]00?\b)?")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3}){1,3}\b")


class Draw(NamedTuple):
    site: int
    highest: int
    value: int
    at: int  # How much output came before it.


class Read(NamedTuple):
    said: str  # The output since the read before.
    answer: str | None
    at: int
    draws: int  # How many dice came before it.


@dataclass
class Run:
    faces: tuple[int, ...] = ()
    text: str = ""
    draws: list[Draw] = field(default_factory=list)
    reads: list[Read] = field(default_factory=list)
    seeds: int = 0
    ending: str = ENDED
    problem: str = ""
    line: int = 0
    # For a call of one function: when it began, the types that the program itself
    # passes, and (in a list, if it did return) what came back.
    called_at: tuple[int, int] | None = None  # Output and reads before it.
    own_types: list[str] | None = None
    returned: list[Any] = field(default_factory=list)

    @property
    def broke(self) -> bool:
        return self.ending in (CRASHED, LOOPED, FLOODED)

    @property
    def shape(self) -> tuple[list[int], int]:
        """The order of reads and draws, which no wording can change."""
        return [read.draws for read in self.reads], len(self.draws)

    def bursts(self) -> list[int]:
        """How many dice are drawn at a time, between one read and the next."""
        marks = [0, *(read.draws for read in self.reads), len(self.draws)]
        return [b - a for a, b in zip(marks, marks[1:], strict=False) if b > a]

    def after_each_roll(self, dice: int) -> list[str]:
        """The output from each roll's first die to the next roll's."""
        starts = [draw.at for draw in self.draws[::dice]]
        ends = [*starts[1:], len(self.text)]
        return [self.text[a:b] for a, b in zip(starts, ends, strict=False)]

    def transcript(self, start: int = 0, end: int | None = None) -> str:
        """The screen as a player would see it, with the answers typed in."""
        end = len(self.text) if end is None else end
        parts = []
        for read in self.reads:
            if start <= read.at <= end and read.answer is not None:
                parts += [self.text[start : read.at], read.answer, "\n"]
                start = read.at
        return printable("".join([*parts, self.text[start:end]]))

    def excerpt(self, start: int = 0, end: int | None = None, lines: int = 8) -> str:
        """The last few lines before a point."""
        end = len(self.text) if end is None else end
        shown = self.transcript(max(start, end - 4000), end).split("\n")
        return "\n".join(
            [line[:100].rstrip() for line in shown if line.strip()][-lines:]
        )


def without_escapes(text: str) -> str:
    """What was overwritten on the screen is kept, but apart from what replaced it."""
    if "\x1b" in text or "\r" in text or "\b" in text:
        text = _ESCAPE.sub("", text).replace("\b", " ")
        return text.replace("\r\n", "\n").replace("\r", "\n")
    return text


def printable(text: str) -> str:
    return "\n".join(harmless(line.expandtabs()) for line in text.split("\n"))


def numbers(text: str) -> list[int]:
    """`$39`, `39 dollars`, `39.00`; and `1,200` both as one number and as two."""
    found = [*map("".join, _NUMBER.findall(text)), *_THOUSANDS.findall(text)]
    return [int(number.replace(",", "")) for number in found]
