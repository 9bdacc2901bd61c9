import random


def die():
    return random.randint(1, 6)


chips = 100
while True:
    print(f"You have {chips} chips.")
    bet = int(input("How much do you bet? "))
    t = die() + die()
    print("Total:", t)
    while t <= 21 and input("Hit or stand? (h/s) ") == "h":
        t += die()
        print("Total:", t)
    if t > 21:
        print("Bust! You lose", bet, "chips.")
        chips -= bet
    else:
        d = 0
        while d < 17:
            d += die()
        print("Dealer:", d)
        if d > 21 or t > d:
            w = 2 * bet if t == 21 else bet
            print("You win", w, "chips!")
            chips += w
        elif t == d:
            print("Tie.")
        else:
            print("You lose", bet, "chips.")
            chips -= bet
    print("Chips:", chips)
    if chips == 0:
        print("You are broke.")
        break
    if input("Play again? (y/n) ") != "y":
        break
