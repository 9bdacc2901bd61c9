def play(game):
    game.ask("high", "low")
    game.roll()
    game.number("bet", 1, 10)
