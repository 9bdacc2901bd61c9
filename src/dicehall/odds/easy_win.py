"""The odds of Easy Win. Chances that are floats are right to within 1e-10."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from dicehall.odds._money import Money, follow
from dicehall.odds._walk import Walk, gain_chances
from dicehall.rules import counting
from dicehall.rules.easy_win import Rules

__all__ = [
    "broke_ever",
    "broke_within",
    "edge",
    "money_after",
    "reach_goal",
    "variance",
    "ways",
]

_STANDARD = Rules()
_walk = lru_cache(maxsize=8)(Walk)


def ways(rules: Rules = _STANDARD) -> tuple[int, ...]:
    """How many rolls win each prize, and last how many win none."""
    return counting.ways(rules)


def edge(rules: Rules = _STANDARD) -> Fraction:
    """The expected gain for each dollar staked."""
    gains = gain_chances(rules).items()
    return Fraction(sum(gain * chance for gain, chance in gains), rules.stake)


def variance(rules: Rules = _STANDARD) -> Fraction:
    """The variance of one roll's gain, in dollars squared."""
    mean = edge(rules) * rules.stake
    gains = gain_chances(rules).items()
    return Fraction(sum((gain - mean) ** 2 * chance for gain, chance in gains))


def broke_ever(rules: Rules = _STANDARD, *, money: int | None = None) -> float:
    """The chance that a player who never stops goes broke."""
    walk = _walk(rules)
    return walk.broke_ever(walk.position(rules.bankroll if money is None else money))


def reach_goal(rules: Rules = _STANDARD, *, goal: int) -> float:
    """The chance to hold at least `goal` dollars before going broke."""
    walk = _walk(rules)
    start = walk.position(rules.bankroll)
    units_needed = -((rules.bankroll - goal) // walk.unit)
    return walk.reach(start, start + units_needed)


def broke_within(rules: Rules = _STANDARD, *, rolls: int) -> float:
    """The chance of going broke in so many rolls, however large the prizes."""
    # A prize that pays for every roll still to come saves a player as any larger would.
    enough = rules.stake * (rolls + 1)
    prizes = tuple(
        replace(prize, pays=min(prize.pays, enough)) for prize in rules.prizes
    )
    return money_after(replace(rules, prizes=prizes), rolls=rolls).broke


def money_after(rules: Rules = _STANDARD, *, rolls: int) -> Money:
    """How players stand after so many rolls, or on going broke before that."""
    return follow(rules, {rolls})[0]
