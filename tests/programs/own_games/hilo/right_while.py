from random import *

print("HI-LO")
play = "Y"
while play == "Y":
    score = 0
    turns = 0
    old = randint(1, 13)
    print("First card:", old)
    while turns < 5:
        ans = input("1 = higher, 2 = lower: ")
        if ans not in ["1", "2"]:
            print("Huh?")
            continue
        new = randint(1, 13)
        print("New card:", new)
        if (ans == "1" and new > old) or (ans == "2" and new < old):
            score = score + 1
            print("Good guess! Score =", score)
        else:
            print("Nope! Score =", score)
        old = new
        turns = turns + 1
    print("Final score =", score)
    play = input("Play again? Y/N ").upper()
