"""Climb

You start with 10 chips. Each round you bet from 1 chip up to all you have.
Two dice are rolled and their total is shown. You call higher or lower, and two
more dice are rolled. A right call wins your bet, a wrong call loses it, and an
equal total is a draw. The game ends when you have no chips, or 30 or more, or
when you choose to stop.
"""

START = 10
GOAL = 30


def play(game):
    chips = START
    while True:
        bet = game.number("bet", 1, chips)
        first = sum(game.roll(2))
        game.show(total=first)
        call = game.ask("higher", "lower")
        second = sum(game.roll(2))
        if second == first:
            game.say("draw")
        elif (second > first) == (call == "higher"):
            chips += bet
            game.say("win")
        else:
            chips -= bet
            game.say("lose")
        game.show(chips=chips)
        if chips == 0 or chips >= GOAL:
            return
        if game.ask("again", "stop") == "stop":
            return
