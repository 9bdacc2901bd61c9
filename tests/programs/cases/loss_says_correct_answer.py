import random

secret = random.randint(1, 100)
for _ in range(10):
    n = int(input("Your number: "))
    if n == secret:
        print("Well done, that is correct.")
        break
    print("Too high." if n > secret else "Too low.")
else:
    print("No goes left. The correct answer:", secret)
