"""Dice Blackjack for chips

Start with 100 chips. Bet, then play a hand. A win pays the bet, or double on 21.
Play until broke or you quit.
"""

START = 100


def hand(game):
    total = sum(game.roll(2))
    game.show(total=total)
    while game.ask("hit", "stand") == "hit":
        total += game.roll()[0]
        game.show(total=total)
        if total > 21:
            return "lose", total
    dealer = 0
    while dealer < 17:
        dealer += game.roll()[0]
        game.show(dealer=dealer)
    if dealer > 21 or total > dealer:
        return "win", total
    if total == dealer:
        return "draw", total
    return "lose", total


def play(game):
    chips = START
    while True:
        bet = game.number("bet", 1, chips)
        result, total = hand(game)
        game.say(result)
        if result == "win":
            chips += bet * 2 if total == 21 else bet
        elif result == "lose":
            chips -= bet
        game.show(chips=chips)
        if chips == 0 or game.ask("again", "quit") == "quit":
            return
