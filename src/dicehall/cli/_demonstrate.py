"""`dicehall check --dice`: play the program yourself."""

import sys
from contextlib import ExitStack

import click

from dicehall.check.classroom.entry import Entry
from dicehall.check.drive.dialogue import Hints
from dicehall.check.judge import live
from dicehall.check.judge.exam import Exam
from dicehall.check.judge.game import Game
from dicehall.check.run import interrupts
from dicehall.check.run.runner import Runner
from dicehall.check.verdict import Fail, Finding, Review
from dicehall.cli._options import blame
from dicehall.play._screen import wait_for_typing
from dicehall.words import harmless


def demonstrate(
    entry: Entry, game: Game, hints: Hints, dice: str, typed: str | None
) -> int:
    """Returns the exit code."""
    with blame("--type"):
        answers = [] if typed is None else live.parse_answers(harmless(typed))
    try:
        if entry.problem:
            raise Review(entry.problem)
        with ExitStack() as stack:
            with interrupts.deferred():
                runner = stack.enter_context(Runner(entry.source))
                exam = Exam(runner, game.outline, hints)
            with blame("--dice"):
                faces = live.parse_dice(dice, exam)
            ending = live.demonstrate(exam, faces, answers, _show, _read)
    except Finding as problem:
        click.echo(f"\n{problem.message}", err=True)
        return 1 if isinstance(problem, Fail) else 3
    if ending:
        click.echo(f"\n{ending}", err=True)
    return 0


def _show(text: str) -> None:
    click.echo(text, nl=False)


def _read() -> str | None:
    wait_for_typing()
    line = sys.stdin.buffer.readline(1000).decode(errors="replace")
    answer = harmless(line)
    if not (line and sys.stdin.isatty() and sys.stdout.isatty()):
        click.echo(answer)
    return answer if line else None
