"""The numbers behind the two charts, worked out when they are first wanted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dicehall.odds._money import PERCENTILES, Money, follow
from dicehall.odds._walk import ALMOST_SURE, TINY, Floats
from dicehall.odds.pass_or_roll import rolls_short
from dicehall.rules import easy_win, pass_or_roll

MAX_POINTS = 1000

Row = Sequence[str | float]


@dataclass
class MoneyFan:
    rules: easy_win.Rules
    rolls: int

    @cached_property
    def history(self) -> list[Money]:
        every = -(-self.rolls // MAX_POINTS)
        return follow(self.rules, {*range(0, self.rolls, every), self.rolls})

    def rows(self) -> Iterator[Row]:
        yield ("rolls", "broke", "ahead", "mean", *(f"p{p}" for p in PERCENTILES))
        for money in self.history:
            spread = money.percentiles.values()
            yield (money.rolls, money.broke, money.ahead, money.mean, *spread)


@dataclass
class WinMap:
    rules: pass_or_roll.Rules
    passes: tuple[int, int]

    @cached_property
    def chances(self) -> Floats:
        """The mover's chance to win, by their total (row) and the other's (column)."""
        # survives[n][total] is the chance to last n rolls from that total.
        survives = []
        for rolls, short in enumerate(rolls_short(self.rules.sides, self.rules.target)):
            cases = self.rules.sides**rolls
            survives.append([count / cases for count in reversed(short)])
        never = [0.0] * self.rules.target
        mine, theirs = (
            np.array(
                survives[:1] * left + survives + [never] * (max(self.passes) - left + 1)
            )
            for left in self.passes
        )
        chances: Floats = (mine[:-1] - mine[1:]).T @ (1 - theirs[:-1])
        # Floats cannot tell sure from nearly sure. The fewest and most rolls can.
        most = self.rules.target - np.arange(self.rules.target)
        fewest = -(-most // self.rules.sides)
        lead = self.passes[0] - self.passes[1]
        chances = chances.clip(TINY, ALMOST_SURE)
        chances[np.greater.outer(fewest + lead, most)] = 1
        chances[np.less_equal.outer(most + lead, fewest)] = 0
        return chances

    def rows(self) -> Iterator[Row]:
        yield ("total", "other_total", "win")
        for total, row in enumerate(self.chances):
            for other, chance in enumerate(row.tolist()):
                yield (total, other, round(chance, 12))


Chart = MoneyFan | WinMap
