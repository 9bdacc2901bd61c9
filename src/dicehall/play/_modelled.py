"""Play any game that is only a model."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from dicehall.dice import Dice
from dicehall.model import telling
from dicehall.model.script import Roll, Say, Show, Step
from dicehall.model.source import Model
from dicehall.model.verbs import Enough
from dicehall.play._screen import Screen, say_why_stopped
from dicehall.words import harmless


def main(model: Model, screen: Screen, dice: Dice) -> None:
    screen.say(harmless(model.title), "bold")
    for paragraph in filter(None, model.about.split("\n\n")):
        screen.say(harmless(" ".join(paragraph.split())))
    screen.say()
    seat = _Seat(screen, dice)
    model.perform(seat, seat.tell)
    if isinstance(seat.stop, EOFError):
        say_why_stopped(screen, seat.stop)
    elif seat.stop:
        raise seat.stop


class _Seat:
    """Makes the model's moves as the player and the dice say, and tells the rest."""

    def __init__(self, screen: Screen, dice: Dice) -> None:
        self._screen, self._dice, self._output = screen, dice, sys.stdout
        self._gap = ""  # What sets a turn off from the one before.
        self.stop: Exception | None = None

    def roll(self, dice: int, sides: int) -> tuple[int, ...]:
        with self._on_screen():
            faces = self._dice.roll(dice, sides)
            if max(faces) > sides:
                raise ValueError(
                    f"this die shows 1 to {sides}, but {max(faces)} is listed"
                )
            return faces

    def ask(self, options: tuple[str, ...]) -> str:
        choice = telling.either(options)
        with self._on_screen():
            while True:
                answer = self._screen.ask(f"{choice[0].upper()}{choice[1:]}? ").lower()
                exact = [one for one in options if one.lower() == answer]
                begun = [one for one in options if one.lower().startswith(answer)]
                if len(exact or begun) == 1:
                    return (exact or begun)[0]
                self._screen.say(f"Please type {choice}, or its first letters.")

    def number(self, name: str, low: int, high: int) -> int:
        with self._on_screen():
            while True:
                answer = self._screen.ask(f"Your {name}, from {low} to {high}? ")
                digits = answer.replace(",", "").removeprefix("$")
                is_number = digits.removeprefix("-").isdecimal() and len(digits) < 12
                if is_number and low <= int(digits) <= high:
                    return int(digits)
                self._screen.say(f"Please type a whole number from {low} to {high}.")

    def tell(self, step: Step | int) -> None:
        """A number is the player whose turn it now is."""
        with self._on_screen():
            match step:
                case int(player):
                    self._screen.say(f"{self._gap}Player {player}'s turn", "bold")
                    self._gap = "\n"
                case Roll():
                    self._screen.say(telling.rolled(step))
                case Show(name, value, _):
                    self._screen.say(f"{name.capitalize()}: {value}")
                case Say(outcome, _):
                    self._screen.say(f"{outcome[0].upper()}{outcome[1:]}.", "bold")

    @contextmanager
    def _on_screen(self) -> Iterator[None]:
        """What the model itself prints is dropped, and our troubles are not its."""
        try:
            with redirect_stdout(self._output):
                yield
        except (EOFError, OSError, ValueError) as stop:
            self.stop = stop
            raise Enough from None
