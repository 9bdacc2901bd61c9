"""Everything around a game that the command's options can change."""

from collections.abc import Callable
from typing import Any, NamedTuple

from dicehall.dice import Dice, RandomDice
from dicehall.play._screen import Screen
from dicehall.rules import Move


class Table(NamedTuple):
    screen: Screen = Screen()
    dice: Dice = RandomDice()
    record: Callable[[Move], None] = lambda move: None
    coach: Callable[[Any], None] = lambda state: None
    players: tuple[str, ...] = ("1", "2")
    computer: str | None = None
    saved_state: Any = None


PLAIN_TABLE = Table()
