"""What the rules leave open, a program may do its own way."""

import re

import pytest

from dicehall.check.drive import prompts
from doors import EXAMPLES
from samples import check, edited, problems, verdicts

DIE = "random.randint(1, 6)"
CRAPS, PIG = "craps/plain_loop.py", "pig/roll_or_hold_list.py"
GUESS = "guess_the_number/shrinking_range.py"
SEVENS, PAUSING = (
    "lucky_sevens/should_have_quit_replay.py",
    "lucky_sevens/enter_each_roll.py",
)
BUST = 'this turn.")', 'this turn."); turn = 0'
UNASKED = "pig/named_players_auto_first.py"
HEAD_START = "points = 0", "points = 1", "banked + points >= 100", "False"
LIBERTIES = {
    "the totals, listed at the end": (
        CRAPS,
        *("import random", "import atexit, random\nrolls, said = [], []"),
        *('print("You rolled", die1, "+", die2, "=", total)', "rolls.append(total)"),
        *('print("You rolled", a, "+", b, "=", a + b)', "rolls.append(a + b)"),
        *('print("You', 'said.append("You', 'print("point is", point)', "pass"),
        *("if total == 7", "atexit.register(print, said, '\\n', rolls)\nif total == 7"),
    ),
    "no guess twice": (
        GUESS,
        "history.append(n)",
        "if n in history: print('You had that'); continue\n    history.append(n)",
    ),
    "a table of all guesses": (
        GUESS,
        *("found = False", "found, rows = False, []"),
        *('print(n, "is too small.")', 'rows.append(f"{n} | too low")'),
        *('print(n, "is too big.")', 'rows.append(f"{n} | too high")'),
        *("    text = ", '    print(*rows, sep="\\n")\n    text = '),
    ),
    "the pot before and after": (
        PAUSING,
        *("throws = throws + 1", "throws, old = throws + 1, cash"),
        '"Balance: $%d" % cash',
        'old, "%+d" % (cash - old), cash',
    ),
    "random numbers before and after the game": (
        SEVENS,
        *("keep_going = True", "print(random.randint(1000, 9999)); keep_going = 1"),
        'input("Try again (y/n)? ").lower() == "y"',
        "print('Your lucky number:', random.randint(1, 99))",
        *("        if total == 7", "        print(total)\n        if total == 7"),
    ),
    "a ticket number, drawn as the dice are": (
        SEVENS,
        *("keep_going = True", "print(int(random.random() * 9000)); keep_going = 1"),
        *("random.randrange(6)", "int(random.random() * 6)"),
        *('input("Try again (y/n)? ").lower() == "y"', "False"),
    ),
    "a pot of 0 to quit": (
        SEVENS,
        *("Starting pot in whole dollars: $", "Enter your pot, or 0 to quit: "),
        *("if amount > 0:", "if amount or exit():"),
        *('input("Try again (y/n)? ").lower() == "y"', "True"),
    ),
    "a seed that may be left out": (
        CRAPS,
        "import random",
        "import random\nrandom.seed(input('Seed (blank for any): ') or None)",
    ),
    "a prompt that says to name a number": (GUESS, "Guess #%d", "%d. Name a number"),
    "seed money, which is no seed": (SEVENS, "Starting pot", "Seed money"),
    "one loses to the other": (
        "pass_or_roll/flat_script.py",
        *("{player} loses", "{player} loses to Player {3 - player}."),
    ),
    "teams drawn from six": (
        PIG,
        "player = 0",
        "player, team = random.randint(0, 1), random.sample(range(10, 16), 2)",
        *('"is up"', '"of team", team[player], "is up"'),
    ),
}


@pytest.mark.parametrize("name", LIBERTIES)
def test_a_right_program_passes(name):
    assert verdicts(*LIBERTIES[name]) == ("pass", {})


@pytest.mark.parametrize(
    ("name", "changes", "id"),
    [
        ("no guess twice", ("n < answer", "n < answer - 1"), "outcomes"),
        ("a table of all guesses", ("n < answer", "n > answer"), "outcomes"),
        ("a pot of 0 to quit", ("pot + 4", "pot + 5"), "rules"),
    ],
)
def test_a_liberty_hides_no_fault(name, changes, id):
    verdict, found = verdicts(*LIBERTIES[name], *changes)
    assert (verdict, list(found)) == ("fail", [id])


@pytest.mark.parametrize(
    ("prompt", "verdict"), [("from $5 to $500", "review"), ("in dollars", "fail")]
)
def test_a_least_pot_is_for_review_only_if_it_is_stated(prompt, verdict):
    changes = "in whole dollars", prompt, "amount > 0", "amount >= 5"
    assert verdicts(SEVENS, *changes)[0] == verdict


def test_a_bet_between_games_does_not_misname_a_fault():
    game = edited(CRAPS, "while True", "for _ in 'ab'").replace("\n", "\n    ")
    betting = f"while int(input('Your bet (0 to leave): ')):\n    {game}"
    assert problems(check("craps", betting))["rules"].endswith("yours ends the game.")


@pytest.mark.parametrize(
    ("path", "changes"),
    [
        (PIG, ("    turn = 0\n", "", "player = 0", "player = turn = 0", *BUST)),
        (UNASKED, HEAD_START),
        (UNASKED, (*HEAD_START, 'answer not in ("y", "n")', "False")),
    ],
)
def test_a_fault_is_not_blamed_on_a_freedom_or_a_key(path, changes):
    """Each wins on holding, and reaches 100 too soon."""
    message = verdicts(path, *changes)[1]["rules"]
    assert re.fullmatch(r"After \d\d moves .* yours ends the game.", message)


def test_two_names_on_one_line_are_not_held_against_it():
    both = "one, two = input('Both names: ').split()\nplayer = 0"
    verdict, found = verdicts(PIG, "player = 0", both)
    assert verdict == "review" and 'After the guess "Joe"' in found["runs"]


def test_a_question_of_its_own_before_every_roll():
    game = edited(
        EXAMPLES / "easy_win.py",
        *('\nanswer = input(f"Roll for ${STAKE}? (y/n) ")', "\nanswer = 'y'"),
        *(f"first_die = {DIE}", f"input('Guess the sum: '); first_die = {DIE}"),
    )
    assert problems(check("easy-win", game)) == {}


def test_a_prompt_is_known_wherever_the_text_before_it_is_cut():
    menu = "1) Play  2) Quit\nOption: "
    texts = ("You rolled 2. Pot $5\n" * 20 + " " * n + menu for n in range(25))
    assert set(map(prompts.signature, texts)) == {prompts.signature(menu)}
