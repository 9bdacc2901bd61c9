import random as r

while True:
    points = {1: 0, 2: 0}
    spare = {1: 3, 2: 3}
    player = 1

    print("Pass or Roll. Stay under 21!")
    while True:
        if spare[player] == 0:
            action = "R"
        else:
            action = input(f"Player {player} (P)ass or (R)oll? ").upper()
        if action == "P":
            spare[player] -= 1
            print(f"Passes left: {spare[player]}")
        elif action == "R":
            pips = r.randrange(1, 7)
            points[player] += pips
            print(f"Player {player} threw {pips} and has {points[player]}")
        else:
            print("You have to type P or R")
            continue
        if points[player] >= 21:
            print(f"Player {player} loses")
            break
        player = 3 - player
    if input("Play again? (y/n) ") != "y":
        break
