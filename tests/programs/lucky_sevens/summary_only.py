import random

pot = int(input("How many dollars do you have? "))
most = pot
rolls = 0

while pot > 0:
    d1 = random.randint(1, 6)
    d2 = random.randint(1, 6)
    rolls += 1
    if d1 + d2 == 7:
        pot += 4
    else:
        pot -= 1
    if pot > most:
        most = pot

print("You are broke after", rolls, "rolls.")
print("The most you had was $" + str(most))
