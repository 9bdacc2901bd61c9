"""Where the rules do not say who starts, a program may toss for it, or ask."""

from pathlib import Path

import pytest

from doors import EXAMPLES, run
from samples import check, edited, problems, verdicts

PIG, START = "pig/roll_or_hold_list.py", "player = 0"
DIE = "random.randint(1, 6)"
TOSS = "player = random.randint(0, 1)"
ROLL_OFF = f"""a = b = 0
while a == b:
    input("Player 1, press Enter"); print("Player 1 rolls", a := {DIE})
    input("Player 2, press Enter"); print("Player 2 rolls", b := {DIE})
"""
BY_NAME = """names, first = [input("Name 1: "), input("Name 2: ")], ""
while first not in names:
    first = input("Who goes first? ")
player = names.index(first)"""
WAYS = {
    "a toss": TOSS,
    "the same toss, the other way up": "player = 1 - random.randint(0, 1)",
    "the higher die": f"{ROLL_OFF}player = int(a < b)",
    "the lower die": f"{ROLL_OFF}player = int(a > b)",
    "a number": 'player = int(input("Who goes first, 1 or 2? ")) - 1',
    "a name": BY_NAME,
    "a yes": 'player = int(input("Should player 2 start? (y/n) ") == "y")',
}


def found(*changes):
    return verdicts(PIG, *changes)[1]


@pytest.mark.parametrize("way", WAYS)
def test_a_right_program_passes(way):
    assert verdicts(PIG, START, WAYS[way]) == ("pass", {})


@pytest.mark.parametrize("way", list(WAYS)[:2])
def test_a_toss_does_not_hide_the_wrong_winner(way):
    assert verdicts(PIG, START, WAYS[way], "[0] >= 100", "[1] >= 100")[0] == "fail"


def test_a_fault_is_named_after_a_roll_off():
    [message] = found(START, WAYS["the higher die"], "< 100", "<= 100").values()
    assert "score 100" in message and "should end" in message


def test_a_first_turn_with_dice_of_its_own_is_no_roll_off():
    own = f"die = {DIE} if any(scores) or player else (\n{DIE})"
    assert found(f"die = {DIE}", own) == {}


def test_misnamed_turns_are_no_other_order_of_play():
    swapped = 'player + 1, "is up"', '2 - player, "\'s turn"'
    assert found(*swapped) == {"names-shown": "On player 1's turn, it names player 2."}


def test_a_toss_falls_alike_in_every_replay():
    Path("pig.py").write_text(edited(PIG, START, "player = 0; print(random.random())"))
    first, second = (run("check pig pig.py --dice 4 --type roll").stdout for _ in "ab")
    assert first == second and first.startswith("0.")


def duel(order, *changes):
    text = edited(
        EXAMPLES / "pass_or_roll.py",
        *("def main():", f"def main():\n    a, b = {order}"),
        *('play_turn("1"', "play_turn(a", 'play_turn("2"', "play_turn(b"),
        *('"Player 1 won', 'f"Player {a} won', '"Player 2 won', 'f"Player {b} won'),
        *changes,
    )
    result = check("pass-or-roll", text)
    return result["verdict"], list(problems(result))


@pytest.mark.parametrize("orders", ['["12", "21"]', '["21", "12"]'])
def test_a_toss_against_the_rules_is_for_review_however_it_falls(orders):
    toss = f"random.choice({orders})"
    assert duel(toss) == ("review", ["names-shown"])
    assert duel(toss, "if total_1 >= TARGET", "if total_2 >= TARGET")[0] == "fail"


def test_a_greeting_drawn_at_random_is_no_toss():
    assert duel('"12"; print(random.choice(["Hi", "Hello"]))') == ("pass", [])
