"""What the coach says before a choice, and in the review of a game."""

from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

from dicehall.odds import _clock, easy_win, pass_or_roll
from dicehall.records import Record
from dicehall.rules.easy_win import Rules as EasyWinRules
from dicehall.rules.pass_or_roll import PASS, State
from dicehall.rules.pass_or_roll import Rules as PassOrRollRules
from dicehall.words import dollars, percent, player, plural, risk, to_the_cent


class Review(NamedTuple):
    figures: dict[str, Any]
    sentences: list[str]


def advice(rules: EasyWinRules | PassOrRollRules, state: Any) -> tuple[str, str]:
    """The odds, and the reason for them, which need be heard only once."""
    if isinstance(rules, EasyWinRules):
        with _clock.within():
            broke = percent(easy_win.broke_ever(rules, money=state.money))
        money = dollars(state.money)
        return f"From {money}, the chance of ever going broke is {broke}.", ""
    odds = _odds(rules, state)
    passing, rolling = percent(odds.win), percent(odds.win_if_roll)
    told = f"You win {passing} if you pass and {rolling} if you roll."
    total = state.hands[state.turn].total
    this_roll = f"This roll {risk(rules, total)}"
    if odds.best_move != "either":
        return f"{told} Passing is better.", f"{this_roll} the game."
    if total < rules.danger:
        return told, f"{this_roll}, and a pass buys one turn, now or later."
    return (
        told,
        f"{this_roll}, but passing only puts it off: "
        "the other player can outlast your passes at no risk.",
    )


def review(record: Record) -> Review:
    rules = record.setup.rules
    if isinstance(rules, EasyWinRules):
        return _review_easy_win(rules, record)
    return _review_pass_or_roll(rules, record)


def _review_easy_win(rules: EasyWinRules, record: Record) -> Review:
    state = record.states[-1]
    result = state.money - rules.bankroll
    average = state.rolls * rules.stake * easy_win.edge(rules)
    luck = result - average
    spread = sqrt(state.rolls * easy_win.variance(rules))
    sentences = [
        f"Over {plural(state.rolls, 'roll')} you {'won' if result >= 0 else 'lost'} "
        f"{dollars(abs(result))}. On average that many rolls "
        f"{'win' if average >= 0 else 'lose'} {to_the_cent(abs(average))}.",
        f"So luck {'gave' if luck >= 0 else 'took'} {to_the_cent(abs(luck))}; "
        f"a swing of {to_the_cent(spread)} either way is usual.",
        "Your only choice was when to stop, and no choice changes what a roll pays.",
    ]
    figures = {"result": result, "average": str(average), "luck": str(luck)}
    return Review(figures, sentences)


def _review_pass_or_roll(rules: PassOrRollRules, record: Record) -> Review:
    """Follows the starter's chance to win, which only dice and mistakes can move."""
    players, computer = record.setup.players, record.setup.computer
    # The sentences are about the one human, or else about the starter.
    seat = int(players[0] == computer)
    names = ["You" if computer and n != computer else player(n) for n in players]
    choices = Fraction(0)
    mistakes, told = [], []
    excused = {}  # Each player's latest roll that only looks like a mistake.
    for turn, (state, move, _) in enumerate(record.steps(), start=1):
        hand, name = state.hands[state.turn], players[state.turn]
        if move == PASS or not rules.should_pass(*hand):
            continue
        odds = _odds(rules, state)
        held = "a pass" if hand.passes == 1 else f"{hand.passes} passes"
        rolled = (
            f"{names[state.turn]} rolled on a total of {hand.total} with {held} in hand"
        )
        if cost := odds.win - odds.win_if_roll:
            choices += cost if state.turn else -cost
            mistakes.append({"turn": turn, "player": name, "cost": str(cost)})
            told.append(
                f"{rolled}, where a roll {risk(rules, hand.total)}. "
                f"That cut the chance to win from {percent(odds.win)} "
                f"to {percent(odds.win_if_roll)}."
            )
        else:
            excused[state.turn] = (
                f"{rolled}, but passing was no better. {names[1 - state.turn]} could "
                f"last {plural(hand.passes, 'more turn')} at no risk, "
                "so passing would only have put off the same roll."
            )
    start, result = (_starter_wins(rules, record.states[n]) for n in (0, -1))
    luck = result - start - choices
    whom = "you" if computer else names[seat]
    dice = "were kind to" if (luck > 0) != bool(seat) else "went against"
    sentences = [
        f"{names[seat]} went {'second' if seat else 'first'}, "
        f"with a {percent(1 - start if seat else start)} chance to win.",
        *(told or ["Neither player made a mistake, so it was all luck."]),
        *excused.values(),
    ]
    if luck:
        sentences.append(f"On the whole, the dice {dice} {whom}.")
    if not record.finished:
        now = percent(1 - result if seat else result)
        sentences.append(f"The chance for {whom} is now {now}.")
    parts = {"start": start, "luck": luck, "choices": choices, "result": result}
    figures = {key: str(part) for key, part in parts.items()}
    return Review({**figures, "mistakes": mistakes}, sentences)


def _odds(rules: PassOrRollRules, state: State) -> pass_or_roll.Chances:
    mine, theirs = state.hands[state.turn], state.hands[1 - state.turn]
    return pass_or_roll.chances(
        rules,
        totals=(mine.total, theirs.total),
        passes_left=(mine.passes, theirs.passes),
    )


def _starter_wins(rules: PassOrRollRules, state: State) -> Fraction:
    if state.winner is not None:
        return Fraction(state.winner == 0)
    win = _odds(rules, state).win
    return 1 - win if state.turn else win
