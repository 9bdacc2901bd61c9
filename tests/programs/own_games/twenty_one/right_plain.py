import random

c1 = random.randint(1, 10)
c2 = random.randint(1, 10)
dealer = random.randint(1, 10)
total = c1 + c2
print("Your cards:", c1, c2)
print("Dealer shows", dealer)
print("Your total is", total)
while total <= 21:
    if input("Hit or stand? (h/s) ") != "h":
        break
    card = random.randint(1, 10)
    total += card
    print("You drew", card)
    print("Your total is", total)
if total > 21:
    print("Bust! You lose.")
else:
    while dealer < 17:
        card = random.randint(1, 10)
        dealer += card
        print("Dealer draws", card)
    print("Dealer total is", dealer)
    if dealer > 21 or total > dealer:
        print("You win!")
    elif total == dealer:
        print("It's a tie.")
    else:
        print("You lose.")
