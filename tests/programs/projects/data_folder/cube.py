import random


def throw():
    return random.randint(1, 6)
