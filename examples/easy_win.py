# Name:          the dicehall project
# Section:       1
# Program Name:  Easy Win
#
# Description:   A dice game for one player, who starts with $20. Each roll
#                of three dice costs $1. Three ones win $20, any other three
#                alike win $10, and two alike win $2.
#                It reads y or n before each roll. It prints the dice, the
#                prize and the money after each roll, and the final money.

import random

STARTING_MONEY = 20
STAKE = 1
BIG_WIN = 20
MEDIUM_WIN = 10
SMALL_WIN = 2

money = STARTING_MONEY
print(f"Welcome to Easy Win! You have ${money}.")
answer = input(f"Roll for ${STAKE}? (y/n) ")

while money >= STAKE and answer.strip().lower() == "y":
    money = money - STAKE

    first_die = random.randint(1, 6)
    second_die = random.randint(1, 6)
    third_die = random.randint(1, 6)

    # Test lines: remove the # from these three to type the dice yourself.
    # first_die = int(input("First die: "))
    # second_die = int(input("Second die: "))
    # third_die = int(input("Third die: "))

    print(f"You rolled {first_die} {second_die} {third_die}.")

    # Three alike must be tested first, because they contain a pair too.
    if first_die == second_die == third_die == 1:
        print(f"Big win! You get ${BIG_WIN}.")
        money = money + BIG_WIN
    elif first_die == second_die == third_die:
        print(f"Medium win! You get ${MEDIUM_WIN}.")
        money = money + MEDIUM_WIN
    elif first_die in (second_die, third_die) or second_die == third_die:
        print(f"Small win! You get ${SMALL_WIN}.")
        money = money + SMALL_WIN
    else:
        print("No win.")

    print(f"You have ${money}.")
    print()

    # A player who is broke is not asked again.
    if money >= STAKE:
        answer = input(f"Roll for ${STAKE}? (y/n) ")

print(f"Thanks for playing. You leave with ${money}.")
