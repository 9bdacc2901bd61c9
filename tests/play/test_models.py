"""Playing and simulating a game that is only a model."""

import os
import signal
from pathlib import Path

import pytest

from doors import Terminal, refusal, run, run_json

BET = """
def play(game):
    print("noise")
    bet = game.number("bet", 1, 1500)
    if game.may("the house always wins"):
        game.say("lose")
    elif game.ask("high", "higher") == "high" and game.roll()[0] > 3:
        game.show(net_prize=2 * bet)
        game.say("win")
"""


def model(text, name="mine.py"):
    Path(name).write_text(text)
    return f"--model {name}"


def test_craps_with_listed_dice_is_told_and_not_saved():
    """At a terminal, where our own two games are saved unasked."""
    game = Terminal('play craps --dice "2 2, 6 6, 3 4"', NO_COLOR="1")
    told = game.finish().splitlines()
    assert told[-6:] == [
        *("Rolled 2 2, which makes 4", "Point: 4"),
        *("Rolled 6 6, which makes 12", "Point: 4"),
        *("Rolled 3 4, which makes 7", "Lose."),
    ]
    assert os.listdir() == os.listdir(os.environ["XDG_STATE_HOME"]) == []


def test_a_bad_answer_is_asked_again_in_a_terminal():
    game = Terminal(f"play {model(BET)} --dice 4")
    game.answer("Your bet, from 1 to 1500? ", "", "lots", "1501", " $1,000")
    seen = game.answer("High or higher? ", "hi", "", "HIGH").finish()
    assert seen.count("Please type a whole number") == 3
    assert seen.count("Please type high or higher") == 2
    assert "Net prize: 2000" in seen and "Win." in seen
    assert "noise" not in seen and "Lose" not in seen


@pytest.mark.parametrize(
    ("theirs", "outcome"), [("Rock", "Draw"), ("paper", "Lose"), ("3", "Win")]
)
def test_a_pick_is_listed_by_its_name_or_number(theirs, outcome):
    told = run(f"play rock-paper-scissors --dice {theirs}", typed="r").stdout
    assert told.endswith(f"{outcome}.\n")


def test_a_seed_repeats_a_game():
    first, again, other = (run(f"play lucky-sevens --seed {n}").stdout for n in "112")
    assert first == again != other


def test_a_game_stops_when_its_dice_or_answers_do():
    assert "no more answers" in run("play pig", typed="hold").stdout
    assert "Point: 4" in run('play craps --dice "2 2"').stdout


def test_our_own_two_games_come_first():
    commands = run("play --help").stdout.partition("Commands:\n")[2].splitlines()
    assert [line.split()[0] for line in commands[:2]] == ["easy-win", "pass-or-roll"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play craps --dice 7", "--dice"),
        ("play rock-paper-scissors --dice well", "rock, paper or scissors"),
        ("play craps --dice 1 --seed 1", "only one of"),
        ("play --model mine.py craps", "--model, with no GAME"),
        ("play --model mine.py", "line 1"),
        ("simulate --model mine.py", "line 1"),
        ("simulate craps --model mine.py", "one of the two"),
    ],
)
def test_refusals(line, cause):
    model("def play(game:")
    assert cause in refusal(line)


def test_a_loop_without_a_move_is_refused_before_it_prints():
    endless = model("def play(game):\n    while True:\n        game.show(n=1)")
    assert "line 2: this loop never ends" in refusal(f"play {endless}")


def test_craps_is_won_244_times_in_495():
    found = run_json("simulate craps --games 40000 --seed 1")
    win = found["outcomes"]["win"]
    assert abs(win["share"] - 244 / 495) < win["margin"] < 0.0051
    assert found["mean_length"] == pytest.approx(557 / 165, abs=0.05)
    assert found["outcomes"].keys() == {"win", "lose"} and not found["random_choices"]


def test_choices_are_said_to_be_random():
    told = run("simulate rock-paper-scissors --games 300").stdout
    assert "every choice made at random" in " ".join(told.split())


def test_a_game_that_does_not_end_is_counted():
    endless = """
def play(game):
    if game.roll()[0] > 3:
        return game.say("win")
    while True:
        game.roll()
"""
    found = run_json(f"simulate {model(endless)} --games 400 --rolls 20 --seed 1")
    assert found["outcomes"]["does not end"]["share"] == found["unfinished"] / 400
    assert 150 < found["unfinished"] < 250 and found["mean_length"] == 1


def test_a_long_simulation_shows_progress_and_can_be_stopped():
    terminal = Terminal("simulate pig --games 10000000")
    terminal.wait_for("Playing")
    terminal.wait_for("Playing")
    os.kill(terminal.process.pid, signal.SIGINT)
    assert "of 10,000,000 games" in terminal.finish(130)
