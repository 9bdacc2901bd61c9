"""What should happen in a game, and the little that learning needs to know of one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

# A game's events are written as a string of these.
DIE, ASK = "D", "A"

Options = tuple[str, ...]
Freedoms = frozenset[str]  # Those of a model's `may` questions that are answered yes.


class Roll(NamedTuple):
    faces: tuple[int, ...]
    sides: int
    player: int = 0


class Ask(NamedTuple):
    """An answer that is not one of the options is typed as it stands."""

    options: Options  # None, if a number is wanted.
    answer: str
    player: int = 0
    name: str = ""


class Show(NamedTuple):
    name: str
    value: int
    player: int = 0


class Say(NamedTuple):
    outcome: str
    optional: bool = False


Step = Roll | Ask | Show | Say


@dataclass(frozen=True)
class Script:
    steps: tuple[Step, ...]
    finished: bool = True  # If not, anything may follow it.

    @cached_property
    def events(self) -> str:
        return "".join(map(events_of, self.steps))

    @cached_property
    def rolls(self) -> list[Roll]:
        return [step for step in self.steps if isinstance(step, Roll)]

    @cached_property
    def faces(self) -> list[int]:
        return [face for roll in self.rolls for face in roll.faces]

    @cached_property
    def asks(self) -> list[Ask]:
        return [step for step in self.steps if isinstance(step, Ask)]

    @property
    def timed_asks(self) -> Iterator[tuple[int, Ask]]:
        """Each with the number of its event."""
        events = (number for number, event in enumerate(self.events) if event == ASK)
        return zip(events, self.asks, strict=True)

    @property
    def numbers(self) -> list[str]:
        return [ask.answer for ask in self.asks if not ask.options]

    @property
    def number_names(self) -> set[str]:
        return {ask.name.lower() for ask in self.asks if not ask.options}

    @property
    def outcomes(self) -> list[str]:
        """Those that must be told."""
        return [s.outcome for s in self.steps if isinstance(s, Say) and not s.optional]

    @cached_property
    def last(self) -> Step | None:
        """The last step, but for the values that follow it."""
        return next((s for s in reversed(self.steps) if not isinstance(s, Show)), None)

    @property
    def quits(self) -> bool:
        """Whether it ends only because the player leaves."""
        return self.finished and isinstance(self.last, Ask) and bool(self.last.options)

    @property
    def ending(self) -> str:
        """The outcome that must be told last of all, if any."""
        last = self.last
        return last.outcome if isinstance(last, Say) and not last.optional else ""


def events_of(step: Step) -> str:
    if isinstance(step, Roll):
        return DIE * len(step.faces)
    return ASK if isinstance(step, Ask) else ""


@dataclass(frozen=True)
class Outline:
    dice: int  # Every roll is a multiple of this many.
    sides: tuple[int, ...]
    # A few games that try each choice, with no face above a top one. The first is long.
    probes: Callable[[Freedoms, int], Sequence[Script]]
    choices: tuple[Options, ...] = ()
    numbers: range = range(0)  # What may be typed when it asks for a number.
    rolls_again: bool = True
    freedoms: tuple[Freedoms, ...] = (frozenset(),)
    constants: tuple[int, ...] = ()  # Worth typing if a program asks for a setting.
    players: int = 0
    keys: Mapping[str, str] = field(default_factory=dict)  # Those that the rules fix.
    may_draw_ahead: bool = True
    anyone_may_start: bool = False

    @property
    def may_count_from_0(self) -> bool:
        """A coin, a wheel or a digit may. The usual die may not."""
        return 6 not in self.sides

    @property
    def has_secret(self) -> bool:
        """Whether its one draw is a number to be guessed."""
        return not self.rolls_again and self.numbers == range(1, max(self.sides) + 1)

    @cached_property
    def usual_numbers(self) -> list[str]:
        """If it wants several kinds, each with bounds of its own, those of a game."""
        probe = self.long_probe(max(self.sides)) if self.numbers else Script(())
        return probe.numbers if len(probe.number_names) > 1 else []

    def long_probe(self, top: int) -> Script:
        """The one that types the most numbers, so that none need be made up."""
        firsts = [self.probes(freedoms, top)[0] for freedoms in self.freedoms]
        return max(firsts, key=lambda probe: len(probe.numbers))

    @property
    def usual_probes(self) -> Sequence[Script]:
        return self.probes(self.freedoms[0], max(self.sides))
