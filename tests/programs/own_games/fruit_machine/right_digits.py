import random

COST = 1


def spin():
    reels = []
    for i in range(3):
        reels.append(random.randint(1, 5))
    return reels


def prize(reels):
    different = len(set(reels))
    if different == 1:
        return 10
    if different == 2:
        return 2
    return 0


def main():
    credits = 10
    while credits >= COST:
        choice = input(f"You have {credits} credits. (S)pin or (Q)uit: ").upper()
        if choice == "Q":
            break
        elif choice == "S":
            credits -= COST
            reels = spin()
            print(f"[ {reels[0]} ] [ {reels[1]} ] [ {reels[2]} ]")
            won = prize(reels)
            credits += won
            if won > 0:
                print(f"You won {won}!")
            else:
                print("No match.")
        else:
            print("Please type S or Q.")
    print(f"You leave with {credits} credits.")


main()
