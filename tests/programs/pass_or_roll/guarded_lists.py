"""Pass or Roll, with both players kept in lists."""

import random


def pass_or_roll(name: str) -> str:
    """Ask until the answer is P or R."""
    while True:
        reply = input(f"Player {name} (P)ass or (R)oll? ").strip().upper()
        if reply in ["P", "R"]:
            return reply
        print("Sorry, I did not understand that.")


def play_turn(name: str, total: int, passes: int) -> tuple[int, int]:
    """Play one turn, and give back the new total and passes."""
    move = pass_or_roll(name) if passes else "R"
    if move == "P":
        passes -= 1
    if move == "R":
        total += random.choice(range(1, 7))
    print(f"{name:<10} total {total:>2}   passes {passes}")
    return total, passes


def main() -> None:
    names = [input(f"Player {n}, enter your name: ") for n in (1, 2)]
    totals = [0, 0]
    left = [3, 3]
    turn = 0
    while max(totals) < 21:
        totals[turn], left[turn] = play_turn(names[turn], totals[turn], left[turn])
        turn = 1 - turn
    print(f"{names[turn]} is the winner!")


if __name__ == "__main__":
    main()
