import random

MOVES = {
    "tortoise": [3, 3, 3, 3, 3, -2, -2, 1, 1, 1],
    "hare": [0, 0, 0, 7, 7, -5, 2, 2, 2, 2],
}
pos = {"tortoise": 0, "hare": 0}
finished = []
tick = 0
while not finished:
    tick += 1
    print(f"Round {tick}")
    for animal in pos:
        n = random.randrange(1, 11)
        pos[animal] = max(0, pos[animal] + MOVES[animal][n - 1])
        print(f"  The {animal} draws {n} and is at {pos[animal]}")
    finished = [a for a in pos if pos[a] >= 20]
if len(finished) == 2:
    print("Dead heat - a draw!")
else:
    print(f"The winner is the {finished[0]}!")
