"""What a game gives the checker: its checks, its test plan and its marking items."""

import random
from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

from dicehall.check.adapter.search import Adapter
from dicehall.check.adapter.trace import Trace
from dicehall.check.model.alphabet import Alphabet
from dicehall.check.oracle import again, faces, names, randomness, seating
from dicehall.check.oracle.gate import Basis, Divergence
from dicehall.check.suite import RUNS, Criterion, Exam, misdrawn
from dicehall.check.verdict import DoesNotApply, Review, Untried
from dicehall.model.script import DIE, Ask

AGAIN = "plays-again"


class PlanRow(NamedTuple):
    """One line of a test plan and, once it has been tried, what came of it."""

    description: str
    inputs: str
    expected: str
    actual: str = ""
    ok: bool | None = None


class TestRun(NamedTuple):
    rows: list[PlanRow]
    screens: list[tuple[str, str]]  # A title, and a transcript.


class Marking(NamedTuple):
    """The marking items of an assignment, and what they look for."""

    items: tuple[str, ...] = ()
    amounts: tuple[int, ...] = ()  # Each should be a named constant.
    prompt: str = ""  # With NAME for the player's name.


class Game(ABC):
    name: str
    title: str
    about: str = ""  # The rules, in words.
    marking = Marking()
    test_title = "Test plan"
    test_note = ""
    least_rolls = 0  # In the run with random dice that is handed in.

    @property
    @abstractmethod
    def alphabet(self) -> Alphabet: ...

    @abstractmethod
    def own_criteria(self) -> list[Criterion]: ...

    @abstractmethod
    def plan(self) -> list[PlanRow]: ...

    @abstractmethod
    def test_run(self, exam: Exam) -> TestRun: ...

    @abstractmethod
    def sample_games(self, exam: Exam) -> list[Trace]:
        """Varied games that the program has followed."""

    def random_answers(self) -> list[Ask]:
        """For a run with the program's own dice. It plays on more often than not."""
        numbers = self.alphabet.numbers[:1000]
        return [Ask((), str(n)) for n in random.sample(numbers, len(numbers))] + [
            Ask(options, random.choice([options[0], options[0], *options]))
            for options in self.alphabet.choices * 1000
        ]

    def runs(self, exam: Exam) -> str:
        if exam.trouble:
            raise exam.trouble
        if exam.runner.built.caveat:
            raise Review(exam.runner.built.caveat)
        return "It ran every case."

    def try_out(self) -> None:  # noqa: B027
        """Raises ValueError now, for any fault of its own that a check could meet."""

    def prompts(self, exam: Exam) -> list[str]:
        """What the program prints before its questions, if their wording is marked."""
        return []

    @cached_property
    def criteria(self) -> list[Criterion]:
        return [
            Criterion(RUNS, "Runs without crashing or hanging", self.runs),
            Criterion("dice", "Draws new dice for every roll", _fresh_dice),
            Criterion("dice-range", "Dice show the right faces", _dice_range),
            Criterion("dice-seeding", "Dice differ from game to game", _seeding),
            *self.own_criteria(),
            Criterion(AGAIN, "Ends, or starts another game afresh", self._again, 0),
        ]

    @property
    def titles(self) -> dict[str, str]:
        return {criterion.id: criterion.title for criterion in self.criteria}

    def dice_shown(self) -> Criterion:
        def check(exam: Exam) -> str:
            with exam.unless_explained_by("dice-range"):
                traces = self.sample_games(exam)
                labels = seating.labels(exam.adapter, traces)
                return faces.check(traces, labels, exam.alphabet)

        return Criterion("dice-shown", "Prints the dice that were rolled", check, 0)

    def names_shown(self) -> Criterion:
        def check(exam: Exam) -> str:
            return names.check(exam.adapter, self.sample_games(exam))

        return Criterion("names-shown", "Names the player whose turn it is", check, 0)

    def _again(self, exam: Exam) -> str:
        with exam.unless_explained_by():
            return again.check(exam.adapter, lambda: self.sample_games(exam))


def _fresh_dice(exam: Exam) -> str:
    if fault := exam.once(misdrawn):
        raise fault
    if not exam.is_typed:
        return "Each roll gets new dice."
    if exam.hints.test_mode:
        return "Each roll takes the dice that are typed."
    message = "The dice are still typed, and not drawn at random."
    hint = "Comment the test lines out. To check it as it is, add --test-mode."
    first = exam.adapter.fit.traces[0]
    raise Divergence(message, hint, first, first.events.find(DIE), basis=Basis.TABLE)


def _dice_range(exam: Exam) -> str:
    return randomness.faces(_drawing(exam))


def _seeding(exam: Exam) -> str:
    return randomness.seeding(_drawing(exam))


def _drawing(exam: Exam) -> Adapter:
    if exam.is_typed and exam.hints.test_mode:
        raise DoesNotApply("In test mode the dice are typed.")
    if exam.is_typed or exam.once(misdrawn):
        raise Untried("Not tried: the dice must be drawn at the right times first.")
    return exam.adapter
