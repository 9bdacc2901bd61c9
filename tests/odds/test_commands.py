import csv
from pathlib import Path

import pytest
from pytest import approx

from doors import EXAMPLES, Terminal, refusal, run, run_json


def test_easy_win_as_json():
    odds = run_json("odds easy-win --rolls 100 --goal 40")
    assert odds["edge"] == "17/108"
    assert [
        odds[key] for key in ("broke_ever", "broke_within", "reach_goal")
    ] == approx([0.160264710713, 0.069414509195, 0.856823079600], abs=1e-11)
    luck = run_json("odds easy-win --rules", EXAMPLES / "chuck-a-luck.toml")
    assert (luck["edge"], luck["broke_ever"]) == ("-17/216", 1)


def test_pass_or_roll_as_json():
    odds = run_json("odds pass-or-roll --totals 15,18 --passes-left 1,0")
    assert (odds["win"], odds["win_if_pass"]) == ("301/324", "301/324")
    assert odds["win_if_roll"] == "265/324"
    forced = run_json("odds pass-or-roll --totals 20,0 --passes-left 0,3")
    assert (forced["win"], forced["win_if_pass"], forced["mean_rolls"]) == (
        "0",
        None,
        1,
    )


def test_the_words():
    text = run("odds easy-win --rolls 100").stdout + run("odds pass-or-roll").stdout
    for figure in "1/216", "1 in 216", "15.74%", "16.03%", "6.94%", "38.39%", "tie":
        assert figure in text
    assert max(map(len, text.splitlines())) <= 79


def test_the_largest_rules():
    Path("a").write_text("target = 1000\npasses = 100\nsides = 100")
    Path("b").write_text("dice = 10\nsides = 100")
    assert "chance to win" in run("odds pass-or-roll --rules a").stdout
    assert "house" in run("odds easy-win --rules b --rolls 10000").stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds pass-or-roll --totals 21,3", "from 0 to 20"),
        ("odds pass-or-roll --totals 5", "two whole numbers"),
        ("odds pass-or-roll --passes-left 4,0", "from 0 to 3"),
        ("odds easy-win --plot a.gif", ".png, .svg or .pdf"),
        ("odds easy-win --csv nowhere/a.csv", "no folder"),
        ("odds easy-win --rules a --csv a", "overwritten"),
        ("odds pass-or-roll --plot a.png --csv a.png", "overwritten"),
        ("odds easy-win --rolls 100001", "--rolls"),
        ("simulate pass-or-roll --rolls 5", "for Easy Win"),
    ],
)
def test_bad_questions(line, cause):
    assert cause in refusal(line)


@pytest.mark.parametrize(
    ("game", "picture", "start", "row", "column", "value"),
    [
        ("easy-win --rolls 100", "a.png", b"\x89PNG", 100, "broke", 0.069414509195),
        ("easy-win", "a.SVG", b"<?xml", 300, "broke", 0.140414023667),
        ("pass-or-roll", "a.pdf", b"%PDF", 0, "win", 0.383933577327),
    ],
)
def test_charts_and_their_numbers(game, picture, start, row, column, value):
    run(f"odds {game} --plot {picture} --csv a.csv")
    assert Path(picture).read_bytes().startswith(start)
    rows = list(csv.DictReader(Path("a.csv").read_text().splitlines()))
    assert float(rows[row][column]) == approx(value, abs=1e-11)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("easy-win", ""),
        ("easy-win --rolls 7", "stake = 3\nbankroll = 11"),
        ("easy-win --rolls 40", "dice = 10\nsides = 100\nbankroll = 9"),
        ("easy-win --rolls 5", "stake = 21"),
        ("easy-win --rolls 200", "[[prize]]\npays = 1000000\nalike = 3"),
        ("pass-or-roll", ""),
        ("pass-or-roll", "target = 5\npasses = 1\nsides = 8"),
    ],
)
def test_simulation_meets_the_exact_answer(game, rules):
    Path("rules").write_text(rules)
    result = run_json(f"simulate {game} --games 40000 --seed 1 --rules rules")
    assert result["low"] <= result["estimate"] <= result["high"] < result["low"] + 0.01
    assert result["estimate"] == approx(result["exact"], abs=0.008)


@pytest.mark.parametrize("game", ["easy-win --rolls 100", "pass-or-roll"])
def test_a_seed_repeats_a_simulation(game):
    first, again, other = (
        run_json(f"simulate {game} --games 20000 --seed {n}")["estimate"] for n in "112"
    )
    assert first == again != other


def test_ctrl_c_reports_the_games_so_far():
    terminal = Terminal("simulate pass-or-roll --games 100000000")
    terminal.wait_for("1%")
    terminal.process.sendintr()
    screen = terminal.finish(status=130)
    assert "38.393%" in screen and "Stopped after" in screen
