"""Slow, plain answers for the fast methods to agree with, and rules to try them on."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
from hypothesis import strategies as st

from dicehall.rules import easy_win, pass_or_roll


@st.composite
def easy_win_rules(draw):
    dice, sides = draw(st.integers(1, 4)), draw(st.integers(2, 6))
    total = st.lists(st.integers(1, dice * sides + 1), min_size=2, max_size=2)
    prize = st.builds(
        easy_win.Prize,
        name=st.sampled_from(["Win", 'A "big" one', "Été [b]"]),
        pays=st.integers(0, 25),
        alike=st.integers(1, dice),
        face=st.none() | st.integers(1, sides),
        total=st.none() | total.map(sorted).map(tuple),
    )
    prizes = tuple(draw(st.lists(prize, min_size=1, max_size=4)))
    stake, bankroll = draw(st.integers(1, 7)), draw(st.integers(1, 30))
    return easy_win.Rules(dice, sides, stake, bankroll, prizes)


pass_or_roll_rules = st.builds(
    pass_or_roll.Rules,
    target=st.integers(1, 12),
    passes=st.integers(0, 3),
    sides=st.integers(2, 8),
)


def all_rolls(rules):
    return product(range(1, rules.sides + 1), repeat=rules.dice)


@cache
def gains(rules):
    counts = Counter(rules.gain(rules.prize_for(roll)) for roll in all_rolls(rules))
    return {gain: Fraction(count, counts.total()) for gain, count in counts.items()}


def money_after(rules, rolls):
    chances = {rules.bankroll: Fraction(1)}
    for _ in range(rolls):
        after = Counter()
        for money, chance in chances.items():
            steps = gains(rules) if money >= rules.stake else {0: 1}
            for gain, step_chance in steps.items():
                after[money + gain] += chance * step_chance
        chances = after
    return chances


def reach_goal(rules, goal):
    """One equation for each amount of money."""
    if rules.bankroll >= goal:
        return 1
    if set(gains(rules)) == {0}:
        return 0
    equations, reached = np.eye(goal), np.zeros(goal)
    for money in range(rules.stake, goal):
        for gain, chance in gains(rules).items():
            if money + gain >= goal:
                reached[money] += chance
            else:
                equations[money, money + gain] -= chance
    return np.linalg.solve(equations, reached)[rules.bankroll]


def options(rules, state):
    """The mover's chance to win after passing (None if they cannot) and rolling."""
    rolls = [rules.apply(state, roll) for roll in all_rolls(rules)]
    rolling = 1 - sum(minimax(rules, after) for after in rolls) / rules.sides
    if state.hands[state.turn].passes == 0:
        return None, rolling
    return 1 - minimax(rules, rules.apply(state, pass_or_roll.PASS)), rolling


@cache
def minimax(rules, state):
    """The chance that the player to move wins."""
    if state.winner is not None:
        return Fraction(state.winner == state.turn)
    return max(chance for chance in options(rules, state) if chance is not None)


def positions(rules):
    hands = product(range(rules.target), range(rules.passes + 1))
    for pair in product([pass_or_roll.Hand(*hand) for hand in hands], repeat=2):
        yield pass_or_roll.State(pair)
