"""What a program did in one game: its output, what was typed, and how it ended."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from dicehall.check.run.source import Place
from dicehall.words import harmless

MAX_GAME_LINES = 400
_ESCAPE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|.)?")
_NUMBER = re.compile(r"((?<![\w-])-(?=\$)|(?<=\$)-)?\$?(\d{1,12})(?:[.,]00?\b)?")
_BELOW_ZERO = re.compile(r"(?<=[\s:=])-\d{1,12}")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3}){1,3}\b")
_FACES = (*"⚀⚁⚂⚃⚄⚅", "one", "two", "three", "four", "five", "six")
_FACE = re.compile(rf"(?ai)[⚀-⚅]|\b({'|'.join(_FACES[6:])})\b")


class Ending(Enum):
    ENDED = auto()  # By itself.
    STOPPED = auto()  # At the checker's wish.
    CRASHED = auto()
    LOOPED = auto()
    FLOODED = auto()


class Cause(Enum):
    """What a rig can tell of a crash, from its kind and where it arose."""

    PROGRAM = "program"
    VALUE = "value"  # A bad value, which may be one that was typed.
    MACHINE = "machine"
    RIG = "rig"


class Call(NamedTuple):
    """A function to call: where the program itself first would, or else early."""

    function: str
    arguments: tuple[object, ...]
    early: bool = False


@dataclass
class Run:
    text: str = ""
    typed: list[tuple[int, str]] = field(default_factory=list)  # After how much text.
    seeds: int = 0
    ending: Ending = Ending.ENDED
    problem: str = ""
    place: Place = Place()
    cause: Cause = Cause.VALUE
    # For a call: the output before it, the types that the program itself passes,
    # and (in a list, if it did return) what came back.
    called_at: int | None = None
    own_types: list[str] = field(default_factory=list)
    returned: list[Any] = field(default_factory=list)

    @property
    def ended(self) -> bool:
        return self.ending is Ending.ENDED

    @property
    def looped(self) -> bool:
        return self.ending in (Ending.LOOPED, Ending.FLOODED)

    @property
    def is_stuck(self) -> bool:
        """Whether playing it again would only cost time, or meet the same lack."""
        return self.looped or (self.broke and self.cause in (Cause.MACHINE, Cause.RIG))

    @property
    def broke(self) -> bool:
        return self.ending not in (Ending.ENDED, Ending.STOPPED)

    def transcript(self, start: int = 0, end: int | None = None) -> str:
        """The screen as a player would see it, with the answers typed in."""
        end = len(self.text) if end is None else end
        parts = []
        for at, answer in self.typed:
            if start <= at <= end:
                parts += [self.text[start:at], answer, "\n"]
                start = at
        return printable("".join([*parts, self.text[start:end]]))

    def excerpt(self, start: int = 0, end: int | None = None, lines: int = 8) -> str:
        """The last few lines before a point."""
        end = len(self.text) if end is None else end
        shown = self.transcript(max(start, end - 4000), end).split("\n")
        return "\n".join(
            [line[:100].rstrip() for line in shown if line.strip()][-lines:]
        )

    def whole(self, end: int | None = None) -> str:
        """The game or the call up to a point, unless it is a long one."""
        return shortened(self.transcript(self.called_at or 0, end), MAX_GAME_LINES)


def shortened(transcript: str, most: int) -> str:
    """To this many lines, at the cost of its middle."""
    lines, kept = transcript.split("\n"), most // 4
    if len(lines) > most:
        lines[most - kept : -kept] = ["[...]"]
    return "\n".join(line[:200] for line in lines).rstrip()


def without_escapes(text: str) -> str:
    """What was overwritten on the screen is kept, but apart from what replaced it."""
    text = _ESCAPE.sub("", text).replace("\b", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    return "\n".join(harmless(line.expandtabs()) for line in text.split("\n"))


def in_digits(text: str) -> str:
    """With a digit for each face that is a word or a symbol."""
    return _FACE.sub(lambda face: f" {_FACES.index(face[0].lower()) % 6 + 1} ", text)


def numbers(text: str) -> list[int]:
    """`$39`, `39 dollars`, `39.00`; `1,200` and `-5` each in both their readings."""
    found = [int(sign + digits) for sign, digits in _NUMBER.findall(text)]
    found += [int(number.replace(",", "")) for number in _THOUSANDS.findall(text)]
    return found + [int(number) for number in _BELOW_ZERO.findall(text)]
