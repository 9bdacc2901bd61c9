import random

FRUIT = ("CHERRY", "LEMON", "ORANGE", "BELL", "BAR")
money = 10
keep_going = "yes"
while keep_going == "yes":
    wager = input("Enter your bet: ")
    if not wager.isdigit() or int(wager) == 0 or int(wager) > money:
        print("Bad bet, try again")
        continue
    wager = int(wager)
    row = random.choices(FRUIT, k=3)
    print("[ " + " ] [ ".join(row) + " ]")
    best = max(row.count(x) for x in row)
    if best == 3:
        money = money + 9 * wager
        print("Three of a kind - winner!")
    elif best == 2:
        money = money + wager
        print("A pair - winner!")
    else:
        money = money - wager
        print("Sorry, better luck next time")
    print("Coins left: " + str(money))
    if money <= 0:
        break
    keep_going = input("Do you want to play again? (yes/no) ")
print("Game over")
