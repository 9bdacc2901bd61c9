from pathlib import Path

import pytest
from hypothesis import given

import plain
from dicehall import files, house_rules
from doors import balances, refusal, run

CLEAN = (
    'game = "easy-win"\nstake = 2\n[[prize]]\nname = "Été"\npays = 9\ntotal = [3, 4]\n'
)


@pytest.mark.parametrize("game", house_rules.GAMES)
def test_the_printed_rules_are_the_standard_ones(game):
    Path("r").write_text(run(f"rules {game}").stdout)
    assert house_rules.load("r", game) == house_rules.GAMES[game]()


@given(plain.easy_win_rules() | plain.pass_or_roll_rules)
def test_any_rules_survive_a_file(rules):
    table = files.parse_toml(house_rules.to_toml(rules))
    assert house_rules.from_table(table, rules.game) == rules


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", " \r\n\r\n").encode(),
        CLEAN.replace(" = ", "\xa0= ").encode(),
        CLEAN.replace("easy-win", " Easy Win").replace("stake", "STAKE").encode(),
    ],
)
def test_files_as_people_save_them(saved):
    Path("r").write_bytes(saved)
    output = run("play easy-win --rules r --dice '112 222' --rolls 2").stdout
    assert balances(output) == [27, 25]
    assert "Été: $9" in output


def test_pass_or_roll_follows_the_rules():
    Path("r").write_text("target = 12\npasses = 0\nsides = 20")
    output = run("play pass-or-roll --rules r --dice '11 12'").stdout
    assert output.endswith("Player 1 won!\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("stak = 2", "'stak'; did you mean 'stake'?"),
        ("stake = true", "'stake' must be a whole number"),
        ("stake = 1.5", "not 1.5"),
        ("stake = 1\nStake = 2", "'stake' is given twice"),
        ("dice = 11", "'dice' must be a whole number from 1 to 10"),
        ('target = 5\ngame = "pass-or-roll"', "'game' is \"pass-or-roll\""),
        ("game = easy-win", "line 1"),
        ("[prize]\npays = 1", "double brackets"),
        ("[[prize]]\nalike = 2", "prize 1: 'pays' is missing"),
        ("[[prize]]\npays = -1", "'pays'"),
        ("[[prize]]\npays = 1\nface = 7", "'face' must be a whole number from 1 to 6"),
        ("[[prize]]\npays = 1\ntotal = [9, 4]", "'total' must be [low, high]"),
        ("[[prize]]\npays = 1\nname = 3", "'name'"),
        ("[[prize]]\npays = 1\nstake = 2", "move 'stake' above"),
        pytest.param("a = " + "[" * 5000, "too many brackets", id="deep"),
        pytest.param("#" * 100_001, "100,000 bytes", id="large"),
    ],
)
def test_a_bad_file_is_explained(text, cause):
    Path("mine.toml").write_text(text)
    message = refusal("play easy-win --rules mine.toml")
    assert "mine.toml: " in message and cause in message


def test_a_game_can_be_named_as_people_write_it():
    assert run("rules 'Easy Win'").stdout == run("rules easy-win").stdout
    assert run("odds Pass_or_Roll").stdout == run("odds pass-or-roll").stdout


def test_a_missing_file():
    assert "gone.toml: cannot be read" in refusal("rules easy-win --rules gone.toml")


def test_a_prize_that_cannot_be_won_gets_a_warning():
    Path("r").write_text("[[prize]]\npays=2\nalike=2\n[[prize]]\npays=9\nalike=3")
    done = run("odds easy-win --rules r")
    assert "'Prize 2' (three alike) can never be won" in done.stderr
    assert "Prize 1" not in done.stderr
