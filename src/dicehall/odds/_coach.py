"""What the coach says before a choice, and in the review of a game."""

from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

from dicehall.odds import easy_win, pass_or_roll
from dicehall.records import Record
from dicehall.rules.easy_win import Rules as EasyWinRules
from dicehall.rules.pass_or_roll import PASS, State
from dicehall.rules.pass_or_roll import Rules as PassOrRollRules
from dicehall.words import dollars, percent, plural


class Review(NamedTuple):
    figures: dict[str, Any]
    sentences: list[str]


def advice(rules: EasyWinRules | PassOrRollRules, state: Any) -> str:
    if isinstance(rules, EasyWinRules):
        broke = percent(easy_win.broke_ever(rules, money=state.money))
        return (
            f"From {dollars(state.money)}, the chance of ever going broke is {broke}."
        )
    odds = _odds(rules, state)
    passing, rolling = percent(odds.win), percent(odds.win_if_roll)
    verdict = "They are equal." if odds.best_move == "either" else "Passing is better."
    return f"You win {passing} if you pass and {rolling} if you roll. {verdict}"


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
        f"{'win' if average >= 0 else 'lose'} ${float(abs(average)):.2f}.",
        f"So luck {'gave' if luck >= 0 else 'took'} ${float(abs(luck)):.2f}; "
        f"a swing of about ${spread:.2f} either way is usual.",
        "Your only choice was when to stop, and no choice changes what a roll pays.",
    ]
    figures = {"result": result, "average": str(average), "luck": str(luck)}
    return Review(figures, sentences)


def _review_pass_or_roll(rules: PassOrRollRules, record: Record) -> Review:
    """Follows the starter's chance to win, which only dice and mistakes can move."""
    players = record.setup.players
    choices = Fraction(0)
    mistakes, told = [], []
    for turn, (state, move, _) in enumerate(record.steps(), start=1):
        hand, name = state.hands[state.turn], players[state.turn]
        if move == PASS or not rules.should_pass(*hand):
            continue
        odds = _odds(rules, state)
        if cost := odds.win - odds.win_if_roll:
            choices += cost if state.turn else -cost
            mistakes.append({"turn": turn, "player": name, "cost": str(cost)})
            told.append(
                f"On turn {turn} Player {name} rolled on {hand.total} with a pass in "
                f"hand. That cut their chance to win from {percent(odds.win)} to "
                f"{percent(odds.win_if_roll)}, "
                f"a cost of {float(100 * cost):.2f} points."
            )
    start, result = (_starter_wins(rules, record.states[n]) for n in (0, -1))
    luck = result - start - choices
    # Rounded so that the figures shown add up too.
    first, chosen, last = (round(10_000 * x) / 100 for x in (start, choices, result))
    lucky = round(last - first - chosen, 2) + 0.0
    sentences = [
        f"Player {players[0]} started, with a {percent(start)} chance to win.",
        *(told or ["Neither player made a mistake, so it was all luck."]),
        f"The dice {'gave' if luck >= 0 else 'took from'} Player {players[0]} "
        f"{abs(lucky):.2f} points. In all: start {first:.2f}%, luck {lucky:+.2f}, "
        f"choices {chosen:+.2f}, {'result' if record.finished else 'now'} {last:.2f}%.",
    ]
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
