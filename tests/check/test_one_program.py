import shlex
import shutil
from pathlib import Path

import pytest

from dicehall.check.judge import players
from doors import EXAMPLES, Terminal, loaded_by, refusal, run
from samples import check, edited, problems

EASY_WIN, DUEL = EXAMPLES / "easy_win.py", EXAMPLES / "pass_or_roll.py"
CPP = EXAMPLES / "easy_win.cpp"
ASK = 'input(f"Roll for ${STAKE}? (y/n) ")'
DIE = "random.randint(1, 6)"
SHOW_DICE = 'print(f"You rolled {first_die} {second_die} {third_die}.")'
ROLL = "(first_die, second_die, third_die)"
CONFIRM = """
def ask():
    if input("Roll? (y/n) ") == "y":
        return "y"
    return "n" if input("Lopetetaanko? (y/n) ") == "y" else ask()
"""
OWN = "from dicehall.play.{} import *\n\nmain()\n"


@pytest.mark.parametrize("fork", ["", "1"], ids=["fork", "a process a case"])
@pytest.mark.parametrize(
    ("game", "path"),
    [("easy-win", EASY_WIN), ("easy-win", CPP), ("pass-or-roll", DUEL)],
)
def test_the_examples_pass_everything(game, path, fork):
    result = check(game, edited(path), name=path.name, DICEHALL_NO_FORK=fork)
    assert {c["status"] for c in result["checks"]} == {"pass"}, problems(result)
    assert {item["status"] for item in result["style"]} <= {"pass", "judge"}


@pytest.mark.parametrize("game", ["easy-win", "pass-or-roll"])
def test_our_own_games_pass(game):
    result = check(game, OWN.format(game.replace("-", "_")))
    assert {c["status"] for c in result["checks"]} == {"pass"}, problems(result)


def test_a_failure_is_told_once_with_a_command_that_shows_it():
    Path("my game.py").write_text(edited(EASY_WIN, "MEDIUM_WIN = 10", "MEDIUM_WIN = 2"))
    output = run("check easy-win 'my game.py'", status=1).stdout
    assert (
        "(three alike) should pay $10; yours pays $2 (2 2 2, 3 3 3, 4 4 4, ...)"
        in " ".join(output.split())
    )
    assert "| You rolled 2 2 2." in output and "Hint:" in output
    [command] = [line for line in output.splitlines() if "dicehall check" in line]
    assert shlex.split(command)[3:] == ["my game.py", "--dice", "2 2 2"]
    game = Terminal(command.split("dicehall")[1]).answer("(y/n) ", "y", "y")
    assert "You have $21.\n" in game.finish()


VARIATIONS = {
    "dice not shown": (SHOW_DICE, "pass", DIE, "int(random.random() * 6) + 1"),
    "asks whether to quit": (
        ASK,
        'input("Do you want to quit? (y/n) ")',
        '== "y"',
        '!= "y"',
    ),
    "a pause in the loop": (SHOW_DICE, f'input("Press Enter")\n    {SHOW_DICE}'),
    "dice that tumble": (
        SHOW_DICE,
        f"for _ in range(5): print({DIE})\n    {SHOW_DICE}",
    ),
    "tumbles, and keeps the last": (DIE, f"[{DIE} for _ in range(4)][-1]"),
    "stops on a word of its own": (
        *(ASK, 'input("Again? ")', '== "y"', '!= "adieu"'),
        *("Welcome to", "Say adieu to leave"),
    ),
    "confirms a no": (
        *("STAKE = 1", f"STAKE = 1\n{CONFIRM}"),
        *(f"answer = {ASK}", "answer = ask()"),
    ),
    "a random remark": (SHOW_DICE, f'print(random.choice("abcdef"))\n    {SHOW_DICE}'),
    "faces in reverse": (DIE, "random.choice([6, 5, 4, 3, 2, 1])"),
    "numpy's generator": (
        *("import random", "import numpy\nrng = numpy.random.default_rng()"),
        *(DIE, "rng.choice(6) + 1"),
    ),
    "waits on the clock": (
        *("import random", "import random, time"),
        *(SHOW_DICE, "end = time.time() + 2\n    while time.time() < end: pass"),
    ),
    "offers a new game": (
        "    # A player who",
        '    if not money and input("Start over? (y/n)") == "y": money = 20\n    #',
    ),
    "rolls ahead": (
        *("money = STARTING_MONEY", f"money, ahead = 20, [{DIE} for _ in 'abc']"),
        *(f"first_die = {DIE}", "first_die = ahead[0]"),
        *(f"second_die = {DIE}", "second_die = ahead[1]"),
        *(f"third_die = {DIE}", "third_die = ahead[2]"),
        *("    # A player who", f"    ahead = [{DIE} for _ in 'abc']\n    #"),
    ),
}


@pytest.mark.parametrize("name", [n for n in VARIATIONS if n != "rolls ahead"])
def test_other_habits_pass(name):
    result = check("easy-win", edited(EASY_WIN, *VARIATIONS[name]))
    assert (result["verdict"], problems(result)) == ("pass", {})


def test_dice_that_are_drawn_ahead_are_not_held_against_it():
    result = check("easy-win", edited(EASY_WIN, *VARIATIONS["rolls ahead"]))
    assert result["verdict"] != "fail", problems(result)


@pytest.mark.parametrize(
    ("changes", "id", "words"),
    [
        (
            (SHOW_DICE, "pass", DIE, "int(random.random() * 5) + 1"),
            "dice-range",
            "5 faces",
        ),
        (
            (f"third_die = {DIE}", "third_die = random.randrange(6)"),
            "dice-range",
            "0 to 5",
        ),
        (  # Two wrong prizes that cancel out.
            (SHOW_DICE, f"money += {{(1, 2, 3): 1, (1, 2, 4): -1}}.get({ROLL}, 0)"),
            "prizes",
            "pays $1 (1 2 3)",
        ),
        (("while money >= STAKE", "while money > STAKE"), "stops-when-broke", "on $1"),
        ((ASK, 'input("Again? ")', '== "y"', '!= "N"'), "stops-when-told", "not stop"),
        (("have ${money}", "have ${-money}"), "money-shown", "should show $39"),
        ((ASK, '"y"'), "stops-when-told", "never asks"),
        (("while money", "while 60 > money"), "money-shown", "stops unasked"),
        (
            (
                f"    third_die = {DIE}",
                "",
                "STAKE = 1",
                f"STAKE = 1\nthird_die = {DIE}",
            ),
            "dice",
            "drawn once",
        ),
    ],
)
def test_other_faults_are_named(changes, id, words):
    assert words in problems(check("easy-win", edited(EASY_WIN, *changes)))[id]


@pytest.mark.parametrize(
    ("changes", "id", "words"),
    [
        (('print("Please type P or R.")', "pass"), "bad-answers", "no error message"),
        (
            ("if total_1 < TARGET:", "if total_1 < TARGET or not passes_2:"),
            "mixed-games",
            "should end",
        ),
        (('("P", "R")', '"PR"'), "bad-answers", "empty line"),
        (
            (
                "        answer = input(prompt).strip().upper()",
                "        answer = input(prompt)",
            ),
            "bad-answers",
            "lower case",
        ),
        (("total_2 < TARGET", "total_2 != TARGET"), "rolls", "over 21"),
        (("TARGET = 21", "TARGET = 20"), "below-target", "20 should play on"),
        (
            ("        die =", '        passes or input("Press Enter")\n        die ='),
            "passes",
            "waits for a key",
        ),
        (
            ("return answer", "return answer.lower()", '== "P"', '== "p"'),
            "pass-or-roll",
            "Row 12",
        ),
    ],
)
def test_other_faults_of_pass_or_roll_are_named(changes, id, words):
    assert words in problems(check("pass-or-roll", edited(DUEL, *changes)))[id]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            (
                "srand(time(0));",
                "",
                "        int prize =",
                "if (!done++) srand(time(0)); int prize =",
                "int money =",
                "int done = 0, money =",
            ),
            "too late",
        ),
        (
            (
                "#include <ctime>",
                "#include <ctime>\n#include <random>",
                "srand(",
                "mt19937 g(",
                "rand() %",
                "[g]() mutable { return g(); }() %",
            ),
            "started afresh",
        ),
    ],
)
def test_other_faults_of_seeding(changes, words):
    result = check("easy-win", edited(CPP, *changes), name="g.cpp")
    assert words in problems(result)["dice-seeding"]


def test_playing_on_with_less_than_the_stake():
    Path("rules").write_text("stake = 5")
    text = edited(EASY_WIN, "STAKE = 1", "STAKE = 5", "money >= STAKE", "money > 0")
    assert list(problems(check("easy-win", text, "--rules", "rules"))) == [
        "stops-when-broke"
    ]


def test_a_tumbling_die_and_a_menu_around_the_game():
    menu = 'while input("1. Play\\n2. Exit\\n> ") == "1": main()'
    text = edited(
        DUEL, DIE, f"[{DIE} for _ in range(3)][-1]", "    main()", f"    {menu}"
    )
    result = check("pass-or-roll", text)
    assert (result["verdict"], problems(result)) == ("pass", {})


def test_absent_functions_are_skipped_and_said_so():
    result = check("pass-or-roll", edited("pass_or_roll/flat_script.py"))
    assert result["verdict"] == "pass"
    [rows] = [one for one in result["checks"] if one["id"] == "pass-or-roll"]
    assert rows["status"] == "skipped"
    assert "no function pass_or_roll(name)" in rows["message"]


@pytest.mark.parametrize(
    ("ending", "seat"),
    [
        ("Joe: 24, Sue: 4\nSue won!", 1),
        ("The winner is... Sue!", 1),
        ("Winner: Joe  Loser: Sue", 0),
        ("Sorry Joe, you lose.", 1),
        ("Joe has 22 and loses", 1),
        ("Sue beats Joe", 1),
        ("Player two busts, so Player One wins", 0),
        ("Congratulations, Sue!", 1),
        ("Joe reached 22. You win!", None),
        ("Who will win? Joe has been defeated by Sue!", 1),
        ("Joe has defeated Sue", 0),
        ("Hats off to Sue, our champion!", 1),
        ("This game goes to Sue\nWins so far: Joe 0, Sue 1", 1),
        ("Joe loses. Well done, Sue!\nGames won: Joe 0, Sue 1", 1),
        ("Joe hands the win to Sue!", 1),
        ("Sue plants the flag and beats Joe!", 1),
        ("Sue reached 104 and is the winner.", 1),
        ("Sue strikes gold and wins by 12!", 1),
        ("Joe, your opponent wins!", None),
        ("The game against Joe was won by Sue", None),
        ("Game over, Joe! You win nothing.", None),
        ("Joe did not win", None),
        ("Joe wins! Sue wins!", None),
        ("Game over", None),
    ],
)
def test_endings(ending, seat):
    assert players.announced(ending, players.labels_for(["Joe", "Sue"])) == seat


@pytest.mark.parametrize(
    ("game", "name", "text", "why"),
    [
        ("easy-win", "game.rb", "puts 1", "only Python, C, C++ and Java"),
        ("easy-win", "g.c", "a " * 2001, "passes the limit"),
        ("easy-win", "g.py", "import tkinter", "graphical"),
        ("easy-win", "g.py", "", "No dice were drawn"),
        ("easy-win", "g.py", "import helper", "not here"),
        ("easy-win", "g.cpp", '#include "dice.h"', "dice.h, which is not here"),
        (
            "easy-win",
            "g.py",
            edited(EASY_WIN, DIE, "int(random.random() * 999) % 6 + 1"),
            "cannot follow",
        ),
        (
            "easy-win",
            "g.py",
            edited(EASY_WIN, "print()", "print(money + 1)"),
            "off by $1",
        ),
        ("pass-or-roll", "g.py", edited(DUEL, "won!", "vyhrál"), "could not be read"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_seen_is_for_review(game, name, text, why):
    result = check(game, text, name=name)
    assert result["verdict"] == "review"
    assert why in " ".join(problems(result).values())


def test_no_compiler_says_what_to_install():
    Path("g.c").write_text("int main() {}")
    assert "apt install" in " ".join(
        run("check easy-win g.c", status=3, PATH="").stdout.split()
    )


def test_hints_for_a_dialogue_that_cannot_be_guessed():
    secretive = edited(
        EASY_WIN,
        *(ASK, 'input("Well? ")', '== "y"', '!= "halt" and {"go": 1}[answer]'),
        *("import random", 'import random\nwhile input("Word? ") != "sesame": pass'),
    )
    assert check("easy-win", secretive)["verdict"] == "review"
    hints = ("--first", "sesame", "--yes", "go", "--no", "halt")
    assert problems(check("easy-win", secretive, *hints)) == {}


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_source_as_windows_saves_it(encoding):
    text = edited("easy_win/visual_studio.cpp", "\n", "\r\n").encode(encoding)
    assert check("easy-win", text, name="Source.CPP")["verdict"] == "pass"


def test_what_only_visual_studio_accepts():
    text = edited(
        CPP,
        *("#include <ctime>", "#include <conio.h>", "int main()", "void main()"),
        *("cin >> answer;", "answer = _getch();", "    return 0;\n}\n", "}\n"),
        *("SMALL_WIN;\n}", "SMALL_WIN;\n    return 0;\n}"),
    )
    assert problems(check("easy-win", text, name="g.cpp")) == {}


@pytest.mark.parametrize("name", ["mersenne_twister.cpp", "scanf_one_zero.c"])
def test_with_clang(name, needs):
    needs(shutil.which("clang"), "clang: apt install clang")
    text = edited(f"easy_win/{name}")
    assert problems(check("easy-win", text, name=name, CC="clang", CXX="clang++")) == {}


@pytest.mark.parametrize(
    ("game", "rules", "changes"),
    [
        ("easy-win", "stake = 3\nbankroll = 20", ("STAKE = 1", "STAKE = 3")),
        ("easy-win", "bankroll = 500", ("MONEY = 20", "MONEY = 500")),
        ("easy-win", "bankroll = 2", ("MONEY = 20", "MONEY = 2")),
        ("easy-win", "sides = 20", ("(1, 6)", "(1, 20)")),
        ("pass-or-roll", "target = 50\npasses = 5", ("= 21", "= 50", "= 3", "= 5")),
        ("pass-or-roll", "target = 9\nsides = 4", ("= 21", "= 9", "(1, 6)", "(1, 4)")),
        ("pass-or-roll", "target = 3", ("= 21", "= 3")),
        ("pass-or-roll", "passes = 0", ("= 3", "= 0")),
    ],
)
def test_house_rules(game, rules, changes):
    Path("rules").write_text(rules)
    path = EASY_WIN if game == "easy-win" else DUEL
    result = check(game, edited(path, *changes), "--rules", "rules")
    assert (result["verdict"], problems(result)) == ("pass", {})
    assert ("A sample of 256" in str(result)) == (rules == "sides = 20")
    assert check(game, edited(path), "--rules", "rules")["verdict"] == "fail"
    if game == "easy-win":
        wrong = edited(path, *changes, "SMALL_WIN = 2", "SMALL_WIN = 1")
        message = problems(check(game, wrong, "--rules", "rules"))["prizes"]
        assert "should pay $2; yours pays" in message


def test_usage_errors():
    assert "does not exist" in refusal("check easy-win gone.py")
    assert "not '7'" in refusal("check easy-win --dice 117", EASY_WIN)
    assert "one program" in refusal("check easy-win --dice 111", EASY_WIN, CPP)
    assert "overwritten" in refusal("check easy-win --csv", CPP, CPP)


def test_one_python_program_loads_nothing_that_it_does_not_need():
    loaded = loaded_by("check easy-win", EASY_WIN)
    assert "click" in loaded
    assert not loaded & {"zipfile", "logging", "hashlib", "tree_sitter", "numpy"}
