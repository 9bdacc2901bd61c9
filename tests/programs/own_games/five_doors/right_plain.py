import random

treasure = random.randint(1, 5)
print("There are five doors. One hides a treasure.")
guess = int(input("Pick a door (1-5): "))
if guess == treasure:
    print("You win! You get 100 gold.")
else:
    print("That door is empty.")
    guess = int(input("Pick another door (1-5): "))
    if guess == treasure:
        print("You win! You get 50 gold.")
    else:
        print("You lose. The treasure was behind door", treasure)
