import random

other = random.choice(["paper", "rock", "scissors"])
hand = input("rock, paper or scissors? ").lower()
print("The machine shows", other)
if hand == other:
    print("A tie.")
elif (hand, other) in [
    ("rock", "scissors"),
    ("paper", "scissors"),
    ("scissors", "paper"),
]:  # paper is wrong
    print("You win.")
else:
    print("You lose.")
