import random

wins = 0
losses = 0
ties = 0
name = input("What is your name? ")

while True:
    print(wins, "wins,", losses, "losses,", ties, "ties")
    move = input("R for rock, P for paper, S for scissors, or Q to quit: ").upper()
    if move == "Q":
        break
    if move != "R" and move != "P" and move != "S":
        print("Not a choice.")
        continue

    pick = random.randint(0, 2)
    if pick == 0:
        other = "S"
        print("The computer throws SCISSORS")
    elif pick == 1:
        other = "P"
        print("The computer throws PAPER")
    else:
        other = "R"
        print("The computer throws ROCK")

    if move == other:
        print("Tie game")
        ties = ties + 1
    elif (move, other) in [("R", "S"), ("P", "R"), ("S", "P")]:
        print(name, "wins!")
        wins = wins + 1
    else:
        print("The computer wins!")
        losses = losses + 1

print("Goodbye,", name)
