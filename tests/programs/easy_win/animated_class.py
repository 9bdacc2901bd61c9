import os
import random
import time


class Game:
    def __init__(self):
        self.rng = random.Random()
        self.wallet = 20
        self.best = self.wallet

    def shake(self):
        os.system("cls" if os.name == "nt" else "clear")
        print("Shaking...")
        time.sleep(random.uniform(0.2, 0.8))
        return [self.rng.randint(1, 6) for _ in range(3)]

    def play_round(self):
        self.wallet -= 1
        dice = self.shake()
        print("[{}] [{}] [{}]".format(*dice))
        alike = max(dice.count(face) for face in dice)
        if dice.count(1) == 3:
            self.wallet += 20
        else:
            self.wallet += {1: 0, 2: 2, 3: 10}[alike]
        self.best = max(self.best, self.wallet)
        print("Wallet: ${:.2f}".format(self.wallet))

    def save(self):
        with open("scores.txt", "a") as scores:
            scores.write(str(self.best) + "\n")


game = Game()
print("*** EASY WIN ***")
input("Press Enter to begin...")
while game.wallet > 0:
    if not input("Spend a dollar on a roll? [Y/N] ").upper().startswith("Y"):
        break
    game.play_round()
game.save()
print("Your best score has been saved.")
