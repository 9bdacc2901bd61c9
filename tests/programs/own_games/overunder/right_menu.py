import random


def main():
    points = 0
    going = "yes"
    while going == "yes":
        print("1. Lower than 7")
        print("2. Exactly 7")
        print("3. Higher than 7")
        pick = int(input("Your choice: "))
        dice = [random.choice(range(1, 7)) for _ in range(2)]
        total = sum(dice)
        print(f"You threw a {dice[0]} and a {dice[1]}, making {total}.")
        answer = 1 if total < 7 else 2 if total == 7 else 3
        if pick != answer:
            print("Sorry, you lost.")
            return
        points += 4 if pick == 2 else 1
        print(f"You won that one. You have {points} points.")
        going = input("Keep going? Type yes or no: ")


main()
