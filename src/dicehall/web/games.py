"""Replay the record that a page sends, make its move, and say what to show."""

from typing import Any

from dicehall import house_rules, records, words
from dicehall.dice import dice_after
from dicehall.house_rules import Rules
from dicehall.odds import _coach
from dicehall.records import Record, Setup
from dicehall.rules import Move, easy_win, pass_or_roll
from dicehall.rules.pass_or_roll import PASS

MAX_MOVES = 20_000  # Fewer, in proportion, with more than three prizes.
MAX_COACHED_TARGET = 100
HISTORY, RECENT = 200, 6

View = dict[str, Any]
Switches = dict[str, Any]  # "test" and "coach", which are kept in the record.


def new(
    rules: Rules, players: list[object], computer: bool, switches: Switches
) -> View:
    setup = Setup(rules)
    if isinstance(rules, pass_or_roll.Rules):
        typed = [str(name).strip() for name in [*players, "", ""][:2]]
        second = words.COMPUTER if computer else typed[1] or "2"
        names = words.clean_names([typed[0] or "1", second])
        setup = Setup(rules, names, names[1] if computer else None)
    setup = setup._replace(**switches)
    return _view(Record(setup), records.first_line(setup))


def opened(text: str) -> View:
    record = _replayed(text)
    clean = records.first_line(record.setup) + "".join(
        map(records.move_line, record.moves)
    )
    notice = "The last line was cut short, so that move is dropped."
    return _view(record, clean) | {"notice": notice if record.torn_line else ""}


def play(text: str, choice: str, dice: list[object], switches: Switches) -> View:
    record = _replayed(text)
    if record.torn_line or not text.endswith("\n"):
        raise ValueError("The record is cut short. Open it as a saved game.")
    if switches:
        record.setup = record.setup._replace(**switches)
        text = records.first_line(record.setup) + text.lstrip().partition("\n")[2]
    if choice == "rematch":
        record = record.rematch()
        text = records.first_line(record.setup)
    elif choice != "look":
        if len(record.moves) >= _most_moves(record.setup.rules):
            raise ValueError("This game is too long for the browser. Download it.")
        move = _move(record, choice, dice)
        record.play(move)
        text += records.move_line(move)
    return _view(record, text)


def _most_moves(rules: Rules) -> int:
    return 3 * MAX_MOVES // max(3, len(getattr(rules, "prizes", ())))


def _replayed(text: str) -> Record:
    first, _, moves = text.lstrip().partition("\n")
    most = _most_moves(records.parse(first).setup.rules)
    if moves.count("{") > most or moves.count("\n") > 3 * MAX_MOVES:
        raise ValueError(
            f"The browser plays up to {most:,} moves. Use dicehall resume."
        )
    return records.parse(text)


def _move(record: Record, choice: str, dice: list[Any]) -> Move:
    setup, rules, state = record.setup, record.setup.rules, record.states[-1]
    if record.finished:
        raise ValueError("The game is over.")
    automatic = _is_automatic(record)
    if choice not in (("next",) if automatic else ("roll", "pass")):
        raise ValueError(f"{choice[:20]!r} is not a choice now.")
    if isinstance(rules, pass_or_roll.Rules) and automatic:
        choice = "pass" if rules.should_pass(*state.hands[state.turn]) else "roll"
    if choice == "pass":
        return PASS
    if any(type(face) is not int for face in dice):
        raise ValueError("Each die is a whole number.")
    source = dice_after(record.faces_drawn, setup.seed, setup.listed)
    return tuple(dice) or source.roll(rules.dice, rules.sides)


def _is_automatic(record: Record) -> bool:
    """Whether the next move is the computer's, or a forced roll."""
    setup, state = record.setup, record.states[-1]
    if not setup.players or record.finished:
        return False
    return (
        setup.players[state.turn] == setup.computer
        or not state.hands[state.turn].passes
    )


def _view(record: Record, text: str) -> View:
    rules = record.setup.rules
    view = {
        "record": text,
        "game": rules.game,
        "rules": house_rules.to_table(rules),
        "standard": rules == type(rules)(),
        "finished": record.finished,
        "test": record.setup.test,
        "coach": record.setup.coach,
        "moves": len(record.moves),
        "label": record.label(),
    }
    if isinstance(rules, easy_win.Rules):
        return view | _easy_win(record, rules)
    return view | _pass_or_roll(record, rules)


def _easy_win(record: Record, rules: easy_win.Rules) -> View:
    state = record.states[-1]
    recent = []
    for faces, after in zip(
        record.moves[::-1][:RECENT], record.states[::-1], strict=False
    ):
        prize = rules.prize_for(faces)
        recent.append(
            {
                "number": after.rolls,
                "dice": faces,
                "row": rules.prizes.index(prize) if prize else len(rules.prizes),
                "won": bool(prize and prize.pays),
                "money": after.money,
                "told": words.roll_told(faces, prize),
            }
        )
    table = [(p.name, words.condition(p, rules), p.pays) for p in rules.prizes]
    fits = (rules.dice, min(rules.sides, 5)) == (3, 5)
    return {
        "money": state.money,
        "history": [past.money for past in record.states[-HISTORY:]],
        "table": [*table, (words.NO_PRIZE, "anything else", 0)],
        "recent": recent,
        "required": easy_win.REQUIRED_ROLLS if fits else None,
    }


def _pass_or_roll(record: Record, rules: pass_or_roll.Rules) -> View:
    state, players = record.states[-1], record.setup.players
    recent = [
        {
            "seat": before.turn,
            "dice": move,
            "told": words.turn_told(
                players[before.turn], move, after.hands[before.turn]
            ),
        }
        for before, move, after in record.steps()
    ][: -RECENT - 1 : -1]
    automatic = _is_automatic(record)
    advice, review = "", []
    if rules.target > MAX_COACHED_TARGET:
        advice = (
            f"In the browser, the coach goes up to a target of {MAX_COACHED_TARGET}."
        )
    elif record.finished:
        review = _coach.review(record).sentences
    elif record.setup.coach and not automatic:
        advice = " ".join(_coach.advice(rules, state))
    return record.summary() | {
        "titles": [words.player(name) for name in players],
        "computer": record.setup.computer,
        "turn": state.turn,
        "automatic": automatic,
        "danger": rules.danger,
        "recent": recent,
        "advice": advice,
        "review": review,
    }
