"""Games that are nothing but a model: those built in, and a teacher's own."""

import re
from pathlib import Path

import pytest

from dicehall.check import games
from dicehall.check.model.cases import ANY_FACE
from dicehall.model import MODELS
from dicehall.model.script import Show
from doors import ROOT, refusal, run, run_json
from samples import PROGRAMS, check, problems

CRAPS = PROGRAMS / "craps/plain_loop.py"


@pytest.mark.parametrize("game", MODELS)
def test_a_model_is_short(game):
    printed = run("model", game).stdout
    assert "def play(game" in printed and len(printed.splitlines()) < 50


def test_only_one_part_of_the_checker_names_a_game():
    checker = ROOT / "src/dicehall/check"
    names = "|".join(games.NAMES).replace("-", ".")
    parts = {
        path.relative_to(checker).parts[0]
        for path in checker.rglob("*.*")
        if path.suffix != ".pyc"
        and re.search(rf"(?i)\b({names})\b", path.read_text("utf-8"))
    }
    assert parts == {"games"}


def test_a_printed_model_can_be_changed():
    Path("mine.py").write_text(run("model craps").stdout)
    run("check --model mine.py", CRAPS)
    Path("mine.py").write_text(run("model craps").stdout.replace("(7, 11)", "(7,)"))
    [result] = run_json("check --model mine.py", CRAPS, status=1)["submissions"]
    [failed] = [c for c in result["checks"] if c["status"] == "fail"]
    assert re.match(r"After 11 \(. .\).*it should roll; yours ends", failed["message"])
    assert failed["command"].startswith("dicehall check --model=mine.py ")


def test_the_manuals_model():
    page = (ROOT / "docs/models.md").read_text(encoding="utf-8")
    Path("house.py").write_text(re.search(r"(?s)```python\n(.*?)```", page)[1])
    program = """from random import randint
house = randint(1, 6)
if input(f"The house has {house}. (R)oll or (F)old? ").lower() == "r":
    print("You win!" if randint(1, 6) > house else "The house wins.")
"""
    assert check("--model=house.py", program)["verdict"] == "pass"
    assert list(problems(check("--model=house.py", program.replace(">", ">=")))) == [
        "outcomes"
    ]


def test_the_cases_reach_the_target_exactly_and_just_miss_it():
    pig = games.built_in("pig").game
    assert pig.alphabet.freedoms
    for freedoms in pig.alphabet.freedoms:
        steps = {
            s for case in pig.cases.of(freedoms, ANY_FACE) for s in case.script.steps
        }
        assert {
            Show("score", n, player) for n in (99, 100, 101) for player in (1, 2)
        } <= steps


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("game.roll()\n    1 / 0", "line 3: ZeroDivisionError"),
        ("if game.roll(2) == (6, 6):\n        gme.say('win')", "line 3: NameError"),
        ("game.roll()\n    while True:\n        pass", "line 3: this loop never ends"),
        ("while True:\n        game.roll()", "line 2: the game never ends"),
        (
            "if game.roll() == (1,):\n        while 1:\n            game.roll()",
            "never ends",
        ),
        ("game.roll(0)", "line 2: TypeError: in roll, dice must be"),
        ("game.roll()\n    game.ask('roll')", "line 3: TypeError: ask takes two"),
        ("game.roll()\n    game.show(5)", "line 3: TypeError: show takes"),
        ("game.roll() == 6", "line 2: TypeError: game.roll gives a tuple"),
        ("1 + game.roll()", "game.roll gives a tuple"),
        ("import random", "line 2: a model takes all its chance"),
        ("game.say('win')", "line 1: the game never calls game.roll"),
        ("if", "line 2: invalid syntax"),
    ],
)
def test_a_faulty_model_is_refused_with_its_line(body, cause):
    Path("m.py").write_text(f"def play(game):\n    {body}\n")
    assert cause in refusal("check --model m.py", CRAPS)


def test_a_global_starts_afresh_in_every_game():
    body = "global chips\n    chips += game.roll()[0]\n    game.show(chips=chips)"
    Path("m.py").write_text(f"chips = 3\ndef play(game):\n    {body}\n")
    program = "import random\nprint('Chips:', 3 + random.randint(1, 6))"
    assert check("--model=m.py", program)["verdict"] == "pass"


def test_a_file_is_a_model_only_when_given_as_one():
    Path("m.py").write_text("open('ran', 'w')")
    assert "use --model FILE" in refusal("check m.py", CRAPS)
    assert "leave out craps" in refusal("check --model m.py craps", CRAPS)
    assert "dicehall model GAME" in refusal("check craps --rules m.py", CRAPS)
    assert not Path("ran").exists()


def test_dice_and_a_hand_in_for_any_game():
    assert "You lose" in run("check craps --dice '1 3, 3 4'", CRAPS).stdout
    guess = PROGRAMS / "guess_the_number/plain_no_count.py"
    assert (
        "high" in run("check guess-the-number --dice 42", guess, typed="50 42").stdout
    )
    run("hand-in pig", PROGRAMS / "pig/named_players_auto_first.py")
    page = Path("hand-in.html").read_text(encoding="utf-8")
    assert (
        "ends as expected" in page
        and "own random dice" in page
        and "Warning" not in page
    )
