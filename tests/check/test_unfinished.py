"""Each assignment, written a step at a time, and the plan that it is tested by."""

import re
from pathlib import Path

import pytest

from doors import EXAMPLES, refusal, run
from samples import check, edited, problems, statuses

PYTHON, DUEL = EXAMPLES / "easy_win.py", EXAMPLES / "pass_or_roll.py"

DICE = (
    'a, b, c = map(int, input("Enter three dice: ").split())\nprint("Dice:", a, b, c)\n'
)
MONEY = "money -= 1\nmoney += {}\nprint('Money:', money)\n"
PRIZE = "{1: 20 if a == 1 else 10, 2: 2, 3: 0}[len({a, b, c})]"
ROLL = DICE + MONEY.format(PRIZE)
LOOP = "money = 20\nwhile money > 0{}:\n" + re.sub(
    "(?m)^(?=.)", "    ", ROLL.replace("{", "{{").replace("}", "}}")
)
ASKING = ' and input("Roll? (y/n) ") == "y"'


@pytest.mark.parametrize(
    ("text", "right", "wrong", "advice"),
    [
        ("print('Welcome')", [], ["runs"], "next thing to write"),
        (DICE, ["dice", "dice-shown"], ["stops-when-broke"], "in a loop"),
        (
            "money = 20\n" + DICE + MONEY.format(0),
            ["stake"],
            ["stops-when-broke", "prizes"],
            "should pay $20",
        ),
        (
            "money = 20\n" + ROLL,
            ["starting-money", "prizes"],
            ["stops-when-broke"],
            "in a loop",
        ),
        (
            LOOP.format(""),
            ["stops-when-broke", "money-shown"],
            ["stops-when-told"],
            "never asks",
        ),
        (LOOP.format(ASKING), ["prizes", "stops-when-told"], [], "All 216 rolls"),
    ],
    ids=["welcome", "dice", "stake", "prizes", "loop", "question"],
)
def test_easy_win_step_by_step(text, right, wrong, advice):
    result = check("easy-win", text, "--test-mode")
    assert list(problems(result)) == wrong and advice in str(result)
    assert [id for id in right if statuses(result)[id] != "pass"] == []


WHOLE = edited(DUEL)
FIRST, SECOND = WHOLE.partition("def play_turn")[0], WHOLE.partition("def main")[0]
STUBS = "def play_turn(name, total, passes):\n    pass\ndef main():\n    pass\nmain()\n"


@pytest.mark.parametrize(
    ("text", "asking", "turn", "advice"),
    [
        (
            FIRST.replace(".upper()", ""),
            "fail",
            "skipped",
            "Row 15. pass_or_roll('Joe'), typing p",
        ),
        (FIRST + STUBS, "pass", "fail", "play_turn does nothing yet"),
        (
            FIRST + STUBS.replace("pass\n", "return total + 5, passes\n", 1),
            "pass",
            "fail",
            "should give (8, 0)",
        ),
        (
            SECOND.replace("random.randint", "7 - random.randint"),
            "pass",
            "pass",
            "next thing to write",
        ),
        (WHOLE.partition("if __name__")[0], "pass", "pass", "main() is never called"),
        (SECOND + "def main():\n    totl\nmain()", "pass", "pass", "NameError"),
        (SECOND + "while True:\n    print('x')", "pass", "pass", "loops for ever"),
    ],
    ids=["wrong", "stubs", "adds 5", "no main", "uncalled", "crashing", "looping"],
)
def test_pass_or_roll_step_by_step(text, asking, turn, advice):
    result = check("pass-or-roll", text)
    assert (statuses(result)["pass-or-roll"], statuses(result)["play-turn"]) == (
        asking,
        turn,
    )
    assert result["verdict"] != "pass" and advice in " ".join(
        c["message"] + c["hint"] for c in result["checks"]
    )


def table(*arguments):
    lines = [
        line for line in run("plan", *arguments).stdout.splitlines() if line[:1] == "|"
    ]
    assert lines[0] == "| Description | Inputs | Expected |"
    return [line.strip("| ").split(" | ") for line in lines[2:]]


def test_the_standard_plans():
    assert [row[1:] for row in table("easy-win")] == [
        *(["1 1 1", "$39"], ["2 2 2", "$48"], ["1 2 2", "$49"]),
        *(["2 4 2", "$50"], ["5 5 1", "$51"], ["1 2 3", "$50"]),
    ]
    rows = table("pass-or-roll")
    assert [int(row[0].partition(".")[0]) for row in rows] == list(range(1, 18))
    assert rows[5] == [
        "6. play_turn('Bob', 5, 3)",
        "typing R, die 4",
        "(9, 3) after 1 question",
    ]


def test_the_plan_follows_house_rules():
    Path("rules").write_text(
        run("rules easy-win").stdout.replace("face = 1\n", "face = 6\n")
    )
    rolls = [row[1] for row in table("easy-win", "--rules", "rules")]
    assert rolls == ["6 6 6", "1 1 1", "1 2 2", "2 4 2", "5 5 1", "1 2 3"]


def test_a_models_plan_lists_every_game_if_they_are_few():
    rows = table("rock-paper-scissors")
    assert len({row[1] for row in rows}) == len(rows) == 9
    assert rows[2] == [
        "3. Rock against scissors: win",
        "type rock, pick scissors",
        "says win; the game ends",
    ]


def test_a_models_plan_works_out_a_payout():
    Path("bet.py").write_text(
        "def play(game):\n"
        "    bet = game.number('bet', 1, 100)\n"
        "    if game.roll()[0] >= 5:\n"
        "        game.show(prize=bet * 3)\n"
    )
    [row] = [r for r in table("--model", "bet.py") if "bet times 3" in r[0]]
    bet = int(re.fullmatch(r"type bet (\d+), dice [56]", row[1])[1])
    assert bet > 1 and row[2].startswith(f"prize {3 * bet};")


def test_a_long_game_is_planned_by_its_openings():
    [row] = [row for row in table("pig") if row[0].endswith("face is 1")]
    assert row[1].count("dice") == 1 and row[2].endswith("the game goes on")


def test_a_models_plan_reaches_each_branch():
    rows = table("craps")
    assert "2. Point is 7 or 11: win" in [row[0] for row in rows]
    endings = {(row[1].count(";") > 0, row[2].partition(";")[0]) for row in rows}
    assert endings >= {
        (later, f"says {end}") for later in (0, 1) for end in ("win", "lose")
    }
    assert len(rows) < 8 and "takes no program" in refusal("plan craps", PYTHON)
