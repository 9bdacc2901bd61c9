"""Test mode: whenever dice are due, the player types them."""

from dicehall.dice import parse_faces
from dicehall.play._screen import Screen
from dicehall.words import plural


class TypedDice:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        faces: list[int] = []
        while len(faces) < count:
            try:
                faces += self._ask(len(faces), count, sides)
            except ValueError as problem:
                self._screen.say(f"{problem} Try again.", "yellow")
        return tuple(faces)

    def _ask(self, typed: int, count: int, sides: int) -> list[int]:
        """One die, or all the dice that are still due."""
        due = count - typed
        if typed:
            prompt = f"Die {typed + 1} of {count} (1-{sides}): "
        else:
            prompt = f"Type {plural(count, 'die', 'dice')} (1-{sides}): "
        faces = parse_faces(self._screen.ask(prompt), sides)
        if len(faces) not in (1, due):
            wanted = "1 die" if due == 1 else f"{due} dice, or one a line"
            raise ValueError(f"Expected {wanted}, but got {len(faces)}.")
        return faces
