"""The Tortoise and the Hare

The race plays itself. Both start at 0, and the finish is at 20. Each round, draw a
number from 1 to 10 for the tortoise and then one for the hare.
Tortoise: 1-5 forward 3; 6-7 slips back 2; 8-10 forward 1.
Hare: 1-3 sleeps; 4-5 forward 7; 6 slips back 5; 7-10 forward 2.
Nobody goes below 0. Show both positions after each round. When a round ends with one
at 20 or beyond, that one wins; if both are, it is a draw.
"""

FINISH = 20


def play(game):
    tortoise = hare = 0
    while tortoise < FINISH and hare < FINISH:
        [t] = game.roll(1, 10)
        tortoise = max(0, tortoise + (3 if t <= 5 else -2 if t <= 7 else 1))
        [h] = game.roll(1, 10)
        hare = max(0, hare + (0 if h <= 3 else 7 if h <= 5 else -5 if h == 6 else 2))
        game.show(tortoise=tortoise, hare=hare)
    if tortoise >= FINISH and hare >= FINISH:
        game.say("draw")
    else:
        game.say("tortoise wins" if tortoise >= FINISH else "hare wins")
