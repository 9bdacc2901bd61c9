import os
import random
import time


def pass_or_roll(name):
    prompt = "Player {} (P)ass or (R)oll? ".format(name)
    pick = input(prompt)
    while pick.upper() not in {"P", "R"}:
        print("Try again!")
        pick = input(prompt)
    return pick.upper()


def play_turn(name, total, passes):
    print("--- {}: {} points, {} passes ---".format(name, total, passes))
    if passes > 0:
        if pass_or_roll(name) == "P":
            return total, passes - 1
    print("The die is rolling...")
    time.sleep(random.randint(300, 900) / 1000)
    number = random.randint(1, 6)
    print("It is a {}!".format(number))
    return total + number, passes


def main():
    os.system("cls" if os.name == "nt" else "clear")
    print("PASS OR ROLL")
    print("Reach 21 and you lose. The last one standing wins.")
    input("Press Enter to start")
    red = input("Red player's name: ")
    blue = input("Blue player's name: ")
    state = {0: (0, 3), 1: (0, 3)}
    champion = None
    while champion is None:
        for seat, who, rival in [(0, red, blue), (1, blue, red)]:
            state[seat] = play_turn(who, *state[seat])
            if state[seat][0] >= 21:
                print("{} went bust with {}.".format(who, state[seat][0]))
                champion = rival
                break
    print("{} is the winner!".format(champion))
    with open("winners.txt", "a") as record:
        record.write(champion + "\n")


main()
