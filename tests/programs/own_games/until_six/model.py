def play(game):
    while game.roll() != (6,):
        pass
