import random


def turn(who):
    pot = 0
    while input(f"Player {who}: (r)oll or (h)old? ") == "r":
        face = random.randint(1, 6)
        print("Die:", face, " Score:", mine)
        if face == 1:
            return 0
        pot += face
    return pot


def machine():
    pot = 0
    while pot < 15:
        face = random.randint(1, 6)
        print("Machine's die:", face, " Score:", its)
        if face == 1:
            return 0
        pot += face
    return pot


mine = its = 0
while True:
    mine += turn(1)
    if mine >= 100:
        print("You win")
        break
    its += machine()
    if its >= 100:
        print("You lose")
        break
