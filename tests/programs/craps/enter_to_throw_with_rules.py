from random import randrange
import time


def throw():
    input("Hit ENTER to throw the bones... ")
    time.sleep(0.3)
    left = randrange(6) + 1
    right = randrange(6) + 1
    print(f"   [{left}] [{right}]")
    return left + right


print("*** CRAPS ***")
print("7 or 11 on the first throw wins. 2, 3 or 12 loses.")
print("Otherwise make your point before a 7 to win.")
name = input("Who is shooting? ")
first = throw()
if first in (7, 11):
    print(f"A natural! {name} is the winner!")
elif first in (2, 3, 12):
    print(f"Craps! Sorry {name}, the house wins.")
else:
    print(f"{name}, you need another {first}.")
    now = throw()
    while now != first and now != 7:
        print("Nothing yet, keep going.")
        now = throw()
    if now == first:
        print(f"Point made! {name} is the winner!")
    else:
        print(f"Seven out! Sorry {name}, the house wins.")
