"""Does a program give each turn to the right player, by name?"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicehall.check.adapter import prompts
from dicehall.check.adapter.search import Adapter
from dicehall.check.adapter.trace import Trace
from dicehall.check.oracle import players, seating, slots
from dicehall.check.oracle.gate import Divergence
from dicehall.check.verdict import DoesNotApply
from dicehall.model import telling
from dicehall.model.script import Roll

_WHOSE_TURN = re.compile(
    r"@.\W{0,2}s? turn\b(?! (total|score|points|is|was))|(?<!lose )(?<!lost )your turn"
    r"|(?<!this )\bturn\W*\d*\W*(of |for )?(player )?@"
)
_WHOSE_ROLL = re.compile(
    r"(?m)^\W*(?:player )?@(.) (?:roll|thr[eo]w)\w* (?:an? )?(\d+)"
)


class Address(NamedTuple):
    """A move, and the player whom the program names for it."""

    trace: Trace
    event: int
    player: int
    named: int
    where: str

    def divergence(self) -> Divergence:
        after = telling.after(self.trace.script, self.event)
        turn = f"it is player {self.player}'s turn"
        message = f"{after}, {turn}; yours names player {self.named}."
        hint = "Which name goes with this player's turn, and when does the turn change?"
        return Divergence(message, hint, self.trace, self.event)


def check(adapter: Adapter, traces: Sequence[Trace]) -> str:
    """Wrong, if one player is always addressed as another."""
    seating.require_first_starts(adapter, traces[0])
    labels, times = seating.labels(adapter, traces), defaultdict(list)
    for address in (one for trace in traces for one in addresses(trace, labels)):
        times[address.player, address.where].append(address)
    for alike in times.values():
        if len(alike) >= slots.ENOUGH and all(one.named != one.player for one in alike):
            raise alike[0].divergence()
    if not times:
        raise DoesNotApply("It names no player in a way that can be read.")
    return "Each turn goes under its own player's name."


def addresses(trace: Trace, labels: players.Labels) -> Iterator[Address]:
    for _, (move, event, *_), text, *_ in slots.moments(trace):
        if isinstance(move, Roll):
            for seat, face in _WHOSE_ROLL.findall(players.marked(text, labels)):
                if int(face) in move.faces:
                    named = players.SEATS.index(seat) + 1
                    yield Address(trace, event, move.player, named, "roll")
            continue
        said = trace.timeline[event].said
        lines = (players.marked(line, labels) for line in prompts.last_lines(said, 4))
        turn = "".join([line for line in lines if _WHOSE_TURN.search(line)][-1:])
        asked = players.marked(prompts.question(said), labels)
        for where, line in ("turn", turn), ("question", asked):
            seats = set(re.findall("@([a-d])", line))
            if len(seats) == 1 and not re.search(r"\d\d|\b(over|ends?|has)\b", line):
                named = players.SEATS.index(seats.pop()) + 1
                yield Address(trace, event, move.player, named, where)
