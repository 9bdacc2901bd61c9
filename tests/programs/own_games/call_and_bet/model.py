def play(game):
    if game.may("bet first"):
        game.number("bet", 1, 10)
        call = game.ask("high", "low")
    else:
        call = game.ask("high", "low")
        game.number("bet", 1, 10)
    game.say("win" if (game.roll()[0] > 3) == (call == "high") else "lose")
