"""No correct program fails, no wrong one passes, and each fault is named."""

import shlex
from functools import cache
from pathlib import Path

import pytest

from doors import run_json
from samples import FAULTS, GAMES, correct, faults, planted, problems, run_here

BATCHES = 3  # On a busy machine, one command for all would pass for a hang.
FUNCTION_ROWS = ("play-turn", "pass-or-roll")
NAMED = {
    "prize": ("prizes", "should pay"),
    "stake": ("stake", "stake is wrong"),
    "starting-money": ("starting-money", "yours starts with"),
    "plays-on-at-zero": ("stops-when-broke", "plays on at $0"),
    "no-does-not-stop": ("stops-when-told", "does not stop"),
    "money-shown": ("money-shown", "not the money held"),
    "extra-turn": ("ends-at-once", "Player 2 plays on"),
    "exactly-21": ("exact-target", "exactly 21"),
    "wrong-winner": ("winner", "wrong winner"),
    "pass-rolls": ("pass", "pass also rolls"),
    "pass-count": ("passes", "passes"),
    "asks-without-pass": ("passes", "unasked"),
    "lower-case": ("lower-case", "Lower case"),
    "bad-answer": ("bad-answers", "bad answer"),
    "play-turn-returns": ("play-turn", "play_turn"),
    "range": ("dice-range", "should show 1 to 6"),
    "seeding": ("dice-seeding", "seed"),
    "drawn-once": ("dice", "drawn once"),
    "endless-loop": ("runs", "loops for ever"),
    "crash": ("runs", "crashes: "),
    "compile-error": ("runs", "does not compile"),
}


def programs(game):
    right = {path.name: path.read_text(encoding="utf-8") for path in correct(game)}
    return right | {name_of(fault): planted(fault) for fault in faults(game)}


def name_of(fault):
    return f"{FAULTS.index(fault):03}-{fault['kind']}-{Path(fault['program']).name}"


@cache
def results(game):
    """A few commands check a game's samples, and then each is a test of its own."""
    texts, found = programs(game), []
    for name, text in texts.items():
        Path(name).write_text(text, encoding="utf-8")
    for start in range(BATCHES):
        names = list(texts)[start::BATCHES]
        found += run_json("check", game, *names, "--jobs=1", status=1)["submissions"]
    return {result["path"]: result for result in found}


def each(samples, id):
    return [
        pytest.param(game, one, id=id(one), marks=pytest.mark.xdist_group(game))
        for game in GAMES
        for one in samples(game)
    ]


@pytest.mark.parametrize(("game", "path"), each(correct, lambda path: path.name))
def test_a_correct_program_passes(game, path):
    result = results(game)[path.name]
    assert (result["verdict"], problems(result)) == ("pass", {})


@pytest.mark.parametrize(("game", "fault"), each(faults, name_of))
def test_a_planted_fault_is_named_once(game, fault):
    result = results(game)[name_of(fault)]
    if fault.get("review"):
        assert result["verdict"] == "review"
        return
    id, words = (fault["check"], "") if "check" in fault else NAMED[fault["kind"]]
    # A fault inside a function also shows in that function's rows.
    failed = [one for one in problems(result) if one == id or one not in FUNCTION_ROWS]
    assert (result["verdict"], failed) == ("fail", [id])
    assert words in problems(result)[id]
    if fault["kind"] in ("crash", "compile-error"):
        assert ", line " in problems(result)[id]


@pytest.mark.parametrize(("game", "fault"), each(faults, name_of))
def test_the_command_shows_what_the_message_says(game, fault):
    checks = results(game)[name_of(fault)]["checks"]
    Path(name_of(fault)).write_text(planted(fault), encoding="utf-8")
    for check in (check for check in checks if check["command"]):
        command = shlex.split(check["command"])[1:]
        if not any(word.startswith("--type") for word in command):
            answer = "1" if game == "guess-the-number" else "roll"
            command.append(f"--type={answer}*300")  # What a person would type.
        done = run_here(*command)
        shown = " ".join((done.stdout + done.stderr).split())
        if check["id"] == "runs":
            assert " ".join(check["message"].split()) in shown
        elif check["id"] == "dice-range":
            face = command[command.index("--dice") + 1].split()[0]
            has_it = face not in ("1", "6", "100")
            assert face in shown if has_it else f"cannot show {face}" in shown
        else:
            # The last line may be a prompt, and what was typed past the evidence.
            for line in check["transcript"].split("\n")[:-1]:
                assert " ".join(line.split()) in shown
