"""Run examples/easy_win.py in a terminal, and keep its two runs beside it."""

import re
import sys
from pathlib import Path

import pexpect

from dicehall.rules.easy_win import REQUIRED_ROLLS

EXAMPLES = Path(__file__).parent.parent / "examples"


def with_test_lines(source: str) -> str:
    return re.sub(r"# (\w+_die = int\(input)", r"\1", source)


def transcript(source: str, answers: list[str]) -> str:
    game = pexpect.spawn(sys.executable, ["-c", source], encoding="utf-8")
    seen = ""
    for answer in answers:
        game.expect(r"(\(y/n\)|die:) ")
        seen += game.before + game.after
        game.sendline(answer)
    return str(seen + game.read()).replace("\r\n", "\n")


def required_run(source: str) -> str:
    answers = [str(key) for roll in REQUIRED_ROLLS for key in ("y", *roll)]
    return transcript(with_test_lines(source), [*answers, "n"])


if __name__ == "__main__":
    source = (EXAMPLES / "easy_win.py").read_text()
    (EXAMPLES / "easy_win_test_run.txt").write_text(required_run(source))
    random_run = transcript(source, ["y"] * 10 + ["n"])
    (EXAMPLES / "easy_win_random_run.txt").write_text(random_run)
