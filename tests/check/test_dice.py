"""The dice arithmetic, which every rig gets from the checker."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicehall.check.adapter.dice import Die, counted
from doors import run
from samples import PROGRAMS

SIZES = st.sampled_from([600, 32768, 2**31, 2**53, 2**64])


@given(SIZES, st.integers(2, 100), st.data(), st.integers(0, 10**6))
def test_a_value_gives_the_face_that_was_asked_for(size, sides, data, salt):
    index = data.draw(st.integers(0, sides - 1))
    for cut in 0, sides:
        die = Die(sides, counted(1, sides), cut)
        value = die.value(index + 1, size, salt)
        assert (value * sides // size if cut else value % sides) == index
        assert die.index(value, size) == index


@pytest.mark.parametrize(
    "name",
    ["plain_yes_no.py", "spanish_letter.py", "scanf_one_zero.c", "getchar_enter.c"],
)
def test_the_rigs_agree_by_remainder_and_by_scaling(name):
    path = PROGRAMS / "easy_win" / name
    shown = run("check easy-win --dice '1 2 3, 4 5 6' --type roll*2", path).stdout
    digits = shown.replace("(", "").replace(")", "")
    assert "1 2 3" in digits and "4 5 6" in digits
