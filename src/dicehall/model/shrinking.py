"""Make a game short, and keep what is of interest in it."""

from collections.abc import Callable

from dicehall.model.script import Script
from dicehall.model.source import Model, Playing
from dicehall.model.verbs import Listed, moves_of

MAX_TRIES = 120


def shrunk(
    model: Model, script: Script, top: int, is_wanted: Callable[[Playing], bool]
) -> Script:
    """Leave out ever smaller runs of moves, for as long as the rest is wanted."""
    freedoms = script.freedoms
    # With higher faces, a game that runs to a target is shorter.
    sides = min([top, *(roll.sides for roll in script.rolls)])
    high = [
        (sides,) if m != (1,) and isinstance(m, tuple) and len(m) == 1 else m
        for m in moves_of(script)
    ]
    quicker = model.play(Listed(high), freedoms)
    if len(quicker.script.events) < len(script.events) and is_wanted(quicker):
        script = quicker.script
    moves, tries = moves_of(script), 0
    size = max(1, len(moves) // 2)
    while size and tries < MAX_TRIES:
        start = 0
        while start < len(moves) and tries < MAX_TRIES:
            rest = moves[:start] + moves[start + size :]
            shorter = model.play(Listed(rest), freedoms)
            tries += 1
            if shorter.script.rolls and is_wanted(shorter):
                script, moves = shorter.script, moves_of(shorter.script)
            else:
                start += size
        size = size // 2 if size > 4 else size - 1
    return script
