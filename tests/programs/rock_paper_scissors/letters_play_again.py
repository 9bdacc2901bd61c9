import random

NAMES = {"s": "Scissors", "r": "Rock", "p": "Paper"}

again = "y"
while again == "y":
    computer = random.choice(["s", "r", "p"])
    player = input("Choose (r)ock, (p)aper or (s)cissors: ").lower()
    while player not in NAMES:
        player = input("Please type r, p or s: ").lower()
    print(f"You played {NAMES[player]} and I played {NAMES[computer]}.")
    if player == computer:
        print("Draw.")
    elif player + computer in ["rs", "pr", "sp"]:
        print("You won!")
    else:
        print("I won!")
    again = input("Play again? (y/n) ").lower()
print("Thanks for playing.")
