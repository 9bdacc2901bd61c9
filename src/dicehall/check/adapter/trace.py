"""A trace: what one program drew, asked and printed when it was given one script."""

from dataclasses import dataclass, field
from functools import cached_property
from os.path import commonprefix
from typing import Any, NamedTuple

from dicehall.check.adapter import keys
from dicehall.check.adapter.dice import Die, Site
from dicehall.check.adapter.guesses import Aside, Question
from dicehall.check.adapter.table import Candidates, Row
from dicehall.check.run.trace import Call, Run
from dicehall.model.script import Beat, Script

# Events that no script has: another of the model's questions; and one unknown.
OTHER, STRANGE = "O", "?"
PROOF = 4  # The events that must agree after a guess, for it to be seen to work.


class Luck(NamedTuple):
    """All that a script leaves to chance. Changing one part is an experiment."""

    strays: int = 0  # Seeds the draws that are no dice.
    values: int = 0  # Chooses among the numbers that give one face.
    spare: int = 1  # The face of a die that is drawn after the script's last.
    free_dice: int = 0  # If not 0, it gets so many dice, which fall as strays do.
    is_own: bool = False  # Whether it keeps every number that it drew itself.
    forced: tuple[Site, int, int] = (Site(0, 0), 0, 0)  # A place, a count, a value.
    seconds_later: int = 0
    first: tuple[str, ...] = ()  # Typed before all else.
    call: Call | None = None  # A function to call, in place of the game.


class Draw(NamedTuple):
    site: Site
    value: int
    at: int  # How much output came before it.
    reads: int  # And how many reads.
    die: Die | None


class Read(NamedTuple):
    said: str  # The output since the read before.
    answer: str | None
    at: int
    events: int  # How many came before it.
    role: object
    row: Row | None  # The one that gave its role.
    is_given: bool  # Whether the answer came from the prompt, the model or the user.

    @property
    def is_labelled(self) -> bool:
        """Whether it is one of the model's questions, and says so."""
        options = self.role.options if isinstance(self.role, Question) else ()
        return bool(keys.labelled(self.said, options))


class Event(NamedTuple):
    kind: str
    at: int
    said: str = ""


class Use(NamedTuple):
    """A row of the table, as a game first met it."""

    guess: Any
    candidates: Candidates
    events: int


@dataclass(eq=False)
class Trace:
    script: Script
    luck: Luck
    run: Run = field(default_factory=Run)
    timeline: list[Event] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
    reads: list[Read] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)  # Those that it has rolled.
    given: list[tuple[int, int | str]] = field(default_factory=list)  # See `inputs`.
    used: dict[Row, Use] = field(default_factory=dict)
    left_at: int | None = None  # The output before it offered, or began, another game.

    @cached_property
    def events(self) -> str:
        return "".join(event.kind for event in self.timeline)

    @cached_property
    def agreed(self) -> int:
        """How many events it has in common with its script, from the start."""
        return len(commonprefix([self.events, self.script.events]))

    @cached_property
    def conforms(self) -> bool:
        wanted = len(self.script.events)
        is_whole = self.agreed == wanted and not self.run.looped
        return is_whole and not (self.script.finished and self.events[wanted:])

    @cached_property
    def beats(self) -> list[Beat]:
        """The moves on which it agrees with its script, and that it told in full."""
        last = self.agreed - self.run.broke
        return [beat for beat in self.script.beats if beat.end <= last]

    @property
    def is_whole(self) -> bool:
        return self.conforms and self.script.finished and not self.run.broke

    @property
    def instead(self) -> str:
        """The event at which it diverges; nothing, if it ends there."""
        return self.events[self.agreed : self.agreed + 1]

    @property
    def dice(self) -> list[Draw]:
        return [draw for draw in self.draws if draw.die]

    @property
    def asides(self) -> list[Read]:
        return [read for read in self.reads if isinstance(read.role, Aside)]

    @property
    def sizes(self) -> set[int]:
        return {draw.site.size for draw in self.draws}

    @property
    def ending(self) -> str:
        """What it printed after the last event."""
        return self.between(len(self.timeline) - 1, len(self.timeline))

    def proves(self, row: Row) -> bool:
        """Whether the game went on by the rules after it used this row."""
        use = self.used.get(row)
        is_clean = self.conforms and not self.run.broke
        return use is not None and (is_clean or self.agreed >= use.events + PROOF)

    def give(self, answer: str | None) -> None:
        self.given += [] if answer is None else [(len(self.timeline) - 1, answer)]

    def inputs(self, events: int) -> tuple[list[int], list[str]]:
        """The faces and the answers that it was given in so many events."""
        given = [one for before, one in self.given if before < events]
        faces = [one for one in given if isinstance(one, int)]
        return faces, [one for one in given if isinstance(one, str)]

    def place(self, event: int) -> int:
        """How much output came before an event, which may be past either end."""
        if event >= len(self.timeline):
            return len(self.run.text) if self.left_at is None else self.left_at
        return self.timeline[event].at if event >= 0 else 0

    def between(self, first: int, last: int) -> str:
        return self.run.text[self.place(first) : self.place(last)]
