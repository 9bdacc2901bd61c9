import re
import runpy

from doors import EXAMPLES, ROOT

SCRIPT = runpy.run_path(ROOT / "scripts/example_runs.py")
SOURCE = (EXAMPLES / "easy_win.py").read_text()


def money_shown(run):
    return [int(money) for money in re.findall(r"^You have \$(\d+)", run, re.M)]


def test_the_test_lines_give_the_six_balances_and_the_kept_run():
    run = SCRIPT["required_run"](SOURCE)
    assert money_shown(run) == [39, 48, 49, 50, 51, 50]
    assert run == (EXAMPLES / "easy_win_test_run.txt").read_text()


def test_the_kept_random_run_is_what_the_example_prints_for_its_dice():
    kept = (EXAMPLES / "easy_win_random_run.txt").read_text()
    rolls = re.findall(r"You rolled (\d) (\d) (\d)", kept)
    faces = [int(face) for roll in rolls for face in roll]
    dealt = f"import random\nrandom.randint = lambda a, b, left={faces}: left.pop(0)\n"
    assert SCRIPT["transcript"](dealt + SOURCE, ["y"] * 10 + ["n"]) == kept
