"""A program's files, and what the checker needs from the module of its language."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from dicehall.check.verdict import Broken, Finding, OutOfReach
from dicehall.words import harmless

RIG = Path(__file__).parent / "rig"
_NOT_CODE = re.compile(r"""//.*|/\*(?s:.*?)(\*/|\Z)|"(\\.|[^"\n])*"?|'(\\.|[^'\n])'""")


class Place(NamedTuple):
    file: str = ""
    line: int = 0


class Source(NamedTuple):
    language: str
    texts: Mapping[str, str]  # By name, from the program's own folder.
    entry: str
    guessed: bool = False  # Whether a file was not in Unicode, and did not say so.
    data: tuple[tuple[str, bytes], ...] = ()  # Other files that it may open, by name.
    caveat: str = ""  # Why it may miss one of those.

    def line(self, place: Place) -> str:
        lines = self.texts.get(place.file, "").split("\n")
        return lines[place.line - 1] if 0 < place.line <= len(lines) else ""

    def quote(self, problem: str, place: Place) -> str:
        """The problem, and the line at which it arose."""
        line = harmless(self.line(place)).strip()[:120]
        if not line:
            return f"{problem}."
        file = f"{harmless(place.file)}, " if len(self.texts) > 1 else ""
        return f"{problem}, {file}line {place.line}: {line}"

    def does_not_compile(self, problem: str, place: Place) -> Finding:
        quoted = self.quote(problem, place)
        if self.guessed and not self.line(place).isascii():
            return OutOfReach(f"Its encoding is unknown; save it as UTF-8: {quoted}")
        hint = "Look at that line, and at the end of the one before it."
        message = f"It does not compile: {quoted}"
        return Broken(message, hint if place.line else "").at(place)

    def write(self, scratch: Path) -> None:
        for name, text in self.texts.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_text(text, encoding="utf-8", errors="replace")


class Built(NamedTuple):
    command: list[str]
    caveat: str = ""  # Why it may not run for its author as it does here.
    unstarted: str = ""  # Why it would do nothing, if its source shows that.
    is_lasting: bool = False  # Whether one process plays every game.


class Unit(NamedTuple):
    """What one file gives to a program, and what it takes from other files."""

    offers: set[str]
    needs: set[str]
    starts: bool
    is_guarded: bool = False  # Whether it has Python's `__main__` guard.


class Language(Protocol):
    """A module of this package. Each has a rig in rig/."""

    SUFFIXES: dict[str, str]  # With the name of the language.

    def unit(self, name: str, text: str) -> Unit: ...

    def essence(self, text: str) -> str:
        """The same for two files that differ only in comments and spacing."""

    def build(self, source: Source, scratch: Path) -> Built: ...

    def locate(self, where: str, source: Source, scratch: Path) -> Place:
        """The place that the rig means, in a report of a crash or a loop."""


def essence(text: str) -> str:
    """Source with braces, less its comments and its spacing."""
    code = _NOT_CODE.sub(lambda found: "" if found[0][0] == "/" else found[0], text)
    return "".join(code.split())


def bare(text: str) -> str:
    """Source with braces, less its comments and strings."""
    return _NOT_CODE.sub(" ", text)


def refuse_graphics(libraries: Iterable[str], graphical: Iterable[str]) -> None:
    if used := set(graphical).intersection(map(str.lower, libraries)):
        raise OutOfReach(
            f"It is a graphical program (it uses {min(used)}). "
            "Only programs that print and read lines can be checked."
        )
