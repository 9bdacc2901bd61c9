"""The odds as figures for programs, and as a table and sentences for people."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

from dicehall.odds import _clock, easy_win, pass_or_roll
from dicehall.odds._money import Money
from dicehall.rules import TooLarge
from dicehall.rules.easy_win import Rules as EasyWinRules
from dicehall.rules.pass_or_roll import Rules as PassOrRollRules
from dicehall.words import NO_PRIZE, dollars, percent, plural, risk, to_the_cent

MAX_FRACTION_LENGTH = 15
RAREST = 10**21  # One in more than this is not worth writing out.
COSTLY_KEYS = (
    "broke_ever",
    "rolls",
    "broke_within",
    "ahead",
    "mean",
    "percentiles",
    "goal",
    "reach_goal",
)


class Explanation(NamedTuple):
    figures: dict[str, Any]
    table: list[tuple[str, ...]]  # The first row is the heading.
    sentences: list[str]


def explain_easy_win(rules: EasyWinRules) -> Explanation:
    """The cheap figures. `add_costly` fills in the others."""
    edge, variance = easy_win.edge(rules), easy_win.variance(rules)
    rolls = rules.sides**rules.dice
    pay_table = [(prize.name, prize.pays) for prize in rules.prizes] + [(NO_PRIZE, 0)]
    table: list[tuple[str, ...]] = [
        ("Prize", "Pays", "Ways", "Chance", "Percent", "Odds")
    ]
    prizes = []
    for (name, pays), count in zip(pay_table, easy_win.ways(rules), strict=True):
        chance = Fraction(count, rolls)
        table.append((name, dollars(pays), f"{count:,}", *_three_ways(chance)))
        prizes.append(
            {"name": name, "pays": pays, "ways": count, "chance": str(chance)}
        )

    sentences = [
        f"There are {rolls:,} equally likely rolls. {_edge(rules, edge)}",
        f"One roll typically strays from the average by {to_the_cent(sqrt(variance))} "
        "(the spread, or standard deviation).",
    ]
    figures = {
        "game": rules.game,
        "prizes": prizes,
        "edge": str(edge),
        "variance": str(variance),
        **dict.fromkeys(COSTLY_KEYS),
        "missing": [],
        "timed_out": False,
    }
    return Explanation(figures, table, sentences)


def add_costly(
    figures: dict[str, Any],
    rules: EasyWinRules,
    money: Callable[[], Money] | None,
    goal: int | None = None,
    seconds: float = _clock.SECONDS,
) -> Iterator[str]:
    """Work out each figure by itself, and yield its sentences or why it is missing."""
    parts = {"the chance of ever going broke": _ever_broke(figures, rules)}
    if money:
        parts["the money to come"] = _money(figures, money)
    if goal is not None:
        parts["the chance of reaching the goal"] = _goal(figures, rules, goal)
    for name, part in parts.items():
        try:
            with _clock.within(seconds):
                sentences = list(part)
        except TooLarge as refusal:
            sentences = [f"Missing: {name}. {refusal}"]
            figures["missing"] += sentences
            figures["timed_out"] |= isinstance(refusal, _clock.TooSlow)
        yield from sentences


def _ever_broke(figures: dict[str, Any], rules: EasyWinRules) -> Iterator[str]:
    broke = figures["broke_ever"] = easy_win.broke_ever(rules)
    yield (
        f"Starting with {dollars(rules.bankroll)} and never stopping, "
        f"the chance of ever going broke is {_chance(broke)}."
    )


def _money(figures: dict[str, Any], work_out: Callable[[], Money]) -> Iterator[str]:
    money = work_out()
    figures.update(money._asdict())
    figures["broke_within"] = figures.pop("broke")
    low, lower, median, higher, high = map(dollars, money.percentiles.values())
    yield (
        f"After {plural(money.rolls, 'roll')} the chance of being broke is "
        f"{_chance(money.broke)}, and of being ahead {_chance(money.ahead)}."
    )
    yield (
        f"The money then averages {to_the_cent(money.mean)}, and its median is "
        f"{median}. Half the players have {lower} to {higher} (25th to 75th "
        f"percentile), and nine in ten have {low} to {high} (5th to 95th)."
    )


def _goal(figures: dict[str, Any], rules: EasyWinRules, goal: int) -> Iterator[str]:
    figures["goal"] = goal
    reach = figures["reach_goal"] = easy_win.reach_goal(rules, goal=goal)
    yield (
        f"The chance of reaching {dollars(goal)} before going broke "
        f"is {_chance(reach)}."
    )


def explain_pass_or_roll(
    rules: PassOrRollRules, totals: tuple[int, int], passes: tuple[int, int]
) -> Explanation:
    odds = pass_or_roll.chances(rules, totals=totals, passes_left=passes)
    table = [("You", "Chance to win", "Percent", "Odds")]
    table.append(("play your best", *_three_ways(odds.win)))
    if odds.win_if_pass is not None:
        table.append(("pass now", *_three_ways(odds.win_if_pass)))
    table.append(("roll now", *_three_ways(odds.win_if_roll)))
    mine, theirs = (plural(left, "pass", "passes") for left in passes)
    this_roll = f"this roll {risk(rules, totals[0])}"
    advice = {
        "roll": "You have no pass left, so you must roll.",
        "either": "Passing and rolling tie: neither gives anything away.",
        "pass": f"The best move is to pass, because {this_roll}.",
    }
    sentences = [
        f"You are to move. Your total is {totals[0]}, with {mine} left; theirs is "
        f"{totals[1]}, with {theirs}. If both play their best, your chance to win is "
        f"{_chance(odds.win)}.",
        advice[odds.best_move],
        f"On average you need {odds.mean_rolls:.2f} more rolls to reach "
        f"{rules.target}, and the game lasts {odds.mean_turns:.2f} more turns, "
        "counting both players.",
    ]
    if len(str(odds.win)) > MAX_FRACTION_LENGTH:
        sentences.append("A fraction marked ~ is close; the exact one is very long.")
    figures = {
        "game": rules.game,
        "win": str(odds.win),
        "win_if_pass": None if odds.win_if_pass is None else str(odds.win_if_pass),
        "win_if_roll": str(odds.win_if_roll),
        "best_move": odds.best_move,
        "mean_rolls": odds.mean_rolls,
        "mean_turns": odds.mean_turns,
    }
    return Explanation(figures, list(table), sentences)


def _edge(rules: EasyWinRules, edge: Fraction) -> str:
    if edge == 0:
        return "The game is fair: on average a roll neither gains nor loses."
    side, verb = ("player", "gains") if edge > 0 else ("house", "loses")
    return (
        f"The game favours the {side}: the edge is {edge}, or {percent(edge)}. "
        f"On average the player {verb} {to_the_cent(100 * abs(edge))} "
        "for every $100 staked."
    )


def _three_ways(chance: Fraction) -> tuple[str, str, str]:
    fraction = str(chance)
    if len(fraction) > MAX_FRACTION_LENGTH:
        near = chance.limit_denominator(min(RAREST, max(1000, round(1 / chance))))
        fraction = f"nearly {near}" if near in (0, 1) else f"~{near}"
    return fraction, percent(chance), _one_in(chance)


def _chance(chance: Fraction | float) -> str:
    if min(chance, 1 - chance) < 1e-10:
        return percent(chance)
    return f"{percent(chance)} ({_one_in(chance)})"


def _one_in(chance: Fraction | float) -> str:
    if chance in (0, 1):
        return "always" if chance else "never"
    every = Fraction(1) / Fraction(chance)
    if min(chance, 1 - chance) * RAREST < 1:
        return "almost never" if chance < 0.5 else "almost always"
    if chance > 0.99:  # Or it would read "1 in 1".
        return f"all but {_one_in(1 - chance)}"
    return f"1 in {round(every):,}" if every >= 100 else f"1 in {float(every):.3g}"
