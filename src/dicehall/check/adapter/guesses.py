"""What a row of the table may hold, and what a user may say in place of a guess."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from dicehall.model.script import Options


class Role(Enum):
    OVER = auto()  # A prompt that comes only when a game is over.
    DICE = auto()  # A prompt for dice, in test mode.
    USUAL = auto()  # A place that draws a die, as the others of its range do.
    STRAY = auto()  # A draw for a pause, a remark or a toss.


@dataclass(frozen=True)
class Question:
    """One of the model's own. With no options, it asks for a number."""

    options: Options
    is_swapped: bool = False  # Whether its keys do the opposite of their labels.


@dataclass(frozen=True)
class Key:
    text: str
    is_given: bool = False  # By the prompt, the rules or the user; and not made up.


@dataclass(frozen=True)
class Aside(Key):
    """The answer to anything else that it asks: a name, a pause, a menu, a setting."""

    is_anytime: bool = True  # If not, it opens a game, so the one before must be over.


class Typing(NamedTuple):
    """How a program in test mode wants its dice."""

    to_a_line: int  # If 0, a prompt gets a whole roll only if it speaks of several.
    separator: str = " "


class Hints(NamedTuple):
    """What the user says: --yes, --no, --first and --test-mode."""

    yes: str | None = None
    no: str | None = None
    first: tuple[str, ...] = ()
    test_mode: bool = False


def is_made_up(guess: object) -> bool:
    return isinstance(guess, Key) and not guess.is_given
