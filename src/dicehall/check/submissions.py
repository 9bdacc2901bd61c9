"""Check one entry: its rules, and its marking items."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dicehall import files
from dicehall.check import findings, sample_runs
from dicehall.check.build import LANGUAGES, Source
from dicehall.check.dialogue import Hints
from dicehall.check.easy_win import EasyWin
from dicehall.check.findings import Check, Fail, Findings, Review
from dicehall.check.gather import Entry
from dicehall.check.judge import Examiner, examined
from dicehall.check.style import Item, marking_items
from dicehall.house_rules import Rules
from dicehall.rules import easy_win


@dataclass
class Submission:
    entry: Entry
    checks: list[Check]
    style: list[Item] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        return findings.verdict(self.checks)

    @property
    def problems(self) -> list[Check]:
        """Failures first."""
        both = (findings.FAIL, findings.REVIEW)
        return [
            check for status in both for check in self.checks if check.status == status
        ]


def source_of(entry: Entry) -> Source:
    return Source(files.decode(entry.data), LANGUAGES[Path(entry.path).suffix.lower()])


def unchecked(entry: Entry, rules: Rules, why: str) -> Submission:
    found = Findings(rules.game)
    found.note("runs", Review(why))
    return Submission(entry, found.checks())


def check(entry: Entry, rules: Rules, hints: Hints) -> Submission:
    if entry.problem:
        return unchecked(entry, rules, entry.problem)
    try:
        with examined(source_of(entry), rules, hints) as (checks, examiner):
            return marked(entry, rules, checks, examiner)
    except Exception as problem:  # One submission must never stop the rest.
        return unchecked(entry, rules, f"The checker itself broke: {problem!r}")


def marked(
    entry: Entry, rules: Rules, checks: list[Check], examiner: Examiner | None
) -> Submission:
    if not isinstance(rules, easy_win.Rules):
        return Submission(entry, checks)
    output = None
    if isinstance(examiner, EasyWin):
        with suppress(Fail, Review):
            [(_, output)] = sample_runs.test_run(examiner).screens
    return Submission(entry, checks, marking_items(source_of(entry), rules, output))
