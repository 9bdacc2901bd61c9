"""Six Guesses

The computer picks a secret from 1 to 50. The player has six guesses. Each guess
is told to be too high, too low or right. A right guess ends the game. After six
wrong guesses the player loses. The program may show the tries left, the number
of guesses that it took, and, at the end, the secret.
"""

HIGH = 50
TRIES = 6


def play(game):
    [secret] = game.roll(1, HIGH)
    for used in range(1, TRIES + 1):
        guess = game.number("guess", 1, HIGH)
        if guess == secret:
            game.say("right")
            game.show(guesses=used)
            return
        game.say("too high" if guess > secret else "too low")
        game.show(left=TRIES - used)
    game.say("lose")
    game.show(secret=secret)
