"""Dice Duel

Two players have 15 health each. In turn, each picks a jab (a d4 of damage) or a
swing (a d20; 11 or more hits, for a d10 of damage). At 0 health a player is out.
"""

HEALTH = 15


def play(game):
    health = {1: HEALTH, 2: HEALTH}
    me, foe = 1, 2
    while True:
        game.turn(me)
        if game.ask("jab", "swing") == "jab":
            [damage] = game.roll(sides=4)
        elif game.roll(sides=20)[0] >= 11:
            [damage] = game.roll(sides=10)
        else:
            damage = 0
        health[foe] = max(0, health[foe] - damage)
        game.turn(foe)
        game.show(health=health[foe])
        if health[foe] == 0:
            game.say(f"player {me} wins")
            return
        me, foe = foe, me
