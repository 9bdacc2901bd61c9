import random


class Wallet:
    def __init__(self, dollars):
        self.dollars = dollars
        self.highest = dollars

    def change(self, amount):
        self.dollars += amount
        self.highest = max(self.highest, self.dollars)

    def empty(self):
        return self.dollars <= 0


def die():
    return random.choice((1, 2, 3, 4, 5, 6))


if __name__ == "__main__":
    wallet = Wallet(20)
    n = 0
    while not wallet.empty():
        n += 1
        if die() + die() == 7:
            wallet.change(4)
        else:
            wallet.change(-1)
    print("RESULTS\n-------")
    print("max pot ....", wallet.highest)
    print("rolls ......", n)
