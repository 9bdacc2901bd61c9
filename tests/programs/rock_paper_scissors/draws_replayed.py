import random

MOVES = ["paper", "rock", "scissors"]


def beats(first, second):
    return MOVES.index(second) == (MOVES.index(first) + 1) % 3


def main():
    while True:
        computer = MOVES[random.randrange(3)]
        player = input("Your move (rock/paper/scissors): ").strip()
        if player not in MOVES:
            print("I don't know that move.")
            continue
        print("Computer:", computer)
        if player != computer:
            break
        print("A draw, so we go again.")
    if beats(player, computer):
        print("Congratulations, you win!")
    else:
        print("Sorry, you lose.")


main()
