"""Slot Machine

The player starts with 10 coins. Each round the player types a bet, from 1 up to all
of the coins, and pays it. Then three reels spin, each with five symbols (1 to 5:
cherry, lemon, orange, bell, bar). Three alike pay back 10 times the bet, and any two
alike pay back 2 times the bet: both are a win. Otherwise the player loses the bet.
Show the coins after each spin. With no coins left the game ends; otherwise ask
whether to spin again or quit.
"""

START = 10


def play(game):
    coins = START
    while True:
        bet = game.number("bet", 1, coins)
        coins -= bet
        kinds = len(set(game.roll(3, 5)))
        if kinds == 3:
            game.say("lose")
        else:
            coins += bet * (10 if kinds == 1 else 2)
            game.say("win")
        game.show(coins=coins)
        if coins == 0 or game.ask("spin", "quit") == "quit":
            return
