"""A game as it was played: its dice and its reads, in order, beside the output."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress, cycle
from os.path import commonprefix
from typing import NamedTuple

from dicehall.check.drive import prompts
from dicehall.check.drive.dice import Site, Typed, noise
from dicehall.check.drive.script import ASK, DIE, Outline, Script
from dicehall.check.run.trace import Run

MAX_IDLE_DRAWS = 3000  # In a row, with no die or read between them.
STRANGE = "?"  # The event of a question that the checker does not know.

_site = lru_cache(maxsize=256)(Site)  # Thousands of draws share a few.


class Draw(NamedTuple):
    site: Site
    value: int
    at: int  # How much output came before it.


class Read(NamedTuple):
    said: str  # The output since the read before.
    answer: str | None
    at: int
    draws: int  # How many dice came before it.

    @property
    def is_invented(self) -> bool:
        """Whether the answer is the checker's own idea, and not the prompt's."""
        answer, named = self.answer, prompts.keys(self.said)
        if answer is None or answer.lower() in map(str.lower, named):
            return False
        return answer not in prompts.NAMES


class Event(NamedTuple):
    kind: str
    at: int
    said: str = ""


@dataclass
class Played:
    run: Run = field(default_factory=Run)
    draws: list[Draw] = field(default_factory=list)
    reads: list[Read] = field(default_factory=list)
    # The rest is known only when a script is followed.
    timeline: list[Event] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    idle: list[Draw] = field(default_factory=list)
    waits: list[int] = field(default_factory=list)  # New pauses, by the events before.
    left_at: int | None = None  # The output before it offered another game.
    guessed: bool = False  # Whether an unknown prompt was taken for a question.

    @property
    def events(self) -> str:
        return "".join(event.kind for event in self.timeline)

    @property
    def shape(self) -> tuple[list[int], int]:
        """The order of reads and draws, which no wording can change."""
        return [read.draws for read in self.reads], len(self.draws)

    def departure(self, script: Script) -> int | None:
        """How many events it got right, unless it got them all."""
        events = self.events
        at = len(commonprefix([events, script.events]))
        is_whole = at == len(script.events) and not (script.finished and events[at:])
        return None if is_whole and not self.run.broke else at

    def follows(self, script: Script) -> bool:
        return self.departure(script) is None

    def moves(
        self, script: Script, events: int, outline: Outline
    ) -> tuple[list[int], list[str]]:
        """The faces, in whole rolls, and the answers that make these first events."""
        drawn = max(1, self.events.count(DIE, 0, events))
        drawn += -drawn % outline.dice
        faces = [*self.faces, *script.faces[len(self.faces) :], *[1] * drawn]
        return faces[:drawn], self.answers[: self.events.count(ASK, 0, events)]

    def between(self, first: int, last: int) -> str:
        """The output from one event to another, which may be past the end."""
        start, end = self.place(first), self.place(last)
        return self.run.text[start:end]

    def place(self, event: int) -> int:
        if event >= len(self.timeline):
            return len(self.run.text) if self.left_at is None else self.left_at
        return self.timeline[event].at if event >= 0 else 0

    def bursts(self) -> list[int]:
        """How many dice are drawn at a time, between one read and the next."""
        marks = [0, *(read.draws for read in self.reads), len(self.draws)]
        return [b - a for a, b in zip(marks, marks[1:], strict=False) if b > a]

    def after_each_roll(self, dice: int) -> list[str]:
        """The output from each roll's first die to the next roll's."""
        starts = [draw.at for draw in self.draws[::dice]]
        ends = [*starts[1:], len(self.run.text)]
        return [self.run.text[a:b] for a, b in zip(starts, ends, strict=False)]

    def only(self, sites: Collection[Site], counted: tuple[bool, ...]) -> "Played":
        """The same game, if only these draws are dice."""
        own = [n for n, draw in enumerate(self.draws) if draw.site in sites]
        kept = list(compress(own, cycle(counted)))
        reads = [r._replace(draws=bisect_left(kept, r.draws)) for r in self.reads]
        return Played(self.run, [self.draws[n] for n in kept], reads)


class Recorder:
    """What all players share. Dice that are typed reach a subclass as if drawn."""

    def __init__(self, outline: Outline, typed: Typed | None) -> None:
        self.outline, self.typed = outline, typed
        self.played = Played()
        self.counts: Counter[Site] = Counter()
        self._spins = self._done = 0
        dice = outline.dice  # One draw of this size may stand for them all.
        self._whole_roll = max(outline.sides) ** dice if dice > 1 else None

    def take(self, run: Run, site: Site, own: int) -> int | None:
        raise NotImplementedError

    def answer(self, run: Run, said: str) -> str | None:
        raise NotImplementedError

    def noise(self, site: Site, salt: int = 0) -> int:
        self.counts[site] += 1
        return noise(site, self.counts[site], salt)

    def draw(self, run: Run, place: int, size: int, own: int) -> int | None:
        site = _site(place, size)
        done = len(self.played.draws) + len(self.played.reads)
        self._spins, self._done = (self._spins + 1 if done == self._done else 0), done
        if self._spins > MAX_IDLE_DRAWS:
            return None
        if self.typed:
            return self.noise(site)
        if site.size == self._whole_roll:
            digits = site.digits(self.outline.dice, max(self.outline.sides))
            return self._take_digits(run, digits, own)
        return self.take(run, site, own)

    def read(self, run: Run, said: str) -> str | None:
        if self.typed and self._wants_dice(self.typed, said):
            site = typed_site(self.outline)
            is_whole = not len(self.played.draws) % self.outline.dice
            count = (
                self.outline.dice if is_whole and prompts.asks_for_several(said) else 1
            )
            values = [
                self.take(run, site, 0) for _ in range(self.typed.to_a_line or count)
            ]
            faces = [str(value + 1) for value in values if value is not None]
            return self.typed.separator.join(faces) if None not in values else None
        answer = self.answer(run, said)
        read = Read(said, answer, len(run.text), len(self.played.draws))
        self.played.reads.append(read)
        return answer

    def _take_digits(self, run: Run, digits: list[Site], own: int) -> int | None:
        number = 0
        for power, digit in zip(reversed(range(len(digits))), digits, strict=True):
            worth = digit.size**power
            if (value := self.take(run, digit, own // worth % digit.size)) is None:
                return None
            number += value * worth
        return number

    def _wants_dice(self, typed: Typed, said: str) -> bool:
        drawn = len(self.played.draws)
        if drawn % self.outline.dice:
            return True
        if drawn and not self.outline.rolls_again:
            return False
        is_bare = prompts.is_open(said) and not prompts.keys(said) and "?" not in said
        return prompts.asks_for_dice(said) or (typed.anywhere and is_bare)


def typed_site(outline: Outline) -> Site:
    return Site(0, max(outline.sides))
