from random import choice

NAMES = {"r": "rock", "p": "paper", "s": "scissors"}
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def get_move():
    while True:
        key = input("(r)ock, (p)aper, (s)cissors: ").strip().lower()
        if key in NAMES:
            return NAMES[key]
        print("Please type r, p or s.")


def main():
    score = {"player": 0, "computer": 0}
    while max(score.values()) < 3:
        mine = get_move()
        theirs = choice(["rock", "paper", "scissors"])
        print(f"You played {mine}, the computer played {theirs}.")
        if mine == theirs:
            print("Draw.")
        elif BEATS[mine] == theirs:
            score["player"] += 1
            print("You won this round.")
        else:
            score["computer"] += 1
            print("The computer won this round.")
        print(f"Player {score['player']} - Computer {score['computer']}")
    if score["player"] == 3:
        print("Congratulations, you won the match!")
    else:
        print("Sorry, the computer won the match.")


if __name__ == "__main__":
    main()
