"""Where faces come from: chance, a seed or a list."""

import random
import re
from collections.abc import Iterable
from itertools import islice
from typing import Protocol

MAX_SEED = 2**64 - 1
MAX_LISTED_FACES = 100_000


class Dice(Protocol):
    def roll(self, count: int, sides: int) -> tuple[int, ...]: ...


class OutOfDice(EOFError):
    """A list of faces is a kind of input, and it has ended."""


class RandomDice:
    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(random.randint(1, sides) for _ in range(count))


class SeededDice:
    def __init__(self, seed: int, drawn: int) -> None:
        # Python promises the same sequence in every version for random() alone.
        self._next = random.Random(seed).random
        for _ in range(drawn):
            self._next()

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(int(self._next() * sides) + 1 for _ in range(count))


class ListedDice:
    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        faces = tuple(islice(self._faces, count))
        if len(faces) < count:
            raise OutOfDice
        return faces


def dice_after(drawn: int, seed: int | None, listed: tuple[int, ...] | None) -> Dice:
    """A game's dice, as they stand once so many faces have been drawn."""
    if seed is not None:
        return SeededDice(seed, drawn)
    if listed and drawn < len(listed):
        return ListedDice(listed[drawn:])
    return RandomDice()


def parse_faces(text: str, sides: int) -> list[int]:
    """Read `1 2 2`, `1,2,2`, `1-2-2` and, where a face is one digit, `122`."""
    faces = []
    # A dash separates two faces; anywhere else it is a minus sign.
    for word in re.findall(r"[^\s,;]+", re.sub(r"(?<=\d)(-| - )(?=\d)", " ", text)):
        for number in word if word.isdecimal() and sides < 10 else [word]:
            if not (
                number.isdecimal() and len(number) < 9 and 0 < int(number) <= sides
            ):
                raise ValueError(f"A die shows 1 to {sides}, not {number[:12]!r}.")
            faces.append(int(number))
    return faces


def parse_list(text: str, count: int, sides: int) -> tuple[int, ...]:
    """Read the faces for a whole number of rolls, each of `count` dice."""
    faces = parse_faces(text, sides)
    if not faces:
        raise ValueError("The list has no dice in it.")
    if len(faces) > MAX_LISTED_FACES:
        raise ValueError(f"A list holds at most {MAX_LISTED_FACES:,} faces.")
    groups = [parse_faces(group, sides) for group in re.split("[,;]", text)]
    # Commas go between the rolls, unless they go between all the faces.
    if max(map(len, groups)) == 1:
        groups = [faces]
    for group in groups:
        if left_over := len(group) % count:
            short = " ".join(map(str, group[-left_over:]))
            raise ValueError(f"A roll is {count} dice, but '{short}' is {left_over}.")
    return tuple(faces)
