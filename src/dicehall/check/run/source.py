"""A program's files, and what the checker needs from the module of its language."""

from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Protocol

from dicehall.check.verdict import Broken, OutOfReach
from dicehall.words import harmless

RIG = Path(__file__).parent / "rig"


class Place(NamedTuple):
    file: str = ""
    line: int = 0


class Source(NamedTuple):
    language: str
    texts: Mapping[str, str]  # By name, from the program's own folder.
    entry: str
    guessed: bool = False  # Whether a file was not in Unicode, and did not say so.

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

    def does_not_compile(self, problem: str, place: Place) -> Broken:
        hint = "Look at that line, and at the end of the one before it."
        message = f"It does not compile: {self.quote(problem, place)}"
        return Broken(message, hint if place.line else "")

    def write(self, scratch: Path) -> None:
        for name, text in self.texts.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_text(text, encoding="utf-8", errors="replace")


class Built(NamedTuple):
    command: list[str]
    caveat: str = ""  # Why it may not run for its author as it does here.
    unstarted: str = ""  # Why it would do nothing, if its source shows that.


class Language(Protocol):
    """A module of this package. Each has a rig in rig/."""

    def build(self, source: Source, scratch: Path) -> Built: ...

    def locate(self, where: str, scratch: Path) -> Place:
        """The place that the rig means, in a report of a crash or a loop."""


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix


def refuse_graphics(libraries: Iterable[str], graphical: Iterable[str]) -> None:
    for library in set(graphical).intersection(map(str.lower, libraries)):
        raise OutOfReach(
            f"It is a graphical program (it uses {library}). "
            "Only programs that print and read lines can be checked."
        )
