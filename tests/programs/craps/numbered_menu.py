import random


def dice():
    return int(random.random() * 6) + 1


def play():
    count = 1
    score = dice() + dice()
    print("Roll #%d: %d" % (count, score))
    status = "continue"
    if score == 7 or score == 11:
        status = "WON"
    elif score < 4 or score == 12:
        status = "LOST"
    target = score
    while status == "continue":
        score = dice() + dice()
        count = count + 1
        print("Roll #%d: %d (point %d)" % (count, score, target))
        if score == target:
            status = "WON"
        elif score == 7:
            status = "LOST"
    print("You %s after %d roll(s)." % (status, count))


while True:
    print("\n1) Play craps\n2) Rules\n3) Quit")
    choice = input("Choice: ")
    if choice == "1":
        play()
    elif choice == "2":
        print("First roll: 7 or 11 wins, 2, 3 or 12 loses.")
        print("After that, your point wins and a 7 loses.")
    elif choice == "3":
        break
    else:
        print("That is not on the menu.")
