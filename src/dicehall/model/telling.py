"""Put a game, and a departure from it, into the model's own words."""

from itertools import groupby, zip_longest

from dicehall.model.script import ASK, DIE, Ask, Roll, Script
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
    made = [beat.move for beat in script.until(events).beats]
    moves, player = [], 1
    for step, then in zip_longest(made, made[1:]):
        # A roll speaks for the answer that asked for it.
        if not (isinstance(step, Ask) and step.answer == "roll" and then):
            whose = f" (player {step.player})" if step.player not in (0, player) else ""
            moves.append(_move(step) + whose)
            player = step.player
    if not moves:
        return "At the start"
    if len(moves) > MAX_TOLD:
        return f"After {len(moves)} moves that end with {', '.join(moves[-4:])}"
    return f"After {' then '.join(moves)}"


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
    rolls = [spaced(roll.faces) for roll in script.rolls]
    answers = [_move(ask) for ask in script.asks]
    parts = [
        f"dice: {_runs(rolls)}",
        *([f"answers: {_runs(answers)}"] if answers else []),
    ]
    return "; ".join(parts)


def result(script: Script) -> str:
    said = script.outcomes
    values = held(script)
    parts = [f"says {_runs(said)}"] if said else []
    return "; ".join([*parts, *([values] if values else []), "the game ends"])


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
        case [Roll(player=player)]:
            return f"player {player} should roll" if player else "it should roll"
        case [Ask(options=options, name=name, player=player)]:
            whom = f" player {player}" if player else ""
            what = f'"{" or ".join(options)}"' if options else f"for the {name}"
            return f"it should ask{whom} {what}"
    told = f'end with "{script.ending}"' if script.ending else "end"
    return f"the game should {_ENDS.get(script.ending, told)}"


def _move(step: Roll | Ask) -> str:
    if isinstance(step, Ask):
        return f"{step.name} {step.answer}".strip()
    if len(step.faces) > 2:
        return f"rolling {spaced(step.faces)}"
    if len(step.faces) == 2:
        return f"{sum(step.faces)} ({spaced(step.faces)})"
    [face] = step.faces
    article = "an" if face in (8, 11, 18) else "a"
    return f"{article if step.sides <= MAX_DIE else 'drawing'} {face}"


def _runs(items: list[str]) -> str:
    runs = [(item, len(list(same))) for item, same in groupby(items)]
    return ", ".join(
        f"{item} ({n} times)" if n > 2 else ", ".join([item] * n) for item, n in runs
    )
