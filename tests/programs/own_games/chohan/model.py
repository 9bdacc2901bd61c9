"""Cho-Han

The player starts with a purse of 100. Each round the player bets from 1 up to
the whole purse, then calls cho (even) or han (odd), and then two dice are
rolled. If the call matches their total, the player wins the amount of the bet;
otherwise the player loses it. Show the purse. The game ends when the purse is
empty; otherwise ask whether to play another round or quit.
"""

START = 100


def play(game):
    purse = START
    while True:
        bet = game.number("bet", 1, purse)
        call = game.ask("cho", "han")
        total = sum(game.roll(2))
        if (total % 2 == 0) == (call == "cho"):
            purse += bet
            game.say("win")
        else:
            purse -= bet
            game.say("lose")
        game.show(purse=purse)
        if purse == 0 or game.ask("play", "quit") == "quit":
            return
