"""What a program pays for each roll."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from dicehall.check.games.easy_win import model
from dicehall.check.games.easy_win import purse as measure
from dicehall.check.games.easy_win.purse import Drain, Purse, Spell, Track, track
from dicehall.check.verdict import Untried
from dicehall.rules import Move
from dicehall.rules.easy_win import Rules
from dicehall.words import condition, dollars, listed, spaced

MAX_PRIZE_LIFE = 130  # The longest game that is played for each roll.


class Payment(NamedTuple):
    paid: str  # In words.
    spell: Spell


def wrongly_paid(drain: Drain) -> dict[Move, Payment]:
    """Prizes are read from where it stops or, failing that, from what it shows."""
    purse = drain.own
    rules = purse.rules
    is_readable = drain.track == Track(rules.bankroll, -purse.loss)
    stops = drain.spell.lasted == purse.life(rules.bankroll)
    stops &= purse.loss == 1 or not is_readable or purse.exam.passed("stops-when-broke")
    if not (stops or is_readable or drain.is_single):
        raise Untried(measure.NOT_FOLLOWED)
    suspects = _suspects(purse, stops) if not drain.is_single else model.to_try(rules)
    payments = {r: _payment(purse, r, stops, is_readable) for r in suspects}
    return {faces: payment for faces, payment in payments.items() if payment.paid}


def check(drain: Drain) -> str:
    purse, wrong = drain.own, wrongly_paid(drain)
    rules, [sides], causes = purse.rules, purse.exam.alphabet.sides, defaultdict(list)
    for faces, payment in sorted(wrong.items()):
        causes[rules.prize_for(faces), payment.paid].append(faces)
    if wrong:
        lines = [_cause(rules, rolls, paid) for (_, paid), rolls in causes.items()]
        message = "\n".join(lines[:4] + (["There are more."] if lines[4:] else []))
        first = wrong[min(wrong)]
        found = purse.divergence(message, _hint(purse, first), first.spell, roll=0)
        is_house = replace(drain.purse.rules, sides=sides) != Rules()
        part = rules.prize_for if is_house else partial(model.kind, rules)
        parts, missed = set(map(part, model.to_try(rules))), set(map(part, wrong))
        raise replace(found, share=1 - len(missed) / len(parts))
    tried, every = len(model.to_try(rules)), sides**rules.dice
    if tried == every:
        return f"All {every} rolls pay the right prize."
    return f"A sample of {tried} of the {every:,} rolls pay the right prize."


def _suspects(purse: Purse, stops: bool) -> list[Move]:
    """The rolls that no long game can clear. Each of them needs a game of its own."""
    rules, rolls = purse.rules, model.by_gain(purse.rules)
    is_right, shown = _sweep(purse, rolls, stops)
    if is_right:
        return []
    steps = zip(rolls, [{rules.bankroll}, *shown], shown, strict=False)
    rest = [
        faces
        for faces, before, after in steps
        if any(money + model.gain(rules, faces) in after for money in before)
    ]
    cleared = rest if rest not in ([], rolls) and _sweep(purse, rest, stops)[0] else []
    return [faces for faces in rolls if faces not in cleared]


def _sweep(purse: Purse, rolls: list[Move], stops: bool) -> tuple[bool, list[set[int]]]:
    """Whether one game shows each amount and holds the last; and what it shows."""
    balances = model.balances(model.script(purse.rules, rolls))
    life = purse.life(balances[-1]) if stops else 0
    if len(balances) < len(rolls) or life > measure.MAX_LIFE:
        return False, []
    spell = purse.play([*rolls, *[purse.loser] * (life + 2)])
    shown = zip(balances, spell.shown, strict=False)
    lasts = not stops or spell.lasted == len(rolls) + life
    return lasts and all(money in numbers for money, numbers in shown), spell.shown


def _payment(purse: Purse, faces: Move, stops: bool, is_readable: bool) -> Payment:
    """Nothing is said of a payment that is right."""
    rules = purse.rules
    unpaid = rules.bankroll - rules.stake
    money = rules.bankroll + model.gain(rules, faces)
    life = purse.life(money)
    counted = life <= MAX_PRIZE_LIFE and stops
    losers = [purse.loser] * (life + measure.SPARE_ROLLS if counted else 4)
    spell = purse.play([faces, *losers])
    lasted, shown = spell.lasted, spell.shown
    is_right = counted and lasted == life + 1
    if spell.trace.run.broke and lasted == 1 and money not in shown[0]:
        is_right, paid = False, "nothing, but crashes"
    elif counted and lasted is not None and purse.loss == 1:
        paid = dollars(money - unpaid + lasted - 1 - life)
    # The count is too coarse or too long here, so the money shown must help.
    elif money in shown[0]:
        is_right, paid = is_right or not counted, "it again and again"
    elif (found := track(shown, Track(money + purse.loss, -purse.loss))) and (
        is_readable and found.step == -purse.loss
    ):
        is_right, paid = False, dollars(found.start + found.step - unpaid)
    else:
        paid = "another amount"
    return Payment("" if is_right else paid, spell)


def _hint(purse: Purse, payment: Payment) -> str:
    """A roll has met the wrong test if it is paid, and worded, as another prize is."""
    rules, wording = purse.rules, payment.spell.wording(purse.rules.dice)
    for faces in model.required(rules):
        pays = dollars(model.gain(rules, faces) + rules.stake)
        if pays == payment.paid and purse.play([faces]).wording(rules.dice) == wording:
            return "Follow that roll through your tests, in order: which is true first?"
    return "Look at the amount that this roll adds. Is it right, and added just once?"


def _cause(rules: Rules, rolls: list[Move], paid: str) -> str:
    kind, right = "A roll with no prize", dollars(0)
    if prize := rules.prize_for(rolls[0]):
        kind, right = f"{prize.name} ({condition(prize, rules)})", dollars(prize.pays)
    examples = listed([*map(spaced, rolls)], 3)
    return f"{kind} should pay {right}; yours pays {paid} ({examples})."
