from pathlib import Path

import pytest

from dicehall.odds import _clock, easy_win
from dicehall.rules import TooLarge
from dicehall.rules.easy_win import Prize, Rules
from doors import run, run_json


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
    with _clock.within(-1), pytest.raises(TooLarge):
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


def test_a_narrow_terminal_splits_no_word(monkeypatch):
    words = set(run("odds easy-win").stdout.replace("─", "").split())
    monkeypatch.setenv("COLUMNS", "40")
    narrow = run("odds easy-win").stdout
    assert {word.rstrip(";:") for word in narrow.split()} >= {
        word.rstrip(":") for word in words - {"Prize"}
    }
    assert max(map(len, narrow.splitlines())) <= 40
