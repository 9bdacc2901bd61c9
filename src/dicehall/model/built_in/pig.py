"""Pig

Two players take turns with one die. On a turn, roll or hold. A roll adds to the
turn's total, but a 1 ends the turn with nothing. Holding banks the turn's total.
The first to 100 wins.
A turn's first roll may be asked for or not. Reaching 100 may win at once, or
only on holding.
"""

from typing import Any

TARGET = 100


def play(game: Any) -> None:
    scores = {1: 0, 2: 0}
    player = 1
    while True:
        game.turn(player)
        scores[player] += play_turn(game, scores[player])
        game.show(score=scores[player])
        if scores[player] >= TARGET:
            game.say(f"player {player} wins")
            return
        player = 3 - player


def play_turn(game: Any, score: int) -> int:
    """Returns what the turn adds to the score."""
    total = 0
    is_unasked = game.may("first roll unasked")
    while is_unasked or game.ask("roll", "hold") == "roll":
        is_unasked = False
        [face] = game.roll()
        if face == 1:
            return 0
        total += face
        game.show(turn_total=total)
        if score + total >= TARGET and game.may("wins without holding"):
            break
    return total
