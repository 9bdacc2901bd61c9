import random

FACES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}


def draw():
    return random.randrange(1, 14)


def label(card):
    return FACES.get(card, str(card))


def is_right(call, old, new):
    if call == "higher":
        return new > old
    return new < old


def main():
    current = draw()
    points = 0
    for number in range(1, 6):
        print(f"--- Round {number} --- Showing: {label(current)}")
        call = ""
        while call not in ("higher", "lower"):
            call = input("Will the next card be higher or lower? ").strip().lower()
        new = draw()
        print(f"It is: {label(new)}")
        if is_right(call, current, new):
            points += 1
            print("You were right!")
        else:
            print("You were wrong.")
        print(f"Points: {points}")
        current = new
    print("That's the end of the game.")


main()
