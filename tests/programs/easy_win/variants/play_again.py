import random

while True:
    BIG_WIN = 20
    MEDIUM_WIN = 10
    SMALL_WIN = 2

    money = 20
    print("Welcome to Easy Win! You have $" + str(money))
    answer = input("Roll the dice? (y/n) ")
    while answer == "y" and money > 0:
        money = money - 1
        die1 = random.randint(1, 6)
        die2 = random.randint(1, 6)
        die3 = random.randint(1, 6)
        print("You rolled", die1, die2, die3)
        if die1 == 1 and die2 == 1 and die3 == 1:
            print("Big win!")
            money = money + BIG_WIN
        elif die1 == die2 and die2 == die3:
            print("Medium win!")
            money = money + MEDIUM_WIN
        elif die1 == die2 or die2 == die3 or die1 == die3:
            print("Small win!")
            money = money + SMALL_WIN
        else:
            print("No win.")
        print("You have $" + str(money))
        if money > 0:
            answer = input("Roll again? (y/n) ")
    print("Thanks for playing.")
    if input("Play again? (y/n) ") != "y":
        break
