"""Addition Quiz

The program draws two digits, 0 to 9, and asks for their sum. It says whether
the answer is right.
"""


def play(game):
    a, b = game.roll(2, sides=10)
    total = (a - 1) + (b - 1)
    answer = game.number("answer", 0, 18)
    game.say("right" if answer == total else "wrong")
