"""The test plan, run as a beginner would: by patching input and randint."""

import itertools
import os
import re
from collections import Counter

import pytest

from dicehall.play import easy_win
from dicehall.play.pass_or_roll import main, pass_or_roll, play_turn
from dicehall.rules.easy_win import BIG_WIN, MEDIUM_WIN, SMALL_WIN
from doors import balances


@pytest.fixture
def script(monkeypatch):
    """Set the answers and dice; the list returned logs each prompt and die."""

    def set_up(typed="", dice=()):
        answers, faces, log = iter(typed), iter(dice), []

        def fake_input(prompt):
            log.append(prompt)
            return next(answers)

        def fake_randint(low, high):
            assert (low, high) == (1, 6)
            log.append(next(faces))
            return log[-1]

        monkeypatch.setattr("builtins.input", fake_input)
        monkeypatch.setattr("random.randint", fake_randint)
        return log

    return set_up


ASK_1, ASK_2 = "Player 1 (P)ass or (R)oll? ", "Player 2 (P)ass or (R)oll? "


def hands(output):
    found = re.findall(r"\d: total (\d+), (\d) pass", output)
    return [(int(total), int(passes)) for total, passes in found]


def test_row_1_six_passes_then_nothing_is_asked(script, capsys):
    log = script("PPPPPP", [6, 1, 6, 1, 6, 1, 6])
    main()
    assert log == [ASK_1, ASK_2] * 3 + [6, 1, 6, 1, 6, 1, 6]
    assert hands(capsys.readouterr().out)[2:8] == [
        (0, 2), (0, 2), (0, 1), (0, 1), (0, 0), (0, 0),
    ]  # fmt: skip


def test_row_2_rolls_go_to_the_roller_and_cost_no_pass(script, capsys):
    script("R" * 7, [5, 2, 6, 3, 6, 1, 6])
    main()
    assert hands(capsys.readouterr().out)[2:] == [
        (5, 3), (2, 3), (11, 3), (5, 3), (17, 3), (6, 3), (23, 3), (6, 3),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("dice", "winner"),
    [
        pytest.param([1, 6, 1, 6, 1, 6, 1, 6], 1, id="row 3"),
        pytest.param([6, 1, 6, 1, 6, 1, 6], 2, id="row 4, and no turn after a loss"),
        pytest.param([6, 1, 6, 1, 6, 1, 3], 2, id="player 1 on exactly 21"),
        pytest.param([1, 6, 1, 6, 1, 6, 1, 3], 1, id="player 2 on exactly 21"),
        pytest.param([6, 6, 6, 6, 6, 6, 2, 2, 1], 2, id="20 plays on"),
    ],
)
def test_the_game_ends_on_the_losing_roll(script, capsys, dice, winner):
    log = script("R" * 20, [*dice, 1, 1])
    assert main() is None
    assert log[1::2] == dice
    assert len(log) == 2 * len(dice)
    assert capsys.readouterr().out.endswith(f"Player {winner} won!\n")


@pytest.mark.parametrize(
    ("arguments", "typed", "dice", "returned"),
    [
        (("Joe", 5, 3), "P", [], (5, 2)),
        (("Bob", 5, 3), "R", [4], (9, 3)),
        (("Joe", 0, 2), "P", [], (0, 1)),
        (("Bob", 0, 2), "R", [4], (4, 2)),
        (("Sam", 5, 1), "P", [], (5, 0)),
        (("Tom", 6, 1), "R", [3], (9, 1)),
        (("Sue", 5, 0), "", [3], (8, 0)),
    ],
)
def test_rows_5_to_11(script, arguments, typed, dice, returned):
    log = script(typed, dice)
    assert play_turn(*arguments) == returned
    assert log == [f"Player {arguments[0]} (P)ass or (R)oll? "] * len(typed) + dice


@pytest.mark.parametrize(
    ("typed", "errors", "returned"),
    [
        (["R"], 0, "R"),
        (["r"], 0, "R"),
        (["P"], 0, "P"),
        (["p"], 0, "P"),
        (["X", "P"], 1, "P"),
        (["X", "X", "P"], 2, "P"),
        ([" Roll "], 0, "R"),
        (["", "PR", "rolling", "pAsS"], 3, "P"),
    ],
)
def test_rows_12_to_17_and_other_answers(script, capsys, typed, errors, returned):
    log = script(typed)
    assert pass_or_roll("Joe") == returned
    assert log == ["Player Joe (P)ass or (R)oll? "] * (errors + 1)
    assert capsys.readouterr().out == "Please type P to pass or R to roll.\n" * errors


def test_main_leaves_nothing_behind(script, capsys):
    outputs = []
    for _ in range(2):
        script("PPPPPP", [6] * 7)
        main()
        outputs.append(capsys.readouterr().out)
    assert outputs[0] == outputs[1]
    assert os.listdir() == os.listdir(os.environ["XDG_STATE_HOME"]) == []


def test_the_six_required_rolls(script, capsys):
    script("yyyyyyn", map(int, "111222122242551123"))
    easy_win.main()
    output = capsys.readouterr().out
    assert balances(output) == [39, 48, 49, 50, 51, 50]
    assert re.findall(r"\d\. (\w+) win", output) == [
        "Big", "Medium", "Small", "Small", "Small", "No",
    ]  # fmt: skip
    assert (BIG_WIN, MEDIUM_WIN, SMALL_WIN) == (20, 10, 2)


def test_all_216_rolls(script, capsys):
    prizes = Counter()
    for roll in itertools.product(range(1, 7), repeat=3):
        script("yn", roll)
        easy_win.main()
        [money] = balances(capsys.readouterr().out)
        prize = 20 if roll == (1, 1, 1) else {1: 10, 2: 2, 3: 0}[len(set(roll))]
        assert money == 19 + prize, roll
        prizes[prize] += 1
    assert prizes == {20: 1, 10: 5, 2: 90, 0: 120}


def test_going_broke_stops_the_game_unasked(script, capsys):
    log = script("y" * 30, [1, 2, 3] * 30)
    easy_win.main()
    output = capsys.readouterr().out
    assert balances(output) == list(range(19, -1, -1))
    assert len(log) == 20 * 4
    assert "You are broke." in output
