"""Rock, Paper, Scissors

Each round the player chooses rock, paper or scissors. Then the computer draws a
number from 1 to 3: 1 is rock, 2 is paper and 3 is scissors. Rock beats scissors,
scissors beats paper and paper beats rock. Tell the player whether the round is a
win, a loss or a draw, and show both scores. A round won is worth one point; a draw
is worth nothing. The match ends when either side has 3 points.
"""

TARGET = 3


def play(game):
    names = ["rock", "paper", "scissors"]
    player = computer = 0
    while player < TARGET and computer < TARGET:
        own = names.index(game.ask("rock", "paper", "scissors")) + 1
        [other] = game.roll(1, 3)
        if own == other:
            game.say("draw")
        elif (own - other) % 3 == 1:
            player += 1
            game.say("win")
        else:
            computer += 1
            game.say("lose")
        game.show(player=player, computer=computer)
