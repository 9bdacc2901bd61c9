"""What a draw might be: the ways in which programs make faces from numbers."""

import zlib
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations
from typing import NamedTuple

from dicehall.check.adapter.guesses import Role

WIDE = 32_768  # The least that a generator's own range can be.


class Site(NamedTuple):
    """A place in the program that draws, and how many numbers it draws from."""

    place: int
    size: int


@dataclass(frozen=True)
class Die:
    sides: int  # What the model asks for.
    faces: tuple[int, ...]  # What the program has, in the order of its draws.
    cut: int = 0  # The range that it first scales a draw to, if that is known.
    is_total: bool = False  # Whether one draw stands for a whole roll.
    is_seen: bool = False  # Whether the faces were read in its output.

    def index(self, value: int, size: int) -> int:
        """The place of the face that a draw gives."""
        return value * self.cut // size if self.cut else value % len(self.faces)

    def value(self, face: int, size: int, salt: int) -> int:
        """A draw that gives this face, or else the nearest that it has."""
        count, salt = len(self.faces), salt % 2**32
        if face not in self.faces:
            face = min(self.faces, key=lambda own: abs(own - face))
        index = self.faces.index(face)
        if self.cut:
            scaled = salt % (self.cut // count) * count + index
            return (2 * scaled + 1) * size // (2 * self.cut)
        if size < 8 * count**2:
            return salt % (size // count) * count + index
        # One number that gives the face both when it is scaled, and as a remainder.
        band = size // count
        near = index * band + band // 4 + salt * band // 2**33
        return near - near % count + index

    @property
    def top(self) -> int:
        """The highest face that it has, together with all below that."""
        return min(set(range(1, len(self.faces) + 2)).difference(self.faces)) - 1

    @property
    def is_fair(self) -> bool:
        return self.top == len(self.faces) == self.sides and not self.is_total


def counted(first: int, count: int) -> tuple[int, ...]:
    return tuple(range(first, first + count))


@cache
def for_range(size: int, sides: int, dice: int) -> list[Die | Role]:
    fair, wrong = _fair(size, sides), _wrong(size, sides, dice)
    if size == sides or size >= WIDE or (size > 20 * sides and size % sides == 0):
        return [fair[0], Role.STRAY, *fair[1:], *wrong]
    return [Role.STRAY, *fair, *wrong]


def _fair(size: int, sides: int) -> list[Die]:
    """More orders than these would explain faults away."""
    if size % sides and size < 20 * sides:
        return []
    usual = counted(1, sides)
    orders = [usual, usual[::-1], usual[1:] + usual[:1], usual[-1:] + usual[:-1]]
    dice = [
        Die(sides, faces) for faces in (permutations(usual) if sides < 4 else orders)
    ]
    cuts = [sides, *(10**n for n in range(2, 6) if 10**n > 10 * sides)]
    return dice + [replace(dice[0], cut=cut) for cut in cuts if cut < size]


def _wrong(size: int, sides: int, dice: int) -> list[Die]:
    counts = [size] if size <= 10 * sides + 1 else [sides, sides - 1, sides + 1]
    if size > 10 * sides + 1 and sides >= 20:  # A secret may have any round range.
        counts += [sides // 2, sides // 5, sides // 10, sides * 10]
    found = [
        Die(sides, counted(first, count))
        for first in (1, 0, 2)
        for count in counts
        if 1 < count <= size and (first, count) != (1, sides)
        if first == 1 or count != sides or sides >= 20  # Or it would hide other faults.
    ]
    totals = dice * (sides - 1) + 1
    if dice > 1 and (size >= WIDE or abs(size - totals) <= 1):
        faces = counted(dice, totals if size >= WIDE else size)
        return [Die(sides, faces, is_total=True), *found]
    return found


def noise(*parts: int) -> int:
    """64 bits that are the same for the same parts."""
    value = zlib.crc32(repr(parts).encode()) * 0x9E3779B97F4A7C15 % 2**64
    value = (value ^ value >> 29) * 0xBF58476D1CE4E5B9 % 2**64
    return value ^ value >> 32
