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


def main():
    total1 = 0
    total2 = 0
    passes1 = 3
    passes2 = 3
    while total1 < 21 and total2 < 21:
        play_turn("1", total1, passes1)
        print("Player 1 total:", total1, "passes:", passes1)
        if total1 < 21:
            total2, passes2 = play_turn("2", total2, passes2)
            print("Player 2 total:", total2, "passes:", passes2)
    if total1 >= 21:
        print("Player 2 wins!")
    else:
        print("Player 1 wins!")


main()
