import random


def read_guess():
    while True:
        text = input("Your guess (1 to 50): ").strip()
        if text.isdigit() and 1 <= int(text) <= 50:
            return int(text)
        print("Please type a whole number from 1 to 50.")


def one_game():
    answer = random.choice(range(1, 51))
    left = 6
    while left > 0:
        guess = read_guess()
        if guess == answer:
            print("That's it, you win!")
            return
        left -= 1
        print(guess, "is too big." if guess > answer else "is too small.")
        print("Tries left:", left)
    print("Game over, you lost. The secret was", answer)


while True:
    one_game()
    if input("Play again? (y/n) ").lower() != "y":
        break
print("Bye!")
