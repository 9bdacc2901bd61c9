import random

hp = [15, 15]
p = 0
while True:
    print("Player", p + 1, "to move")
    move = input("(j)ab or (s)wing? ")
    damage = 0
    if move == "j":
        damage = random.randint(1, 4)
    else:
        aim = random.randint(1, 20)
        print("You rolled", aim)
        if aim >= 11:
            damage = random.randint(1, 10)
    print("Damage:", damage)
    hp[1 - p] = max(0, hp[1 - p] - damage)
    print("Player", 2 - p, "health:", hp[1 - p])
    if hp[1 - p] == 0:
        print("Player", p + 1, "wins!")
        break
    p = 1 - p
