import random

name = input("Name: ")
print("Hi " + name + ", you have $20. A seven pays $4, anything else costs $1.")
cash = 20
best = 20
throws = 0
while cash >= 1:
    input("Press Enter to roll ")
    dice = random.choices(range(1, 7), k=2)
    throws = throws + 1
    if sum(dice) == 7:
        cash = cash + 4
        best = max(best, cash)
        print(dice, "Lucky seven! You win $4.")
    else:
        cash = cash - 1
        print(dice, "No luck. You lose $1.")
    print("Balance: $%d" % cash)
print("Game over, " + name + ".")
print("You lasted %d throws and peaked at $%d." % (throws, best))
