"""`dicehall check --dice`: play the program yourself."""

import sys
from contextlib import ExitStack

import click

from dicehall.check import replay
from dicehall.check.adapter.guesses import Hints
from dicehall.check.classroom.entry import Entry
from dicehall.check.games.game import Game
from dicehall.check.run import interrupts
from dicehall.check.run.runner import Runner
from dicehall.check.suite import Exam
from dicehall.check.verdict import Fail, Finding, Review
from dicehall.cli._options import blame
from dicehall.play._screen import wait_for_typing
from dicehall.words import harmless


def demonstrate(
    entry: Entry, game: Game, hints: Hints, dice: str, typed: str | None
) -> int:
    """Returns the exit code."""
    with blame("--type"):
        answers = [] if typed is None else replay.parse_answers(harmless(typed))
    try:
        if entry.problem:
            raise Review(entry.problem)
        with ExitStack() as stack:
            with interrupts.deferred():
                runner = stack.enter_context(Runner(entry.source))
                exam = Exam(runner, game.alphabet, hints)
                exam.judge(game.criteria)  # So that it is played as it was checked.
                adapter = exam.any_adapter
            with blame("--dice"):
                faces = replay.parse_dice(dice, adapter)
            ending = replay.Person(adapter, faces, answers, _show, _read).play()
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
