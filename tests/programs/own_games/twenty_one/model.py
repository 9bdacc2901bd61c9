"""Twenty-One

Every card is a fresh number from 1 to 10. The player gets two cards, then the dealer
one. The player hits or stands, as often as wished (also at 21), seeing the total. Over
21 loses at once. After a stand the dealer draws until reaching 17 or more. A dealer
over 21 loses; otherwise the higher total wins, and equal totals are a draw.
"""


def play(game):
    total = sum(game.roll(2, 10))
    [dealer] = game.roll(1, 10)
    game.show(total=total)
    while game.ask("hit", "stand") == "hit":
        total += game.roll(1, 10)[0]
        game.show(total=total)
        if total > 21:
            game.say("lose")
            return
    while dealer < 17:
        dealer += game.roll(1, 10)[0]
    game.show(dealer=dealer)
    if dealer > 21 or total > dealer:
        game.say("win")
    else:
        game.say("draw" if total == dealer else "lose")
