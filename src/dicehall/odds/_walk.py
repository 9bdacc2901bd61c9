"""Easy Win's money as a random walk, and where that walk ends.

Money moves in multiples of one unit. A position counts the units held above
the stake, so a player is broke at any negative position.
"""

from collections import Counter
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from math import exp, gcd, nextafter
from sys import float_info

import numpy as np
from numpy.typing import NDArray

from dicehall.odds._clock import stop_if_late
from dicehall.rules import TooLarge
from dicehall.rules.counting import ways
from dicehall.rules.easy_win import Rules

Floats = NDArray[np.float64]

MAX_FALL = 1000
MAX_LANDING_WORK = 10**10
MAX_GOAL_WORK = 2 * 10**9
SMALLER_STAKE = "a smaller stake, or rounder prizes"
NEGLIGIBLE = 1e-14
TINY = float_info.min  # For a possible thing, whose chance would round to 0.
ALMOST_SURE = nextafter(1, 0)


def uncertain(chance: float) -> float:
    """The chance of what may or may not happen, kept from rounding to 0 or 1."""
    return min(ALMOST_SURE, max(TINY, chance))


def gain_chances(rules: Rules) -> dict[int, Fraction]:
    """The chance of each amount that one roll can add to the money."""
    counts: Counter[int] = Counter()
    for prize, count in zip((*rules.prizes, None), ways(rules), strict=True):
        counts[rules.gain(prize)] += count
    return {gain: Fraction(n, counts.total()) for gain, n in counts.items() if n}


class Walk:
    def __init__(self, rules: Rules) -> None:
        gains = gain_chances(rules)
        self._stake = rules.stake
        self.unit = gcd(*gains) or 1
        self.steps = {gain // self.unit: chance for gain, chance in gains.items()}
        self.fall, self.rise = max(0, -min(self.steps)), max(0, max(self.steps))
        self.drift = sum(step * chance for step, chance in self.steps.items())

    def position(self, money: int) -> int:
        return (money - self._stake) // self.unit

    def broke_ever(self, position: int) -> float:
        if position >= 0 and self.fall == 0:
            return 0.0
        if position < 0 or self.drift <= 0:
            return 1.0
        # Under the tilt the walk is sure to go broke; this undoes the tilt.
        depths = position + np.arange(self.fall, 0, -1)
        landing = _landing(self._tilted_landings, position)
        return uncertain(float(landing @ np.exp(-self._tilt * depths)))

    def reach(self, position: int, goal: int) -> float:
        """The chance to get to `goal` or beyond before going broke."""
        if position >= goal:
            return 1.0
        if position < 0 or self.rise == 0:
            return 0.0
        if self.fall == 0:
            return 1.0
        if self.drift > 0 and exp(-self._tilt * goal) < NEGLIGIBLE:
            return uncertain(1 - self.broke_ever(position))
        if self.drift < 0 and exp(-self._tilt * (goal - position)) < NEGLIGIBLE:
            return TINY
        return uncertain(self._reach_by_elimination(position, goal))

    def _reach_by_elimination(self, position: int, goal: int) -> float:
        """Take positions out from the top down. Nothing is subtracted, so it is stable.

        A row holds the chances that the walk next comes down to the position being
        taken out, or to each of the `fall` below it, or (last) reaches the goal first.
        """
        band = min(self.rise, goal)
        remedy = "a smaller goal or smaller prizes"
        if goal * (5000 + band * (self.fall + 2)) > MAX_GOAL_WORK:
            raise TooLarge("This goal", remedy)
        rows = np.zeros((band + 1, self.fall + 2))  # A ring, and last the start's row.
        rows[:, -1] = 1
        down = np.zeros(self.fall + 2)
        up: Counter[int] = Counter()
        for step, chance in self.steps.items():
            if step <= 0:
                down[-step] = chance
            else:
                up[min(step, band)] += chance  # type: ignore[assignment]
        rises, chances = np.array(list(up)), np.array(list(up.values()), dtype=float)
        for here in reversed(range(goal)):
            stop_if_late(remedy)
            leave = down + chances @ rows[(here + rises) % band]
            leave[:-2], leave[-2] = leave[1:-1], 0
            leave /= leave.sum()
            arrive = rows[:, :1].copy()
            rows[:, :-2], rows[:, -2] = rows[:, 1:-1], 0
            rows += arrive * leave
            rows[here % band] = leave
            if here == position:
                rows[-1] = leave
        return float(rows[-1, -1])

    @cached_property
    def _tilt(self) -> float:
        """The t > 0 at which going x units against the drift has chance near e^-tx."""
        against = -1 if self.drift > 0 else 1
        # In a nearly fair game this root lies too close to the root at 0 for floats.
        with localcontext(prec=100, Emax=10**15, Emin=-(10**15)):
            steps = [
                (against * step, Decimal(chance.numerator) / chance.denominator)
                for step, chance in self.steps.items()
            ]
            low, high = Decimal("1e-45"), Decimal(100)
            for _ in range(70):
                middle = (low * high).sqrt()
                base = middle.exp()
                if sum(chance * base**step for step, chance in steps) > 1:
                    high = middle
                else:
                    low = middle
        return float(high)

    @cached_property
    def _tilted_landings(self) -> Floats:
        """Where the tilted walk first goes negative, from positions 0 to fall - 1."""
        squarings = sum(max(0, step // self.fall).bit_length() for step in self.steps)
        if self.fall > MAX_FALL or squarings * self.fall**3 > MAX_LANDING_WORK:
            raise TooLarge("This stake", SMALLER_STAKE)
        steps = {s: chance * exp(-self._tilt * s) for s, chance in self.steps.items()}
        direct = np.array([steps.get(step, 0.0) for step in range(-self.fall, 0)])
        from_zero = np.full(self.fall, 1 / self.fall)
        while True:
            landings = _landings(from_zero)
            better = direct + sum(
                chance * _landing(landings, step)
                for step, chance in steps.items()
                if step >= 0
            )
            better /= better.sum()
            if np.abs(better - from_zero).sum() < NEGLIGIBLE:
                return _landings(better)
            from_zero = better


def _landings(from_zero: Floats) -> Floats:
    """From a higher position, the walk comes down by repeating its fall from zero."""
    rows = np.zeros((len(from_zero), len(from_zero)))
    rows[0] = from_zero
    for position in range(1, len(rows)):
        rows[position] = rows[position - 1, -1] * from_zero
        rows[position, 1:] += rows[position - 1, :-1]
    return rows


def _landing(landings: Floats, position: int) -> Floats:
    blocks, rest = divmod(position, len(landings))
    row: Floats = landings[rest]
    stop_if_late(SMALLER_STAKE)
    while blocks:
        blocks, odd = divmod(blocks, 2)
        if odd:
            row = row @ landings
        if blocks:
            landings = landings @ landings
            landings /= landings.sum(axis=1, keepdims=True)  # Stop rounding's growth.
    return row
