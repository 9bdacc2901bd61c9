"""A check's result, the ways in which one can end early, and how they add up."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

PASS, FAIL, REVIEW, SKIPPED = "pass", "fail", "review", "skipped"


@dataclass(frozen=True)
class Check:
    id: str
    status: str
    message: str
    hint: str = ""
    transcript: str = ""
    dice: str = ""  # What to roll,
    typed: str = ""  # and to type, to see it again.
    game: str = ""  # The transcript from its start, for those who cannot.
    applies: bool = True
    place: tuple[str, int] = ("", 0)  # The file and line at fault, if those are known.
    share: float = 0  # Of a failed check's named cases, those that hold.


class Finding(Exception):
    """A check returns its message if it passes, and otherwise raises one of these."""

    status, applies = SKIPPED, True

    def __init__(self, message: str, hint: str = "", *evidence: str) -> None:
        """The evidence is a transcript, its dice and answers, and its whole game."""
        super().__init__(message, hint, *evidence)
        self.message, self.place, self.share = message, ("", 0), 0.0

    def at(self, place: tuple[str, int]) -> Self:
        self.place = place
        return self

    def of(self, id: str) -> Check:
        check = Check(id, self.status, *self.args)
        return replace(check, applies=self.applies, place=self.place, share=self.share)


class Fail(Finding):
    """Evidence that the program is wrong."""

    status = FAIL


class Review(Finding):
    """The checker cannot tell, so a person must look."""

    status = REVIEW


class Untried(Finding):
    """Another problem stands in the way."""


class DoesNotApply(Finding):
    """There is nothing here to check, and that is no fault."""

    applies = False


class Broken(Fail):
    """A crash or an endless loop, whichever check it happened in."""


class OutOfReach(Review):
    """The program cannot be run or driven, whichever check it happened in."""


def verdict(checks: Iterable[Check]) -> str:
    statuses = {check.status for check in checks if check.applies}
    if FAIL in statuses:
        return FAIL
    return PASS if statuses == {PASS} else REVIEW
