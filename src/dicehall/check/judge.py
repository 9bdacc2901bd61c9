"""Check one program."""

from collections.abc import Iterator
from contextlib import contextmanager

from dicehall.check.build import Source
from dicehall.check.dialogue import Hints
from dicehall.check.easy_win import EasyWin
from dicehall.check.findings import Broken, Check, Findings, OutOfReach
from dicehall.check.pass_or_roll import PassOrRoll
from dicehall.check.player import Player
from dicehall.check.runner import Runner
from dicehall.check.turns import Table
from dicehall.house_rules import Rules
from dicehall.rules import easy_win

Examiner = EasyWin | PassOrRoll


@contextmanager
def examined(
    source: Source, rules: Rules, hints: Hints
) -> Iterator[tuple[list[Check], Examiner | None]]:
    """The checks; and, if the program can be played, a way to play it some more."""
    findings = Findings(rules.game)
    examiner: Examiner | None = None
    with Runner(source, rules.sides) as runner:
        try:
            runner.build()
            if isinstance(rules, easy_win.Rules):
                examiner = EasyWin(Player(runner, rules, hints))
            else:
                examiner = PassOrRoll(Table(runner, rules, hints))
            examiner.judge(findings)
            findings.attempt("runs", lambda: "It ran every case.")
        except (Broken, OutOfReach) as ending:
            findings.note("runs", ending)
        # One that hangs would hang again, and double the wait for its verdict.
        yield findings.checks(), examiner if runner.sites and not runner.hung else None
