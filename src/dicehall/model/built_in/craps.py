"""Craps

Roll two dice. On the first roll 7 or 11 wins, and 2, 3 or 12 loses. Any other
total is the point: roll on until the point (a win) or a 7 (a loss).
The program may play itself, or pause before each roll.
"""

from typing import Any

WINS_AT_ONCE = (7, 11)
LOSES_AT_ONCE = (2, 3, 12)
LOSES_LATER = 7


def play(game: Any) -> None:
    point = sum(game.roll(2))
    if point in WINS_AT_ONCE:
        game.say("win")
    elif point in LOSES_AT_ONCE:
        game.say("lose")
    else:
        game.show(point=point)
        while (total := sum(game.roll(2))) not in (point, LOSES_LATER):
            game.show(point=point)
        game.say("win" if total == point else "lose")
