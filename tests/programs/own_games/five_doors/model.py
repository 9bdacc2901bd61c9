"""Five Doors

A treasure is hidden behind a random one of five doors, and stays there. The player has
two tries, each the number of a door (the same door may be tried twice). Finding it wins
at once: 100 gold on the first try, 50 on the second. After two empty doors the player
loses, and is shown the treasure's door.
"""


def play(game):
    [treasure] = game.roll(1, 5)
    for gold in (100, 50):
        if game.number("door", 1, 5) == treasure:
            game.say("win")
            game.show(gold=gold)
            return
    game.say("lose")
    game.show(treasure=treasure)
