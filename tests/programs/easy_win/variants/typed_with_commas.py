money = 20
while money > 0 and input("Roll? (y/n) ") == "y":
    a, b, c = map(int, input("Enter three dice: ").split(","))
    print("Dice:", a, b, c)
    money -= 1
    money += {1: 20 if a == 1 else 10, 2: 2, 3: 0}[len({a, b, c})]
    print("Money:", money)
