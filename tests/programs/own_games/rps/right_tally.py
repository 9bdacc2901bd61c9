import random

names = ["rock", "paper", "scissors"]
wins = 0
losses = 0
ties = 0
while True:
    user = int(input("Enter 0 for rock, 1 for paper, 2 for scissors: "))
    comp = random.randrange(3)
    print("The computer is " + names[comp] + ". You are " + names[user] + ".")
    if user == comp:
        ties += 1
        print("It is a draw.")
    elif user == (comp + 1) % 3:
        wins += 1
        print("You won.")
    else:
        losses += 1
        print("You lost.")
    if wins == 3 or losses == 3:
        break
rounds = wins + losses + ties
print("Rounds played:", rounds)
print("Wins:", wins, " Losses:", losses, " Ties:", ties)
print("Win rate:", round(100 * wins / rounds), "%")
