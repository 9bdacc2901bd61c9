"""Check one entry: its rules, and its marking items."""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from dicehall.check import verdict
from dicehall.check.adapter.guesses import Hints
from dicehall.check.classroom import runs
from dicehall.check.classroom.entry import Entry, digest
from dicehall.check.games import Assignment
from dicehall.check.games.game import Game, TestRun
from dicehall.check.oracle.gate import ANSWERS_HINT
from dicehall.check.run import sandbox
from dicehall.check.run.languages import MODULES
from dicehall.check.run.runner import Runner
from dicehall.check.run.source import Source
from dicehall.check.style import items
from dicehall.check.style.items import Evidence, Item, Result
from dicehall.check.suite import IN_THE_WAY, RUNS, Exam
from dicehall.check.verdict import (
    FAIL,
    REVIEW,
    SKIPPED,
    Check,
    Finding,
    Review,
    Untried,
)

LEAST_FREE_BYTES = 1_000_000

Built = Callable[[], Runner | None]  # Waits for the copy whose test lines are live.


@dataclass
class Submission:
    entry: Entry
    checks: list[Check]
    style: list[Item] = field(default_factory=list)

    run: str = ""  # The transcript of a short game.
    essence: str = ""  # A digest of its code, less comments and spacing.
    hints: Hints = field(default_factory=Hints)
    is_checked: bool = True
    is_recalled: bool = False  # From its row, since this run had only earlier work.

    @property
    def verdict(self) -> str:
        return verdict.verdict(self.checks)

    @property
    def problems(self) -> list[Check]:
        """Failures first."""
        return [
            c for status in (FAIL, REVIEW) for c in self.checks if c.status == status
        ]


class Examined(NamedTuple):
    submission: Submission
    exam: Exam | None = None
    test_run: TestRun | None = None  # Made only if the marking items need it.
    is_typed: bool = False  # Whether that run's dice went in at the program's prompts.


def check(entry: Entry, assignment: Assignment, hints: Hints) -> Submission:
    game = assignment.game
    if entry.problem:
        return unchecked(entry, game, Review(entry.problem))
    try:
        with examined(entry, game, hints) as (submission, *_):
            source = entry.source
            code = sorted(map(MODULES[source.language].essence, source.texts.values()))
            essence = digest(*(text.encode(errors="replace") for text in code))
            if _lacked_room(submission):
                return not_checked(entry, game, "The temporary folder is full.")
            return replace(submission, essence=essence, hints=hints)
    except Exception as problem:  # One submission must never stop the rest.
        return not_checked(entry, game, f"The checker itself broke: {problem!r}")


def hint_for_student(check: Check) -> str:
    """That of a review is for the teacher, unless the program has not begun to roll."""
    is_unwritten = check.id == RUNS and check.hint != ANSWERS_HINT
    return check.hint if check.status == FAIL or is_unwritten else ""


def not_checked(entry: Entry, game: Game, why: str) -> Submission:
    """For no fault of the student's, so a mark that they have must stay."""
    return replace(unchecked(entry, game, Review(why)), is_checked=False)


def _lacked_room(submission: Submission) -> bool:
    """A full disk makes a right program fail to compile, or to start."""
    said = "".join(check.message + check.transcript for check in submission.problems)
    return bool(said) and (
        any(os.strerror(code) in said for code in (errno.ENOSPC, errno.EDQUOT))
        or shutil.disk_usage(tempfile.gettempdir()).free < LEAST_FREE_BYTES
    )


def unchecked(entry: Entry, game: Game, why: Finding) -> Submission:
    untried = Untried(IN_THE_WAY)
    return Submission(
        entry, [(why if id == RUNS else untried).of(id) for id in game.titles]
    )


@contextmanager
def examined(entry: Entry, game: Game, hints: Hints) -> Iterator[Examined]:
    """Within the block, the program can be played some more."""
    source = entry.source
    parsed = items.parse(source) if game.marking.items else {}
    evidence = Evidence(source, parsed, game.marking)
    copy = "test-lines" in game.marking.items and items.with_test_lines(source, parsed)
    with ExitStack() as stack, _building(copy or None, stack) as built:
        try:
            exam = _begun(source, game, hints, built, stack)
        except Finding as trouble:
            style = items.mark(evidence)
            yield Examined(replace(unchecked(entry, game, trouble), style=style))
            return
        checks = exam.run_checks(game.criteria)
        test_run, is_typed, test_lines = _test_run(game, exam, built)
        evidence = evidence._replace(
            prompts=_prompts(game, exam),
            output=test_run.screens[0][1] if test_run else evidence.output,
            test_lines=test_lines or evidence.test_lines,
        )
        style, run = items.mark(evidence), runs.short(exam, test_run)
        yield Examined(Submission(entry, checks, style, run), exam, test_run, is_typed)


def _begun(
    source: Source, game: Game, hints: Hints, built: Built, stack: ExitStack
) -> Exam:
    runner = stack.enter_context(Runner(source))
    with suppress(Finding):
        if copy := built():
            copy.warm_up()
    stack.enter_context(sandbox.on_one_core())
    return Exam(runner, game.alphabet, hints)


def _prompts(game: Game, exam: Exam) -> tuple[str, ...]:
    try:
        return tuple(game.prompts(exam))
    except Finding:
        return ()


def _test_run(
    game: Game, exam: Exam, built: Built
) -> tuple[TestRun | None, bool, Result | None]:
    """The run; whether its dice were typed; and any fault of the test lines."""
    if "output-length" not in game.marking.items:
        return None, False, None
    try:
        dealt = game.test_run(exam)
    except Finding:
        return None, False, None
    if exam.is_typed:
        message = "They are still live. Comment them out before you hand it in."
        return dealt, True, (SKIPPED if exam.hints.test_mode else FAIL, message, ())
    try:
        if copy := built():
            return runs.typed(game, exam, copy, dealt), True, None
    except Finding as why:
        message = f"Uncommented, they do not work. {why.message}"
        return dealt, False, (REVIEW, message, ())
    return dealt, False, None


@contextmanager
def _building(copy: Source | None, stack: ExitStack) -> Iterator[Built]:
    """Gives a way to wait for the copy. Two compilations take the time of one."""

    def build() -> Runner | None:
        return copy and stack.enter_context(Runner(copy))

    # In Python 3.11, two threads that parse Python at once can raise SystemError.
    if copy is None or copy.language == "Python":
        yield cache(build)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as beside:
        yield beside.submit(build).result
