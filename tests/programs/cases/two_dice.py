import random


def turn(who):
    pot = 0
    while input(f"Player {who}: (r)oll or (h)old? ") == "r":
        a = random.randint(1, 6)
        b = random.randint(1, 6)
        print("Dice:", a, b)
        if 1 in (a, b):
            return 0
        pot += a + b
    return pot


bank = [0, 0]
who = 0
while True:
    bank[who] += turn(who + 1)
    print(f"Player {who + 1} has {bank[who]}")
    if bank[who] >= 100:
        print(f"Player {who + 1} wins")
        break
    who = 1 - who
