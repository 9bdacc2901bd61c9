import random

print("Bets are at least 50.")
call = input("High or low? (h/l) ")
while call != "h":
    call = input("High or low? (h/l) ")
print(random.randint(1, 6))
input("Your bet (1-10): ")
