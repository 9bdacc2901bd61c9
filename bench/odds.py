import random
import time
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from typing import Any

import dyce
import icepool

from bench import peak_megabytes, race, report, seconds
from dicehall.odds import _figures, _simulate, easy_win, pass_or_roll
from dicehall.odds._explain import add_costly, explain_easy_win
from dicehall.rules import TooLarge
from dicehall.rules.easy_win import Prize, Rules
from dicehall.rules.pass_or_roll import Rules as DuelRules

GAINS = {19: 1, 9: 5, 1: 90, -1: 120}


def with_library(die: Any, rolls: int) -> float:
    """The broke are set aside as they fall, which is the faster way in both."""
    gain, playing, broke = die(GAINS), die({20: 1}), 0
    for _ in range(rolls):
        counts = dict((playing + gain).items())
        broke = broke * 216 + counts.pop(0, 0)
        playing = die(counts)
    return broke / 216**rolls


def by_recursion(target: int, passes: int) -> Fraction:
    @cache
    def win(mine: int, theirs: int, my_passes: int, their_passes: int) -> Fraction:
        safe = range(mine + 1, min(mine + 7, target))
        best = Fraction(
            sum(1 - win(theirs, t, their_passes, my_passes) for t in safe), 6
        )
        if my_passes:
            best = max(best, 1 - win(theirs, mine, their_passes, my_passes - 1))
        return best

    return win(0, 0, passes, passes)


def randint_loop(rolls: int) -> None:
    money = 0
    for _ in range(rolls):
        a, b, c = random.randint(1, 6), random.randint(1, 6), random.randint(1, 6)
        if a == b == c:
            money += 19 if a == 1 else 9
        else:
            money += 1 if a in (b, c) or b == c else -1


def money() -> None:
    short, long = race(
        lambda: easy_win.money_after(rolls=1000),
        lambda: easy_win.money_after(rolls=10_000),
    )
    answers = [easy_win.money_after(rolls=1000).broke]
    first = seconds(lambda: answers.append(with_library(dyce.H, 1000)))
    second = seconds(lambda: answers.append(with_library(icepool.Die, 1000)))
    assert max(answers) - min(answers) < 1e-12
    detail = f"{short * 1000:.0f} ms in floats; dyce {first:.1f} s and icepool "
    detail += f"{second:.1f} s, both exact"
    what = "money after 1,000 rolls: faster peer / ours"
    report(what, min(first, second) / short, detail, least=200)
    report("10,000 rolls / 1,000", long / short, f"{long * 1000:.0f} ms", most=40)


def duel() -> None:
    answers = []

    def solve(target: int, passes: int) -> None:
        pass_or_roll._survivals.cache_clear()
        answers.append(pass_or_roll.chances(DuelRules(target, passes)).win)

    largest, ours = race(lambda: solve(1000, 100), lambda: solve(100, 10))
    peer = seconds(lambda: answers.append(by_recursion(100, 10)))
    assert answers[-1] == answers[-2]
    detail = (
        f"{ours * 1000:.1f} ms against {peer:.0f} s; 1000/100 takes {largest:.2f} s"
    )
    report("Pass or Roll 100/10: recursion / ours", peer / ours, detail, least=1000)


def simulation() -> None:
    games, looped = 10 * _simulate.CHUNK, 500_000
    # Only the rolls of players who are not yet broke count.
    history = _figures.MoneyFan(Rules(), 1000).history[:-1]
    rolls = games * sum(1 - money.broke for money in history)
    play = _simulate.easy_win_games(Rules(), 1000, seed=1)
    ours, peer = race(
        lambda: list(_simulate.in_chunks(play, games)), lambda: randint_loop(looped)
    )
    ours, peer = rolls / ours / 1e6, looped / peer / 1e6
    detail = f"{ours:.0f} against {peer:.2f} million rolls a second"
    report("simulation / randint loop", ours / peer, detail, least=200)
    few, many = (
        peak_megabytes("simulate", "easy-win", "--games", n)
        for n in (20_000, 2_000_000)
    )
    report("MB for 2,000,000 games", many, f"{few:.0f} MB for 20,000", most=100)


def random_rules(chance: random.Random) -> Rules:
    def size(most: int) -> int:
        return round(most ** chance.random())

    dice, sides = size(10), 1 + size(99)
    stake = size(chance.choice((1000, 10**6)))
    prizes = tuple(
        Prize(
            "Prize",
            size(100 * stake),
            chance.randint(1, dice),
            chance.choice((None, size(sides))),
        )
        for _ in range(size(100))
    )
    return Rules(dice, sides, stake, min(10**9, stake * size(1000)), prizes)


def any_rules(count: int = 40) -> None:
    chance = random.Random(1)
    slow = (Prize("A", 20_000, 3, 1), Prize("B", 10_001, 3), Prize("C", 2000, 2))
    tables = [Rules(stake=999, bankroll=20_000, prizes=slow)]
    tables += (random_rules(chance) for _ in range(count))
    cheap, costly, refused = [], [], 0
    for rules in tables:
        moments = [time.perf_counter()]
        with suppress(TooLarge):
            figures = explain_easy_win(rules).figures
            money = partial(easy_win.money_after, rules, rolls=300)
            moments.append(time.perf_counter())
            for _ in add_costly(figures, rules, money, 2 * rules.bankroll):
                moments.append(time.perf_counter())
            refused += len(figures["missing"])
        moments.append(time.perf_counter())
        first, *others = (after - before for before, after in pairwise(moments))
        cheap.append(first)
        costly += others
    report(
        "seconds to the cheap figures, worst",
        max(cheap),
        f"{len(tables)} pay tables",
        most=1,
    )
    report(
        "seconds for another figure, worst", max(costly), f"{refused} refused", most=10
    )


def main() -> None:
    any_rules()
    simulation()
    money()
    duel()
