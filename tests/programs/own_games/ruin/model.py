"""Gambler's Ruin

The player types a stake (1 to 10 dollars) and then a goal (more than the stake, at
most 15). A coin is flipped again and again: heads gains $1 and tails costs $1. The
player wins on reaching the goal, and loses on reaching $0. Show the money as it
changes, and at the end the number of flips.
"""


def play(game):
    money = game.number("stake", 1, 10)
    goal = game.number("goal", money + 1, 15)
    flips = 0
    while 0 < money < goal:
        [coin] = game.roll(1, 2)
        money += 1 if coin == 1 else -1
        flips += 1
        game.show(money=money)
    game.say("win" if money == goal else "lose")
    game.show(flips=flips)
