"""Over, Under or Seven

Call over, under or seven, then roll two dice. A good call of seven scores 4, and
another good call 1. A bad call ends the game. After a good one, continue or stop.
"""


def play(game):
    score = 0
    while True:
        call = game.ask("over", "under", "seven")
        total = sum(game.roll(2))
        truth = "over" if total > 7 else "under" if total < 7 else "seven"
        if call != truth:
            game.say("lose")
            return
        score += 4 if call == "seven" else 1
        game.say("win")
        game.show(score=score)
        if game.ask("continue", "stop") == "stop":
            return
