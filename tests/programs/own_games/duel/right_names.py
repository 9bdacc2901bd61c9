import random


class Fighter:
    def __init__(self, name):
        self.name = name
        self.life = 15


def die(sides):
    return random.randrange(sides) + 1


a = Fighter(input("First fighter's name: "))
b = Fighter(input("Second fighter's name: "))
while True:
    move = ""
    while move not in ("jab", "swing"):
        move = input(f"{a.name}, type jab or swing: ").strip().lower()
    if move == "jab":
        hurt = die(4)
    else:
        hurt = die(10) if die(20) > 10 else 0
    b.life = max(b.life - hurt, 0)
    if hurt:
        print(f"{a.name} hits {b.name} for {hurt}.")
    else:
        print(f"{a.name} misses.")
    print(f"{b.name} has {b.life} HP left.")
    if b.life == 0:
        print(f"{b.name} is knocked out. {a.name} is the champion!")
        break
    a, b = b, a
