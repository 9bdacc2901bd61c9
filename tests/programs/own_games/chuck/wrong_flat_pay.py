import random

chips = 10
print("Welcome to Chuck-a-Luck! You have 10 chips.")
while chips > 0 and chips < 20:
    bet = int(input("How much do you bet? "))
    face = int(input("Pick a face (1-6): "))
    dice = [random.randint(1, 6) for i in range(3)]
    print("You rolled", dice[0], dice[1], dice[2])
    hits = dice.count(face)
    if hits > 0:
        chips += bet
        print("You win!")
    else:
        chips -= bet
        print("You lose.")
    print("Chips:", chips)
print("Game over.")
