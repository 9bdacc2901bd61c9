import random


def turn(who):
    pot = 0
    while input(f"Player {who}: (r)oll or (h)old? ") == "r":
        face = random.randint(1, 6)
        print("Die:", face)
        if face == 1:
            return 0
        pot += face
    return pot


count = int(input("Say how many players there are to be (2 - 4): \n"))
bank = [0] * count
who = 0
while True:
    bank[who] += turn(who + 1)
    print(f"Player {who + 1} has {bank[who]}")
    if bank[who] >= 50:
        print(f"Player {who + 1} wins")
        break
    who = (who + 1) % count
