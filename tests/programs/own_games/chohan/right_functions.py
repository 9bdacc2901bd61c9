import random


def get_bet(money):
    while True:
        try:
            bet = int(input(f"Place your bet (1-{money}): $"))
        except ValueError:
            print("Numbers only, please.")
            continue
        if 1 <= bet <= money:
            return bet
        print("That is not a valid bet.")


def get_call():
    while True:
        call = input("(e)ven or (o)dd? ").lower()
        if call in ("e", "o"):
            return call


def main():
    money = 100
    playing = True
    while playing and money > 0:
        bet = get_bet(money)
        call = get_call()
        dice = [random.randrange(1, 7) for _ in range(2)]
        total = sum(dice)
        print(f"Dice: {dice[0]} and {dice[1]}, total {total}")
        if (call == "e") == (total % 2 == 0):
            money += bet
            print(f"You win ${bet}. You now have ${money}.")
        else:
            money -= bet
            print(f"You lose ${bet}. You now have ${money}.")
        if money > 0:
            playing = input("Keep playing? (yes/no) ").lower().startswith("y")
    print(f"You leave the table with ${money}.")


if __name__ == "__main__":
    main()
