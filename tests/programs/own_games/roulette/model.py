"""Even-Money Roulette

You start with $30 and every bet is $10. Choose red, black, odd or even; then the
wheel gives a number from 0 to 36. The reds are 1 3 5 7 9 12 14 16 18 19 21 23 25 27
30 32 34 36. Zero is green and loses every bet; the rest are black. A right bet wins
$10 and a wrong one loses $10. Tell which, and show the money. The game ends when the
money is gone; otherwise ask whether to spin again or quit.
"""

START = 30
STAKE = 10
RED = {1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36}


def play(game):
    money = START
    while True:
        bet = game.ask("red", "black", "odd", "even")
        [face] = game.roll(1, 37)
        n = face - 1
        won = n != 0 and bet in (
            "red" if n in RED else "black",
            "odd" if n % 2 else "even",
        )
        money += STAKE if won else -STAKE
        game.say("win" if won else "lose")
        game.show(money=money)
        if money == 0 or game.ask("spin again", "quit") == "quit":
            return
