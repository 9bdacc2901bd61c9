import random

sticks = 15
while sticks > 0:
    take = int(input(f"{sticks} sticks remain. Take 1, 2 or 3: "))
    if take < 1 or take > min(3, sticks):
        print("Not allowed.")
        continue
    sticks -= take
    took_last = True
    if sticks > 0:
        print(sticks, "sticks remain.")
        cpu = min(random.randint(1, 3), sticks)
        print("Computer takes", cpu)
        sticks -= cpu
        took_last = False
print("You lost the game." if took_last else "You won the game.")
