"""Nim

A pile has 15 sticks. The player goes first and takes 1, 2 or 3 sticks, but no more
than are left. Then the computer draws a number from 1 to 3 and takes that many, or
all that are left if there are fewer. Show the sticks left after each move.
Whoever takes the last stick loses.
"""

STICKS = 15


def play(game):
    sticks = STICKS
    while True:
        sticks -= game.number("take", 1, min(3, sticks))
        game.show(sticks=sticks)
        if sticks == 0:
            game.say("lose")
            return
        [drawn] = game.roll(sides=3)
        sticks -= min(drawn, sticks)
        game.show(sticks=sticks)
        if sticks == 0:
            game.say("win")
            return
