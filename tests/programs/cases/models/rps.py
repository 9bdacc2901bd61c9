"""Rock, Paper, Scissors

One round against the computer. Rock beats scissors, scissors beat paper,
paper beats rock.
"""

MOVES = ["rock", "paper", "scissors"]


def play(game):
    if game.may("computer picks first"):
        [face] = game.roll(sides=3)
        mine = game.ask("rock", "paper", "scissors")
    else:
        mine = game.ask("rock", "paper", "scissors")
        [face] = game.roll(sides=3)
    gap = (MOVES.index(mine) - (face - 1)) % 3
    game.say(["draw", "win", "lose"][gap])
