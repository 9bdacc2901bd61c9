"""Count the rolls that win each prize, without listing them.

A prize is missed when no face shows too often. So the rolls that miss the first
few prizes are those within a cap for each face, and a product of polynomials
counts those. Totals are taken a stretch at a time, between the prizes' bounds.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import comb

from dicehall.rules import TooLarge
from dicehall.rules.easy_win import Rules

MAX_WORK = 10**9

Caps = tuple[int, ...]


@lru_cache(maxsize=8)
def ways(rules: Rules) -> tuple[int, ...]:
    """How many rolls win each prize, and last how many win none."""
    shares = list(_shares(rules))
    all_caps = {caps for _, _, before, after in shares for caps in (before, after)}
    if len(all_caps) * rules.sides**2 * rules.dice**3 > MAX_WORK:
        raise TooLarge("This pay table", "fewer prizes, dice or sides")
    counts = {caps: _rolls_by_total(rules, caps) for caps in all_caps}
    wins = [0] * len(rules.prizes)
    for index, totals, before, after in shares:
        wins[index] += sum(counts[before][totals]) - sum(counts[after][totals])
    return (*wins, rules.sides**rules.dice - sum(wins))


def _shares(rules: Rules) -> Iterator[tuple[int, slice, Caps, Caps]]:
    """For each prize and stretch of totals, the caps before and after it is missed."""
    bounds = {0, rules.dice * rules.sides + 1}
    for prize in rules.prizes:
        if prize.total:
            bounds |= {prize.total[0], prize.total[1] + 1}
    for low, high in pairwise(sorted(bounds)):
        caps = (rules.dice,) * rules.sides
        for index, prize in enumerate(rules.prizes):
            if prize.allows_total(low):
                tighter = tuple(
                    min(cap, prize.alike - 1) if prize.face in (None, face) else cap
                    for face, cap in enumerate(caps, start=1)
                )
                yield index, slice(low, high), caps, tighter
                caps = tighter


def _rolls_by_total(rules: Rules, caps: Caps) -> list[int]:
    # rolls[n] is the polynomial for n dice, packed into one integer, `bits` a term.
    bits = (rules.sides**rules.dice).bit_length()
    rolls = [1] + [0] * rules.dice
    for face, cap in enumerate(caps, start=1):
        rolls = [
            sum(
                comb(n, times) * rolls[n - times] << (times * face * bits)
                for times in range(min(n, cap) + 1)
            )
            for n in range(rules.dice + 1)
        ]
    totals = range(rules.dice * rules.sides + 1)
    return [(rolls[-1] >> total * bits) % (1 << bits) for total in totals]
