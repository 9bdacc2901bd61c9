"""Easy Win: its checks, its required test run and its marking items."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, repeat

from dicehall.check.drive.script import Freedoms, Outline, Script
from dicehall.check.games.easy_win import model, money, prizes, stopping, told
from dicehall.check.games.easy_win.model import ROLL, STOP
from dicehall.check.games.easy_win.prizes import Payment
from dicehall.check.games.easy_win.purse import Drain, drain, is_behind
from dicehall.check.judge import printed
from dicehall.check.judge.exam import Criterion, Exam
from dicehall.check.judge.game import Game, Marking, Row, TestRun
from dicehall.check.judge.players import Games
from dicehall.check.run.trace import numbers
from dicehall.rules import Move
from dicehall.rules.easy_win import Rules
from dicehall.words import condition, dollars, plural, spaced

RANDOM_ROLLS = 10
MAX_PROBE_ROLLS = 45
_ITEMS = (
    *("header", "test-lines", "constants", "indentation"),
    *("line-length", "output-length", "names", "comments", "spacing"),
)
_PLACES = ("second and third die", "first and third die", "first and second die")


class EasyWin(Game):
    test_title = "Required test run"
    test_note = (
        "Type these dice, in this order, in one game. Check the money each time."
    )
    least_rolls = RANDOM_ROLLS

    def __init__(self, rules: Rules) -> None:
        self.rules, self.name, self.title = rules, rules.game, rules.title
        self.marking = Marking(_ITEMS, tuple(prize.pays for prize in rules.prizes))
        pays = [f"- {p.name}, {condition(p)}: {dollars(p.pays)}" for p in rules.prizes]
        self.about = (
            f"One player starts with {dollars(rules.bankroll)}. A roll of "
            f"{plural(rules.dice, 'die', 'dice')} with {rules.sides} sides costs "
            f"{dollars(rules.stake)}, paid first. Play goes on while the player has "
            "the money and wants to go on. The first prize that matches is paid:\n\n"
        ) + "\n".join(pays)

    @cached_property
    def outline(self) -> Outline:
        rules = self.rules
        return Outline(
            dice=rules.dice,
            sides=(rules.sides,),
            probes=cache(self._probes),
            choices=((ROLL, STOP),),
            constants=(rules.bankroll, rules.stake),
        )

    def own_criteria(self) -> list[Criterion]:
        def drained(check: Callable[[Drain], str]) -> Callable[[Exam], str]:
            return lambda exam: check(exam.once(self._drain))

        def paid(exam: Exam) -> str:
            wrong = exam.once(self._wrongly_paid)
            return prizes.check(exam.once(self._drain), wrong, self.rules.sides)

        def shown(exam: Exam) -> str:
            found, wrong = exam.once(self._drain), exam.once(self._wrongly_paid)
            rolls = [r for r in model.to_try(found.purse.rules) if r not in wrong]
            passed = money.money_shown(found, rolls)
            told.require_truth(money.own_purse(found), rolls)
            return passed

        return [
            Criterion(
                "starting-money",
                "Starts with the right money",
                drained(money.starting_money),
            ),
            Criterion("stake", "Takes the stake", drained(money.stake)),
            Criterion(
                "stops-when-broke",
                "Stops when the money is gone",
                drained(money.going_broke),
            ),
            Criterion("prizes", "Pays the right prizes", paid, 6),
            Criterion("money-shown", "Shows the money after each roll", shown, 2),
            Criterion("stops-when-told", "Stops when told to", drained(stopping.check)),
            self.dice_shown(),
        ]

    def plan(self) -> list[Row]:
        rows, script = [], self._required
        for roll, amount in zip(script.rolls, model.balances(script), strict=True):
            prize = self.rules.prize_for(roll.faces)
            told = prize.name if prize else "No win"
            counts = [roll.faces.count(face) for face in roll.faces]
            if prize and prize.alike == 2 and sorted(counts) == [1, 2, 2]:
                told += f", {_PLACES[counts.index(1)]}"
            rows.append(Row(told, spaced(roll.faces), dollars(amount)))
        return rows

    def test_run(self, exam: Exam) -> TestRun:
        script, rolls = self._required, model.required(self.rules)
        unplayed = rolls[-1:] if is_behind(exam, self.rules) else []
        played = exam.attempt(model.script(self.rules, rolls + unplayed, stop=True))
        shown = [*played.after_each_roll(self.rules.dice), *[""] * len(script.rolls)]
        rows = [
            row._replace(actual=row.expected if ok else "not shown", ok=ok)
            for row, amount, text in zip(
                self.plan(), model.balances(script), shown, strict=False
            )
            for ok in [amount in numbers(text)]
        ]
        return TestRun(rows, [("", played.run.transcript())])

    def sample_games(self, exam: Exam) -> Games:
        """Its money may be wrong, so each game has wins enough to outlast that."""
        found = exam.once(self._drain)
        rules, rolls = found.purse.rules, money.mixed(model.to_try(found.purse.rules))
        if found.is_single:
            spells = [found.purse.play([faces]) for faces in rolls]
            return printed.followed(exam, (spell.script for spell in spells))
        best, _ = model.best_and_worst(rules)
        script = found.purse.play([best, *rolls]).script
        played = exam.play(script)
        drawn = script.rolls[: len(played.draws) // rules.dice - 1]
        return [(Script(tuple(drawn), finished=False), played)]

    def random_moves(self, exam: Exam) -> Iterator[str]:
        return chain(repeat(ROLL, RANDOM_ROLLS), [STOP])

    @cached_property
    def _required(self) -> Script:
        return model.script(self.rules, model.required(self.rules), stop=True)

    def _probes(self, freedoms: Freedoms, top: int) -> list[Script]:
        rules = replace(self.rules, sides=max(2, top))
        best, loser = model.best_and_worst(rules)
        losing = [loser] * MAX_PROBE_ROLLS
        can_lose = (
            not rules.is_over(rules.start())
            and not model.script(rules, [loser]).finished
        )
        return [
            model.script(rules, [*([loser] if can_lose else []), best, *losing]),
            model.script(rules, [best, loser, best, best], stop=True),
        ]

    def _drain(self, exam: Exam) -> Drain:
        return drain(exam, self.rules)

    def _wrongly_paid(self, exam: Exam) -> dict[Move, Payment]:
        return prizes.wrongly_paid(exam.once(self._drain))
