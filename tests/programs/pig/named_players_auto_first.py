from random import *


def take_turn(name, banked):
    print(f"--- {name}'s turn ({banked} in the bank) ---")
    points = 0
    answer = "y"
    while answer == "y":
        face = randrange(1, 7)
        if face == 1:
            print("Oh no, a 1! You lose this turn's points.")
            return 0
        points = points + face
        print(f"You got a {face}, making {points} this turn.")
        if banked + points >= 100:
            return points
        answer = input("Roll again? (y/n): ").lower()
        while answer not in ("y", "n"):
            answer = input("Please enter y or n: ").lower()
    return points


name1 = input("First player's name: ")
name2 = input("Second player's name: ")
total1 = 0
total2 = 0
while True:
    total1 += take_turn(name1, total1)
    print(f"{name1} has {total1} points.")
    if total1 >= 100:
        print(f"{name1} is the winner!")
        break
    total2 += take_turn(name2, total2)
    print(f"{name2} has {total2} points.")
    if total2 >= 100:
        print(f"{name2} is the winner!")
        break
