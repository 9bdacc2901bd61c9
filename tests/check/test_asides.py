"""Questions of a program's own, which no model mentions, are no fault."""

import pytest

from samples import check, edited, problems

PIG, GUESS = "pig/roll_or_hold_list.py", "guess_the_number/shrinking_range.py"
SEVENS, CRAPS = "lucky_sevens/should_have_quit_replay.py", "craps/numbered_menu.py"
BANK, POT = "scores[player] += turn", "    count = 0\n"
STARS = (
    'print("Guesses used:", len(history))',
    'print("Guesses used:", len(history)); int(input("Stars, 1-5? ")); input()',
)
ASIDES = {
    "a confirmation": (
        PIG,
        BANK,
        f"{BANK}; turn % 5 or input('Are you sure that you hold? (y/n) ')",
    ),
    "a rare question": (
        PIG,
        BANK,
        f"{BANK}; 50 < scores[player] < 57 and input('Take a break? (y/n) ')",
    ),
    "a yes after the pot": (
        SEVENS,
        POT,
        f"{POT}    input('All on the table? (y/n) ')\n",
    ),
    "a number after the pot": (
        SEVENS,
        POT,
        f"{POT}    int(input('How long, you think? '))\n",
    ),
    "a number after the game": (GUESS, *STARS),
    "a menu of words": (
        CRAPS,
        *("1) Play craps\\n2) Rules\\n3) Quit", "Commands: play, rules, exit"),
        *('"1"', '"play"', '"2"', '"rules"', '"3"', '"exit"'),
    ),
    "the number of games": (
        CRAPS,
        'while True:\n    print("\\n1) Play craps\\n2) Rules\\n3) Quit")',
        'for game in range(int(input("How many games? "))):',
        *('input("Choice: ")', '"1"'),
    ),
}


def checked(path, *changes):
    return check(path.partition("/")[0], edited(path, *changes))


@pytest.mark.parametrize("name", ASIDES)
def test_a_right_program_passes(name):
    result = checked(*ASIDES[name])
    assert (result["verdict"], problems(result)) == ("pass", {})


def test_a_fault_still_fails_beside_an_aside():
    result = checked(*ASIDES["a yes after the pot"], "pot + 4", "pot + 5")
    assert (result["verdict"], list(problems(result))) == ("fail", ["rules"])


def test_a_bare_prompt_after_the_right_guess_is_no_aside():
    result = checked(
        GUESS,
        *('"Guess #%d (%d-%d): " % (len(history) + 1, low, high)', '"> "'),
        *("found = True", "print('You got it!')"),
    )
    assert "yours goes on asking" in problems(result)["rules"]
