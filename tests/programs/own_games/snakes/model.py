"""Small Snakes and Ladders

Two players start on 0 and take turns to roll one die and move. Ladders go from
3 to 11 and 8 to 17; snakes from 14 to 4 and 19 to 9.
The first to reach or pass 25 wins.
"""

GOAL = 25
JUMPS = {3: 11, 8: 17, 14: 4, 19: 9}


def play(game):
    position = {1: 0, 2: 0}
    p = 1
    while True:
        game.turn(p)
        [die] = game.roll()
        square = position[p] + die
        position[p] = JUMPS.get(square, square)
        if position[p] >= GOAL:
            game.say(f"player {p} wins")
            return
        game.show(position=position[p])
        p = 3 - p
