import secrets
import time


def compare(mine, yours):
    if mine > yours:
        return "My number is greater than {}.".format(yours)
    if mine < yours:
        return "My number is less than {}.".format(yours)
    return "Bingo, you win!"


print("+----------------+\n| MYSTERY NUMBER |\n+----------------+")
while True:
    pick = input("[P]lay or [Q]uit? ").upper()
    if pick == "Q":
        print("Bye")
        exit()
    if pick == "P":
        print("Choosing from 1 to 100...")
        time.sleep(0.5)
        mystery = secrets.randbelow(100) + 1
        entry = None
        while entry != mystery:
            entry = int(input("What is it? "))
            print(compare(mystery, entry))
