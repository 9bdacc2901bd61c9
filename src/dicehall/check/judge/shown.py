"""Are the values that a program prints right?

A value is shown if it appears every time, and wrong if a known slip appears every
time in its place. Otherwise it is absent, which is no fault.
"""

from itertools import pairwise
from typing import NamedTuple

from dicehall.check.drive.played import Played
from dicehall.check.drive.script import Ask, Roll, Script
from dicehall.check.judge import players, slips, slots
from dicehall.check.judge.moments import Moment, moments_in
from dicehall.check.judge.players import Games
from dicehall.check.judge.slips import Found, Slip
from dicehall.check.judge.slots import ENOUGH, Slot
from dicehall.check.run.trace import numbers

MAX_MOMENTS = 150


class Sighting(NamedTuple):
    is_shown: bool
    slip: Slip | None
    holders: set[Slot]


def look(games: Games, name: str, labels: list[str]) -> Sighting:
    every = [moment for game in games for moment in moments_in(*game, name)]
    moments = [m for m in every if m.is_last]
    moments += [m for m in every if not m.is_last][:MAX_MOMENTS]
    # By player, since each may have code of their own.
    is_shown = {
        player: _is_shown([m for m in moments if m.show.player == player])
        for player in {moment.show.player for moment in moments}
    }
    found = slots.follow(((m, m.text, m.show.player) for m in moments), labels)
    # The lines of an ordinary turn say nothing of what is shown only at the end.
    usual = {
        slot.line
        for game in games[-3:]
        for slot, _ in slots.in_text(_before_the_end(*game)[-1500:], labels)
    }
    is_final = all(moment.is_last for moment in moments)
    if is_final:
        is_there = _is_in_summary(found, name, len(moments), usual)
        is_shown = dict.fromkeys(is_shown, is_there)
    return Sighting(
        any(is_shown.values()),
        slips.find(found, name, is_shown, usual, is_final),
        slips.holders(found),
    )


def _before_the_end(script: Script, played: Played) -> str:
    """Each move starts a line, as a moment does, though a prompt may not end one."""
    starts = [event for _, event in players.moves(script, Ask | Roll)]
    cuts = pairwise([-1, *starts, len(script.events) - 1])
    return "\n".join(played.between(*cut).strip("\n") for cut in cuts)


def _is_shown(moments: list[Moment]) -> bool:
    changed = [m for m in moments if m.show.value != m.before]
    # A value's first showing may be no change: a total is still 0 after a pass.
    changed = [m for m in changed if m.before is not None] or changed
    during = [m for m in changed if not m.is_last] or changed
    return bool(during) and all(m.show.value in numbers(m.later) for m in during)


def _is_in_summary(found: Found, name: str, moments: int, usual: set[str]) -> bool:
    """There one number may equal another by chance, so one slot must hold it."""
    right = [r for r in found.values() if all(n == m.show.value for n, m in r)]
    labelled = {slot: r for slot, r in found.items() if slips.has_label(slot, name)}
    if any(
        slots.variety(r) >= ENOUGH
        and all(n in m.rolled for n, m in r)
        and not slips.is_list(r)
        for slot, r in labelled.items()
        if slot.line not in usual
    ):
        # What was rolled stands under its label, so the two may have changed places.
        return any(readings in right for readings in labelled.values())
    return len({id(moment) for readings in right for _, moment in readings}) == moments
