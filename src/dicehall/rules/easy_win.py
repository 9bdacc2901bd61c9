"""Easy Win: pay the stake, roll the dice, collect the first prize that matches."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from dicehall.rules import IllegalMove, Move, check_roll

__all__ = ["BIG_WIN", "MEDIUM_WIN", "SMALL_WIN"]

BIG_WIN = 20
MEDIUM_WIN = 10
SMALL_WIN = 2

# The assignment's test run, which reaches every prize and every pair position.
REQUIRED_ROLLS = ((1, 1, 1), (2, 2, 2), (1, 2, 2), (2, 4, 2), (5, 5, 1), (1, 2, 3))


@dataclass(frozen=True)
class Prize:
    """A row of the pay table. All of its conditions must hold."""

    name: str
    pays: int
    alike: int = 1
    face: int | None = None
    total: tuple[int, int] | None = None

    def allows_total(self, total: int) -> bool:
        return self.total is None or self.total[0] <= total <= self.total[1]

    def matches(self, faces: Move) -> bool:
        if self.face is None:
            alike = max(map(faces.count, faces))
        else:
            alike = faces.count(self.face)
        return alike >= self.alike and self.allows_total(sum(faces))


class State(NamedTuple):
    money: int
    rolls: int
    peak: int


@dataclass(frozen=True)
class Rules:
    game: ClassVar[str] = "easy-win"
    title: ClassVar[str] = "Easy Win"

    dice: int = 3
    sides: int = 6
    stake: int = 1
    bankroll: int = 20
    prizes: tuple[Prize, ...] = (
        Prize("Big win", BIG_WIN, alike=3, face=1),
        Prize("Medium win", MEDIUM_WIN, alike=3),
        Prize("Small win", SMALL_WIN, alike=2),
    )

    def start(self) -> State:
        return State(money=self.bankroll, rolls=0, peak=self.bankroll)

    def is_over(self, state: State) -> bool:
        return state.money < self.stake

    def prize_for(self, faces: Move) -> Prize | None:
        for prize in self.prizes:
            if prize.matches(faces):
                return prize
        return None

    def gain(self, prize: Prize | None) -> int:
        """What a roll adds to the money: its prize, less the stake."""
        return (prize.pays if prize else 0) - self.stake

    def apply(self, state: State, faces: Move) -> State:
        if self.is_over(state):
            raise IllegalMove("the game is already over")
        check_roll(faces, self.dice, self.sides)
        money = state.money + self.gain(self.prize_for(faces))
        return State(money, state.rolls + 1, max(state.peak, money))
