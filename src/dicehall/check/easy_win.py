"""Judge an Easy Win program.

Given only losing rolls, the number of rolls before it stops is its money. With
one other roll first, the number of extra rolls is that roll's prize.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from dicehall.check import fairness, rolls
from dicehall.check.findings import DoesNotApply, Findings, Review
from dicehall.check.player import Player
from dicehall.check.stopping import Stopping
from dicehall.check.trace import Run
from dicehall.rules import Move
from dicehall.words import condition, dollars, plural, spaced

MAX_LIFE = 2000  # The longest game that is played to its end,
MAX_PRIZE_LIFE = 130  # and the longest that is played for each roll.
SPARE_ROLLS = 45
MIN_AMOUNTS = 10  # Fewer could follow the money by chance.
_BROKE_HINT = "What must be true of the money before each roll?"


class Track(NamedTuple):
    """Money as it is shown over a series of like rolls."""

    start: int
    step: int


class EasyWin:
    def __init__(self, player: Player) -> None:
        self.player, self.rules = player, player.rules
        self.loss = -player.gain(player.loser)
        self.full_life = self.life(self.rules.bankroll)
        self._track: Track | None = None
        self._stops_rightly = False

    def judge(self, findings: Findings) -> None:
        attempt, player, dice = findings.attempt, self.player, self.rules.dice
        attempt("dice", player.connect)
        runner, typist = player.runner, player.dialogue.typist()
        attempt(
            "dice-range", partial(fairness.check_range, runner, [typist], dice), "dice"
        )
        attempt(
            "dice-seeding",
            partial(fairness.check_seeding, runner, typist, dice),
            "dice",
        )
        attempt("stake", self.check_stake, "dice-range")
        attempt("starting-money", self.check_starting_money, "stake")
        attempt("stops-when-broke", self.check_broke, "starting-money")
        # Prizes are read from where it stops or, failing that, from what it shows.
        readable = self._track == Track(self.rules.bankroll, -self.loss)
        counted = () if readable else ("stops-when-broke",)
        attempt("prizes", self.check_prizes, "starting-money", *counted)
        attempt("money-shown", self.check_money_shown, "prizes", "stops-when-broke")
        attempt("stops-when-told", lambda: Stopping(player).check(), "dice-range")

    def balances(self, script: Sequence[Move]) -> list[int]:
        """The money after each roll that a right program would make."""
        state, money = self.rules.start(), []
        for faces in script:
            if self.rules.is_over(state):
                break
            state = self.rules.apply(state, faces)
            money.append(state.money)
        return money

    def life(self, money: int) -> int:
        """How many losing rolls this much money lasts."""
        if self.loss <= 0:
            return MAX_LIFE + 1
        return max(0, (money - self.rules.stake) // self.loss + 1)

    def check_stake(self) -> str:
        player, life = self.player, self.full_life
        length = life + max(life + 2, SPARE_ROLLS) if life <= MAX_LIFE else 9
        losers = [faces for faces in player.rolls if player.gain(faces) == -self.loss]
        # A fault in only some losing rolls is a matter for the prizes: try a few.
        for loser in losers[:: max(1, len(losers) // 5)][::-1]:
            self._drain = player.drain(loser, life, length)
            self._lasted = player.lasted(self._drain)
            self._track = _track(
                player.shown(self._drain), Track(self.rules.bankroll, -self.loss)
            )
            if self._lasted == life or (self._track and self._track.step == -self.loss):
                break
        else:
            if self._track or self._lasted is None:
                raise self._wrong_stake(loser)
        player.loser = loser
        return f"A losing roll costs {dollars(self.loss)}."

    def check_starting_money(self) -> str:
        right, track, lasted = self.rules.bankroll, self._track, self._lasted
        counted = lasted == self.full_life
        if (counted and self.loss == 1) or (track and track.start == right):
            return f"It starts with {dollars(right)}."
        if track and lasted in (None, self.life(track.start)):
            yours = f"yours starts with {dollars(track.start)}"
        elif counted:
            return f"Its money lasts as {dollars(right)} should."
        else:
            yours = f"yours lasts {lasted} losing rolls, not {self.full_life}"
        message = f"The starting money should be {dollars(right)}; {yours}."
        hint = "Look at the money's first value, and at what happens before the loop."
        raise self.player.fail(message, hint, self._drain, roll=0)

    def check_broke(self) -> str:
        life, lasted = self.full_life, self._lasted
        if self.loss <= 0:
            raise DoesNotApply("No roll loses money under these rules.")
        if life > MAX_LIFE:
            raise Review(f"Going broke takes over {MAX_LIFE:,} rolls, so was not seen.")
        if lasted == life:
            self._check_small_change()
            self._stops_rightly = True
            return f"It stops after {plural(life, 'losing roll')}."
        if lasted is None or lasted > life:
            left = dollars(self.rules.bankroll - life * self.loss)
            message = (
                f"It should stop when the money is gone; yours plays on at {left}."
            )
            raise self.player.fail(message, _BROKE_HINT, self._drain, roll=life)
        left = dollars(self.rules.bankroll - lasted * self.loss)
        message = f"It should play until the money is gone; yours stops on {left}."
        hint = "What is the least money that still pays for a roll?"
        raise self.player.fail(message, hint, self._drain)

    def _check_small_change(self) -> None:
        """A prize can leave less than the stake, which must end the game too."""
        player = self.player
        for faces in {player.gain(f) % self.loss: f for f in player.rolls}.values():
            money = self.rules.bankroll + player.gain(faces)
            if self.loss == 1 or (life := self.life(money)) > MAX_LIFE:
                continue
            run = player.play([faces, *[player.loser] * (life + 3)])
            if money in player.shown(run)[0] and player.lasted(run) in (None, life + 2):
                left = dollars(money - life * self.loss)
                message = f"It should stop below the stake; yours plays on at {left}."
                raise player.fail(message, _BROKE_HINT, run, roll=life + 1)

    def check_prizes(self) -> str:
        wrong = defaultdict(list)
        for faces in () if self._all_right_in_one_game() else self.player.rolls:
            paid, run = self._wrongly_paid(faces)
            if paid:
                wrong[self.rules.prize_for(faces), paid].append(run)
        if wrong:
            causes = [
                self._wrong_prize(runs, paid) for (_, paid), runs in wrong.items()
            ]
            more = ["There are more."] * (len(causes) > 4)
            hint = "Follow that roll through your tests, in order: which is true first?"
            first = next(iter(wrong.values()))[0]
            raise self.player.fail("\n".join(causes[:4] + more), hint, first, roll=0)
        tried, every = len(self.player.rolls), self.rules.sides**self.rules.dice
        if tried == every:
            return f"All {every} rolls pay the right prize."
        return f"A sample of {tried} of the {every:,} rolls pay the right prize."

    def check_money_shown(self) -> str:
        required = rolls.required(self.rules)
        mixed = random.Random(0).choices(self.player.rolls, k=30)
        for start in required, mixed, [self.player.best] * 6:
            life = self.life(self.balances(start)[-1])
            drain = [self.player.loser] * (life + 2 if life <= MAX_LIFE else 2)
            self._follow_money([*start, *drain])
        return f"The test run shows {', '.join(map(dollars, self.balances(required)))}."

    def _follow_money(self, script: list[Move]) -> None:
        run, balances = self.player.play(script), self.balances(script)
        shown = self.player.shown(run)
        if not any(shown):
            raise Review("No numbers could be read in its output.")
        for roll, money in enumerate(balances[:-1]):  # It need not show the last $0.
            if roll == len(shown):
                message = (
                    f"It stops unasked, with {dollars(balances[roll - 1])} in hand."
                )
                hint = "Only the player, or running out of money, ends the game."
                raise self.player.fail(message, hint, run)
            if money not in shown[roll]:
                message = (
                    f"The money shown is not the money held: after roll {roll + 1} "
                    f"({spaced(script[roll])}) it should show {dollars(money)}."
                )
                hint = "Show the money once both the stake and the prize are in it."
                raise self.player.fail(message, hint, run, roll)
        # A roll counter would follow the money if it only ever rose.
        if len(set(balances)) > MIN_AMOUNTS and balances != sorted(balances):
            self._doubt_second_amount(run, balances[:-1])

    def _doubt_second_amount(self, run: Run, balances: list[int]) -> None:
        rows = zip(balances, self.player.shown(run), strict=False)
        offsets = set.intersection(*({n - money for n in row} for money, row in rows))
        # The profit follows the money too, and so does what the next stake leaves.
        if wrong := offsets - {0, -self.rules.bankroll, -self.rules.stake}:
            raise Review(
                f"It shows the money, but also an amount off by {dollars(min(wrong))}.",
                "See whether a player would take that for the money.",
                run.excerpt(end=run.draws[2 * self.rules.dice].at),
            )

    def _all_right_in_one_game(self) -> bool:
        """The quick way: every amount is shown rightly, and the last is really held."""
        script = sorted(self.player.rolls, key=self.player.gain, reverse=True)
        balances = self.balances(script)
        life = self.life(balances[-1])
        if len(balances) < len(script) or life > MAX_LIFE:
            return False
        run = self.player.play([*script, *[self.player.loser] * (life + 2)])
        shown = zip(balances, self.player.shown(run), strict=False)
        lasts = self.player.lasted(run) == len(script) + life
        return lasts and all(money in numbers for money, numbers in shown)

    def _wrongly_paid(self, faces: Move) -> tuple[str, Run]:
        """What the program pays for a roll, in words; nothing if that is right."""
        player, unpaid = self.player, self.rules.bankroll - self.rules.stake
        money = self.rules.bankroll + player.gain(faces)
        life = self.life(money)
        counted = life <= MAX_PRIZE_LIFE and self._stops_rightly
        run = player.play(
            [faces, *[player.loser] * (life + SPARE_ROLLS if counted else 4)]
        )
        lasted = player.lasted(run)
        right_length = counted and lasted == life + 1
        if counted and lasted is not None and self.loss == 1:
            paid = dollars(money - unpaid + lasted - 1 - life)
            return "" if right_length else paid, run
        # The count is too coarse or too long here, so the money shown must help.
        shown = player.shown(run)
        if money in shown[0]:
            return "" if right_length or not counted else "it again and again", run
        track = _track(shown, Track(money + self.loss, -self.loss))
        if track and self._track == (self.rules.bankroll, track.step):
            return dollars(track.start + track.step - unpaid), run
        return "" if right_length else "another amount", run

    def _wrong_prize(self, runs: list[Run], paid: str) -> str:
        faces = [run.faces[: self.rules.dice] for run in runs]
        prize = self.rules.prize_for(faces[0])
        kind = f"{prize.name} ({condition(prize)})" if prize else "A roll with no prize"
        examples = ", ".join(map(spaced, faces[:3])) + ", ..." * (len(faces) > 3)
        right = dollars(prize.pays if prize else 0)
        return f"{kind} should pay {right}; yours pays {paid} ({examples})."

    def _wrong_stake(self, loser: Move) -> Exception:
        if self._track:
            yours = f"yours costs {dollars(-self._track.step)}"
        elif self.full_life <= MAX_LIFE:
            yours = "in yours the money never runs out"
        else:
            return Review("The money could not be read, nor played down to nothing.")
        message = (
            f"The stake is wrong: a losing roll ({spaced(loser)}) should cost "
            f"{dollars(self.loss)}; {yours}."
        )
        if self._track and self.loss < self.rules.stake:  # Every roll wins something.
            message = (
                f"The stake or a prize is wrong: {spaced(loser)} should change the "
                f"money by {dollars(-self.loss)}, not {dollars(self._track.step)}."
            )
        hint = "Every roll is paid for first, win or lose, and only a prize adds money."
        return self.player.fail(message, hint, self._drain, roll=2)


def _track(shown: list[set[int]], right: Track) -> Track | None:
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
