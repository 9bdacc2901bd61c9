from random import randrange


def get_int(prompt, low, high):
    while True:
        text = input(prompt)
        if text.isdigit() and low <= int(text) <= high:
            return int(text)
        print("That is not allowed, try again.")


name = input("What is your name? ")
money = 10
while 0 < money < 20:
    stake = get_int(f"{name}, enter your wager (1 to {money}): $", 1, money)
    lucky = get_int("Which number is your lucky one? ", 1, 6)
    a, b, c = randrange(1, 7), randrange(1, 7), randrange(1, 7)
    print(f"The cage shows [{a}] [{b}] [{c}]")
    n = (a == lucky) + (b == lucky)
    if n == 0:
        money -= stake
        print(f"No matches. You lost ${stake}, leaving ${money}.")
    else:
        money += n * stake
        print(f"{n} matched! You won ${n * stake} and now have ${money}.")
if money == 0:
    print("You are broke. Better luck next time!")
else:
    print("Congratulations, you doubled your money!")
