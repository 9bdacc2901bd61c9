"""Each moment at which a model shows a value, with what a program printed then."""

from itertools import combinations
from typing import NamedTuple

from dicehall.check.drive.played import Played
from dicehall.check.drive.script import Ask, Roll, Script, Show, events_of

Held = dict[tuple[str, int], int]  # By name and player.


class Moment(NamedTuple):
    show: Show
    script: Script
    event: int  # The one that comes just before it.
    text: str
    later: str  # The text until the value next changes.
    held: Held
    before: int | None
    rolled: set[int]  # The last faces and their total, and all that was typed.
    rightful: set[int]  # Other numbers that it would be right to print here.

    @property
    def is_last(self) -> bool:
        return self.event == len(self.script.events) - 1

    def value(self, seat: int | None) -> int | None:
        player = self.show.player if seat is None else seat + 1
        return self.held.get((self.show.name, player))


def moments_in(script: Script, played: Played, name: str) -> list[Moment]:
    """A value may be printed from its roll's first die, until it next changes."""
    moments: list[Moment] = []
    held: Held = {}
    given: set[int] = set()  # What was last rolled, and all that was typed.
    typed: set[int] = set()
    events = start = 0
    shows: list[tuple[Show, int, int, int | None]] = []
    states: dict[int, tuple[Held, set[int]]] = {}
    for step in script.steps:
        if isinstance(step, Roll | Ask):
            start, events = events, events + len(events_of(step))
        if isinstance(step, Roll):
            given = {*step.faces, sum(step.faces)}
        elif isinstance(step, Ask) and not step.options:
            typed = typed | {int(step.answer)}
        elif isinstance(step, Show):
            if step.name == name:
                shows.append((step, start, events, held.get((name, step.player))))
            held = held | {(step.name, step.player): step.value}
            states[events] = held, given | typed
    for number, (show, start, events, before) in enumerate(shows):
        changes = (
            at
            for other, at, _, _ in shows[number + 1 :]
            if other.player == show.player and other.value != show.value
        )
        end = next(changes, len(played.timeline))
        held, given = states[events]
        sums = {a + b for a, b in combinations(held.values(), 2)}
        text, later = (
            played.between(start, events),
            played.between(start, max(end, events)),
        )
        rightful = {0, *held.values(), *given, *sums}
        moments.append(
            Moment(show, script, events - 1, text, later, held, before, given, rightful)
        )
    return moments
