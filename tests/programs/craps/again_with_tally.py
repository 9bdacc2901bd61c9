import random

FACES = [1, 2, 3, 4, 5, 6]


def roll():
    total = sum(random.choices(FACES, k=2))
    print("The dice total", total)
    return total


def one_game():
    point = roll()
    if point in [7, 11]:
        return True
    if point in [2, 3, 12]:
        return False
    print("Your point:", point)
    while True:
        total = roll()
        if total == 7:
            return False
        elif total == point:
            return True


wins = 0
losses = 0
again = "yes"
while again == "yes":
    if one_game():
        wins += 1
        print("You won this one!")
    else:
        losses += 1
        print("You lost this one.")
    print("Wins:", wins, " Losses:", losses)
    again = input("Another game? (yes/no) ").strip().lower()
print("Thanks for playing")
