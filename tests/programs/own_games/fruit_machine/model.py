"""Fruit Machine

You start with 10 credits. A spin costs 1 credit, and turns three reels of five
symbols each. Three alike win 10 credits, and two alike win 2. Anything else
loses. Before each spin, you may spin or quit. The game also ends when you have
no credits left.
"""

START = 10


def play(game):
    credits = START
    while credits > 0:
        if game.ask("spin", "quit") == "quit":
            return
        credits -= 1
        kinds = len(set(game.roll(3, sides=5)))
        if kinds == 3:
            game.say("lose", optional=True)
        else:
            credits += 10 if kinds == 1 else 2
            game.say("win")
        game.show(credits=credits)
