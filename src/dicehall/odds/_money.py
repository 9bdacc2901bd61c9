"""The chance of every amount of money, roll after roll."""

from collections.abc import Collection
from math import sqrt
from typing import NamedTuple

import numpy as np

from dicehall.odds._clock import stop_if_late
from dicehall.odds._walk import Floats, Walk, uncertain
from dicehall.rules import TooLarge
from dicehall.rules.easy_win import Rules

MAX_ROLLS = 100_000
MAX_WORK = 2 * 10**10
MAX_AMOUNTS = 20_000_000
PERCENTILES = (5, 25, 50, 75, 95)
# What is dropped from each tail at a time. The sum of it all stays under 1e-13.
TOO_SMALL = 1e-18


class Money(NamedTuple):
    """How players stand after some rolls. The broke keep what they had left."""

    rolls: int
    broke: float
    ahead: float
    mean: float
    percentiles: dict[int, int]


def follow(rules: Rules, stops: Collection[int]) -> list[Money]:
    """The money after each of these numbers of rolls, in order."""
    if not 0 <= min(stops) <= max(stops) <= MAX_ROLLS:
        raise ValueError(f"The number of rolls must be from 0 to {MAX_ROLLS:,}.")
    remedy = "fewer rolls or smaller prizes" if max(stops) > 1 else "smaller prizes"
    if is_too_large(rules, max(stops)):
        raise TooLarge("The range of money", remedy)
    walk = Walk(rules)
    steps = [(step + walk.fall, float(chance)) for step, chance in walk.steps.items()]
    # chances[i] is the chance of position `lowest + i`; the negative ones stay put.
    start = lowest = walk.position(rules.bankroll)
    chances = np.ones(1)
    found = []
    for rolls in range(max(stops) + 1):
        if rolls in stops:
            money = rules.bankroll + walk.unit * (
                lowest - start + np.arange(len(chances))
            )
            found.append(_summary(rules, walk, rolls, money.astype(float), chances))
        broke = min(len(chances), max(0, -lowest))
        playing = chances[broke:]
        after = np.zeros(len(chances) + walk.fall + walk.rise)
        after[walk.fall : walk.fall + broke] = chances[:broke]
        for shift, chance in steps:
            stop_if_late(remedy)
            after[broke + shift : len(chances) + shift] += chance * playing
        first = _negligible(after, 2 * walk.fall + 1)
        last = len(after) - _negligible(after[::-1], 2 * walk.rise + 1)
        chances, lowest = after[first:last], lowest - walk.fall + first
    return found


def _negligible(chances: Floats, most: int) -> int:
    """How many of the first chances, up to `most`, are too small to matter."""
    return int(chances[:most].cumsum().searchsorted(TOO_SMALL))


def is_too_large(rules: Rules, rolls: int, work: int = MAX_WORK) -> bool:
    walk = Walk(rules)
    span = walk.fall + walk.rise
    variance = sum(p * (step - walk.drift) ** 2 for step, p in walk.steps.items())
    # Bernstein's inequality bounds the width between the dropped tails.
    width = min(rolls * span, 28 * span + 18 * sqrt(rolls * variance))
    width += max(0, rolls * float(walk.drift))  # The broke are left behind.
    return width > MAX_AMOUNTS or rolls * width * len(walk.steps) > work


def _summary(
    rules: Rules, walk: Walk, rolls: int, money: Floats, chances: Floats
) -> Money:
    chances = chances / chances.sum()
    # The allowance keeps an exact tie, such as a chance of one half, from rounding up.
    places = chances.cumsum().searchsorted(np.array(PERCENTILES) / 100 - 1e-12)
    # What lies only in a dropped tail is still possible, so try the extreme games.
    start = walk.position(rules.bankroll)
    worst, best = (start + rolls * step(walk.steps) for step in (min, max))
    if start < 0:
        worst = best = start

    def chance(among: Floats, is_possible: bool, is_sure: bool) -> float:
        is_open = is_possible and not is_sure
        return uncertain(float(among.sum())) if is_open else float(is_sure)

    return Money(
        rolls,
        broke=chance(chances[money < rules.stake], worst < 0, best < 0),
        ahead=chance(chances[money > rules.bankroll], best > start, worst > start),
        mean=float((money * chances).sum()),
        percentiles={
            p: int(money[i]) for p, i in zip(PERCENTILES, places, strict=True)
        },
    )
