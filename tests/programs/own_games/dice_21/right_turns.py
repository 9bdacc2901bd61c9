import random


def take_turn(p):
    print("Player", p, "'s turn")
    a = random.randint(1, 6)
    b = random.randint(1, 6)
    total = a + b
    print("You rolled", a, "and", b)
    print("Total:", total)
    while total <= 21:
        ans = input("(h)it or (s)tand? ").lower()
        while ans not in ("h", "s"):
            ans = input("Please type h or s: ").lower()
        if ans == "s":
            break
        d = random.randint(1, 6)
        total += d
        print("You rolled", d)
        print("Total:", total)
    return total


one = take_turn(1)
if one > 21:
    print("Bust! Player 2 wins!")
else:
    two = take_turn(2)
    if two > 21:
        print("Bust! Player 1 wins!")
    elif one > two:
        print("Player 1 wins!")
    elif two > one:
        print("Player 2 wins!")
    else:
        print("It's a draw.")
