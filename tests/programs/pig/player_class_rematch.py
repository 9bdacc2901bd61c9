import random


class Player:
    def __init__(self, label):
        self.label = label
        self.score = 0

    def turn(self):
        input(self.label + ", press Enter to start your turn.")
        rolls = []
        while True:
            rolls.append(int(random.random() * 6) + 1)
            print("Your rolls:", rolls)
            if rolls[-1] == 1:
                print("Busted!")
                return
            word = ""
            while word != "roll" and word != "hold":
                word = input(f"Worth {sum(rolls)}. Type roll or hold: ").lower()
            if word == "hold":
                self.score += sum(rolls)
                return


def game():
    current, waiting = Player("Player A"), Player("Player B")
    while True:
        current.turn()
        print(current.label, "now has", current.score)
        if current.score > 99:
            print(f"{current.label} beats {waiting.label}!")
            return
        current, waiting = waiting, current


game()
while input("Rematch? [y/n] ").lower().startswith("y"):
    game()
