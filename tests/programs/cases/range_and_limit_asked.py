import random

low = int(input("Start of range:- "))
high = int(input("End of range:- "))
goes = int(input("How many goes? -> "))
secret = random.randint(low, high)
for _ in range(goes):
    n = int(input("Your number:- "))
    if n == secret:
        print("That is right.")
        break
    print("Too high." if n > secret else "Too low.")
else:
    print("You lose.")
