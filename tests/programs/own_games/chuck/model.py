"""Chuck-a-Luck

Start with 10 chips. Bet some, pick a face, and roll three dice. Each match pays
the bet; no match loses it. Play until you have no chips, or 20 or more.
"""

START = 10
GOAL = 20


def play(game):
    chips = START
    while 0 < chips < GOAL:
        bet = game.number("bet", 1, chips)
        face = game.number("face", 1, 6)
        hits = game.roll(3).count(face)
        chips += bet * hits if hits else -bet
        game.say("win" if hits else "lose")
        game.show(chips=chips)
