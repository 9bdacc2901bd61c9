import random

ladders = {3: 11, 8: 17}
snakes = {14: 4, 19: 9}
pos = [0, 0]
a = b = 0
while a == b:
    a = random.randint(1, 6)
    b = random.randint(1, 6)
    print("Player 1 rolls", a)
    print("Player 2 rolls", b)
turn = int(a > b)
while True:
    input(f"Player {turn + 1}, press Enter to roll...")
    roll = random.randint(1, 6)
    print("You rolled a", roll)
    pos[turn] += roll
    if pos[turn] in ladders:
        print("A ladder! Up you go.")
        pos[turn] = ladders[pos[turn]]
    elif pos[turn] in snakes:
        print("A snake! Down you go.")
        pos[turn] = snakes[pos[turn]]
    print(f"Player {turn + 1} position: {pos[turn]}")
    if pos[turn] >= 25:
        print(f"Player {turn + 1} wins!")
        break
    turn = 1 - turn
