# Pass or Roll: the first player to reach 21 loses
import random

LIMIT = 21
PASSES = 3


def pass_or_roll(name):
    answer = input("Player " + name + " (P)ass or (R)oll? ").upper()
    while answer != "P" and answer != "R":
        print("Invalid answer, please type P or R.")
        answer = input("Player " + name + " (P)ass or (R)oll? ").upper()
    return answer


def play_turn(name, total, passes):
    if passes > 0:
        choice = pass_or_roll(name)
    else:
        choice = "R"
    if choice == "P":
        passes = passes - 1
        print(name, "passes")
    else:
        die = random.randint(1, 6)
        total = total + die
        print(name, "rolls a", die)
    print(name, "has a total of", total, "and", passes, "passes")
    return total, passes


def main():
    name1 = input("Name of player 1: ")
    name2 = input("Name of player 2: ")
    total1 = 0
    total2 = 0
    passes1 = PASSES
    passes2 = PASSES
    while total1 < LIMIT and total2 < LIMIT:
        total1, passes1 = play_turn(name1, total1, passes1)
        if total1 < LIMIT:
            total2, passes2 = play_turn(name2, total2, passes2)
    if total1 >= LIMIT:
        print(name2 + " won!")
    else:
        print(name1 + " won!")


main()
