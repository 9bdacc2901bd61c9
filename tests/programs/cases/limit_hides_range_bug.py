import random

secret = random.randrange(100)
for _ in range(5):
    n = int(input("Pick from 1 to 100: "))
    if n == secret:
        print("That is right.")
        break
    print("Too high." if n > secret else "Too low.")
else:
    print("You lose.")
