"""Notebooks, with their magics, and Python 2."""

import json

import pytest

from samples import check, problems

DICE = """from random import randint
def roll():
    "One \\"die\\"."
    return randint(1, 6)
"""
PLAY = """def play():
    money = 20
    while money and input("Roll? (y/n) ") == "y":
        a, b, c = roll(), roll(), roll()
        money += {1: 20 if a == 1 else 10, 2: 2, 3: 0}[len({a, b, c})] - 1
        print(a, b, c, "Money:", money)
"""
GAME = f"{DICE}{PLAY}play()\n"


def checked(*sources):
    cells = [{"cell_type": "code", "source": source} for source in sources]
    return check("easy-win", json.dumps({"cells": cells}), name="game.ipynb")


@pytest.mark.parametrize(
    "cells",
    [
        ["pip install numpy", "pwd", "ls -l", "x = !pwd\nx[0]", "len?", "?", GAME],
        ["if True:\n    !cls\nx = (7\n% 2\n!= 0)\ndisplay(x)", "%%html\n<p>", GAME],
        ["from IPython import display\ndisplay.clear_output(wait=True)", GAME],
        [DICE, PLAY, "%time play()"],
        [DICE, PLAY, "time play()"],
        [DICE, f"%%time\n!ls\n{PLAY}x = %time play()"],
        [DICE, PLAY, "run = play\nhistory = who = 1", "who", "run ()"],
        [f"%%writefile game.py\n{GAME}", "%run game.py"],
        [f"%%writefile game.py\n{GAME}", "!python game.py"],
        [f"%%writefile dice.py\n{DICE}", "from dice import roll", PLAY, "play()"],
    ],
)
def test_a_notebook_runs_as_in_jupyter(cells):
    assert problems(checked(*cells)) == {}


@pytest.mark.parametrize(
    ("cell", "named"),
    [
        ("%timeit play()", "%timeit"),
        ("prun play()", "%prun"),
        ("%%cython\ncdef int a", "%cython"),
        ("%run unsent.py", "%run"),
        ("shell = get_ipython()", "get_ipython()"),
    ],
)
def test_a_magic_that_is_not_run_is_named(cell, named):
    result = checked(DICE, PLAY, cell)
    assert result["verdict"] == "review"
    assert f"It uses {named}," in problems(result)["runs"]


@pytest.mark.parametrize("cell", ["x = (", "if x:\n    a\n  b", "pip install x\nx = 1"])
def test_what_jupyter_refuses_fails(cell):
    assert "does not compile" in problems(checked(cell, GAME))["runs"]


def test_what_only_jupyter_takes_is_for_review():
    result = checked("import asyncio\nawait asyncio.sleep(0)", GAME)
    assert result["verdict"] == "review"
    assert "only in Jupyter" in problems(result)["runs"]


@pytest.mark.parametrize(("line", "count"), [("x = 1\n", 40_000), ("!ls\n", 101)])
def test_a_notebook_has_limits(line, count):
    assert "or 100 magics" in problems(checked(line * count))["runs"]


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ('print(a, b, c, "Money:", money)', 'print a, b, c, "Money:", money', "review"),
        ("play()\n", 'print "Hello" if 1 else "Bye"\n', "review"),
        ("input(", "raw_input(", "review"),
        ("a == 1", "a <> 1", "review"),
        ("play()\n", "try: play()\nexcept ValueError, e: pass\n", "review"),
        ("play()\n", 'print(f"{1}")\nprint "Hello"\n', "fail"),
        ("play()\n", 'print("print this"\n', "fail"),
        ("play()\n", "try: input = raw_input\nexcept: pass\nplay()\n", "pass"),
    ],
)
def test_python_2_is_for_review(old, new, verdict):
    result = check("easy-win", GAME.replace(old, new))
    assert result["verdict"] == verdict
    assert ("Python 2" in str(problems(result))) == (verdict == "review")
