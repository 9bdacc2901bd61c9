import random

random.seed()


def throw():
    return random.randint(1, 6)
