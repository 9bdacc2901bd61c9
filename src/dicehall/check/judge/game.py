"""What a game gives the checker: its checks, its test plan and its marking items."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from dicehall.check.drive.script import Outline
from dicehall.check.judge import again, dice_shown, fairness, printed
from dicehall.check.judge.exam import RUNS, Criterion, Exam
from dicehall.check.judge.players import Games

AGAIN = "plays-again"


class Row(NamedTuple):
    """One line of a test plan and, once it has been tried, what came of it."""

    description: str
    inputs: str
    expected: str
    actual: str = ""
    ok: bool | None = None


class TestRun(NamedTuple):
    rows: list[Row]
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
    def outline(self) -> Outline: ...

    @abstractmethod
    def own_criteria(self) -> list[Criterion]: ...

    @abstractmethod
    def plan(self) -> list[Row]: ...

    @abstractmethod
    def test_run(self, exam: Exam) -> TestRun: ...

    @abstractmethod
    def sample_games(self, exam: Exam) -> Games:
        """Varied games that the program has followed."""

    @abstractmethod
    def random_moves(self, exam: Exam) -> Iterator[str]:
        """What to answer in a run with the program's own dice."""

    def runs(self, exam: Exam) -> str:
        return exam.runs()

    def try_out(self) -> None:  # noqa: B027
        """Raises ValueError now, for any fault of its own that a check could meet."""

    def prompts(self, exam: Exam) -> list[str]:
        """What the program prints before its questions, if their wording is marked."""
        return []

    @cached_property
    def criteria(self) -> list[Criterion]:
        return [
            Criterion(RUNS, "Runs without crashing or hanging", self.runs),
            Criterion("dice", "Draws new dice for every roll", fairness.fresh_dice),
            Criterion("dice-range", "Dice show the right faces", fairness.dice_range),
            Criterion(
                "dice-seeding", "Dice differ from game to game", fairness.seeding
            ),
            *self.own_criteria(),
            Criterion(AGAIN, "Ends, or starts another game afresh", self._again, 0),
        ]

    @property
    def titles(self) -> dict[str, str]:
        return {criterion.id: criterion.title for criterion in self.criteria}

    def dice_shown(self) -> Criterion:
        def check(exam: Exam) -> str:
            with exam.unless_explained_by("dice-range"):
                return dice_shown.check(exam, self.sample_games(exam))

        return Criterion("dice-shown", "Prints the dice that were rolled", check, 0)

    def names_shown(self) -> Criterion:
        def check(exam: Exam) -> str:
            return printed.names(exam, self.sample_games(exam))

        return Criterion("names-shown", "Names the player whose turn it is", check, 0)

    def _again(self, exam: Exam) -> str:
        with exam.unless_explained_by():
            return again.check(exam, self.sample_games)
