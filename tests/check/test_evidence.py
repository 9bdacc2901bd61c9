"""A fail is always the program's fault, and a pass was always seen."""

import csv
import os
import subprocess
from pathlib import Path

import pytest

import rewrites
from doors import DICEHALL, EXAMPLES, run
from samples import GAMES, check, edited, problems

PYTHON, CPP = EXAMPLES / "easy_win.py", EXAMPLES / "easy_win.cpp"
DUEL = EXAMPLES / "pass_or_roll.py"
ASK = 'input(f"Roll for ${STAKE}? (y/n) ")'
DIE = "random.randint(1, 6)"
SAMPLE = "random.sample(range(1, 7), 3)"
START, END = (
    "money = STARTING_MONEY",
    'print(f"Thanks for playing. You leave with ${money}.")',
)
SHOW = 'print(f"You rolled {first_die} {second_die} {third_die}.")'


def first(line):
    return "import random", f"{line}\nimport random"


RIGHT = {
    "a numeric answer": (ASK, '"ny"[int(input("Again (yes=1, no=0)? "))]'),
    "a way out below zero": (ASK, '"yn"[int(input("1 to roll or -1 to stop: ")) < 0]'),
    "a word that it never prints": (ASK, 'input("Again? ")', '== "y"', '!= "basta"'),
    "a typed purse": (START, 'money = int(input("Size of your purse: "))'),
    "an offset remainder": (DIE, "random.randint(1, 600) % 6 + 1"),
    "unseen faces in reverse": (DIE, "7 - " + DIE, SHOW, "pass"),
    "a choice from a dict": (DIE, "random.choice(dict(enumerate(range(1, 7))))"),
    "a shuffled die": (
        *(DIE, "(random.shuffle(faces), faces[-1])[1]"),
        *first("faces = [1, 2, 3, 4, 5, 6]"),
    ),
    "a prize less its stake": ("get ${MEDIUM_WIN}", "gain ${MEDIUM_WIN - STAKE}"),
    "a reminder of another prize": ("get ${MEDIUM_WIN}", "get $10, not ${BIG_WIN}"),
    "a word on the prize that it missed": (
        *('"Small win!', '"No triple, better luck next time. Small win!'),
        *('"No win."', '"No triple, better luck next time."'),
    ),
    "the input's file number": first("import os, sys; os.isatty(sys.stdin.fileno())"),
    "an abrupt exit": (END, f"{END}\nimport os\nos._exit(0)"),
    "the user's name": first("import getpass, os; getpass.getuser(); os.getlogin()"),
    "a locale": first("import locale; locale.setlocale(locale.LC_ALL, 'xx_YY')"),
    "a window title": first("import ctypes; ctypes.windll.kernel32.SetTitle('Dice')"),
    "draws, and then asks": (
        *(f"answer = {ASK}", 'answer = "y"'),
        *(SHOW, f'if {ASK} != "y":\n        money += STAKE\n        break\n    {SHOW}'),
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_passes(name):
    result = check("easy-win", edited(PYTHON, *RIGHT[name]))
    assert (result["verdict"], problems(result)) == ("pass", {})


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("g.py", ("# coding: gbk\n" + edited(PYTHON, "money", "钱")).encode("gbk")),
        ("g.cpp", edited(CPP, "every game.", "表").encode("shift_jis")),
        ("g.C", edited(CPP, "rand() % 6 + 1", "6 - rand() % 6").encode()),
        ("g.cpp", edited(CPP, "srand(", 'locale l("xx_YY"); srand(').encode()),
        ("g.py", (edited(PYTHON) + "#\r\n" * 2600).encode("utf-16")),
    ],
    ids=["coding line", "half a letter", "six minus, in a .C", "locale", "long UTF-16"],
)
def test_source_from_another_machine_passes(name, data):
    assert problems(check("easy-win", data, name=name)) == {}


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("g.py", edited(PYTHON, *first("from itertools import later")), "not here"),
        (
            "g.py",
            edited(PYTHON, *first("import os; os.add_dll_directory('.')")),
            "not here",
        ),
        ("g.py", edited(PYTHON, *first("import os; os.environ['WINDIR']")), "not here"),
        ("g.py", edited(PYTHON, *first("print(t'later')")), "Python 3.14"),
        ("g.cpp", edited(CPP, "srand(", "_setmode(0, 0); srand("), "need Windows"),
        (
            "g.py",
            edited(
                PYTHON,
                *first("random = __import__('random'); random.seed(input('Seed: '))"),
            ),
            "seed",
        ),
        ("g.py", edited(PYTHON, *first("{'easy': 1}[input('Level: ')]")), "the guess"),
        ("random.py", edited(PYTHON), "named like a module"),
        (
            "g.py",
            edited(PYTHON, START, 'money = 7 + int(input("Extra money: "))'),
            "made up",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_what_may_not_be_its_fault_is_for_review(name, text, why):
    result = check("easy-win", text, name=name)
    assert result["verdict"] == "review"
    assert why in " ".join(problems(result).values())


def test_the_answer_options_are_suggested_only_where_they_can_help():
    asks, silent = (check("easy-win", text) for text in ("input('Word: ')", "print(1)"))
    assert "--first" in asks["checks"][0]["hint"]
    assert "--first" not in silent["checks"][0]["hint"]


@pytest.mark.parametrize(
    ("changes", "id", "words"),
    [
        ((DIE, "random.randInt(1, 6)"), "runs", "AttributeError"),
        (
            (END, "while not money:\n    input('Roll? (y/n) ')"),
            "stops-when-broke",
            "for ever",
        ),
        (
            ("leave with ${money}", "leave with ${money * 2}"),
            "money-shown",
            "on leaving",
        ),
        (
            ("if money >= STAKE:", "if 40 > money >= STAKE and money != 39:"),
            "stops-when-told",
            "unasked",
        ),
        ((DIE, "int(random.random() * 9) + 1"), "dice-range", "shows 1 to 9"),
        ((DIE, "random.choice((4, 1, 6, 2, 5, 2))"), "dice-range", "never shows 3"),
        (("STARTING_MONEY = 20", "STARTING_MONEY = 25"), "starting-money", "with $25"),
        (("get ${MEDIUM_WIN}", "get ${BIG_WIN}"), "money-shown", "yours prints $20"),
        (
            (
                SHOW,
                f"first_die, second_die, third_die = {SAMPLE}\n    {SHOW}",
                DIE,
                "0",
            ),
            "dice-range",
            "no two ever match",
        ),
        (("get ${BIG_WIN}", "get ${MEDIUM_WIN}"), "money-shown", "yours prints $10"),
        (
            ('get ${SMALL_WIN}.")', 'get ${SMALL_WIN}. No win.")'),
            "money-shown",
            'wins a prize, but yours says "No win"',
        ),
        (
            (
                *(START, f"{START}; peak = 0", "with ${money}", "with ${peak}"),
                *("    print()", "    peak = max(peak, money)"),
            ),
            "money-shown",
            "on leaving",
        ),
        (("STAKE = 1", "STAKE = 2"), "stake", "costs $2"),
        (("SMALL_WIN = 2", "SMALL_WIN = 3"), "prizes", "pays $3"),
        (
            ("{second_die} {third_die}.", "{second_die} {second_die}."),
            "dice-shown",
            "twice",
        ),
        (
            (SHOW, f"print('Dice', {DIE}, {DIE}, {DIE})"),
            "dice-shown",
            "only to be printed",
        ),
    ],
)
def test_one_fault_costs_one_check(changes, id, words):
    result = check("easy-win", edited(PYTHON, *changes))
    assert list(problems(result)) == [id] and words in problems(result)[id]
    assert result["untried_points"] == 0 or id == "runs" or "ever" in words


@pytest.mark.parametrize(
    ("changes", "id", "words"),
    [
        (("Total: {total}", "Total: {total + 1}"), "totals-shown", "one too high"),
        ((": {passes}", ": {passes + 1}"), "totals-shown", "number of passes"),
        (('play_turn("2"', 'play_turn("1"'), "names-shown", "player 2's turn"),
        (("rolls {die}", "rolls {die + 1}"), "dice-shown", "one too high"),
        (("PASSES = 3", "PASSES = 2"), "passes", "yours get 2"),
        (("TARGET = 21", "TARGET = 30"), "rolls", "over 21"),
        (
            (
                'print("Player 2 won!")',
                "print('Over')",
                'print("Player 1 won!")',
                "print('Over')",
            ),
            "winner",
            "No winner",
        ),
    ],
)
def test_one_fault_of_pass_or_roll_costs_one_check(changes, id, words):
    result = check("pass-or-roll", edited(DUEL, *changes))
    assert list(problems(result)) == [id] and words in problems(result)[id]
    assert result["untried_points"] == 0


@pytest.mark.parametrize(
    "changes",
    [
        ("Total: {total}.", "{TARGET - total} to go."),
        ("Total: {total}. ", "", "rolls {die}.", "had {total}, and rolls."),
    ],
)
def test_a_value_may_be_left_out_or_shown_another_way(changes):
    result = check("pass-or-roll", edited(DUEL, *changes))
    assert (result["verdict"], result["points"]) == ("pass", 19)


def test_players_may_be_named_by_a_letter():
    names = ('("1"', '("A"', '("2"', '("B"', "Player 1", "A", "Player 2", "B")
    text = edited("pass_or_roll/fixed_names.py", *names)
    assert check("pass-or-roll", text)["verdict"] == "pass"


def test_playing_on_from_a_small_purse_is_no_fault_of_the_stake():
    Path("rules").write_text("bankroll = 1")
    text = edited(
        PYTHON,
        "MONEY = 20",
        "MONEY = 1",
        "money >= STAKE",
        "True",
        "${money}",
        "{money}",
    )
    assert list(problems(check("easy-win", text, "--rules", "rules"))) == [
        "stops-when-broke"
    ]


def test_untried_points_are_made_plain():
    Path("g.py").write_text("def")
    done = run("check easy-win g.py --csv m.csv --report r.html", status=1)
    assert "11 checks, worth 15 points" in done.stdout
    [row] = csv.DictReader(Path("m.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["points"], row["untried_points"]) == ("0", "15")
    assert "worth 15 points could not be tried" in Path("r.html").read_text()


@pytest.mark.parametrize("names", [["g.py"], ["g.py", "h.py"]])
def test_the_exit_code_survives_a_closed_pipe_and_a_narrow_screen(names):
    for name in names:
        Path(name).write_text("def")
    assert "fail" in run("check easy-win", *names, status=1, COLUMNS="9").stdout
    unread, closed = os.pipe()
    os.close(unread)
    done = subprocess.run([DICEHALL, "check", "easy-win", *names], stdout=closed)
    assert done.returncode == 1


@pytest.mark.parametrize("game", GAMES)
def test_rewriting_a_right_program_never_makes_it_fail(game):
    results = rewrites.verdicts(game, range(3))
    assert {r["student"]: problems(r) for r in results if r["verdict"] == "fail"} == {}
    assert any(result["verdict"] == "pass" for result in results)


def test_a_secret_that_repeats_by_chance_keeps_its_range():
    results = rewrites.verdicts("guess-the-number", [223, 541])
    assert [result["verdict"] for result in results] == ["pass", "pass"]
