import random

while (die := random.randint(1, 6)) != 6:
    print(die)
print(die)
