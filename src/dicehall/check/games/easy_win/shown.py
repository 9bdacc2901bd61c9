"""Is the money that a program shows the money that it holds?"""

import re
from collections import defaultdict

from dicehall.check.games.easy_win import model, prizes
from dicehall.check.games.easy_win.purse import MAX_LIFE, Drain, Purse
from dicehall.check.oracle import slots
from dicehall.check.oracle.gate import Divergence
from dicehall.check.run.trace import numbers
from dicehall.check.verdict import Review, Untried
from dicehall.rules import Move
from dicehall.words import dollars, spaced

_PARTING = re.compile(
    r"\b((home|away|leav\w+|finish\w*|end\w*) with|final (money|balance|cash)( is)?)"
    r"\W*#( dollars)?$"
)
# Wins and losses, to leave with more than the starting money and with less.
_LEAVINGS = (1, 3), (2, 2), (3, 5), (0, 1), (0, 4), (0, 7)
_WRONG = "The money shown is not the money held"


def check(drain: Drain) -> str:
    purse, rules, wrong = drain.own, drain.own.rules, prizes.wrongly_paid(drain)
    if drain.is_single or purse.loser in wrong:
        raise Untried("Not tried: it takes a game of several rolls, rightly paid.")
    paid = [faces for faces in model.by_gain(rules) if faces not in wrong]
    required = [r for r in model.required(rules) if r not in wrong] or [purse.loser]
    amounts = model.balances(model.script(rules, required))
    life = purse.life([0, *amounts][-1])
    to_the_end = [*required, *[purse.loser] * (life if life <= MAX_LIFE else 2)]
    for rolls in to_the_end, [paid[0], *model.mixed(paid)], [paid[0]] * 7:
        _follow(purse, rolls)
    _last_line(purse, paid[0])
    return f"The test run shows {', '.join(map(dollars, amounts))}."


def _follow(purse: Purse, rolls: list[Move]) -> None:
    balances = model.balances(model.script(purse.rules, rolls))
    spell = purse.play(rolls[: len(balances)])
    if not any(spell.shown):
        raise Review("No numbers could be read in its output.")
    may_end_early = not purse.exam.passed("stops-when-broke")
    for roll, money in enumerate(balances[:-1]):  # It need not show the last $0.
        is_ending = roll == len(spell.shown) - 1 and money <= 2 * purse.rules.stake
        if is_ending and may_end_early:
            return
        if roll == len(spell.shown):
            message = f"It stops unasked, with {dollars(balances[roll - 1])} in hand."
            hint = "Only the player, or running out of money, ends the game."
            raise purse.divergence(message, hint, spell)
        if money not in spell.shown[roll]:
            after = f"after roll {roll + 1} ({spaced(rolls[roll])})"
            message = f"{_WRONG}: {after} it should show {dollars(money)}."
            hint = "Show the money once both the stake and the prize are in it."
            raise purse.divergence(message, hint, spell, roll)


def _last_line(purse: Purse, best: Move) -> None:
    """An amount on leaving that follows the money must be the money, or the profit."""
    rules, start, found = purse.rules, purse.rules.bankroll, defaultdict(list)
    for wins, losses in _LEAVINGS:
        script = model.script(rules, [purse.loser] * losses + [best] * wins, stop=True)
        if script.quits and (trace := purse.exam.attempt(script)).conforms:
            *_, before, money = start, *model.balances(script)
            for slot, number in slots.in_text(trace.ending, ()):
                found[slot].append((money, number, before, trace))
    for slot, games in found.items():
        points = sorted({(money, number) for money, number, *_ in games})
        wrong = [game for game in games if game[1] not in (game[0], 100 * game[0])]
        is_profit = all(abs(money - start) == abs(number) for money, number in points)
        # A program that draws before it asks leaves the last roll unplayed.
        is_stale = all(number == before for _, number, before, _ in games)
        if len(points) < 3 or is_profit or is_stale or not wrong or "%" in slot.clause:
            continue
        (x, y), *_, (x2, y2) = points
        is_even = all((n - y) * (x2 - x) == (m - x) * (y2 - y) for m, n in points)
        follows = (is_even and y != y2) or len(wrong) <= len(games) / 2
        if (follows and len(games) > 4) or _PARTING.search(slot.clause):
            money, number, _, trace = wrong[0]
            message = f"{_WRONG}: on leaving with {dollars(money)}, it prints {number}."
            hint = "Print the money as it is."
            is_plain = money not in numbers(trace.ending)
            raise Divergence(message, hint, trace, is_plain=is_plain)
