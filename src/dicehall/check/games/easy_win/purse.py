"""Measure a program's money, and find the rules that it really plays by.

Given only losing rolls, the number of rolls before it stops is its money. With
one other roll first, the number of extra rolls is that roll's prize.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from dicehall.check.drive import prompts
from dicehall.check.drive.played import Played
from dicehall.check.drive.script import ASK, Ask, Roll, Script, Step
from dicehall.check.games.easy_win import model
from dicehall.check.games.easy_win.model import ROLL, STOP
from dicehall.check.judge.exam import Exam
from dicehall.check.run.trace import numbers
from dicehall.check.verdict import Fail
from dicehall.rules import Move
from dicehall.rules.easy_win import Rules

MAX_LIFE = 2000  # The longest game that is played to its end.
SPARE_ROLLS = 45


class Track(NamedTuple):
    """Money as it is shown over a series of like rolls."""

    start: int
    step: int


class Spell(NamedTuple):
    """A game in which the answer was always yes."""

    script: Script
    lasted: int | None  # In rolls; None if it was ready for more.
    shown: list[set[int]]  # The numbers printed after each roll.


@dataclass(frozen=True)
class Purse:
    exam: Exam
    rules: Rules  # With no face that its dice lack.
    loser: Move
    unplayed: int = 0  # Rolls that it draws ahead, and never uses.

    @cached_property
    def loss(self) -> int:
        return -model.gain(self.rules, self.loser)

    def life(self, money: int) -> int:
        """How many losing rolls this much money lasts."""
        if self.loss <= 0:
            return MAX_LIFE + 1
        return max(0, (money - self.rules.stake) // self.loss + 1)

    def play(self, rolls: Sequence[Move], broke_after: int | None = None) -> Spell:
        """A new question at just the right moment is the offer of a new game."""
        yes, dice = Ask((ROLL, STOP), ROLL), self.rules.dice
        steps: list[Step] = [s for r in rolls for s in (yes, Roll(r, self.rules.sides))]
        script = Script(tuple(steps[1:]))
        played = self.exam.play(script)
        lasted: int | None = len(played.draws) // dice - self.unplayed
        if len(played.draws) >= len(script.faces):
            lasted = None
        if (
            broke_after
            and lasted != broke_after
            and _offers_anew(played, broke_after * dice)
        ):
            lasted = broke_after
        shown = [set(numbers(text)) for text in played.after_each_roll(dice)]
        return Spell(script, lasted, shown)

    def fail(
        self, message: str, hint: str, spell: Spell, roll: int | None = None
    ) -> Fail:
        """With the game up to a roll (counted from 0), or else the whole of it."""
        events = self.exam.play(spell.script).events
        dice = [number for number, event in enumerate(events) if event != ASK]
        last = [] if roll is None else dice[: (roll + 1) * self.rules.dice][-1:]
        return self.exam.fail(message, hint, spell.script, *last)


class Drain(NamedTuple):
    """What losing rolls alone have shown."""

    purse: Purse
    spell: Spell
    track: Track | None
    is_single: bool  # Whether it plays one roll and no more, whatever that wins.

    @property
    def own(self) -> Purse | None:
        """The purse with its own stake and starting money, if those are plain."""
        purse, rules, track = self.purse, self.purse.rules, self.track
        lasted = self.spell.lasted
        if lasted == purse.life(rules.bankroll) and (purse.loss == 1 or not track):
            return purse
        if self.is_single:
            return purse if rules.bankroll - purse.loss in self.spell.shown[0] else None
        if not track or rules.stake < purse.loss + track.step:
            return None
        stake = rules.stake - purse.loss - track.step
        return replace(purse, rules=replace(rules, bankroll=track.start, stake=stake))


def is_behind(exam: Exam, rules: Rules) -> bool:
    """Whether it draws before asking, so that a no leaves a roll unplayed."""
    best, loser = model.best_and_worst(rules)
    games = [model.script(rules, [best, last], stop=True) for last in (best, loser)]
    one, two = (exam.attempt(script) for script in games)
    return best != loser and one.follows(games[0]) and one.run.text == two.run.text


def _offers_anew(played: Played, drawn: int) -> bool:
    """Whether, after so many dice, it asks a yes or no that it has not asked before."""
    earlier = [prompts.signature(r.said) for r in played.reads if 0 < r.draws < drawn]
    return bool(earlier) and any(
        prompts.is_yes_or_no(read.said) and prompts.signature(read.said) not in earlier
        for read in played.reads
        if read.draws == drawn
    )


def drain(exam: Exam, rules: Rules) -> Drain:
    rules = replace(rules, sides=max(2, min(rules.sides, exam.habits.top)))
    best, worst = model.best_and_worst(rules)
    purse = Purse(exam, rules, worst)
    life, right = purse.life(rules.bankroll), Track(rules.bankroll, -purse.loss)
    length = life + max(life + 2, SPARE_ROLLS) if life <= MAX_LIFE else 9
    losers = [r for r in model.to_try(rules) if model.gain(rules, r) == -purse.loss]
    # A fault in only some losing rolls is a matter for the prizes: try a few.
    for loser in losers[:: -1 - len(losers) // 5]:
        purse = Purse(exam, rules, loser)
        spell = purse.play([loser] * length, life)
        if spell.lasted == life + 1 and loser != best:
            other = purse.play([*[loser] * life, best, loser])
            one, two = (exam.play(s.script).run for s in (spell, other))
            if two.ended and one.text == two.text:
                purse, spell = replace(purse, unplayed=1), spell._replace(lasted=life)
        found = track(spell.shown, right)
        if spell.lasted == life or (found and found.step == right.step):
            break
    is_single = (
        spell.lasted == 1 < life and purse.play([best, loser, loser]).lasted == 1
    )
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
