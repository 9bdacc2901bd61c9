"""Pass or Roll as a model, and the games that its checks are made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain, repeat

from dicehall.model import verbs
from dicehall.model.script import ASK, DIE, Ask, Script
from dicehall.rules import Move
from dicehall.rules.pass_or_roll import PASS, Rules

OPTIONS = ROLLING, PASSING = "roll", "pass"


def play(rules: Rules, game: verbs.Verbs) -> None:
    state = rules.start()
    while state.winner is None:
        seat = state.turn
        game.turn(seat + 1)
        passes = state.hands[seat].passes and game.ask(*OPTIONS) == PASSING
        state = rules.apply(state, PASS if passes else game.roll(sides=rules.sides))
        game.show(total=state.hands[seat].total, passes=state.hands[seat].passes)
    game.say(f"player {state.winner + 1} wins")


@dataclass(frozen=True)
class Scripts:
    """Most let player 2 lose by a margin, so that a failure has one cause."""

    rules: Rules

    @property
    def every_pass(self) -> list[Move]:
        return [PASS] * self.rules.passes

    def climb(self, total: int) -> list[Move]:
        """The fewest rolls that make this total."""
        highest, rest = divmod(max(0, total), self.rules.sides)
        return [(face,) for face in [self.rules.sides] * highest + [rest] if face]

    def overshoot(self, *first: Move) -> list[Move]:
        """These moves, and then rolls that jump the target without touching it."""
        short = self.rules.target - 2 - sum(map(sum, first))
        return [*first, *self.climb(short), (self.rules.sides,)]

    def exactly(self) -> list[Move]:
        return [*self.climb(self.rules.target - 2), (2,)]

    def one_below(self) -> list[Move]:
        return [*self.climb(self.rules.target - 1), (self.rules.sides,)]

    def losing(
        self, seat: int, moves: Iterable[Move], other: Iterable[Move] = ()
    ) -> Script:
        return self.of(*((other, moves) if seat else (moves, other)))

    def of(
        self, first: Iterable[Move], second: Iterable[Move], turns: int = -1
    ) -> Script:
        """Each player makes their moves, and then rolls ones."""
        plans = [chain(moves, repeat((1,))) for moves in (first, second)]
        moves: list[verbs.Move] = []
        state = self.rules.start()
        while turns and not self.rules.is_over(state):
            asked = state.hands[state.turn].passes > 0
            move = next(move for move in plans[state.turn] if asked or move != PASS)
            moves += [ROLLING if move else PASSING] if asked else []
            moves += [move] if move else []
            state, turns = self.rules.apply(state, move), turns - 1
        return verbs.script(partial(play, self.rules), moves)

    def every_ending(self) -> list[Script]:
        """Each player loses exactly and by a margin, by choice and by a forced roll."""
        return [
            self.losing(seat, [*passes, *rolls], passes)
            for passes in ([], self.every_pass)
            for rolls in (self.overshoot(), self.exactly())
            for seat in (0, 1)
        ]

    def openings(self) -> list[Script]:
        """The first turns, in which each player rolls and passes once."""
        return [self.of([(1,), PASS], [], turns=4), self.of([], [PASS], turns=3)]


def with_answers(script: Script, turn: int, bad: list[str]) -> Script:
    """The same game, with bad answers before one of the good ones."""
    at = [n for n, step in enumerate(script.steps) if isinstance(step, Ask)][turn]
    asks = [script.asks[turn]._replace(answer=answer) for answer in bad]
    return Script((*script.steps[:at], *asks, *script.steps[at:]), script.finished)


def with_extra_turn(script: Script) -> Script:
    """As it goes in a program that finishes the round after player 1 has lost."""
    *steps, ending = script.steps
    asks = [Ask(OPTIONS, ROLLING, 2)] if script.events.endswith(ASK + DIE) else []
    roll = script.rolls[-1]._replace(faces=(1,), player=2)
    return Script((*steps, *asks, roll, ending))


def retyped(script: Script, keys: dict[str, str]) -> Script:
    steps = (
        s._replace(answer=keys.get(s.answer, s.answer)) if isinstance(s, Ask) else s
        for s in script.steps
    )
    return Script(tuple(steps), script.finished)
