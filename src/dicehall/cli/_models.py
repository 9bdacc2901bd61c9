"""Read a model's file, and seat a player at it."""

from pathlib import Path

from dicehall import files
from dicehall.cli._options import blame
from dicehall.dice import SeededDice, dice_after, parse_list
from dicehall.model import telling
from dicehall.model.chance import AtRandom
from dicehall.model.source import Model
from dicehall.model.verbs import MAX_SIDES
from dicehall.play import _modelled
from dicehall.play._screen import Screen
from dicehall.words import harmless

MAX_MODEL_BYTES = 100_000
GLIMPSES, GLIMPSE_ROLLS = 30, 30


def read(path: Path) -> tuple[str, str]:
    """Its name and its text."""
    text = files.decode(files.read_bytes(path, MAX_MODEL_BYTES))
    return files.slug(harmless(path.stem)), text


def play(path: Path, screen: Screen, dice: str | None, seed: int | None) -> None:
    with blame(str(path)):
        model = Model(*read(path))
        # A few games at random show its slips, and which faces a list may hold.
        movers = (AtRandom(SeededDice(n, 0), GLIMPSE_ROLLS) for n in range(GLIMPSES))
        rolls = [r for one in movers for r in model.perform(one).rolls]
    with blame("--dice"):
        sides = max((roll.sides for roll in rolls), default=MAX_SIDES)
        faces = telling.numbered(dice or "", picks := {roll.names for roll in rolls})
        if any(picks) and any(map(str.isalpha, faces)):
            names = dict.fromkeys(name for pick in sorted(picks) for name in pick)
            raise ValueError(f"a pick is {telling.either(tuple(names))}")
        listed = None if dice is None else parse_list(faces, 1, sides)
    with blame(str(path)):
        _modelled.main(model, screen, dice_after(0, seed, listed))
