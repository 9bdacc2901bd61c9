from random import randrange

name = input("Hello! What is your name? ")
print(f"Well, {name}, I picked a number between 1 and 100.")
number = randrange(100) + 1
tries = 0
while True:
    try:
        g = int(input("Take a guess. "))
    except ValueError:
        print("That's not a whole number.")
        continue
    tries += 1
    if g < number:
        print("Go higher!")
    elif g > number:
        print("Go lower!")
    else:
        break
print(f"Good job, {name}! You found {number} in {tries} tries.")
