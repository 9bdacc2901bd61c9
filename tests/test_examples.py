import re
import runpy

from doors import EXAMPLES, ROOT


def money_shown(run):
    return [int(money) for money in re.findall(r"^You have \$(\d+)", run, re.M)]


def test_the_test_lines_give_the_six_balances_and_the_kept_run():
    required_run = runpy.run_path(ROOT / "scripts/example_runs.py")["required_run"]
    run = required_run((EXAMPLES / "easy_win.py").read_text())
    assert money_shown(run) == [39, 48, 49, 50, 51, 50]
    assert run == (EXAMPLES / "easy_win_test_run.txt").read_text()


def test_the_random_run_is_long_enough():
    assert len(money_shown((EXAMPLES / "easy_win_random_run.txt").read_text())) >= 8
