"""Rock, Paper, Scissors

The player and the computer each choose. Rock beats scissors, scissors beat paper,
and paper beats rock. The same choice is a draw.
The computer may pick before or after the player. A draw may be played again, and
rounds may follow one another.
"""

from typing import Any

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def play(game: Any) -> None:
    while True:
        if game.may("the computer picks first"):
            theirs, mine = game.pick(*BEATS), game.ask(*BEATS)
        else:
            mine, theirs = game.ask(*BEATS), game.pick(*BEATS)
        if mine != theirs:
            game.say("win" if BEATS[mine] == theirs else "lose")
            return
        game.say("draw")
        if not game.may("a draw is played again"):
            return
