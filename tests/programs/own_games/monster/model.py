"""Monster Fight

The hero has 20 hit points and two potions; the monster has 20 hit points. Each
round the hero attacks or heals; with no potion left the hero is still asked,
and healing then does nothing. An attack takes the roll of an 8-sided die off the
monster; at 0 or less the hero wins at once. Healing uses a potion and adds 6 hit
points, up to at most 20. Then the monster takes the roll of a 6-sided die off the
hero; at 0 or less the hero loses. Show both hit points while both are alive.
"""

FULL = 20


def play(game):
    hero = monster = FULL
    potions = 2
    while True:
        if game.ask("attack", "heal") == "attack":
            [damage] = game.roll(sides=8)
            monster -= damage
            if monster <= 0:
                game.say("win")
                return
            game.show(monster=monster)
        elif potions:
            potions -= 1
            hero = min(FULL, hero + 6)
            game.show(potions=potions)
        [damage] = game.roll()
        hero -= damage
        if hero <= 0:
            game.say("lose")
            return
        game.show(hero=hero)
