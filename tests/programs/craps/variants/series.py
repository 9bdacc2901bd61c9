import random

for game in range(2):
    print("Round", game + 1)
    die1 = random.randint(1, 6)
    die2 = random.randint(1, 6)
    total = die1 + die2
    print("You rolled", die1, "+", die2, "=", total)

    if total == 7 or total == 11:
        print("You win")
    elif total == 2 or total == 3 or total == 12:
        print("You lose")
    else:
        point = total
        print("point is", point)
        while True:
            a = random.randint(1, 6)
            b = random.randint(1, 6)
            print("You rolled", a, "+", b, "=", a + b)
            if a + b == point:
                print("You win")
                break
            if a + b == 7:
                print("You lose")
                break
