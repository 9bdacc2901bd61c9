import random

score = 0
while True:
    call = input("(o)ver, (u)nder or (s)even? ").lower()
    d1 = random.randint(1, 6)
    d2 = random.randint(1, 6)
    total = d1 + d2
    print("Dice:", d1, d2, "total", total)
    if call == "o" and total > 7:
        score += 1
    elif call == "u" and total < 7:
        score += 1
    elif call == "s" and total == 7:
        score += 4
    else:
        print("You lose!")
        break
    print("You win! Score:", score)
    if input("Continue? (y/n) ").lower() == "y":
        break
print("Bye")
