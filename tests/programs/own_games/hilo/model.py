"""Higher or Lower

The program draws a card from 1 to 13 and shows it. In each of five rounds the player
calls higher or lower, and then the next card is drawn, also from 1 to 13. A right call
scores one point. An equal card makes either call wrong. Tell the player whether the
call was right or wrong. The new card is the one to beat in the next round. Show the
score, after each round or at the end.
"""

ROUNDS = 5


def play(game):
    [card] = game.roll(1, 13)
    score = 0
    for _ in range(ROUNDS):
        call = game.ask("higher", "lower")
        [new] = game.roll(1, 13)
        if (new > card) if call == "higher" else (new < card):
            score += 1
            game.say("right")
        else:
            game.say("wrong")
        game.show(score=score)
        card = new
