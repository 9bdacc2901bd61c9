"""A right program stays right when it is rewritten."""

import pytest

import rewrites
from samples import GAMES, problems


@pytest.mark.parametrize("game", GAMES)
def test_rewriting_a_right_program_never_makes_it_fail(game):
    results = rewrites.verdicts(game, range(3))
    assert {r["student"]: problems(r) for r in results if r["verdict"] == "fail"} == {}
    assert any(result["verdict"] == "pass" for result in results)


def test_a_secret_that_repeats_by_chance_keeps_its_range():
    results = rewrites.verdicts("guess-the-number", [223, 541])
    assert [result["verdict"] for result in results] == ["pass", "pass"]
