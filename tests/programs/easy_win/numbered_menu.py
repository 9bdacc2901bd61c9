import random

cash = 20


def menu():
    print()
    print("1. Roll the dice")
    print("2. Show the prizes")
    print("3. Quit")
    while True:
        try:
            return int(input("Your choice: "))
        except:
            print("That is not a number")


print(f"EASY WIN - you start with ${cash}")
while True:
    option = menu()
    if option == 1:
        cash -= 1
        dice = []
        for i in range(3):
            dice.append(random.randrange(1, 7))
        print("Dice:", dice)
        if dice == [1, 1, 1]:
            cash += 20
        elif len(set(dice)) == 1:
            cash += 10
        elif len(set(dice)) == 2:
            cash += 2
        print(f"Cash: ${cash}")
        if cash == 0:
            print("You are broke!")
            exit()
    elif option == 2:
        print("Three ones pay $20, other triples $10 and a pair $2.")
    elif option == 3:
        print("Bye!")
        exit()
    else:
        print("That is not on the menu")
