"""Lucky Sevens

Roll two dice until the pot is empty. A 7 wins $4, and anything else loses $1.
Then show the number of rolls, and the largest that the pot has been.
The pot may be typed, or start at $20. The program may play itself, or pause.
"""

from typing import Any

POT = 20
LUCKY = 7
PRIZE = 4
LOSS = 1


def play(game: Any) -> None:
    pot = game.number("pot", 1, POT) if game.may("the pot is typed") else POT
    rolls, largest = 0, pot
    while pot > 0:
        is_lucky = sum(game.roll(2)) == LUCKY
        game.say("win" if is_lucky else "lose", optional=True)
        pot += PRIZE if is_lucky else -LOSS
        rolls += 1
        largest = max(largest, pot)
        game.show(pot=pot)
    game.show(rolls=rolls, largest_pot=largest)
