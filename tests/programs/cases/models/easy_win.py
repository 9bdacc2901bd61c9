"""Easy Win"""

START, STAKE = 20, 1


def play(game):
    money = START
    while True:
        a, b, c = game.roll(3)
        money -= STAKE
        if a == b and b == c:
            money += 20 if a == 1 else 10
        elif a == b or b == c or a == c:
            money += 2
        game.show(money=money)
        if money < STAKE:
            return
        if game.ask("roll", "stop") == "stop":
            return
