import random

call = input("High or low? (h/l) ")
input("Your bet (1-10): ")
print("You win!" if (random.randint(1, 6) > 3) == (call == "h") else "Lost.")
