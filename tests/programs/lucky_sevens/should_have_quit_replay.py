import random


def ask_pot():
    while True:
        try:
            amount = int(input("Starting pot in whole dollars: $"))
            if amount > 0:
                return amount
        except ValueError:
            pass
        print("Please give a positive whole number.")


def simulate(pot):
    count = 0
    peak, peak_at = pot, 0
    while pot > 0:
        count += 1
        total = random.randrange(6) + random.randrange(6) + 2
        if total == 7:
            pot = pot + 4
        else:
            pot = pot - 1
        if pot > peak:
            peak, peak_at = pot, count
    return count, peak, peak_at


keep_going = True
while keep_going:
    rolls, top, when = simulate(ask_pot())
    print(f"The pot ran out after {rolls} rolls.")
    print(f"You should have quit after roll {when}, when you had ${top:.2f}.")
    keep_going = input("Try again (y/n)? ").lower() == "y"
