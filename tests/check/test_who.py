"""One rule says who is who. When in doubt it matches nobody."""

import random
from datetime import datetime

import pytest

from dicehall.check.classroom import sites
from dicehall.check.classroom.who import Person, doubtful, match


def folder(name, **programs):
    return [Person("", who, f"{name}/{who}.py", work) for who, work in programs.items()]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Person("101", "Ann Ash"), Person("101", "Ann Lee")),
        (Person("00101"), Person("101")),
        (Person("#101"), Person(" 101.0")),
        (Person("AAsh"), Person("aash")),
        (Person("123456789", "Ann"), Person("1.23E+08", "Ann")),
        (Person("123456789", "Ann"), Person("1,23457E+08", "Ann")),
        (Person("123456789"), Person("1.23E+08", "", "d.zip/a_123456789_5_g.py")),
        (Person("", "al", "class/al.py"), Person("7", "Alan Ash", "./class\\al.py")),
        (Person("", "al", "class/al/a.py"), Person("", "al", "class/al.cpp")),
        (Person("", "al", "class/al.py"), Person("", "Al")),
        (Person("", "ann_ash"), Person("", "Ash, Ann")),
        (Person("", "AnnAsh"), Person("", " ann  ash ")),
        (Person("", "Zoe\u0308 O\u2019Ash"), Person("", "Zo\u00eb O'Ash")),
        (Person("", "ｺﾞﾄｳ"), Person("", "ゴトウ")),
    ],
)
def test_the_same_student(one, other):
    assert match([one], [other]) == match([other], [one]) == [0]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Person("", "alex", "period2/alex.py"), Person("", "alex", "period1/alex.py")),
        (Person("", "al", "p2/hw/al/g.py"), Person("", "al", "p1/hw/al/g.py")),
        (Person("", "alex", "p2/alex.py", "a"), Person("", "alex", "alex.py", "a")),
        (Person("", "al", "b/hw/al.py", "a"), Person("", "al", "a/hw/al.py", "a")),
        (Person("1", "Ann Ash"), Person("2", "Ann Ash")),
        (Person("987654321", "Ann"), Person("1.23E+08", "Ann")),
        (Person("1.23E+08", "Ann"), Person("1.23E+08", "Bo")),
        (Person("", "रीना"), Person("", "रानी")),
        (Person("", "ゴトウ"), Person("", "コトウ")),
        (Person("", "Lê Thảo"), Person("", "Lê Tháo")),
        (Person("", "Ryan James"), Person("", "James Ryan")),
        (Person("", "Ryan James"), Person("", "Ryan, James")),
        (Person("", "Ann Ash"), Person("", "An Nash")),
    ],
)
def test_somebody_alike_is_listed_and_not_matched(one, other):
    assert match([one], [other]) == match([other], [one]) == [None]
    assert doubtful([Person("", "Stranger"), one], [other]) == [1]


def test_a_namesake_is_not_found_by_ruling_out_the_other():
    listed = [Person("1", "Al Ash"), Person("2", "Al Ash")]
    assert match([listed[0], Person("", "Al Ash")], listed) == [0, None]
    assert match([Person("", "Al")], [Person("", "Al")] * 2) == [None]


def test_ids_that_differ_only_in_zeros():
    rows = [Person("12", "Bo"), Person("12", "Ann")]
    assert match([Person("012", "Ann"), Person("12", "Bo")], rows) == [1, 0]


def test_a_copied_row():
    ann = Person("1", "Ann", "class/ann.py")
    assert match([ann], [ann._replace(name="Bo"), ann, ann]) == [1]


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        (folder("../week", al="a", bo="new"), [0, 1]),
        (folder("week (1).zip", al="a"), [0]),
        (folder("renamed", al="a", bo="b", cy="new"), [0, 1, 2]),
        (folder("period2", al="x", bo="y", cy="z"), [None] * 3),
        (folder("period2", al="a", bo="y", cy="z"), [None] * 3),
        (folder("week", al="a") + folder("p2", bo="b", cy="c"), [0, None, None]),
    ],
)
def test_a_class_that_has_moved_is_known_by_its_programs(now, expected):
    assert match(now, folder("week", al="a", bo="b", cy="c")) == expected


def test_matches_are_one_to_one_and_never_cross_ids():
    chance = random.Random(1)
    parts = ["", "1", "2", "3"], ["", "Al", "Bo", "Cy"], ["", "a/Al.py", "b/Al.py"]
    matched = 0
    for _ in range(300):
        these, those = (
            [Person(*map(chance.choice, parts)) for _ in range(4)] for _ in range(2)
        )
        found = match(these, those)
        assert match(these[::-1], those) == found[::-1]
        pairs = {n: one for one, n in zip(these, found, strict=True) if n is not None}
        assert len(pairs) == len(found) - found.count(None)
        for place, one in pairs.items():
            ids = {one.id, those[place].id} - {""}
            assert len(ids) < 2 or (one.path and one[1:] == those[place][1:])
        matched += len(pairs)
    assert matched > 300


@pytest.mark.parametrize(
    ("when", "date"),
    [
        ("14 October 2025 320 PM", datetime(2025, 10, 14, 15, 20)),
        ("Mar 1, 2026 8_03 AM", datetime(2026, 3, 1, 8, 3)),
        ("Sept. 9, 2026 1205\u202fa.m.", datetime(2026, 9, 9, 0, 5)),
        ("2025-10-14 1520", datetime(2025, 10, 14, 15, 20)),
        ("14 de octubre de 2025 1520", None),
        ("03-04-2026 1000", None),
        ("14 October 2025", None),
    ],
)
def test_the_date_of_an_attempt(when, date):
    [sent] = sites.recognise([f"1-2 - Ann Ash-Lee - {when} - g.py"], str)[1].values()
    assert (sent.student, sent.original, sent.date) == ("Ann Ash-Lee", "g.py", date)
