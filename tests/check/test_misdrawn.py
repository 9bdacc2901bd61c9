"""Dice that are too few, or that make no difference; and right ways that look so."""

import pytest

from doors import EXAMPLES
from samples import check, edited, problems

DIE = "random.randint(1, 6)"
EASY, CRAPS = EXAMPLES / "easy_win.py", "craps/plain_loop.py"
GUESS = "guess_the_number/shrinking_range.py"
THIRD, SECOND = f"third_die = {DIE}", f"second_die = {DIE}"
CUT_OFF = "int(random.random()) * 6 + 1"


@pytest.mark.parametrize(
    ("game", "text", "words"),
    [
        (
            "easy-win",
            edited(EASY, THIRD, "third_die = 4"),
            "3 dice; yours draws only 2",
        ),
        (
            "easy-win",
            edited(EASY, THIRD, "", SECOND, "second_die = third_die = first_die"),
            "only 1",
        ),
        (
            "craps",
            edited(CRAPS, f"die2 = {DIE}", "die2 = 3", f"b = {DIE}", "b = 3"),
            "2 dice; yours draws only 1",
        ),
        ("easy-win", edited(EASY, DIE, CUT_OFF), "the same way"),
        (
            "guess-the-number",
            edited(GUESS, "random.choice(range(1, 101))", CUT_OFF),
            "the same way",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_the_fault_is_named_once(game, text, words):
    found = problems(check(game, text))
    assert list(found) == ["dice"] and words in found["dice"]


@pytest.mark.parametrize(
    "changes",
    [
        (  # One number makes both dice.
            *(f"die1 = {DIE}", "n = random.randrange(36); die1 = n % 6 + 1"),
            *(f"a = {DIE}", "n = random.randrange(36); a = n % 6 + 1"),
            *(DIE, "n // 6 + 1"),
        ),
        (  # The dice come from the clock, and the only draw is for a pause.
            *("import random", "import random, time\ntime.sleep(random.random())"),
            *("die1 = ", "own = iter(range(int(time.time()), 2**40))\ndie1 = "),
            *(DIE, "hash(str(next(own))) % 6 + 1"),
        ),
    ],
)
def test_dice_that_cannot_be_followed_are_for_review(changes):
    assert check("craps", edited(CRAPS, *changes))["verdict"] == "review"
