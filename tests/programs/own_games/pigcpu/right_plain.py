import random

me = 0
comp = 0
while me < 60 and comp < 60:
    total = 0
    while True:
        roll = random.randint(1, 6)
        print("You rolled a", roll)
        if roll == 1:
            break
        total += roll
        print("Turn total is", total)
        if input("Roll or hold? (r/h): ") == "h":
            me += total
            break
    print("Your score:", me)
    if me >= 60:
        break
    ctotal = 0
    while ctotal < 20:
        roll = random.randint(1, 6)
        print("Computer rolled a", roll)
        if roll == 1:
            ctotal = 0
            break
        ctotal += roll
    comp += ctotal
    print("Computer score:", comp)
if me >= 60:
    print("You win!")
else:
    print("The computer wins!")
