"""Checking one program: its report, points, hints, replays and exit code."""

import csv
import os
import shlex
import subprocess
from pathlib import Path

import pytest

from dicehall.check.oracle import players
from doors import DICEHALL, EXAMPLES, Terminal, refusal, run
from samples import check, edited, problems

EASY_WIN, DUEL = EXAMPLES / "easy_win.py", EXAMPLES / "pass_or_roll.py"
CPP = EXAMPLES / "easy_win.cpp"
ASK = 'input(f"Roll for ${STAKE}? (y/n) ")'
OWN = "from dicehall.play.{} import *\n\nmain()\n"


@pytest.mark.parametrize("fork", ["", "1"], ids=["fork", "a process a case"])
@pytest.mark.parametrize(
    ("game", "path"),
    [("easy-win", EASY_WIN), ("easy-win", CPP), ("pass-or-roll", DUEL)],
)
def test_the_examples_pass_everything(game, path, fork):
    result = check(game, edited(path), name=path.name, DICEHALL_NO_FORK=fork)
    assert {c["status"] for c in result["checks"]} == {"pass"}, problems(result)
    assert {item["status"] for item in result["style"]} - {"judge"} == {"pass"}


@pytest.mark.parametrize("game", ["easy-win", "pass-or-roll"])
def test_our_own_games_pass(game):
    result = check(game, OWN.format(game.replace("-", "_")))
    assert {c["status"] for c in result["checks"]} == {"pass"}, problems(result)


def test_a_failure_is_told_once_with_a_command_that_shows_it():
    Path("my game.py").write_text(edited(EASY_WIN, "MEDIUM_WIN = 10", "MEDIUM_WIN = 2"))
    output = run("check easy-win 'my game.py'", status=1).stdout
    assert (
        "(three alike) should pay $10; yours pays $2 (2 2 2, 3 3 3, 4 4 4, ...)"
        in " ".join(output.split())
    )
    assert "| You rolled 2 2 2." in output and "Hint:" in output
    [command] = [line for line in output.splitlines() if "dicehall check" in line]
    assert shlex.split(command)[3:] == ["my game.py", "--dice", "2 2 2"]
    game = Terminal(command.split("dicehall")[1]).answer("(y/n) ", "y", "y")
    assert "You have $21.\n" in game.finish()


def test_a_toss_falls_alike_in_every_replay():
    toss = "player = 0", "player = 0; print(random.random())"
    Path("pig.py").write_text(edited("pig/roll_or_hold_list.py", *toss))
    first, second = (run("check pig pig.py --dice 4 --type roll").stdout for _ in "ab")
    assert first == second and first.startswith("0.")


def test_absent_functions_are_skipped_and_said_so():
    result = check("pass-or-roll", edited("pass_or_roll/flat_script.py"))
    assert result["verdict"] == "pass"
    [rows] = [one for one in result["checks"] if one["id"] == "pass-or-roll"]
    assert rows["status"] == "skipped"
    assert "no function pass_or_roll(name)" in rows["message"]


def test_a_sample_of_the_rolls_is_called_one():
    Path("rules").write_text("sides = 20")
    text = edited(EASY_WIN, "(1, 6)", "(1, 20)")
    assert "A sample of 256" in str(check("easy-win", text, "--rules", "rules"))


@pytest.mark.parametrize(
    ("game", "path", "old", "new"),
    [
        ("easy-win", EASY_WIN, "STARTING_MONEY = 20", "STARTING_MONEY = 25"),
        ("easy-win", EASY_WIN, "STAKE = 1", "STAKE = 2"),
        ("easy-win", EASY_WIN, "(1, 6)", "(1, 9)"),
        ("pass-or-roll", DUEL, "PASSES = 3", "PASSES = 2"),
        ("pass-or-roll", DUEL, "TARGET = 21", "TARGET = 30"),
    ],
)
def test_one_fault_leaves_no_points_untried(game, path, old, new):
    result = check(game, edited(path, old, new))
    assert (result["verdict"], result["untried_points"]) == ("fail", 0)


def test_a_value_that_is_left_out_costs_no_points():
    text = edited(DUEL, "Total: {total}.", "{TARGET - total} to go.")
    assert check("pass-or-roll", text)["points"] == 19


def test_a_faulty_second_game_costs_no_points():
    result = check(
        "pig", edited("pig/player_class_rematch.py", "    game()", "    game")
    )
    assert (result["verdict"], result["points"]) == ("fail", result["max_points"])


def test_untried_points_are_made_plain():
    Path("g.py").write_text("def")
    done = run("check easy-win g.py --csv m.csv --report r.html", status=1)
    assert "11 checks, worth 15 points" in done.stdout
    [row] = csv.DictReader(Path("m.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["points"], row["untried_points"]) == ("0", "15")
    assert "worth 15 points could not be tried" in Path("r.html").read_text()


def test_the_answer_options_are_suggested_only_where_they_can_help():
    asks, silent = (check("easy-win", text) for text in ("input('Word: ')", "print(1)"))
    assert "--first" in asks["checks"][0]["hint"]
    assert "--first" not in silent["checks"][0]["hint"]


def test_hints_for_a_dialogue_that_cannot_be_guessed():
    secretive = edited(
        EASY_WIN,
        *(ASK, 'input("Well? ")', '== "y"', '!= "halt" and {"go": 1}[answer]'),
        *("import random", 'import random\nwhile input("Word? ") != "sesame": pass'),
    )
    assert check("easy-win", secretive)["verdict"] == "review"
    hints = ("--first", "sesame", "--yes", "go", "--no", "halt")
    assert problems(check("easy-win", secretive, *hints)) == {}


@pytest.mark.parametrize("names", [["g.py"], ["g.py", "h.py"]])
def test_the_exit_code_survives_a_closed_pipe_and_a_narrow_screen(names):
    """A review, since a crash exits with 1, as a fail does."""
    for name in names:
        Path(name).write_text("import tkinter")
    assert "review" in run("check easy-win", *names, status=3, COLUMNS="9").stdout
    unread, closed = os.pipe()
    os.close(unread)
    done = subprocess.run([DICEHALL, "check", "easy-win", *names], stdout=closed)
    assert done.returncode == 3


def test_usage_errors():
    assert "does not exist" in refusal("check easy-win gone.py")
    assert "not '7'" in refusal("check easy-win --dice 117", EASY_WIN)
    assert "one program" in refusal("check easy-win --dice 111", EASY_WIN, CPP)
    assert "overwritten" in refusal("check easy-win --csv", CPP, CPP)


@pytest.mark.parametrize(
    ("ending", "seat"),
    [
        ("Joe: 24, Sue: 4\nSue won!", 1),
        ("The winner is... Sue!", 1),
        ("Winner: Joe  Loser: Sue", 0),
        ("Sorry Joe, you lose.", 1),
        ("Joe has 22 and loses", 1),
        ("Sue beats Joe", 1),
        ("Player two busts, so Player One wins", 0),
        ("Congratulations, Sue!", 1),
        ("Joe reached 22. You win!", None),
        ("Who will win? Joe has been defeated by Sue!", 1),
        ("Joe has defeated Sue", 0),
        ("Hats off to Sue, our champion!", 1),
        ("This game goes to Sue\nWins so far: Joe 0, Sue 1", 1),
        ("Joe loses. Well done, Sue!\nGames won: Joe 0, Sue 1", 1),
        ("Joe hands the win to Sue!", 1),
        ("Sue plants the flag and beats Joe!", 1),
        ("Sue reached 104 and is the winner.", 1),
        ("Sue strikes gold and wins by 12!", 1),
        ("Joe, your opponent wins!", None),
        ("The game against Joe was won by Sue", None),
        ("Game over, Joe! You win nothing.", None),
        ("Joe did not win", None),
        ("Joe wins! Sue wins!", None),
        ("Game over", None),
    ],
)
def test_endings(ending, seat):
    assert players.announced(ending, players.labels_for(["Joe", "Sue"])) == seat
