"""Guess the Number

The program draws a secret number from 1 to 100. After each guess it says too
high, too low or right. A right guess ends the game.
It may then show the number of guesses.
"""

from typing import Any

HIGHEST = 100


def play(game: Any) -> None:
    [secret] = game.roll(sides=HIGHEST)
    guesses = 1
    while (guess := game.number("guess", 1, HIGHEST)) != secret:
        game.say("too high" if guess > secret else "too low")
        guesses += 1
    game.say("right")
    game.show(guesses=guesses)
