"""Run a game's checks on one program."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, TypeVar

from dicehall.check import verdict
from dicehall.check.adapter.guesses import Hints
from dicehall.check.adapter.search import Adapter
from dicehall.check.adapter.table import TYPED, Table
from dicehall.check.adapter.trace import Luck, Trace
from dicehall.check.model.alphabet import Alphabet
from dicehall.check.oracle import conformance, drawing, gate, outcomes
from dicehall.check.oracle.gate import Basis, Divergence, Refitted
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import Ending
from dicehall.check.verdict import Broken, Check, Finding, OutOfReach, Review, Untried
from dicehall.model.script import Script

RUNS = "runs"
IN_THE_WAY = "Not tried: an earlier problem stands in the way."
SAME_FAULT = "Not tried: an earlier fault would show again."

Known = TypeVar("Known")


class Criterion(NamedTuple):
    """A check returns its message if it passes; or raises a Divergence or Finding."""

    id: str
    title: str
    check: Callable[["Exam"], str]
    points: float = 1


class Exam:
    trouble: Finding | None  # What the check `runs` will report.

    def __init__(self, runner: Runner, alphabet: Alphabet, hints: Hints) -> None:
        self.runner, self.alphabet, self.hints = runner, alphabet, hints
        hear = partial(outcomes.are_right, alphabet.outcomes)
        self.any_adapter = Adapter(runner, alphabet, hints, hear)
        self._begin()

    @property
    def adapter(self) -> Adapter:
        if not self.is_playable:
            raise Untried(IN_THE_WAY)
        return self.any_adapter

    @property
    def is_typed(self) -> bool:
        return bool(self.adapter.table.chosen.get(TYPED))

    def run_checks(self, criteria: Sequence[Criterion]) -> list[Check]:
        """`runs` is listed first, but is settled last: any game may crash."""
        try:
            for criterion in sorted(criteria, key=lambda one: one.id == RUNS):
                self._checks[criterion.id] = self._attempt(criterion)
        except Refitted:
            self._begin()
            return self.run_checks(criteria)
        return [self._checks[criterion.id] for criterion in criteria]

    def passed(self, *ids: str) -> bool:
        """Whether these checks did; or, with no ids, all so far."""
        checks = [self._checks[id] for id in ids or self._checks]
        return all(one.status == verdict.PASS or not one.applies for one in checks)

    @contextmanager
    def unless_explained_by(self, *ids: str) -> Iterator[None]:
        """One fault should cost one check."""
        try:
            yield
        except (Divergence, Review) as found:
            is_break = isinstance(found, Divergence) and found.basis is Basis.BREAK
            if is_break or isinstance(found, OutOfReach) or self.passed(*ids):
                raise
            raise Untried(SAME_FAULT) from None

    def once(self, work: Callable[["Exam"], Known]) -> Known:
        """What several checks need to know is worked out for the first of them."""
        if work not in self._known:
            self._known[work] = work(self)
        known: Known = self._known[work]
        return known

    def attempt(self, script: Script) -> Trace:
        """Play a script, however it ends."""
        if not self.once(_can_be_dealt):
            raise Untried("Not tried: the dice must be right first.")
        return self.adapter.play(script)

    def play(self, script: Script) -> Trace:
        """A crash fails `runs`, but what was right before it still counts."""
        trace = self.attempt(script)
        if trace.run.looped or (trace.run.broke and not self.trouble):
            breakage = conformance.breakage(self.adapter, trace)
            if trace.run.looped:
                raise breakage
            self.trouble = gate.judge(self.adapter, breakage)
        return trace

    def call(self, script: Script, luck: Luck) -> Trace:
        """One function may be tried though the game cannot be played."""
        table = None if self.is_playable else Table()
        return self.any_adapter.try_out(script, luck, table)

    def followed(self, scripts: Iterable[Script]) -> list[Trace]:
        """The games that went by the rules; the others have been reported already."""
        traces = [
            trace
            for trace in map(self.attempt, scripts)
            if trace.conforms and not trace.run.broke
        ]
        if not traces:
            raise Untried("Not tried: no game went by the rules.")
        return traces

    def _begin(self) -> None:
        """The first use of the adapter's fit is what starts its search."""
        self.trouble, self.is_playable = None, True
        self._checks: dict[str, Check] = {}
        self._known: dict[object, Any] = {}
        try:
            self._attempt(Criterion("", "", _start))
        except Refitted:
            self._begin()
        if self.trouble and self.is_playable:  # It must get past its first roll.
            agreed = max(trace.agreed for trace in self.adapter.fit.traces)
            self.is_playable = agreed > self.alphabet.dice + 1

    def _attempt(self, criterion: Criterion) -> Check:
        """Wherever it breaks, or gets out of reach, that is told under `runs`."""
        try:
            return Check(criterion.id, verdict.PASS, self._through_the_gate(criterion))
        except (Broken, OutOfReach) as trouble:
            self.trouble = self.trouble or trouble
            self.is_playable &= isinstance(trouble, Broken)
            told = self.trouble if criterion.id == RUNS else Untried(IN_THE_WAY)
            return told.of(criterion.id)
        except Finding as finding:
            return finding.of(criterion.id)

    def _through_the_gate(self, criterion: Criterion) -> str:
        try:
            return criterion.check(self)
        except Divergence as divergence:
            trace = divergence.trace
            if trace.run.ending is Ending.LOOPED and not trace.luck.call:
                self.is_playable = False
            earns = divergence.share and isinstance(self.trouble, Broken)
            if self.trouble and trace.run.broke and not (earns or trace.luck.call):
                raise Untried(IN_THE_WAY) from None
            raise gate.judge(self.any_adapter, divergence) from None


def misdrawn(exam: Exam) -> Divergence | None:
    return None if exam.is_typed else drawing.fault(exam.adapter)


def _start(exam: Exam) -> str:
    conformance.require_a_game(exam.adapter)
    return ""


def _can_be_dealt(exam: Exam) -> bool:
    adapter = exam.adapter
    is_sound = all(die.is_total or die.top > 1 for die in adapter.dice)
    # Of a die with many more faces, it is not known whether it counts from 0.
    is_sound &= not exam.alphabet.may_count_from_0 or all(
        len(die.faces) <= die.sides + 2 for die in adapter.dice
    )
    is_sound &= not (exam.once(misdrawn) or drawing.never_match(adapter))
    return is_sound and (exam.is_typed or drawing.is_controlled(adapter))
