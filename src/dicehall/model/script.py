"""What should happen in one game: the steps that a playing of its model leaves."""

from dataclasses import dataclass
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
    names: Options = ()  # Those of its faces, if it is a pick.


class Ask(NamedTuple):
    """An answer that is not one of the options is typed as it stands."""

    options: Options  # Empty, if a number is wanted.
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


class Beat(NamedTuple):
    """A move, with all that is shown and said before the next."""

    move: Roll | Ask
    first: int  # The number of its first event,
    end: int  # and of the one after its last.
    shows: list[Show]
    says: list[Say]


@dataclass(frozen=True)
class Script:
    steps: tuple[Step, ...]
    finished: bool = True  # If not, anything may follow it.
    freedoms: Freedoms = frozenset()

    @cached_property
    def beats(self) -> list[Beat]:
        beats: list[Beat] = []
        for step in self.steps:
            if isinstance(step, Roll | Ask):
                first = beats[-1].end if beats else 0
                size = len(step.faces) if isinstance(step, Roll) else 1
                beats.append(Beat(step, first, first + size, [], []))
            elif beats and isinstance(step, Show):
                beats[-1].shows.append(step)
            elif beats and isinstance(step, Say):
                beats[-1].says.append(step)
        return beats

    @cached_property
    def moves(self) -> list[Roll | Ask]:
        """The move that each event belongs to."""
        return [beat.move for beat in self.beats for _ in range(beat.first, beat.end)]

    @cached_property
    def events(self) -> str:
        return "".join(DIE if isinstance(move, Roll) else ASK for move in self.moves)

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
    def shows(self) -> list[Show]:
        return [step for step in self.steps if isinstance(step, Show)]

    @property
    def outcomes(self) -> list[str]:
        """Those that must be told."""
        return [s.outcome for s in self.steps if isinstance(s, Say) and not s.optional]

    @cached_property
    def last(self) -> Step | None:
        """The last step, but for the values that follow it."""
        return next((s for s in reversed(self.steps) if not isinstance(s, Show)), None)

    @cached_property
    def quits(self) -> bool:
        """Whether it ends only because the player leaves."""
        return self.finished and isinstance(self.last, Ask) and bool(self.last.options)

    @property
    def ending(self) -> str:
        """The outcome that must be told last of all, if any."""
        last = self.last
        return last.outcome if isinstance(last, Say) and not last.optional else ""

    @property
    def bonuses(self) -> set[int]:
        """What is added to each roll to make a value that is shown, if anything is."""
        each = [
            {show.value - sum(beat.move.faces) for show in beat.shows}
            for beat in self.beats
            if isinstance(beat.move, Roll)
        ]
        return set.intersection(*each) - {0} if each else set()

    def rolls_at_once(self, events: int) -> bool:
        """Whether a roll comes straight after so many events, with nothing shown."""
        is_quiet = any(b.end == events and not (b.shows or b.says) for b in self.beats)
        return is_quiet and self.events[events : events + 1] == DIE

    def until(self, events: int) -> "Script":
        """The whole moves within so many events, with what they show and say."""
        count = sum(beat.end <= events for beat in self.beats)
        if count == len(self.beats):
            return self
        places = [n for n, s in enumerate(self.steps) if isinstance(s, Roll | Ask)]
        return Script(self.steps[: places[count]], False, self.freedoms)
