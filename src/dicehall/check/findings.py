"""What the checker concludes, and the three ways in which a check can end early."""

from collections.abc import Callable
from dataclasses import dataclass, field

PASS, FAIL, REVIEW, SKIPPED = "pass", "fail", "review", "skipped"

_ANY_GAME = {
    "runs": "Runs without crashing or hanging",
    "dice": "Draws new dice for every roll",
    "dice-range": "Dice show the right faces",
    "dice-seeding": "Dice differ from game to game",
}
TITLES = {
    "easy-win": _ANY_GAME
    | {
        "starting-money": "Starts with the right money",
        "stake": "Takes the stake",
        "stops-when-broke": "Stops when the money is gone",
        "prizes": "Pays the right prizes",
        "money-shown": "Shows the money after each roll",
        "stops-when-told": "Stops when told to",
    },
    "pass-or-roll": _ANY_GAME
    | {
        "rolls": "Adds each roll to its player's total",
        "ends-at-once": "Ends as soon as a player loses",
        "exact-target": "Exactly the target loses",
        "below-target": "One below the target plays on",
        "pass": "A pass rolls no die",
        "passes": "Passes run out, then it rolls unasked",
        "lower-case": "Takes answers in either case",
        "bad-answers": "Asks again after a bad answer",
        "mixed-games": "Plays mixed games by the rules",
        "winner": "Announces the right winner",
        "play-turn": "play_turn follows rows 5 to 11",
        "pass-or-roll": "pass_or_roll follows rows 12 to 17",
    },
}


@dataclass
class Check:
    id: str
    status: str
    message: str
    hint: str = ""
    transcript: str = ""
    dice: str = ""
    applies: bool = True


class Fail(Exception):
    """Evidence that the program is wrong."""

    def __init__(
        self, message: str, hint: str, transcript: str = "", dice: str = ""
    ) -> None:
        super().__init__(message, hint, transcript, dice)


class Review(Exception):
    """The checker cannot tell, so a person must look."""


class DoesNotApply(Exception):
    """There is nothing here to check, and that is no fault."""


class Broken(Fail):
    """A crash or an endless loop: nothing more can be learned."""


class OutOfReach(Review):
    """The program cannot be run or driven: nothing more can be learned."""


@dataclass
class Findings:
    game: str
    _done: dict[str, Check] = field(default_factory=dict)

    def passed(self, id: str) -> bool:
        return self._done[id].status == PASS

    def attempt(self, id: str, check: Callable[[], str], *needs: str) -> None:
        """Run a check, unless one that it depends on has failed or is in doubt."""
        for need in needs:
            if self._done[need].applies and not self.passed(need):
                why = f'Not tried: it depends on "{TITLES[self.game][need]}".'
                self._done[id] = Check(id, SKIPPED, why)
                return
        try:
            self._done[id] = Check(id, PASS, check())
        except (Broken, OutOfReach):
            raise
        except (Fail, Review, DoesNotApply) as ending:
            self.note(id, ending)

    def note(self, id: str, ending: Exception) -> None:
        if isinstance(ending, DoesNotApply):
            self._done[id] = Check(id, SKIPPED, str(ending), applies=False)
        else:
            status = FAIL if isinstance(ending, Fail) else REVIEW
            self._done[id] = Check(id, status, *ending.args)

    def checks(self) -> list[Check]:
        why = "Not tried: an earlier problem stands in the way."
        return [self._done.get(id, Check(id, SKIPPED, why)) for id in TITLES[self.game]]


def verdict(checks: list[Check]) -> str:
    statuses = {check.status for check in checks if check.applies}
    if FAIL in statuses:
        return FAIL
    return PASS if statuses == {PASS} else REVIEW
