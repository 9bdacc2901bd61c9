import random


class Shooter:
    def __init__(self):
        self.rng = random.Random()
        self.history = []

    def roll(self):
        pair = (self.rng.randrange(1, 7), self.rng.randrange(1, 7))
        self.history.append(pair)
        return sum(pair)

    def play(self):
        opening = self.roll()
        if opening in {2, 3, 7, 11, 12}:
            return opening in {7, 11}
        latest = self.roll()
        while latest not in (opening, 7):
            latest = self.roll()
        return latest == opening


def main():
    shooter = Shooter()
    result = shooter.play()
    for pair in shooter.history:
        print(pair, sum(pair))
    if result:
        print("Congratulations, you beat the house!")
    else:
        print("Better luck next time.")


if __name__ == "__main__":
    main()
