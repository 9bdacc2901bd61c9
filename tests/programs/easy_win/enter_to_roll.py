"""Easy Win, with the prize worked out from the sorted dice."""

import random
import sys

STAKE = 1.0


def prize(dice):
    low, middle, high = sorted(dice)
    if high == 1:
        return 20.0
    if low == high:
        return 10.0
    if low == middle or middle == high:
        return 2.0
    return 0.0


balance = 20.0
while balance >= STAKE:
    print(f"Balance: {balance:.2f}")
    key = input("Press Enter to roll, or q to quit: ")
    if key.strip().lower() == "q":
        print("See you next time.")
        sys.exit()
    balance -= STAKE
    roll = random.choices(range(1, 7), k=3)
    print(*roll, sep=" - ")
    balance += prize(roll)
print("Nothing left. Game over.")
