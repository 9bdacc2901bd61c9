"""Dice that are too few, or that make no difference; and right ways that look so."""

import pytest

from doors import EXAMPLES
from samples import check, edited, problems

DIE = "random.randint(1, 6)"
EASY, CRAPS = EXAMPLES / "easy_win.py", "craps/plain_loop.py"
GUESS, PIG = "guess_the_number/shrinking_range.py", "pig/roll_or_hold_list.py"
THIRD, SECOND = f"third_die = {DIE}", f"second_die = {DIE}"
OF_EIGHT = "iter(lambda: random.randrange(8), None)"
SECRET = "random.choice(range(1, 101))"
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
        (
            "pig",
            edited(PIG, f"die = {DIE}", "pass", "turn = 0", f"turn, die = 0, {DIE}"),
            "outside the loop",
        ),
        ("easy-win", edited(EASY, DIE, CUT_OFF), "the same way"),
        (
            "guess-the-number",
            edited(GUESS, SECRET, CUT_OFF),
            "the same way",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_the_fault_is_named_once(game, text, words):
    found = problems(check(game, text))
    assert list(found) == ["dice"] and words in found["dice"]


def from_one_number(first, second):
    """Craps, with both dice of each roll made from `n`."""
    draw = "n = random.randrange(36)"
    return (
        *(f"die1 = {DIE}", f"{draw}; die1 = {first}"),
        *(f"a = {DIE}", f"{draw}; a = {first}"),
        *(DIE, second),
    )


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("craps", from_one_number("n % 6 + 1", "n // 6 + 1")),
        ("craps", (DIE, f"next(n for n in {OF_EIGHT} if 0 < n < 7)")),
        (
            "guess-the-number",
            (SECRET, "(random.shuffle(all := [*range(1, 101)]), all.pop())[1]"),
        ),
    ],
)
def test_an_odd_but_fair_draw_passes(game, changes):
    text = edited(CRAPS if game == "craps" else GUESS, *changes)
    assert check(game, text)["verdict"] == "pass"


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("craps", from_one_number("n * 7 % 36 // 6 + 1", "n * 7 % 6 + 1")),
        (  # The dice come from the clock, and the only draw is for a pause.
            "craps",
            (
                *("import random", "import random, time\ntime.sleep(random.random())"),
                *("die1 = ", "own = iter(range(int(time.time()), 2**40))\ndie1 = "),
                *(DIE, "hash(str(next(own))) % 6 + 1"),
            ),
        ),
        (
            "guess-the-number",
            (SECRET, "10 * random.randint(0, 9) + random.randint(1, 10)"),
        ),
    ],
)
def test_dice_that_cannot_be_followed_are_for_review(game, changes):
    text = edited(CRAPS if game == "craps" else GUESS, *changes)
    assert check(game, text)["verdict"] == "review"


def test_a_prompt_that_only_seems_to_ask_for_dice():
    asked = 'input(f"Roll for ${STAKE}? (y/n) ")', '(input("ENTER rolls > ") or "y")'
    text = edited(EASY, *asked, DIE, "random.getrandbits(32) % 6 + 1")
    assert check("easy-win", text)["verdict"] == "review"


def test_a_remark_with_a_number_in_it_is_no_die():
    remark = 'print(random.choice(["Go on!", "500 fans cheer.", "Steady."]))'
    text = edited(
        PIG,
        *(DIE, "int(random.random() * 6) + 1"),
        *("player = 1 - player", f"player = 1 - player; {remark}"),
    )
    assert check("pig", text)["verdict"] == "pass"


@pytest.mark.parametrize("faces", [10, 50])
@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("guess_the_number/scanf_above_below.c", "% 100", "% {}"),
        ("guess_the_number/CountedGuesses.java", "* 100", "* {}"),
    ],
)
def test_a_range_that_divides_the_right_one_is_named(path, old, new, faces):
    text = edited(path, old, new.format(faces))
    found = problems(check("guess-the-number", text, name=path.partition("/")[2]))
    assert found["dice-range"].endswith(f"yours has {faces} faces.")
