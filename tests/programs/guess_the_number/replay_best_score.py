import random


def get_guess():
    while True:
        value = int(input("Enter a number 1-100: "))
        if 1 <= value <= 100:
            return value
        print("Out of range.")


def play_round():
    target = int(random.random() * 100) + 1
    attempts = 1
    guess = get_guess()
    while guess != target:
        word = "HIGH" if guess > target else "LOW"
        print("Nope, that was too " + word + ".")
        attempts += 1
        guess = get_guess()
    print("You got it! Attempts: " + str(attempts))
    return attempts


def main():
    print("I will tell you if you are too high or too low. Good luck!")
    results = [play_round()]
    while input("Play again? (y/n) ").lower() == "y":
        results.append(play_round())
    print("Best round:", min(results))


main()
