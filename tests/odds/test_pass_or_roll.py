from collections import Counter
from fractions import Fraction
from functools import cache

from hypothesis import given, settings
from pytest import approx

import plain
from dicehall.odds._figures import WinMap
from dicehall.odds.pass_or_roll import chances
from dicehall.rules.pass_or_roll import PASS, Rules


def odds_of(rules, state):
    totals, passes = zip(*state.hands, strict=True)
    return chances(rules, totals=totals, passes_left=passes)


def test_the_known_figures():
    assert chances().win == Fraction(
        5132229998192178468577732836407, 13367494538843734067838845976576
    )
    assert chances().mean_rolls == approx(6.475816279139, abs=1e-12)
    assert chances(Rules(100, 10)).win == approx(0.446101586548, abs=1e-12)
    assert 0.48 < chances(Rules(1000, 100)).win < 0.5


def test_every_standard_position_agrees_with_minimax():
    best = Counter()
    for state in plain.positions(Rules()):
        odds = odds_of(Rules(), state)
        assert (odds.win_if_pass, odds.win_if_roll) == plain.options(Rules(), state)
        best[odds.best_move] += 1
    assert best == {"pass": 360, "either": 5292 - 360, "roll": 7056 - 5292}


@cache
def turns_left(rules, state):
    if rules.is_over(state):
        return 0
    passing = rules.should_pass(*state.hands[state.turn])
    moves = [PASS] if passing else list(plain.all_rolls(rules))
    return 1 + sum(turns_left(rules, rules.apply(state, m)) for m in moves) / len(moves)


@settings(max_examples=30)
@given(plain.pass_or_roll_rules)
def test_any_rules_agree_with_minimax(rules):
    maps = cache(lambda passes: WinMap(rules, passes).chances)
    for state in plain.positions(rules):
        odds = odds_of(rules, state)
        passing, rolling = plain.options(rules, state)
        assert (odds.win_if_pass, odds.win_if_roll) == (passing, rolling)
        assert odds.win == plain.minimax(rules, state)
        assert odds.win == (passing if rules.should_pass(*state.hands[0]) else rolling)
        assert abs(odds.mean_turns - turns_left(rules, state)) < 1e-12
        totals, passes = zip(*state.hands, strict=True)
        assert abs(maps(passes)[totals] - odds.win) < 1e-12
