import random

WHEEL = list(range(37))
RED = {1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36}
BETS = {
    "R": RED,
    "B": set(range(1, 37)) - RED,
    "O": set(range(1, 37, 2)),
    "E": set(range(2, 37, 2)),
}


def main():
    chips = 30
    while chips:
        key = input("[R]ed [B]lack [O]dd [E]ven > ").strip().upper()[:1]
        if key not in BETS:
            print("Not a bet.")
            continue
        result = random.choice(WHEEL)
        print("Spinning...", result)
        if result in BETS[key]:
            chips += 10
            print("Your bet won.")
        else:
            chips -= 10
            print("The house wins.")
        print("Chips:", chips)
        if chips and input("Keep playing? yes/no > ").lower().startswith("n"):
            break
    print("Thanks for playing")


if __name__ == "__main__":
    main()
