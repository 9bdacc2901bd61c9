# Name:          the dicehall project
# Section:       1
# Program Name:  Pass or Roll
#
# Description:   Two players take turns to roll a die or spend one of three
#                passes. The first whose total reaches 21 loses.
#                It reads P or R on each turn. It prints each roll, the
#                totals and passes, and the winner.

import random

TARGET = 21
PASSES = 3


def pass_or_roll(name):
    """Ask until the player chooses, and return "P" or "R"."""
    prompt = f"Player {name} (P)ass or (R)oll? "
    answer = input(prompt).strip().upper()
    while answer not in ("P", "R"):
        print("Please type P or R.")
        answer = input(prompt).strip().upper()
    return answer


def play_turn(name, total, passes):
    """Play one turn, and return the player's new total and passes."""
    # A player with no pass left is not asked.
    if passes > 0 and pass_or_roll(name) == "P":
        passes = passes - 1
    else:
        die = random.randint(1, 6)
        print(f"Player {name} rolls {die}.")
        total = total + die
    print(f"Total: {total}. Passes left: {passes}.")
    print()
    return total, passes


def main():
    total_1 = total_2 = 0
    passes_1 = passes_2 = PASSES
    while total_1 < TARGET and total_2 < TARGET:
        total_1, passes_1 = play_turn("1", total_1, passes_1)
        # The game ends at once, so player 2 may not get this turn.
        if total_1 < TARGET:
            total_2, passes_2 = play_turn("2", total_2, passes_2)

    if total_1 >= TARGET:
        print("Player 2 won!")
    else:
        print("Player 1 won!")


if __name__ == "__main__":
    main()
