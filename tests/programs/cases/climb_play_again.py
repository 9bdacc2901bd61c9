import random

chips = 10
print("Welcome to Climb. You have 10 chips.")
while True:
    bet = int(input("Your bet: "))
    while bet < 1 or bet > chips:
        bet = int(input("Invalid. Your bet: "))
    a = random.randint(1, 6)
    b = random.randint(1, 6)
    print("First roll:", a, b, "total", a + b)
    call = input("(h)igher or (l)ower? ").lower()
    c = random.randint(1, 6)
    d = random.randint(1, 6)
    print("Second roll:", c, d, "total", c + d)
    if c + d == a + b:
        print("It's a draw.")
    elif (c + d > a + b and call == "h") or (c + d < a + b and call == "l"):
        print("You win!")
        chips += bet
    else:
        print("You lose.")
        chips -= bet
    print("Chips:", chips)
    if chips == 0 or chips >= 30:
        break
    if input("Play again? (y/n) ") != "y":
        break
print("Game over.")
