"""The numbers behind the two charts."""

from collections.abc import Iterator, Sequence

import numpy as np

from dicehall.odds._money import PERCENTILES, Money, follow
from dicehall.odds._walk import Floats
from dicehall.odds.pass_or_roll import rolls_short
from dicehall.rules import easy_win, pass_or_roll

MAX_POINTS = 1000

Row = Sequence[str | float]


def money_over_time(rules: easy_win.Rules, rolls: int) -> list[Money]:
    every = -(-rolls // MAX_POINTS)
    return follow(rules, {*range(0, rolls, every), rolls})


def money_rows(history: list[Money]) -> Iterator[Row]:
    yield ("rolls", "broke", "ahead", "mean", *(f"p{p}" for p in PERCENTILES))
    for money in history:
        spread = money.percentiles.values()
        yield (money.rolls, money.broke, money.ahead, money.mean, *spread)


def win_map(rules: pass_or_roll.Rules, passes: tuple[int, int]) -> Floats:
    """The mover's chance to win, by their total (row) and the other's (column)."""
    rows = []
    for rolls, short in enumerate(rolls_short(rules.sides, rules.target)):
        cases = rules.sides**rolls
        rows.append([count / cases for count in reversed(short)])
    mine, theirs = (
        np.pad(
            np.pad(rows, ((left, 0), (0, 0)), "edge"),
            ((0, max(passes) - left + 1), (0, 0)),
        )
        for left in passes
    )
    chances: Floats = (mine[:-1] - mine[1:]).T @ (1 - theirs[:-1])
    return chances.clip(0, 1)


def win_rows(chances: Floats) -> Iterator[Row]:
    yield ("total", "other_total", "win")
    for total, row in enumerate(chances):
        for other, chance in enumerate(row.tolist()):
            yield (total, other, round(chance, 12))
