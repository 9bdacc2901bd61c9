from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from dicehall.odds import _clock, easy_win, pass_or_roll
from dicehall.odds._figures import WinMap
from dicehall.rules import TooLarge
from dicehall.rules.easy_win import Prize, Rules
from dicehall.rules.pass_or_roll import Rules as DuelRules
from dicehall.words import percent, totals, whole_percent
from doors import refusal, run, run_json


def test_a_figure_that_is_too_large_leaves_the_others():
    Path("r").write_text(
        "[[prize]]\npays=100000000\nalike=3\n[[prize]]\npays=2\nalike=2"
    )
    figures = run_json("odds easy-win --rules r --rolls 100")
    assert figures["mean"] is None and 0 < figures["broke_ever"] < 1
    shown = " ".join(run("odds easy-win --rules r --rolls 100").stdout.split())
    assert figures["missing"][0] in shown and "the edge is" in shown


@pytest.mark.parametrize(
    "figure",
    [
        lambda rules: easy_win.broke_ever(rules),
        lambda rules: easy_win.money_after(rules, rolls=5),
        lambda rules: easy_win.reach_goal(rules, goal=40),
    ],
)
def test_each_costly_figure_heeds_the_clock(figure):
    rules = Rules(stake=3, prizes=(Prize("Pair", 7, 2),), bankroll=17)
    with _clock.within(-1), pytest.raises(TooLarge, match="Time ran out"):
        figure(rules)


def test_only_an_impossible_thing_has_no_chance():
    rich = Rules(bankroll=8200)
    assert easy_win.broke_ever(rich) > 0
    assert easy_win.money_after(rich, rolls=8200).broke > 0
    assert easy_win.money_after(rich, rolls=8199).broke == 0
    losing = Rules(prizes=(Prize("Triple", 5, 3),))
    assert easy_win.reach_goal(losing, goal=10**6) > 0
    assert (
        easy_win.money_after(
            Rules(losing.dice, bankroll=9000, prizes=losing.prizes), rolls=5000
        ).ahead
        > 0
    )
    Path("r").write_text("bankroll = 8200")
    assert "under 0.01%" in " ".join(run("odds easy-win --rules r").stdout.split())


def test_only_a_sure_thing_is_100_percent():
    losing = Rules(prizes=(Prize("Triple", 5, 3),))
    assert easy_win.money_after(losing, rolls=5000).broke < 1
    assert easy_win.reach_goal(Rules(bankroll=8200), goal=9000) < 1
    hopeless = Rules(stake=3, prizes=(Prize("Pair", 1, 2),))
    assert easy_win.money_after(hopeless, rolls=9).broke == 1
    assert easy_win.money_after(hopeless, rolls=8).broke < 1
    Path("r").write_text("bankroll = 1,000  # dollars")
    line = "odds easy-win --rules r --rolls 1,000 --goal 1,001"
    shown = " ".join(run(line).stdout.split())
    assert "reaching $1001 before going broke is over 99.99%." in shown
    assert "not a valid whole number" in refusal("odds easy-win --rolls 1,5")
    assert "all but 1 in" in run("odds pass-or-roll --totals 0,15").stdout


@pytest.mark.parametrize("passes", [(0, 0), (3, 1), (0, 2)])
def test_the_map_is_sure_only_where_the_exact_chance_is(passes):
    rules = DuelRules(target=14, sides=100)
    chances = WinMap(rules, passes).chances
    for both in product(range(14), repeat=2):
        exact = pass_or_roll.chances(rules, totals=both, passes_left=passes).win
        assert (chances[both] == 0, chances[both] == 1) == (exact == 0, exact == 1)


def test_rounding_at_the_ends():
    shares = 0, 0.005, 0.5, 0.995, 0.998, 1
    assert " ".join(map(whole_percent, shares)) == "0 <1 50 >99 >99 100"
    assert percent(1 - Fraction(1, 10**30)) == "over 99.99%"
    assert percent(-0.99999) == "a loss over 99.99%"
    assert [percent(-1), percent(-0.25), percent(12)] == [
        "-100%",
        "-25.00%",
        "1,200.00%",
    ]


def test_a_total_beyond_the_dice_is_no_bound():
    bounds = (15, 1000), (0, 6), (3, 18), (0, 99)
    assert [totals(low, high, Rules()) for low, high in bounds] == [
        "total 15 or more",
        "total 6 or less",
        "total 3 to 18",
        "any total",
    ]


def test_a_narrow_terminal_splits_no_word(monkeypatch):
    words = set(run("odds easy-win").stdout.replace("─", "").split())
    monkeypatch.setenv("COLUMNS", "40")
    narrow = run("odds easy-win").stdout
    assert {word.rstrip(";:") for word in narrow.split()} >= {
        word.rstrip(":") for word in words - {"Prize"}
    }
    assert max(map(len, narrow.splitlines())) <= 40
