"""The adapter is one table of guesses: a row for each thing that a model leaves open.

A row is settled when a game first meets it, with the likeliest of its candidates,
unless the search has pinned it to another.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple


class Kind(Enum):
    PROMPT = auto()  # What is it asking? A Question, an Aside or a Role.
    KEY = auto()  # What is typed for one option? A Key.
    PLACE = auto()  # Is this place's draw a die? A Role, or a Die of its own.
    RANGE = auto()  # How do all the draws of one size make faces? A Die, or STRAY.
    MAY = auto()  # Which of the model's freedoms does it take?
    TYPED = auto()  # Are its dice typed? A Typing, or None.
    EARLY = auto()  # Does it draw a roll before asking for one?
    SERIES = auto()  # Does one game follow another unasked?


class Row(NamedTuple):
    kind: Kind
    about: Any = None  # A prompt, an option, a place or a range.


MAY, TYPED = Row(Kind.MAY), Row(Kind.TYPED)
EARLY, SERIES = Row(Kind.EARLY), Row(Kind.SERIES)


Candidates = Callable[[], Sequence[Any]]  # The likeliest first.
Pins = Mapping[Row, Any]


@dataclass
class Table:
    pinned: Pins = field(default_factory=dict)
    chosen: dict[Row, Any] = field(default_factory=dict)
    candidates: dict[Row, Candidates] = field(default_factory=dict)

    def guess(self, row: Row, candidates: Candidates) -> Any:
        if row not in self.chosen:
            self.candidates[row] = candidates
            is_pinned = row in self.pinned
            self.chosen[row] = self.pinned[row] if is_pinned else candidates()[0]
        return self.chosen[row]

    def rivals(self, row: Row) -> list[Any]:
        return [one for one in self.candidates[row]() if one != self.chosen[row]]

    def copy(self) -> "Table":
        return Table(self.pinned, dict(self.chosen), dict(self.candidates))

    def but(self, row: Row, guess: object) -> "Table":
        return Table(self.pinned, self.chosen | {row: guess}, dict(self.candidates))
