"""Easy Win: its checks, its required test run and its marking items."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property

from dicehall.check.adapter.trace import Trace
from dicehall.check.games.easy_win import model, money, prizes, shown, stopping
from dicehall.check.games.easy_win.model import ROLL, STOP
from dicehall.check.games.easy_win.purse import Drain, Spell, drain
from dicehall.check.games.game import Game, Marking, PlanRow, TestRun
from dicehall.check.model.alphabet import Alphabet
from dicehall.check.suite import Criterion, Exam
from dicehall.model.script import Ask, Freedoms, Script
from dicehall.rules.easy_win import Rules
from dicehall.words import condition, dollars, plural, spaced

MAX_PROBE_ROLLS = 45
_ITEMS = (
    *("header", "test-lines", "constants", "indentation"),
    *("line-length", "output-length", "names", "comments", "spacing"),
)
_OWN = (
    ("starting-money", "Starts with the right money", money.starting_money, 1),
    ("stake", "Takes the stake", money.stake, 1),
    ("stops-when-broke", "Stops when the money is gone", money.going_broke, 1),
    ("prizes", "Pays the right prizes", prizes.check, 6),
    ("money-shown", "Shows the money after each roll", shown.check, 2),
    ("stops-when-told", "Stops when told to", stopping.check, 1),
)
_PLACES = ("second and third die", "first and third die", "first and second die")


class EasyWin(Game):
    test_title = "Required test run"
    test_note = "Type these dice, in order, in one game. Check the money each time."
    least_rolls = 10

    def __init__(self, rules: Rules) -> None:
        self.rules, self.name, self.title = rules, rules.game, rules.title
        self.marking = Marking(_ITEMS, tuple(prize.pays for prize in rules.prizes))
        pays = [
            f"- {p.name}, {condition(p, rules)}: {dollars(p.pays)}"
            for p in rules.prizes
        ]
        self.about = (
            f"One player starts with {dollars(rules.bankroll)}. A roll of "
            f"{plural(rules.dice, 'die', 'dice')} with {rules.sides} sides costs "
            f"{dollars(rules.stake)}, paid first. Play goes on while the player has "
            "the money and wants to go on. The first prize that matches is paid:\n\n"
        ) + "\n".join(pays)

    @cached_property
    def alphabet(self) -> Alphabet:
        rules = self.rules
        return Alphabet(
            dice=rules.dice,
            sides=(rules.sides,),
            probes=cache(self._probes),
            choices=((ROLL, STOP),),
            ways_out=frozenset({(ROLL, STOP)}),
            constants=(rules.bankroll, rules.stake),
        )

    def own_criteria(self) -> list[Criterion]:
        def drained(check: Callable[[Drain], str]) -> Callable[[Exam], str]:
            return lambda exam: check(exam.once(self._drain))

        own = [Criterion(id, title, drained(check), n) for id, title, check, n in _OWN]
        return [*own, self.dice_shown()]

    def plan(self) -> list[PlanRow]:
        rows, script = [], self._required
        for roll, amount in zip(script.rolls, model.balances(script), strict=True):
            prize, counts = model.kind(self.rules, roll.faces)
            told = prize.name if prize else "No win"
            told += f", {_PLACES[counts.index(1)]}" if counts else ""
            rows.append(PlanRow(told, spaced(roll.faces), dollars(amount)))
        return rows

    def test_run(self, exam: Exam) -> TestRun:
        spell, rows = Spell(exam.attempt(self._required)), []
        amounts = model.balances(self._required)
        for number, (row, amount) in enumerate(zip(self.plan(), amounts, strict=True)):
            ok = any(amount in seen for seen in spell.shown[number : number + 1])
            rows.append(row._replace(actual=row.expected if ok else "not shown", ok=ok))
        return TestRun(rows, [("", spell.trace.run.transcript())])

    def sample_games(self, exam: Exam) -> list[Trace]:
        """Its money may be wrong, so each game has wins enough to outlast that."""
        purse, _, _, is_single = exam.once(self._drain)
        best, rolls = model.by_gain(purse.rules)[0], model.to_try(purse.rules)
        rolls = model.mixed(rolls)
        games = [[faces] for faces in rolls] if is_single else [[best, *rolls]]
        return [purse.play(game).trace for game in games]

    def random_answers(self) -> list[Ask]:
        return [Ask((ROLL, STOP), key) for key in [ROLL] * self.least_rolls + [STOP]]

    @cached_property
    def _required(self) -> Script:
        return model.script(self.rules, model.required(self.rules), stop=True)

    def _probes(self, freedoms: Freedoms, top: int) -> list[Script]:
        rules = replace(self.rules, sides=max(2, top))
        best, loser = model.best_and_worst(rules)
        loss, is_short = model.gain(rules, loser), rules.bankroll < 2 * rules.stake
        losers = [one for one in model.to_try(rules) if model.gain(rules, one) == loss]
        first = [best] if is_short else [loser, best]
        return [
            model.script(rules, first + model.mixed(losers, MAX_PROBE_ROLLS)),
            model.script(rules, [best, loser, best, best], stop=True),
        ]

    def _drain(self, exam: Exam) -> Drain:
        return drain(exam, self.rules)
