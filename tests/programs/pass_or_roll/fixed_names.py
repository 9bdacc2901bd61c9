from random import *


def main():
    scoreOne = scoreTwo = 0
    skipsOne = skipsTwo = 3
    winner = ""
    turnNumber = 1
    while winner == "":
        if turnNumber % 2 == 1:
            scoreOne, skipsOne = play_turn("1", scoreOne, skipsOne)
        else:
            scoreTwo, skipsTwo = play_turn("2", scoreTwo, skipsTwo)
        print("Scores:", scoreOne, "to", scoreTwo)
        if scoreOne >= 21:
            winner = "Player 2"
        if scoreTwo >= 21:
            winner = "Player 1"
        turnNumber += 1
    print(winner, "wins!")


def play_turn(name, total, passes):
    decision = "R"
    if passes >= 1:
        decision = pass_or_roll(name)
    if decision == "R":
        newTotal = total + randint(1, 6)
        newPasses = passes
    else:
        newTotal = total
        newPasses = passes - 1
    return newTotal, newPasses


def pass_or_roll(name):
    valid = False
    while not valid:
        print("Player", name, "(P)ass or (R)oll", end="? ")
        response = input().upper()
        valid = response == "P" or response == "R"
        if not valid:
            print("INVALID RESPONSE")
    return response


main()
