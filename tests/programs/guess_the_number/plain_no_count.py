import random

# pick the number
secret = random.randint(1, 100)
print("I am thinking of a number from 1 to 100.")

guess = int(input("Your guess: "))
while guess != secret:
    if guess > secret:
        print("Too high")
    else:
        print("Too low")
    guess = int(input("Try again: "))

print("Correct!")
