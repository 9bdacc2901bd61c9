"""The exact odds of Pass or Roll.

Neither player affects the other's total. So with best play each lasts for the
rolls they need plus the passes they hold, and the player to move wins exactly
when their count is the larger.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import sub
from typing import NamedTuple

from dicehall.rules.pass_or_roll import Hand, Rules

__all__ = ["chances"]

_STANDARD = Rules()


class Chances(NamedTuple):
    """For the player to move, if both play their best after this move."""

    win: Fraction
    win_if_pass: Fraction | None
    win_if_roll: Fraction
    mean_rolls: float
    mean_turns: float

    @property
    def best_move(self) -> str:
        if self.win_if_pass is None:
            return "roll"
        return "either" if self.win_if_pass == self.win_if_roll else "pass"


def chances(
    rules: Rules = _STANDARD,
    *,
    totals: tuple[int, int] = (0, 0),
    passes_left: tuple[int, int] | None = None,
) -> Chances:
    """The odds of a position. In each pair the player to move comes first."""
    passes = passes_left or (rules.passes, rules.passes)
    if not all(0 <= total < rules.target for total in totals):
        raise ValueError(f"A total in play is from 0 to {rules.target - 1}.")
    if not all(0 <= left <= rules.passes for left in passes):
        raise ValueError(f"A player has from 0 to {rules.passes} passes left.")
    mine, theirs = map(Hand, totals, passes)
    my_lives, my_all = _lives(rules, mine)
    their_lives, their_all = _lives(rules, theirs)
    their_lives += (0,) * (len(my_lives) - len(their_lives))

    wins = [
        (survived - survived_next) * (their_all - they_survived)
        for (survived, survived_next), they_survived in zip(
            pairwise(my_lives), their_lives, strict=False
        )
    ]
    win = Fraction(sum(wins), my_all * their_all)
    # Rolling now differs only if this very roll loses, with the passes unspent.
    win_if_roll = win - Fraction(wins[mine.passes], my_all * their_all)
    me = [lives / my_all for lives in my_lives]
    them = [lives / their_all for lives in their_lives]
    return Chances(
        win,
        win if mine.passes else None,
        win_if_roll,
        mean_rolls=sum(my_lives[mine.passes :]) / my_all,
        mean_turns=sum(
            (now + then) * other
            for (now, then), other in zip(pairwise(me), them, strict=False)
        ),
    )


def rolls_short(sides: int, distance: int) -> Iterator[list[int]]:
    """For 0, 1, 2... rolls: how many add up to less than 1, 2, ... `distance`."""
    short = [1] * distance
    while short[-1]:
        yield short
        running = [0, *accumulate(short[:-1])]
        short = list(map(sub, running, [0] * sides + running))


def _lives(rules: Rules, hand: Hand) -> tuple[tuple[int, ...], int]:
    """In how many cases a player survives 0, 1, 2... turns, and out of how many."""
    survivals = _survivals(rules.sides, rules.target - hand.total)
    return survivals[:1] * hand.passes + survivals, survivals[0]


@lru_cache(maxsize=8)
def _survivals(sides: int, distance: int) -> tuple[int, ...]:
    counts = (short[-1] for short in rolls_short(sides, distance))
    return (*(count * sides ** (distance - n) for n, count in enumerate(counts)), 0)
