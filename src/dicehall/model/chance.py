"""Two ways to play a model by chance: evenly, and so that rare things happen."""

import random

from dicehall.dice import Dice
from dicehall.model.verbs import Enough

MAX_MOVES = 400  # In one game that is searched.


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


class Leaning:
    """Makes moves at random, with leanings of its own so that rare things happen."""

    def __init__(self, seed: int, top: int) -> None:
        self._random = chance = random.Random(seed)
        self._top, self._moves = top, 0
        self._lean = chance.choice((0, 0, 0.4, 0.85))
        self._favourite = chance.choice((1, 1, 0, chance.random()))
        self._eagerness = chance.choice((0.2, 0.6, 0.8, 0.9))
        if seed % 4 == 3:  # In a hurry: such games are short, and easy to read.
            self._lean, self._favourite, self._eagerness = 0.92, 1, 0.9
        self._seen: list[int] = []
        self.bounds: list[range] = []

    def roll(self, dice: int, sides: int) -> tuple[int, ...]:
        self._count()
        top, chance = min(sides, self._top), self._random.random
        favourite = 1 + round(self._favourite * (top - 1))
        faces = tuple(
            favourite if chance() < self._lean else 1 + int(chance() * top)
            for _ in range(dice)
        )
        self._seen.append(sum(faces))
        return faces

    def ask(self, options: tuple[str, ...]) -> str:
        self._count()
        is_eager = self._random.random() < self._eagerness
        return options[0] if is_eager else self._random.choice(options[1:])

    def number(self, name: str, low: int, high: int) -> int:
        self._count()
        self.bounds.append(range(low, high + 1))
        anywhere = [self._random.randint(low, high) for _ in range(3)]
        near = [seen + off for seen in self._seen[-1:] for off in (-1, 0, 1)]
        every = [low, high, min(anywhere), *anywhere, *near]
        return self._random.choice([n for n in every if low <= n <= high])

    def _count(self) -> None:
        self._moves += 1
        if self._moves > MAX_MOVES:
            raise Enough
