"""How a program makes faces from the numbers that it draws, or that are typed."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Site(NamedTuple):
    """A place in the program that draws, and how many numbers it draws from."""

    place: int
    size: int

    def digits(self, count: int, base: int) -> list["Site"]:
        """One number, such as one of 36, may stand for a whole roll."""
        return [Site(~(self.place * count + n), base) for n in range(count)]

    @property
    def is_digit(self) -> bool:
        return self.place < 0


class Die(NamedTuple):
    """A draw is scaled to a smaller range, and its remainder then picks a face."""

    size: int
    scale: int
    faces: tuple[int, ...]
    seen: bool = False  # Whether these faces were read from the program's output.

    def which(self, value: int) -> int:
        return value * self.scale // self.size % len(self.faces)

    def face(self, value: int) -> int:
        return self.faces[self.which(value)]

    def value(self, index: int, salt: int = 0) -> int:
        """A draw that gives this face, well clear of those that give the next."""
        count = len(self.faces)
        scaled = salt % max(1, self.scale // count) * count + index
        eighths = 8 * scaled + 2 + salt % 5
        return eighths * self.size // (8 * self.scale)

    @property
    def top(self) -> int:
        """The highest face that it has, together with all below that."""
        return min(set(range(1, len(self.faces) + 2)).difference(self.faces)) - 1

    @property
    def is_in_order(self) -> bool:
        return self.faces == tuple(sorted(self.faces))

    def is_fair(self, sides: tuple[int, ...]) -> bool:
        return self.top == len(self.faces) and self.top in sides

    def is_total(self, dice: int, sides: tuple[int, ...]) -> bool:
        """Whether it has a face for each total of a roll."""
        is_one_die = self.seen and min(self.faces) < dice
        totals = dice * (max(sides) - 1) + 1
        return dice > 1 and len(self.faces) == totals and not is_one_die


class Typed(NamedTuple):
    """How a program in test mode wants its dice."""

    to_a_line: int  # If 0, a prompt gets a whole roll only if it speaks of several.
    separator: str = " "
    anywhere: bool = False  # Whether its prompts for them need not speak of dice.


@dataclass(frozen=True)
class Dice:
    by_site: Mapping[Site, Die] = field(default_factory=dict)
    idle: frozenset[Site] = frozenset()  # Draws for a pause or a remark.
    # Whether each draw of a roll counts: those of a tumbling die are for show.
    counted: tuple[bool, ...] = (True,)
    typed: Typed | None = None
    followed: bool = True  # Whether each formula was seen to explain the program.

    def top(self, sides: tuple[int, ...]) -> int:
        wrong = [die.top for die in self.by_site.values() if not die.is_fair(sides)]
        return min([max(sides), *wrong])

    def are_fair(self, sides: tuple[int, ...]) -> bool:
        return all(die.is_fair(sides) for die in self.by_site.values())

    def are_sound(self, sides: tuple[int, ...]) -> bool:
        return self.followed and self.are_fair(sides)

    def are_totals(self, dice: int, sides: tuple[int, ...]) -> bool:
        return all(die.is_total(dice, sides) for die in self.by_site.values())

    def never_match(self, sides: tuple[int, ...]) -> bool:
        """Whether a place draws from one face fewer each time, as from a pack."""
        return any(
            site._replace(size=site.size - 1) in self.by_site
            for site in self.by_site
            if site.size in sides and site.size - 1 not in sides
        )


def plain(size: int, sides: int, scale: int = 0) -> Die:
    return Die(size, scale or size, tuple(range(1, sides + 1)))


def likeliest(size: int, sides: int) -> Die:
    """For a draw that nothing is known of. A fraction is scaled; all else, divided."""
    return plain(size, min(size, sides), sides if size > 2**32 else size)


def orders(count: int, fair: bool, any_turn: bool = True) -> list[tuple[int, ...]]:
    """The ways in which programs number their faces, the usual one first."""
    usual = tuple(range(1, count + 1))
    shifted = [tuple(face + shift for face in usual) for shift in (-1, 1)]
    turns = range(count) if count <= 12 else (0, 1, -1)
    fairly = [f[turn:] + f[:turn] for turn in turns for f in (usual, usual[::-1])]
    if not any_turn and count > 3:  # Too many orders would explain faults away.
        fairly = [usual, usual[::-1], *(usual[n:] + usual[:n] for n in (1, -1))]
    return list(dict.fromkeys([*(fairly if fair else [usual]), *shifted]))


def noise(site: Site, count: int, salt: int) -> int:
    """The same for the same site and count, whatever the other sites draw."""
    value = zlib.crc32(b"%d %d %d" % (site.place, count, salt))
    value = value * 0x9E3779B97F4A7C15 % 2**64
    value = (value ^ value >> 29) * 0xBF58476D1CE4E5B9 % 2**64
    return (value ^ value >> 32) % site.size
