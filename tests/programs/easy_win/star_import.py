from random import *

sides = [1, 2, 3, 4, 5, 6]
name = input("What is your name? ")
dollars = 20
print("Hello", name, "you have", dollars, "dollars")

again = "yes"
while again == "yes":
    a = choice(sides)
    b = choice(sides)
    c = choice(sides)
    dollars = dollars - 1
    print("the dice say", a, "and", b, "and", c)
    won = 0
    if a == b or a == c or b == c:
        won = 2
    if a == b == c:
        won = 10
    if a + b + c == 3:
        won = 20
    dollars = dollars + won
    print("you won", won, "dollars so now you have", dollars, "dollars")
    if dollars < 1:
        print("sorry", name, "you ran out")
        break
    again = input("Do you want to play again? Type yes or no: ").lower()
print("goodbye", name)
