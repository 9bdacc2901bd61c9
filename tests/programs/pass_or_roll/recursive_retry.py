from random import randrange


def pass_or_roll(name):
    letter = input(f"Player {name} (P)ass or (R)oll? ")
    if letter in ("p", "P"):
        return "P"
    if letter in ("r", "R"):
        return "R"
    print("Error: that is not one of the choices.")
    return pass_or_roll(name)


def play_turn(name, total, passes):
    if passes != 0 and pass_or_roll(name) == "P":
        return (total, passes - 1)
    face = randrange(6) + 1
    print(f"{name} rolled {face}, making {total + face}.")
    return (total + face, passes)


def main():
    first = input("Who goes first? ")
    second = input("Who goes second? ")
    a, a_passes = 0, 3
    b, b_passes = 0, 3
    while True:
        a, a_passes = play_turn(first, a, a_passes)
        if a > 20:
            print(f"{second} wins!")
            exit()
        b, b_passes = play_turn(second, b, b_passes)
        if b > 20:
            print(f"{first} wins!")
            exit()


main()
