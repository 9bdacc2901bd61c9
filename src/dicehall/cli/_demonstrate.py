"""`dicehall check --dice`: play the program yourself."""

import re
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

import click

from dicehall.check.adapter.guesses import Hints
from dicehall.check.adapter.search import Adapter
from dicehall.check.classroom.entry import Entry
from dicehall.check.games.game import Game
from dicehall.check.replay import MAX_ANSWERS, Person
from dicehall.check.run import interrupts
from dicehall.check.run.runner import Runner
from dicehall.check.suite import Exam
from dicehall.check.verdict import Fail, Finding, Review
from dicehall.cli._options import blame
from dicehall.dice import parse_list
from dicehall.model.telling import numbered
from dicehall.play._screen import wait_for_typing
from dicehall.words import harmless


def demonstrate(
    entry: Entry, game: Game, hints: Hints, dice: str, typed: str | None
) -> int:
    """Returns the exit code."""
    with blame("--type"):
        answers = [] if typed is None else _parse_answers(harmless(typed))
    try:
        if entry.problem:
            raise Review(entry.problem)
        with ExitStack() as stack:
            with interrupts.deferred():
                runner = stack.enter_context(Runner(entry.source))
                exam = Exam(runner, game.alphabet, hints)
                exam.run_checks(game.criteria)  # To play it as it was checked.
                adapter = exam.any_adapter
            with blame("--dice"):
                faces = _parse_dice(dice, adapter)
            show = partial(click.echo, nl=False)
            ending = Person(adapter, faces, answers, show, _read).play()
    except Finding as problem:
        click.echo(f"\n{problem.message}", err=True)
        return 1 if isinstance(problem, Fail) else 3
    if ending:
        click.echo(f"\n{ending}", err=True)
    return 0


def _parse_answers(text: str) -> list[str]:
    """Read `roll*3,hold`."""
    answers: list[str] = []
    for item in text.split(","):
        repeated = re.fullmatch(r"(.*)\*(\d{1,6})", item.strip())
        answers += [repeated[1]] * int(repeated[2]) if repeated else [item.strip()]
        if len(answers) > MAX_ANSWERS:
            raise ValueError(f"A list holds at most {MAX_ANSWERS:,} answers.")
    return answers


def _parse_dice(text: str, adapter: Adapter) -> Sequence[int]:
    """A face that a die should not have is allowed if the program's does have it."""
    text = numbered(text, adapter.alphabet.names)
    own = {str(face) for die in adapter.dice if not die.is_total for face in die.faces}
    if (words := text.replace(",", " ").split()) and set(words) <= own:
        return list(map(int, words))
    return parse_list(text, 1, max(adapter.alphabet.sides))


def _read() -> str | None:
    wait_for_typing()
    line = sys.stdin.buffer.readline(1000).decode(errors="replace")
    answer = harmless(line)
    if not (line and sys.stdin.isatty() and sys.stdout.isatty()):
        click.echo(answer)
    return answer if line else None
