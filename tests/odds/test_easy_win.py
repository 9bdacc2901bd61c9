from collections import Counter
from fractions import Fraction
from itertools import accumulate
from math import perm

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

import plain
from dicehall.odds import easy_win
from dicehall.rules import TooLarge
from dicehall.rules.counting import ways
from dicehall.rules.easy_win import Prize, Rules


def coin(stake, pays, bankroll):
    return Rules(1, 2, stake, bankroll, (Prize("Heads", pays, face=1),))


def test_the_known_figures():
    assert ways(Rules()) == (1, 5, 90, 120)
    assert easy_win.edge() == Fraction(17, 108)
    assert easy_win.variance() == Fraction(52415, 11664)
    assert [easy_win.money_after(rolls=n).broke for n in (100, 300, 1000)] == approx(
        [0.069414509195, 0.140414023667, 0.159680887849], abs=1e-12
    )
    assert easy_win.broke_ever() == approx(0.160264710713, abs=1e-12)
    assert easy_win.reach_goal(goal=40) == approx(0.856823079600, abs=1e-12)
    assert easy_win.reach_goal(goal=100) == approx(0.839803967666, abs=1e-12)
    assert easy_win.reach_goal(goal=10**9) == approx(1 - 0.160264710713, abs=1e-12)
    assert easy_win.money_after(rolls=10_000).broke == approx(0.160264710713, abs=1e-12)


@given(plain.easy_win_rules())
def test_ways_agree_with_listing_every_roll(rules):
    counts = Counter(id(rules.prize_for(roll)) for roll in plain.all_rolls(rules))
    assert ways(rules) == tuple(counts[id(prize)] for prize in (*rules.prizes, None))


def test_ways_for_the_most_dice_and_sides():
    prizes = (Prize("Low", 9, total=(10, 11)), Prize("Pair", 1, alike=2))
    no_pair = perm(100, 10)
    assert ways(Rules(10, 100, prizes=prizes)) == (11, 100**10 - no_pair - 11, no_pair)


@given(plain.easy_win_rules(), st.integers(0, 12))
def test_money_agrees_with_exact_fractions(rules, rolls):
    exact = sorted(plain.money_after(rules, rolls).items())
    money = easy_win.money_after(rules, rolls=rolls)
    assert money.broke == approx(sum(p for m, p in exact if m < rules.stake), abs=1e-12)
    assert easy_win.broke_within(rules, rolls=rolls) == approx(money.broke, abs=1e-12)
    assert money.ahead == approx(sum(p for m, p in exact if m > rules.bankroll))
    assert money.mean == approx(sum(p * m for m, p in exact))
    running = list(zip(exact, accumulate(p for _, p in exact), strict=True))
    for percentile, amount in money.percentiles.items():
        assert amount == next(m for (m, _), p in running if 100 * p >= percentile)


@given(plain.easy_win_rules(), st.integers(1, 150))
def test_goals_agree_with_solving_the_equations(rules, goal):
    expected = plain.reach_goal(rules, goal)
    assert easy_win.reach_goal(rules, goal=goal) == approx(expected, abs=1e-11)


@given(plain.easy_win_rules())
def test_ever_broke_is_never_reaching_a_distant_goal(rules):
    assume(easy_win.edge(rules) != 0)
    assume(abs(easy_win.edge(rules)) * rules.stake > easy_win.variance(rules) / 40)
    expected = 1 - plain.reach_goal(rules, 800)
    assert easy_win.broke_ever(rules) == approx(expected, abs=1e-11)


@pytest.mark.parametrize(("stake", "pays"), [(7, 16), (10, 23), (25, 61)])
def test_stakes_that_do_not_divide_the_prizes(stake, pays):
    rules = coin(stake, pays, bankroll=3 * stake + 2)
    expected = 1 - plain.reach_goal(rules, 2600)
    assert easy_win.broke_ever(rules) == approx(expected, abs=1e-11)


def test_fair_losing_and_cannot_lose_tables():
    fair, losing = coin(5, 10, 23), coin(5, 9, 23)
    assert easy_win.broke_ever(fair) == easy_win.broke_ever(losing) == 1
    assert easy_win.reach_goal(fair, goal=5000) == approx(4 / 1000, abs=1e-12)
    assert 0 < easy_win.reach_goal(losing, goal=10**9) < 1e-14
    for pays, reaches in (1, 0), (2, 1):
        sure = Rules(prizes=(Prize("Always", pays),))
        assert easy_win.broke_ever(sure) == 0
        assert easy_win.reach_goal(sure, goal=99) == reaches


def test_a_nearly_fair_table_with_a_large_bankroll():
    # Winning 1 more often than losing 1, so the answer is (q/p) ** bankroll.
    prizes = (Prize("Low", 2, total=(0, 353)), Prize("Luck", 1, alike=7, face=100))
    rules = Rules(7, 100, 1, 10**9, prizes)
    wins, _, losses = ways(rules)
    assert wins - losses == 1
    assert easy_win.broke_ever(rules) == approx(0.9999800002, abs=1e-10)


def test_what_is_too_large_is_refused():
    with pytest.raises(TooLarge):
        easy_win.reach_goal(coin(1, 2, 20), goal=10**9)
    with pytest.raises(TooLarge):
        easy_win.money_after(coin(1, 10**6, 20), rolls=10_000)
    prizes = tuple(Prize("P", 1, 2, face, (face, 500)) for face in range(1, 101))
    with pytest.raises(TooLarge):
        ways(Rules(10, 100, prizes=prizes))
