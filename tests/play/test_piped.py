from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicehall.dice import parse_faces
from dicehall.play._screen import wrap
from dicehall.words import columns
from doors import balances, loaded_by, refusal, run, shell

REQUIRED = "1 1 1, 2 2 2, 1 2 2, 2 4 2, 5 5 1, 1 2 3"


def test_a_piped_game_reads_like_a_played_one():
    assert run("play easy-win --dice 111", typed="what Y quit").stdout == (
        "Easy Win\n"
        "A roll of 3 dice costs $1. It pays:\n"
        "  Big win     $20  three 1s\n"
        "  Medium win  $10  three alike\n"
        "  Small win    $2  two alike\n"
        "You have $20.\n\n"
        "Roll for $1? (Y/n) what\n"
        "Please type y to roll or n to stop.\n"
        "Roll for $1? (Y/n) Y\n"
        "You rolled 1 1 1. Big win: $20.\n"
        "You have $39.\n\n"
        "Roll for $1? (Y/n) quit\n\n"
        "After 1 roll you leave with $39, up $19.\n"
    )


def test_test_mode_takes_every_spelling_and_mistakes_are_free():
    typed = ["1 1 1", "2,2,2", "1 2 7", "1 2", "", "-1 2 2", "1-2-2", "242"]
    typed += ["5", "x", "5", "1", "1 2 3 4", " 1, 2, 3 "]
    output = run("play easy-win --test --rolls 6", typed=typed).stdout
    assert balances(output) == [39, 48, 49, 50, 51, 50]
    assert output.count("Try again.") == 6
    assert "A die shows 1 to 6, not '7'." in output


def test_a_list_that_runs_out_stops_the_game():
    output = run("play easy-win --dice", REQUIRED, typed=[""] * 9).stdout
    assert balances(output) == [39, 48, 49, 50, 51, 50]
    assert "The list of dice has run out" in output


def test_a_seed_gives_one_game():
    games = [run(f"play easy-win --rolls 9 --seed {seed}").stdout for seed in (7, 7, 8)]
    assert games[0] == games[1] != games[2]
    assert "You rolled 2 1 4." in games[0]


def test_six_passes_are_case_1():
    output = run("play pass-or-roll --dice 6161616", typed="P P P P P P").stdout
    assert output.count("(P)ass or (R)oll? P\n") == output.count("?") == 6
    assert output.count("must roll") == 7
    assert output.endswith("Player 2 won!\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("easy-win --dice '1 1 7'", "A die shows 1 to 6, not '7'"),
        ("easy-win --dice '1 1 1 2'", "A roll is 3 dice, but '2' is 1"),
        ("easy-win --dice '1 1, 1 2 2 2'", "A roll is 3 dice, but '1 1' is 2"),
        ("easy-win --dice ''", "no dice"),
        ("easy-win --test --seed 0", "only one of"),
        ("easy-win --rolls 0", "--rolls"),
        ("easy-win --seed x", "whole number"),
        ("pass-or-roll --players Joe", "two names"),
        ("pass-or-roll --players Joe,", "empty"),
        ("pass-or-roll --players 'Joe, JOE'", "Both players"),
        ("pass-or-roll --players Joe," + "x" * 21, "at most 20"),
        ("poker", "poker"),
    ],
)
def test_a_bad_option_is_refused_before_play(line, cause):
    assert cause in refusal(f"play {line}")


def test_names_stay_text():
    names = "\x1b[2J[red]Zoë\u202e,李明"
    output = run("play pass-or-roll --players", names, typed="\x1b[1m p").stdout
    assert "Player [2J[red]Zoë passes" in output
    assert "Player 李明 (P)ass" in output
    assert "\x1b" not in output
    assert run("play pass-or-roll --players", names, PYTHONIOENCODING="ascii").stdout


@pytest.mark.parametrize("game", ["easy-win", "pass-or-roll"])
@pytest.mark.parametrize("typed", [b"", b"\xff\xfe\x00\n", b"x" * 5000 + b"\n"])
def test_end_of_input_is_polite_and_lines_are_short(game, typed):
    output = run(f"play {game}", typed=typed).stdout
    assert "no more answers" in output
    assert max(map(len, output.splitlines())) <= 79


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_answers_from_a_file_that_windows_saved(encoding):
    Path("answers").write_bytes("y\r\nn\r\n".encode(encoding))
    output = shell("dicehall play easy-win --dice 111 < answers").stdout
    assert balances(output) == [39]
    assert "Please" not in output


@pytest.mark.parametrize(
    "ending", ["--rolls 99999 | head -1", "<&-", ">&- </dev/null", "</dev/zero"]
)
def test_odd_streams_end_quietly(ending):
    done = shell(f"dicehall play easy-win --seed 1 {ending}")
    assert (done.returncode, done.stderr) == (0, "")


def test_help_version_and_completion():
    assert "Examples:" in run("").stdout
    assert run("--version").stdout.startswith("dicehall 0.")
    completions = run(
        "",
        _DICEHALL_COMPLETE="bash_complete",
        COMP_WORDS="dicehall play e",
        COMP_CWORD="2",
    )
    assert completions.stdout.split() == ["plain,easy-win"]


def test_a_game_loads_nothing_heavy():
    loaded = loaded_by("play easy-win", typed="y n")
    assert "click" in loaded
    assert not loaded & {"rich", "numpy", "jinja2", "matplotlib", "flask"}


@given(st.lists(st.integers(1, 6)), st.sampled_from([" ", ",", "-", "", ", ", "\n"]))
def test_faces_survive_any_separator(faces, separator):
    assert parse_faces(separator.join(map(str, faces)), 6) == faces


@given(st.text("ab 李é"), st.integers(2, 20))
def test_wrapping_fits_and_loses_nothing(text, width):
    lines = wrap(text, width)
    assert max(map(columns, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
