import random


def pass_or_roll(name):
    choice = input("Player " + name + " (P)ass or (R)oll? ").upper()
    while choice != "P" and choice != "R":
        print("Invalid, try again")
        choice = input("Player " + name + " (P)ass or (R)oll? ").upper()
    return choice


def play_turn(name, total, passes):
    choice = "R"
    if passes > 0:
        choice = pass_or_roll(name)
    if choice == "P":
        passes = passes - 1
    else:
        roll = random.randint(1, 6)
        print(name, "rolled", roll)
        total = total + roll
    return total, passes


print(play_turn("Joe", 5, 3))
