import random

print("1) Short (1-30)\n2) Normal (1-100)\n3) Long (1-500)")
top = {"1": 30, "2": 100, "3": 500}[input("Level: ")]
secret = random.randint(1, top)
while True:
    n = int(input("Your number? "))
    if n == secret:
        print("That is right.")
        break
    print("Too high." if n > secret else "Too low.")
