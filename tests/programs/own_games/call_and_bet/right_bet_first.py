import random

input("Your bet (1-10): ")
call = input("High or low? (h/l) ")
print("You win!" if (random.randint(1, 6) > 3) == (call == "h") else "Lost.")
