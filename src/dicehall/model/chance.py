"""Play a model with every choice made at random."""

from dicehall.dice import Dice
from dicehall.model.verbs import Enough


class AtRandom:
    """It stops after so many rolls, or after ten times as many moves of any kind."""

    def __init__(self, dice: Dice, rolls: int) -> None:
        self._dice, self._rolls, self._moves = dice, rolls, 10 * rolls

    def roll(self, dice: int, sides: int) -> tuple[int, ...]:
        self._rolls -= 1
        return self._faces(dice, sides)

    def ask(self, options: tuple[str, ...]) -> str:
        return options[self._faces(1, len(options))[0] - 1]

    def number(self, name: str, low: int, high: int) -> int:
        return low - 1 + self._faces(1, high - low + 1)[0]

    def _faces(self, dice: int, sides: int) -> tuple[int, ...]:
        self._moves -= 1
        if min(self._rolls, self._moves) < 0:
            raise Enough
        return self._dice.roll(dice, sides)
