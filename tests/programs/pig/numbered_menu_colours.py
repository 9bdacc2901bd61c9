import random

GOAL = 100
bank = {"Red": 0, "Blue": 0}
who = "Red"
pot = 0
print("PIG - first to", GOAL, "wins")
while True:
    print("Red %d | Blue %d | at risk %d" % (bank["Red"], bank["Blue"], pot))
    print(who + " to move:\n  1. Roll the die\n  2. Bank the points")
    try:
        option = int(input("> "))
    except ValueError:
        print("Numbers only.")
        continue
    swap = False
    if option == 1:
        value = random.choice([1, 2, 3, 4, 5, 6])
        print("The die shows", value)
        if value == 1:
            swap = True
        else:
            pot += value
        if not swap and bank[who] + pot >= GOAL:
            print(who, "has won with", bank[who] + pot, "points")
            break
    elif option == 2:
        bank[who] += pot
        swap = True
    if swap:
        pot = 0
        who = "Blue" if who == "Red" else "Red"
