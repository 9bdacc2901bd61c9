import random

options = ("scissors", "rock", "paper")
wins_over = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
my_score = 0
computer_score = 0

print("Best of three!")
while my_score < 2 and computer_score < 2:
    move = input("Type rock, paper or scissors: ")
    if move not in options:
        print("Check your spelling.")
        continue
    computer_move = random.choice(options)
    print(f"{move} vs {computer_move}")
    if move == computer_move:
        print("This round is a tie.")
    elif wins_over[move] == computer_move:
        print("You win this round.")
        my_score += 1
    else:
        print("The computer wins this round.")
        computer_score += 1
    print(f"You: {my_score}  Computer: {computer_score}")

if my_score == 2:
    print("You won the match!")
else:
    print("You lost the match.")
