import random

money = int(input("Starting stake: "))
goal = int(input("Goal: "))
flips = 0
while money > 0 and money < goal:
    coin = random.choice(["heads", "tails"])
    flips += 1
    if coin == "heads":
        money += 1
    else:
        money -= 1
    print(coin, "- money:", money)
if money == goal:
    print("You reached your goal. You win!")
else:
    print("You are broke. You lose!")
print("Number of flips:", flips)
