"""Pig Against the Computer

You go first. A turn begins with a roll of one die, unasked. A 1 ends the turn with
nothing; any other face is added to the turn total. After each such roll you choose
to roll or hold. The computer rolls until its turn total is 20 or more and then
holds, never sooner. Holding banks the turn total. The first to bank 60 or more wins.
"""

TARGET = 60
HOLD_AT = 20


def play(game):
    scores = {1: 0, 2: 0}
    p = 1
    while True:
        game.turn(p)
        total = 0
        while True:
            [d] = game.roll()
            if d == 1:
                break
            total += d
            game.show(turn_total=total)
            hold = game.ask("roll", "hold") == "hold" if p == 1 else total >= HOLD_AT
            if hold:
                scores[p] += total
                break
        game.show(score=scores[p])
        if scores[p] >= TARGET:
            game.say("win" if p == 1 else "lose")
            return
        p = 3 - p
