import random

player = input("Rock, paper or scissors? ").lower()
computer = random.choice(["rock", "paper", "scissors"])
print("The computer chose", computer)

if player == computer:
    print("It's a tie!")
elif player == "rock":
    if computer == "scissors":
        print("You win!")
    else:
        print("You lose!")
elif player == "paper":
    if computer == "rock":
        print("You win!")
    else:
        print("You lose!")
elif player == "scissors":
    if computer == "paper":
        print("You win!")
    else:
        print("You lose!")
else:
    print("That is not a move.")
