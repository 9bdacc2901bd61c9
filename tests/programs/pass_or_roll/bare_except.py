import secrets

MOVES = {"p": "P", "r": "R"}


def pass_or_roll(name):
    while True:
        try:
            typed = input("Player %s (P)ass or (R)oll? " % name)
            return MOVES[typed.lower()]
        except:
            print("Oops! Only P or R will do.")


def play_turn(name, total, passes):
    if passes == 0:
        print("%s has no passes left and must roll" % name)
    elif pass_or_roll(name) == "P":
        print("%s sits this one out" % name)
        return total, passes - 1
    total += secrets.randbelow(6) + 1
    print("%s is now on %d" % (name, total))
    return total, passes


def main():
    now = {"name": input("First name: "), "total": 0, "passes": 3}
    other = {"name": input("Second name: "), "total": 0, "passes": 3}
    while True:
        result = play_turn(now["name"], now["total"], now["passes"])
        now["total"] = result[0]
        now["passes"] = result[1]
        if now["total"] >= 21:
            break
        now, other = other, now
    print("%s loses" % now["name"])


main()
