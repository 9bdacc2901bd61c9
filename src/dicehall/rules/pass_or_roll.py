"""Pass or Roll: take turns to pass or roll; the first to reach the target loses."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from dicehall.rules import IllegalMove, Move, check_roll

PASS: Move = ()


class Hand(NamedTuple):
    total: int
    passes: int


class State(NamedTuple):
    """Players are known by their seat: 0 starts, 1 follows."""

    hands: tuple[Hand, Hand]
    turn: int = 0
    winner: int | None = None


@dataclass(frozen=True)
class Rules:
    game: ClassVar[str] = "pass-or-roll"
    title: ClassVar[str] = "Pass or Roll"
    dice: ClassVar[int] = 1

    target: int = 21
    passes: int = 3
    sides: int = 6

    @property
    def danger(self) -> int:
        """The lowest total from which one roll can lose."""
        return max(0, self.target - self.sides)

    def should_pass(self, total: Any, passes: Any) -> Any:
        """Best play, for numbers or arrays: roll while it is safe, pass in danger."""
        return (total >= self.danger) & (passes > 0)

    def start(self) -> State:
        hand = Hand(total=0, passes=self.passes)
        return State((hand, hand))

    def is_over(self, state: State) -> bool:
        return state.winner is not None

    def move_hand(self, hand: Hand, move: Move) -> Hand:
        """The half of a turn that concerns one player only."""
        if move == PASS:
            if hand.passes == 0:
                raise IllegalMove("there is no pass left")
            return Hand(hand.total, hand.passes - 1)
        check_roll(move, self.dice, self.sides)
        return Hand(hand.total + move[0], hand.passes)

    def end_turn(self, state: State, hand: Hand) -> State:
        """Store the mover's new hand, and give the other player the turn or the win."""
        first, second = state.hands
        hands = (hand, second) if state.turn == 0 else (first, hand)
        other = 1 - state.turn
        return State(hands, other, winner=other if hand.total >= self.target else None)

    def apply(self, state: State, move: Move) -> State:
        if self.is_over(state):
            raise IllegalMove("the game is already over")
        return self.end_turn(state, self.move_hand(state.hands[state.turn], move))
