"""Play many games at once, a chunk at a time, so that memory stays flat."""

from collections.abc import Callable, Iterator
from itertools import product
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from dicehall.odds._walk import gain_chances
from dicehall.rules import easy_win, pass_or_roll

MAX_GAMES = 10**12
CHUNK = 16_384
MAX_LISTED_ROLLS = 1000

Ints = NDArray[np.int64]


def in_chunks(play: Callable[[int], int], games: int) -> Iterator[tuple[int, int]]:
    """After each chunk: the games counted so far, and the games played."""
    hits = 0
    for played in range(0, games, CHUNK):
        size = min(CHUNK, games - played)
        hits += play(size)
        yield hits, played + size


def easy_win_games(
    rules: easy_win.Rules, rolls: int, seed: int | None
) -> Callable[[int], int]:
    """A function that plays so many games, and counts those that go broke."""
    two_rolls = _roller(rules, np.random.default_rng(seed))

    def play(games: int) -> int:
        money = np.full(games, rules.bankroll)
        lowest = money.copy()
        for done in range(0, rolls, 2):
            for gains in two_rolls(len(money))[: rolls - done]:
                money += gains
                np.minimum(lowest, money, out=lowest)
            # The broke are known by `lowest`, so they can be cleared out now and then.
            if done % 32 == 0:
                playing = lowest >= rules.stake
                money, lowest = money[playing], lowest[playing]
                if len(money) == 0:
                    break
        return games - int(np.count_nonzero(lowest >= rules.stake))

    return play


def _roller(
    rules: easy_win.Rules, rng: np.random.Generator
) -> Callable[[int], list[Ints]]:
    """A function that gives so many players their gains from two rolls each."""
    if rules.sides**rules.dice > MAX_LISTED_ROLLS:
        gains, chances = zip(*gain_chances(rules).items(), strict=True)
        weights = np.array(chances, dtype=float)
        return lambda games: list(rng.choice(gains, (2, games), p=weights))
    rolls = product(range(1, rules.sides + 1), repeat=rules.dice)
    table = np.array([rules.gain(rules.prize_for(faces)) for faces in rolls])
    # Drawing is the slow part, so one number picks both rolls.
    first, second = table.repeat(len(table)), np.tile(table, len(table))

    def two_rolls(games: int) -> list[Ints]:
        pairs = rng.integers(len(first), size=games)
        return [first.take(pairs), second.take(pairs)]

    return two_rolls


def pass_or_roll_games(
    rules: pass_or_roll.Rules, seed: int | None
) -> Callable[[int], int]:
    """A function that plays so many games at their best, and counts starters' wins."""
    rng = np.random.default_rng(seed)

    def play(games: int) -> int:
        # The first row is the player to move.
        totals = np.zeros((2, games), dtype=np.int64)
        passes = np.full((2, games), rules.passes)
        seat = wins = 0
        while playing := totals.shape[1]:
            passing = rules.should_pass(totals[0], passes[0])
            passes[0] -= passing
            totals[0] += rng.integers(1, rules.sides + 1, size=playing) * ~passing
            alive = totals[0] < rules.target
            if seat == 1:
                wins += playing - int(np.count_nonzero(alive))
            totals, passes = totals[::-1, alive], passes[::-1, alive]
            seat = 1 - seat
        return wins

    return play


def interval(hits: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest when the count is 0 or all."""
    z = 1.959963984540054
    middle = (hits + z * z / 2) / (games + z * z)
    half = z * sqrt(hits * (games - hits) / games + z * z / 4) / (games + z * z)
    return middle - half if hits else 0.0, middle + half if hits < games else 1.0
