import random

purse = 100
print("Welcome to Cho-Han. You have", purse, "mon.")
while True:
    bet = int(input("How much do you bet? "))
    while bet < 1 or bet > purse:
        bet = int(input("You can't bet that. How much do you bet? "))
    call = ""
    while call not in ("CHO", "HAN"):
        call = input("CHO (even) or HAN (odd)? ").upper()
    die1 = random.randint(1, 6)
    die2 = random.randint(1, 6)
    print("The dealer lifts the cup:", die1, "-", die2)
    if (die1 + die2) % 2 == 0:
        answer = "CHO"
    else:
        answer = "HAN"
    if call == answer:
        print("You won!")
        purse = purse + bet
    else:
        print("You lost!")
        purse = purse - bet
    print("Purse:", purse)
    if purse == 0:
        print("You have run out of money.")
        break
    if input("Another round? (y/n) ").lower() != "y":
        break
print("Goodbye")
