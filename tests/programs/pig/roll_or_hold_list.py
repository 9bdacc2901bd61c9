import random

scores = [0, 0]
player = 0
while max(scores) < 100:
    print("\nPlayer", player + 1, "is up")
    turn = 0
    while True:
        move = input("(r)oll or (h)old? ").lower()
        if move == "r":
            die = random.randint(1, 6)
            print("Rolled a", die)
            if die == 1:
                print("Pig! Nothing this turn.")
                break
            turn += die
            print("Turn total:", turn)
        elif move == "h":
            scores[player] += turn
            break
        else:
            print("Type r or h")
    print("Player 1:", scores[0], " Player 2:", scores[1])
    player = 1 - player

if scores[0] >= 100:
    print("Player 1 wins!")
else:
    print("Player 2 wins!")
