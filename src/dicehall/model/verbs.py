"""The verbs of a model, and the script that one playing of it leaves."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from dicehall.model.script import Ask, Freedoms, Roll, Say, Script, Show, Step

MAX_DICE, MAX_SIDES, MAX_PLAYERS = 20, 1_000_000, 4

# What chance or the player does: faces, the name of an option, or a number.
Move = tuple[int, ...] | str | int
Play = Callable[[Any], object]
Tell = Callable[[Step | int], None]  # Hears of each step, and of each new turn.


class Enough(BaseException):
    """There are no more moves. A model's `except Exception` must not catch it."""


class Mover(Protocol):
    def roll(self, dice: int, sides: int) -> tuple[int, ...]: ...
    def ask(self, options: tuple[str, ...]) -> str: ...
    def number(self, name: str, low: int, high: int) -> int: ...


class Verbs:
    """What a model calls `game`. docs/models.md describes it."""

    def __init__(self, mover: Mover, freedoms: Freedoms, tell: Tell | None = None):
        """With `tell`, it is a real game, in which a number may be given twice."""
        self._mover, self._freedoms, self._tell = mover, freedoms, tell
        self._player = 0
        self._tried: dict[str, set[int]] = defaultdict(set)  # Since the last roll.
        self.steps: list[Step] = []
        self.offered: dict[str, None] = {}

    def roll(self, dice: int = 1, sides: int = 6) -> tuple[int, ...]:
        _need_whole("roll", "dice", dice, 1, MAX_DICE)
        _need_whole("roll", "sides", sides, 2, MAX_SIDES)
        faces = self._mover.roll(dice, sides)
        self._add(Roll(faces, sides, self._player))
        self._tried.clear()
        return faces

    def pick(self, *names: str) -> str:
        if not _are_names(names):
            raise TypeError(
                'pick takes two or more names, as in pick("heads", "tails")'
            )
        faces = self._mover.roll(1, len(names))
        self._add(Roll(faces, len(names), self._player, names))
        return names[faces[0] - 1]

    def ask(self, *options: str) -> str:
        if not _are_names(options):
            raise TypeError('ask takes two or more names, as in ask("roll", "hold")')
        answer = self._mover.ask(options)
        self._add(Ask(options, answer, self._player))
        return answer

    def number(self, name: str, low: int, high: int) -> int:
        if not _is_name(name):
            raise TypeError('number takes a name first, as in number("guess", 1, 100)')
        _need_whole("number", "low", low, -MAX_SIDES, MAX_SIDES)
        # A bet may be all of the money, which can grow without end.
        high = min(high, MAX_SIDES) if type(high) is int else high
        _need_whole("number", "high", high, low, MAX_SIDES)
        # A program may rightly refuse a guess that it has had, or not count it.
        answer, tried = self._mover.number(name, low, high), self._tried[name]
        while not self._tell and answer in tried and len(tried) < (high - low) // 2:
            answer = self._mover.number(name, low, high)
        tried.add(answer)
        self._add(Ask((), str(answer), self._player, name))
        return answer

    def show(self, *unnamed: object, **values: int) -> None:
        if unnamed or any(type(value) is not int for value in values.values()):
            raise TypeError("show takes named whole numbers, as in show(score=12)")
        for name, value in values.items():
            self._add(Show(name.replace("_", " "), value, self._player))

    def say(self, outcome: str, *, optional: bool = False) -> None:
        if not _is_name(outcome):
            raise TypeError('say takes the name of an outcome, as in say("win")')
        self._add(Say(outcome, bool(optional)))

    def may(self, freedom: str) -> bool:
        if not _is_name(freedom):
            raise TypeError('may takes a name, as in may("first roll unasked")')
        self.offered[freedom] = None
        return freedom in self._freedoms

    def turn(self, player: int) -> None:
        _need_whole("turn", "player", player, 1, MAX_PLAYERS)
        if self._tell and player != self._player:
            self._tell(player)
        self._player = player

    def _add(self, step: Step) -> None:
        self.steps.append(step)
        if self._tell:
            self._tell(step)

    def played(self, play: Play) -> Script:
        try:
            play(self)
        except Enough:
            return Script(tuple(self.steps), False, self._freedoms)
        return Script(tuple(self.steps), True, self._freedoms)


class Listed:
    """Makes those of these moves that suit, in order; and then another's."""

    def __init__(self, moves: Iterable[Move], then: Mover | None = None) -> None:
        self._moves, self._then = iter(moves), then

    @property
    def _next(self) -> Mover:
        if self._then is None:
            raise Enough
        return self._then

    def roll(self, dice: int, sides: int) -> tuple[int, ...]:
        for move in self._moves:
            if isinstance(move, tuple) and len(move) == dice and max(move) <= sides:
                return move
        return self._next.roll(dice, sides)

    def ask(self, options: tuple[str, ...]) -> str:
        for move in self._moves:
            if isinstance(move, str) and move in options:
                return move
        return self._next.ask(options)

    def number(self, name: str, low: int, high: int) -> int:
        for move in self._moves:
            if isinstance(move, int) and low <= move <= high:
                return move
        return self._next.number(name, low, high)


def script(
    play: Play, moves: Iterable[Move], freedoms: Freedoms = frozenset()
) -> Script:
    return Verbs(Listed(moves), freedoms).played(play)


def moves_of(script: Script) -> list[Move]:
    return [
        step.faces
        if isinstance(step, Roll)
        else step.answer
        if step.options
        else int(step.answer)
        for step in script.steps
        if isinstance(step, Roll | Ask)
    ]


def _is_name(name: object) -> bool:
    return isinstance(name, str) and 0 < len(name.strip()) <= 60 and name.isprintable()


def _are_names(names: tuple[object, ...]) -> bool:
    return all(map(_is_name, names)) and 1 < len(names) == len(set(names))


def _need_whole(verb: str, name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        wanted = f"a whole number from {low:,} to {high:,}"
        raise TypeError(f"in {verb}, {name} must be {wanted}, not {value!r}")
