"""Put a game, and a departure from it, into the model's own words."""

import re
from collections.abc import Iterable
from itertools import groupby

from dicehall.model.script import ASK, DIE, Ask, Options, Roll, Script
from dicehall.words import spaced

MAX_TOLD = 8
MAX_DIE = 20  # Anything with more sides is told as a number that is drawn.
CRASH = "!"
DOES = {ASK: "asks", DIE: "rolls again", CRASH: "crashes", "": "ends the game"}
_ENDS = {"win": "be won", "lose": "be lost", "draw": "be drawn"}


def held(script: Script) -> str:
    """The values that were last shown, as in "player 1: score 96, turn total 4"."""
    shows = {(show.player, show.name): show.value for show in script.shows}
    return "; ".join(
        (f"player {player}: " if player else "")
        + ", ".join(f"{name} {shows[player, name]}" for _, name in keys)
        for player, keys in groupby(sorted(shows), lambda key: key[0])
    )


def after(script: Script, events: int) -> str:
    """As in "After 4 (1 3) then 7 (3 4)"."""
    told = _told(script.until(events))
    if len(told) > MAX_TOLD:
        return f"After {len(told)} moves that end with {', '.join(told[-4:])}"
    return f"After {' then '.join(told)}" if told else "At the start"


def moves(script: Script) -> str:
    return " then ".join(_told(script))


def either(options: Options) -> str:
    return f"{', '.join(options[:-1])} or {options[-1]}"


def rolled(roll: Roll) -> str:
    if roll.names or roll.sides > MAX_DIE:
        return f"Drawn: {_move(roll) if roll.names else spaced(roll.faces)}"
    total = f", which makes {sum(roll.faces)}" if len(roll.faces) > 1 else ""
    return f"Rolled {spaced(roll.faces)}{total}"


def numbered(text: str, names: Iterable[Options]) -> str:
    """A list of faces, with a number in place of each name."""
    faces = {name.lower(): str(n) for each in names for n, name in enumerate(each, 1)}
    pattern = "|".join(map(re.escape, sorted(faces, key=len, reverse=True))) or "(?!)"
    return re.sub(rf"(?i)\b({pattern})\b", lambda name: faces[name[0].lower()], text)


def standing(script: Script, events: int) -> str:
    """The moves so far, and what the model holds after them."""
    values = held(script.until(events))
    return after(script, events) + (values and f" (by the rules, {values})")


def departure(script: Script, at: int, did: str) -> str:
    does = DOES.get(did, "asks something else")
    if did == DIE and DIE not in script.events[:at]:
        does = "rolls"
    if did == DIE and any(roll.sides > MAX_DIE for roll in script.rolls):
        does = "draws a number"
    if did == ASK and at == len(script.events):
        does = "goes on asking"
    return f"{standing(script, at)}, {_should(script, at)}; yours {does}."


def inputs(script: Script) -> str:
    """In the order in which they happen. A roll goes with the answers before it."""
    turns: list[list[str]] = [[]]
    for move in (beat.move for beat in script.beats):
        if isinstance(move, Ask):
            turns[-1].append(f"type {_move(move)}")
        else:
            verb = "pick" if move.names else "dice" if move.sides <= MAX_DIE else "draw"
            turns[-1].append(
                f"{verb} {_move(move) if move.names else spaced(move.faces)}"
            )
            turns.append([])
    return _runs([", ".join(turn) for turn in turns if turn], "; ")


def result(script: Script) -> str:
    said = script.outcomes
    values = held(script)
    parts = [f"says {_runs(said)}"] if said else []
    then = "the game ends" if script.finished else "the game goes on"
    return "; ".join([*parts, *([values] if values else []), then])


def noun(name: str) -> str:
    return f"number of {name}" if name.endswith("s") else name


def as_lists(faces: list[int], answers: list[str], size: int) -> tuple[str, str]:
    """For --dice; and for --type, if any answer is not the one that plays on."""
    faces = faces or [1] * size
    rolls = [spaced(faces[n : n + size]) for n in range(0, len(faces), size)]
    dice = (", " if size > 1 else " ").join(rolls)
    if set(answers) <= {"roll"}:
        return dice, ""
    runs = [(answer, len(list(same))) for answer, same in groupby(answers)]
    return dice, ",".join(a if n == 1 else f"{a}*{n}" for a, n in runs)


def _should(script: Script, at: int) -> str:
    match script.moves[at : at + 1]:
        case [Roll(player=player, names=names)]:
            who = f"player {player}" if player else "it"
            return f"{who} should {'pick' if names else 'roll'}"
        case [Ask(options=options, name=name, player=player)]:
            whom = f" player {player}" if player else ""
            what = f'"{either(options)}"' if options else f"for the {name}"
            return f"it should ask{whom} {what}"
    told = f'end with "{script.ending}"' if script.ending else "end"
    return f"the game should {_ENDS.get(script.ending, told)}"


def _told(script: Script) -> list[str]:
    made, told, player = [beat.move for beat in script.beats], [], 1
    while made:
        step, *then = made[:2]
        pair = sorted(made[:2], key=lambda one: isinstance(one, Roll))
        match pair:
            case [Ask(options) as ask, Roll(names=names) as pick] if names and {
                *names
            } <= {*options}:
                told.append(f"{_move(ask)} against {_move(pick)}")
                made.pop(0)
            # A roll speaks for the answer that asked for it.
            case _ if not (isinstance(step, Ask) and step.answer == "roll" and then):
                is_new = step.player not in (0, player)
                told.append(
                    _move(step) + (f" (player {step.player})" if is_new else "")
                )
                player = step.player
        made.pop(0)
    return told


def _move(step: Roll | Ask) -> str:
    if isinstance(step, Ask):
        return f"{step.name} {step.answer}".strip()
    if step.names:
        return step.names[step.faces[0] - 1]
    if len(step.faces) > 2:
        return f"rolling {spaced(step.faces)}"
    if len(step.faces) == 2:
        return f"{sum(step.faces)} ({spaced(step.faces)})"
    [face] = step.faces
    article = "an" if face in (8, 11, 18) else "a"
    return f"{article if step.sides <= MAX_DIE else 'drawing'} {face}"


def _runs(items: list[str], link: str = ", ") -> str:
    runs = [(item, len(list(same))) for item, same in groupby(items)]
    return link.join(
        f"{n} times ({item})" if n > 2 else link.join([item] * n) for item, n in runs
    )
