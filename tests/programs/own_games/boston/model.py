"""Going to Boston

Each of two players rolls three dice and keeps the highest, rolls two and keeps
the highest, then rolls one and keeps it. The higher sum of kept dice wins.
Equal sums are a draw.
"""


def play(game):
    scores = []
    for player in (1, 2):
        game.turn(player)
        score = 0
        for n in (3, 2, 1):
            score += max(game.roll(n))
        game.show(score=score)
        scores.append(score)
    if scores[0] > scores[1]:
        game.say("player 1 wins")
    elif scores[1] > scores[0]:
        game.say("player 2 wins")
    else:
        game.say("draw")
