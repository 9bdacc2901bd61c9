"""Measure a program's money, and find the rules that it really plays by.

Given only losing rolls, the number of rolls before it stops is its money. With
one other roll first, the number of extra rolls is that roll's prize.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from dicehall.check.adapter.trace import Trace
from dicehall.check.games.easy_win import model
from dicehall.check.games.easy_win.model import ROLL, STOP
from dicehall.check.oracle.gate import Divergence
from dicehall.check.run.trace import in_digits, numbers
from dicehall.check.suite import Exam
from dicehall.check.verdict import Untried
from dicehall.model.script import DIE, Ask, Roll, Script, Step
from dicehall.rules import Move
from dicehall.rules.easy_win import Rules

MAX_LIFE = 2000  # The longest game that is played to its end.
SPARE_ROLLS = 45
NOT_FOLLOWED = "Not tried: the money could not be followed from roll to roll."


class Track(NamedTuple):
    """Money as it is shown over a series of like rolls."""

    start: int
    step: int


@dataclass(frozen=True)
class Spell:
    """A game in which the answer was always yes."""

    trace: Trace

    @cached_property
    def starts(self) -> list[int]:
        """The first event of each roll."""
        dice = [n for n, event in enumerate(self.trace.events) if event == DIE]
        return dice[: len(self.trace.faces) : len(self.trace.script.rolls[0].faces)]

    @property
    def lasted(self) -> int | None:
        """In rolls; None if it was ready for more."""
        is_ready = len(self.trace.faces) >= len(self.trace.script.faces)
        return None if is_ready else len(self.starts)

    @cached_property
    def shown(self) -> list[set[int]]:
        """The numbers printed after each roll."""
        cuts = pairwise([*self.starts, len(self.trace.timeline)])
        return [set(numbers(self.trace.between(*cut))) for cut in cuts]

    def wording(self, dice: int) -> str:
        """The letters that tell of the first roll."""
        told = self.trace.between(self.starts[0], self.starts[0] + dice)
        return "".join(filter(str.isalpha, in_digits(told)))


@dataclass(frozen=True)
class Purse:
    exam: Exam
    rules: Rules  # With no face that its dice lack.
    loser: Move

    @cached_property
    def loss(self) -> int:
        return -model.gain(self.rules, self.loser)

    def life(self, money: int) -> int:
        """How many losing rolls this much money lasts."""
        if self.loss <= 0:
            return MAX_LIFE + 1
        return max(0, (money - self.rules.stake) // self.loss + 1)

    def play(self, rolls: Sequence[Move]) -> Spell:
        yes = Ask((ROLL, STOP), ROLL)
        steps: list[Step] = [s for r in rolls for s in (yes, Roll(r, self.rules.sides))]
        return Spell(self.exam.play(Script(tuple(steps[1:]), finished=False)))

    def divergence(
        self, message: str, hint: str, spell: Spell, roll: int | None = None
    ) -> Divergence:
        """With the game up to a roll (counted from 0), or else the whole of it."""
        rolls = [one.faces for one in spell.trace.script.rolls]
        balances = model.balances(model.script(self.rules, rolls))

        def agreement(game: Spell) -> tuple[bool, int]:
            shown = zip(balances, game.shown, strict=False)
            lasted = len(rolls) if game.lasted is None else game.lasted
            return lasted == len(balances), sum(
                money in numbers for money, numbers in shown
            )

        def is_mended(again: Trace) -> bool:
            lasts, shown = agreement(Spell(again))
            return lasts and (lasts, shown) > agreement(spell)

        event = None if roll is None else spell.starts[: roll + 1][-1]
        return Divergence(message, hint, spell.trace, event, is_mended)


class Drain(NamedTuple):
    """What losing rolls alone have shown."""

    purse: Purse
    spell: Spell
    track: Track | None
    is_single: bool  # Whether it plays one roll and no more, whatever that wins.

    @property
    def own(self) -> Purse:
        """With its own stake and starting money, so that one fault costs one check."""
        (purse, spell, track, is_single), rules = self, self.purse.rules
        lasts = spell.lasted == purse.life(rules.bankroll)
        is_right = lasts and (purse.loss == 1 or not track)
        if is_right or (is_single and rules.bankroll - purse.loss in spell.shown[0]):
            return purse
        if is_single or not track or rules.stake < purse.loss + track.step:
            raise Untried(NOT_FOLLOWED)
        stake = rules.stake - purse.loss - track.step
        return replace(purse, rules=replace(rules, bankroll=track.start, stake=stake))


def drain(exam: Exam, rules: Rules) -> Drain:
    rules = replace(rules, sides=max(2, min(rules.sides, exam.adapter.top)))
    best, worst = model.best_and_worst(rules)
    purse = Purse(exam, rules, worst)
    life, right = purse.life(rules.bankroll), Track(rules.bankroll, -purse.loss)
    length = life + max(life + 2, SPARE_ROLLS) if life <= MAX_LIFE else 9
    losers = [r for r in model.to_try(rules) if model.gain(rules, r) == -purse.loss]
    # A fault in only some losing rolls is a matter for the prizes: try a few.
    for loser in losers[:: -1 - len(losers) // 5]:
        purse = Purse(exam, rules, loser)
        spell = purse.play([loser] * length)
        found = track(spell.shown, right)
        if spell.lasted == life or (found and found.step == right.step):
            break
    is_single = spell.lasted == 1 < life and purse.play([best] * 3).lasted == 1
    return Drain(purse, spell, found, is_single)


def track(shown: list[set[int]], right: Track) -> Track | None:
    """Of the numbers that change evenly from roll to roll, those most like money."""
    rows = shown[: max(2, min(7, len(shown) - 1))]
    if len(rows) < 2:
        return None
    tracks = [
        Track(2 * first - second, second - first)
        for first in sorted(rows[0])
        for second in sorted(rows[1])
        if all(first + n * (second - first) in row for n, row in enumerate(rows))
    ]
    return min(
        (track for track in tracks if track.start == right.start or track.step < 0),
        key=lambda t: (t.step != right.step, t.step >= 0, abs(t.start - right.start)),
        default=None,
    )
