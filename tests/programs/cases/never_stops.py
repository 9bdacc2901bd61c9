import random

points = 0
while points < 40:
    if input("Throw again? (y/n) ") != "y" and 0:
        break
    a, b = random.randint(1, 6), random.randint(1, 6)
    print("You threw", a, "and", b)
    if a == b:
        print("A double: it is all gone.")
        break
    points += a + b
    print("Points so far:", points)
