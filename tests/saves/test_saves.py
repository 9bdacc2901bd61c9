import json
import os
import resource
import signal
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import plain
from dicehall import house_rules, saves
from dicehall.cli import dicehall
from doors import DICEHALL, Terminal, balances, refusal, run, run_json

HERE = Path(__file__).parent
EASY_WIN, DUEL = (HERE / f"v1-{game}.jsonl" for game in house_rules.GAMES)


def quickly(*arguments, typed=(), status=0):
    """The command in this process, for the tests that need hundreds of runs."""
    typed = "".join(f"{answer}\n" for answer in typed)
    result = CliRunner().invoke(dicehall, list(map(str, arguments)), typed)
    assert result.exit_code == status, result.output
    return result


def test_version_1_saves_open():
    assert run_json("replay", EASY_WIN) == {
        "game": "easy-win",
        "finished": False,
        "balances": [39, 48, 49, 50, 51, 50],
    }
    assert run_json("replay", DUEL) == {
        "game": "pass-or-roll",
        "finished": True,
        "players": ["Zoë", "Computer"],
        "totals": [22, 12],
        "passes": [2, 3],
        "winner": "Computer",
    }


@given(
    plain.easy_win_rules() | plain.pass_or_roll_rules,
    st.integers(0, 99),
    st.lists(st.sampled_from("PR"), min_size=1, max_size=12),
    st.data(),
)
def test_play_replay_and_resume_agree(rules, seed, answers, data):
    answers = ["y"] * len(answers) if rules.game == "easy-win" else answers
    with TemporaryDirectory() as folder:
        file, whole, cut = (Path(folder, name) for name in ("rules", "whole", "cut"))
        file.write_text(house_rules.to_toml(rules))
        options = ("--rules", file, "--seed", seed, "--save", whole)
        played = quickly("play", rules.game, *options, typed=answers).stdout
        file.unlink()

        def moves_shown(output):
            marks = ("rolled", "You have", " rolls ", "passes (", ": total", "won!")
            return [ln for ln in output.splitlines() if any(m in ln for m in marks)]

        assert moves_shown(quickly("replay", whole).stdout) == moves_shown(played) != []

        lines = whole.read_text().splitlines(keepends=True)
        kept = data.draw(st.integers(0, max(0, len(lines) - 2)))
        cut.write_text("".join(lines[: kept + 1]))
        record = saves.read(cut)
        if rules.game == "pass-or-roll":
            kept = sum(s.hands[s.turn].passes > 0 for s, _, _ in record.steps())
        quickly("resume", cut, typed=answers[kept:], status=2 if record.finished else 0)
        assert cut.read_text() == whole.read_text()


def test_a_killed_game_has_every_move_that_was_shown():
    command = [DICEHALL, "play", "easy-win", "--seed", "1", "--save", "g"]
    with subprocess.Popen([*command, "--rolls=999999"], stdout=subprocess.PIPE) as game:
        shown = game.stdout.read(20_000)
        game.send_signal(signal.SIGKILL)
        shown = balances((shown + game.stdout.read()).decode())
    saved = run_json("replay g")["balances"]
    assert len(shown) > 100 and saved[: len(shown)] == shown
    run("resume g", typed="y y y")
    unbroken = run(f"play easy-win --seed 1 --rolls {len(saved) + 3}").stdout
    assert run_json("replay g")["balances"] == balances(unbroken)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_save_cut_at_every_byte(encoding):
    text = EASY_WIN.read_text()
    data = text.encode(encoding)
    ends = [len(text[:n].encode(encoding)) for n, c in enumerate(text) if c == "\n"]
    for size in range(len(data) + 1):
        Path("g").write_bytes(data[:size])
        moves = sum(end <= size for end in ends) - 1
        quickly("resume", "g", typed=["y", "123", "n"], status=2 if moves < 0 else 0)
        if moves < 0:
            assert Path("g").read_bytes() == data[:size]
        else:
            kept = [20, 39, 48, 49, 50, 51, 50][: moves + 1]
            summary = saves.read(Path("g")).summary()
            assert summary["balances"] == [*kept[1:], kept[-1] - 1], size


def test_a_torn_line_gets_a_notice_and_replay_leaves_it():
    Path("g").write_bytes(EASY_WIN.read_bytes()[:-5])
    assert "line 7 was cut short" in run("replay g").stderr
    assert "line 7 was cut short" in run("resume g").stderr
    assert run("replay g").stderr == ""


@pytest.mark.parametrize(
    ("save", "old", "new", "cause"),
    [
        (EASY_WIN, '"version": 1', '"version": 2', "line 1: format version 2 is newer"),
        (EASY_WIN, '"version": 1', '"version": true', "line 1: 'version'"),
        (EASY_WIN, '"stake": 1', '"stake": "1"', "line 1: 'stake'"),
        (EASY_WIN, "[2, 2, 2]", "[2, 2, 7]", "line 3: a die shows 1 to 6"),
        (EASY_WIN, "[2, 2, 2]", "[2, 2]", "line 3: a roll is 3 dice"),
        (EASY_WIN, "[1, 1, 1]", "[1, 1, true]", "line 2: 'dice' must be a list"),
        (EASY_WIN, "[2, 2, 2]}", "[2, 2", "line 3: this is not a move"),
        (EASY_WIN, "[1, 2, 3]}", "[1, 2", "line 7: this is not a move"),
        (EASY_WIN, "[1, 2, 3]}\n", '[1, 2, 3]} {"move', "line 7: this is not a move"),
        (EASY_WIN, "[1, 2, 3]}\n", "[1, 2, 3]}\nhello", "line 8: this is not a move"),
        (DUEL, '"passes": 3', '"passes": 0', "line 2: there is no pass left"),
        (DUEL, '"target": 21', '"target": 12', "the game is already over"),
        (DUEL, '"computer": "Computer"', '"computer": []', "line 1: 'computer'"),
    ],
)
def test_damage_is_refused_and_left_alone(save, old, new, cause):
    damaged = save.read_text().replace(old, new, 1)
    Path("g").write_text(damaged)
    assert cause in refusal("resume g") and cause in refusal("replay g")
    assert Path("g").read_text() == damaged


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "x", "version": "1.0.0"}',
        '{"version": 3, "game": "chess"}',
        '{"version": 1, "rules": {}}',
        '{"game": "easy-win", "finished": false, "balances": [39]}',
        '{\n  "cells": []\n}',
        '{"a": 1, "a": 2}',
        "[1, 2]",
        "hello",
    ],
)
def test_another_file_is_told_that_it_is_no_saved_game(text):
    Path("g").write_text(text)
    for command in "resume", "replay":
        assert "g: this is not a saved game" in quickly(command, "g", status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_went_through_an_editor(encoding):
    text = EASY_WIN.read_text().replace("\n", " \r\n\r\n").rstrip()
    text = text.replace('"roll"', '"Roll "')
    Path("g").write_bytes(text.encode(encoding))
    run("resume g", typed="y 111")
    assert run_json("replay g")["balances"][-2:] == [50, 69]


def test_a_named_file_is_never_overwritten():
    Path("g").write_text("mine")
    assert "exists already" in refusal("play easy-win --save g")
    assert Path("g").read_text() == "mine"


def test_two_processes_cannot_write_one_save():
    first = Terminal("play easy-win --save g")
    first.wait_for("(Y/n) ")
    assert "open in another game" in refusal("resume g")
    first.process.sendline("n")
    assert "dicehall resume g\n" in first.finish()
    run("resume g")


def test_a_full_disk_gives_one_warning():
    done = subprocess.run(
        [DICEHALL, "play", "easy-win", "--seed=1", "--rolls=50", "--save=g"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (700, 700)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, len(balances(done.stdout))) == (0, 50)
    assert done.stderr.count("Warning") == 1 and "saved" not in done.stdout
    assert run_json("replay g")["balances"]


def test_an_unusable_state_folder_gives_one_warning():
    Path("file").touch()
    line = "play easy-win --rolls 3"
    screen = Terminal(line, XDG_STATE_HOME=os.path.abspath("file")).finish()
    assert screen.count("Warning") == 1 and len(balances(screen)) == 3


def test_only_terminal_games_are_saved_unasked():
    run("play easy-win --rolls 2")
    Terminal("play easy-win --rolls 2 --no-save").finish()
    assert "no saved game" in refusal("replay")

    walk_away = Terminal("play easy-win --dice '111 222'").answer("(Y/n) ", "y")
    walk_away.wait_for("(Y/n) ")
    walk_away.process.sendintr()
    assert "  dicehall resume\n" in walk_away.finish(status=130)
    duel = Terminal("play pass-or-roll --players A,B --dice 6161616 --save named")
    duel.answer("oll? ", *"rrrrrrr").answer("(y/N) ", "n").finish()

    assert run_json("replay")["winner"] == "B"
    assert balances(run("resume", typed="y").stdout) == [48]


def test_only_the_oldest_automatic_saves_are_pruned():
    saves.folder().mkdir(exist_ok=True)
    old = [saves.folder() / f"auto-20200101-000000-{n:06}.jsonl" for n in range(105)]
    for age, path in enumerate([saves.folder() / "auto-mine.jsonl", *old]):
        path.write_text(json.dumps({}))
        os.utime(path, (age, age))
    Terminal("play easy-win --rolls 1").finish()
    assert [path.exists() for path in old] == [False] * 6 + [True] * 99
    assert (saves.folder() / "auto-mine.jsonl").exists()
