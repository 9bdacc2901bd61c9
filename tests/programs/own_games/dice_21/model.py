"""Dice Twenty-One

Player 1 rolls two dice, then hits (one more die) or stands, as often as wanted.
Over 21 is a bust, and the other player wins at once. Then player 2 does the same.
The higher total wins; equal totals draw.
"""

LIMIT = 21


def play(game):
    auto = game.may("stands unasked on 21")
    totals = []
    for p in (1, 2):
        game.turn(p)
        total = sum(game.roll(2))
        game.show(total=total)
        while not (auto and total == LIMIT) and game.ask("hit", "stand") == "hit":
            total += game.roll()[0]
            game.show(total=total)
            if total > LIMIT:
                game.say(f"player {3 - p} wins")
                return
        totals.append(total)
    if totals[0] == totals[1]:
        game.say("draw")
    else:
        game.say("player 1 wins" if totals[0] > totals[1] else "player 2 wins")
