import numpy as np


def winnings(dice):
    counts = np.bincount(dice, minlength=7)
    if counts[1] == 3:
        return 20
    elif counts.max() == 3:
        return 10
    elif counts.max() == 2:
        return 2
    return 0


funds = 20
print("Funds:", funds, "dollars")
while funds > 0:
    go = input("Enter 1 to roll or 0 to stop: ")
    if go == "0":
        break
    if go != "1":
        continue
    throw = np.random.randint(1, 7, size=3)
    funds = funds - 1 + winnings(throw)
    print("Throw:", throw)
    print("Funds:", funds, "dollars")
print("The end")
