"""No correct program fails, no wrong one passes, and each fault is named."""

from pathlib import Path

import pytest

from doors import run_json
from samples import correct, faults, planted, problems

GAMES = ["easy-win", "pass-or-roll"]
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


@pytest.mark.parametrize("game", GAMES)
def test_correct_programs_pass(game):
    results = run_json("check", game, *correct(game), status=None)["submissions"]
    assert len(results) >= 12
    assert {r["path"]: problems(r) for r in results if r["verdict"] != "pass"} == {}


@pytest.mark.parametrize("game", GAMES)
def test_each_planted_fault_is_named_once(game):
    for number, fault in enumerate(faults(game)):
        name = f"{number:02}-{Path(fault['program']).name}"
        Path(name).write_text(planted(fault), encoding="utf-8")
    results = run_json("check", game, ".", status=1)["submissions"]
    for fault, result in zip(faults(game), results, strict=True):
        if fault.get("review"):
            assert result["verdict"] == "review"
            continue
        id, words = NAMED[fault["kind"]]
        assert (result["verdict"], list(problems(result))) == ("fail", [id]), fault
        assert words in problems(result)[id], fault
        if fault["kind"] in ("crash", "compile-error"):
            assert ", line " in problems(result)[id], fault
    assert sum(result["verdict"] == "review" for result in results) <= len(results) / 20
