"""Marks are in proportion to the fault, and the report and feedback explain them."""

import csv
import json
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from doors import EXAMPLES, refusal, run
from samples import check, edited, lay_out, run_here, zipped

PYTHON, DUEL = EXAMPLES / "easy_win.py", EXAMPLES / "pass_or_roll.py"
ONE_PAIR = "first_die in (second_die, third_die)", "first_die == second_die"
NO_PAIR = "SMALL_WIN = 2", "SMALL_WIN = 0"
NOTHING = (*NO_PAIR, "MEDIUM_WIN = 10", "MEDIUM_WIN = 0", "BIG_WIN = 20", "BIG_WIN = 0")
TYPED = "# first_", "first_", "# second_", "second_", "# third_", "third_"


def earned(result, id):
    [one] = [one for one in result["checks"] if one["id"] == id]
    return one["status"], one["points"], one["max_points"]


@pytest.mark.parametrize(
    ("fault", "points"), [(ONE_PAIR, 15), (NO_PAIR, 13), (NOTHING, 11)]
)
def test_prizes_earn_a_part_for_each_kind_of_roll(fault, points):
    result = check("easy-win", edited(PYTHON, *fault), "--gradescope", "g.json")
    assert (result["points"], result["max_points"]) == (points, 16)
    assert earned(result, "prizes") == ("fail", points - 10, 6)
    assert sum(one["points"] for one in result["checks"]) == points
    scope = json.loads(Path("g.json").read_text())
    [prizes] = [test for test in scope["tests"] if "prizes" in test["name"]]
    assert (scope["score"], prizes["score"]) == (points, points - 10)


def test_a_crash_costs_little_more_than_what_it_hides():
    farewell = edited(PYTHON, "leave with ${money}", "leave with ${mony}")
    big_win = edited(PYTHON, "${BIG_WIN}", "${BIGWIN}")
    assert [check("easy-win", text)["points"] for text in (farewell, big_win)] == [
        15,
        13,
    ]


def test_under_house_rules_the_parts_are_the_prizes():
    Path("rules").write_text("bankroll = 30")
    text = edited(PYTHON, *ONE_PAIR, "MONEY = 20", "MONEY = 30")
    result = check("easy-win", text, "--rules", "rules")
    assert earned(result, "prizes") == ("fail", 4.5, 6)


def test_functions_go_by_the_rows_of_the_plan():
    result = check("pass-or-roll", edited(DUEL, ".strip().upper()", ".strip()"))
    assert earned(result, "pass-or-roll") == ("fail", round(4 / 6, 2), 1)


def test_a_model_goes_by_the_rows_of_its_plan():
    rows = run("plan craps").stdout.count("\n| ") - 2
    rare = edited("craps/plain_loop.py", "a + b == 7", "a + b == 7 and point != 4")
    broad = edited("craps/plain_loop.py", "total == 7 or total == 11", "total > 1")
    swapped = edited(
        "craps/plain_loop.py", "You win", "You  lose", "You lose", "You win"
    )
    _, few, _ = earned(check("craps", broad), "rules")
    _, most, _ = earned(check("craps", rare), "rules")
    assert 0 < few < most and most in (round(6 - 6 / n, 2) for n in (rows, rows + 1))
    assert earned(check("craps", swapped), "outcomes") == ("fail", 0, 2)


def marks():
    with Path("m.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def type_in(student, **cells):
    rows = marks()
    rows[student] |= cells
    with Path("m.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[student]))
        writer.writeheader()
        writer.writerows(rows.values())


def mark(path, *options):
    outputs = "--csv", "m.csv", "--report", "r.html", "--feedback", "f.zip"
    run_here("check", "easy-win", path, *outputs, *options)
    with zipfile.ZipFile("f.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_class_is_marked_from_the_report_and_the_marks():
    Path("points").write_text("names = 2\nheader = 1")
    programs = {
        "ann": edited(PYTHON),
        "bob": edited(PYTHON, *ONE_PAIR),
        "cat": edited(PYTHON, *TYPED),
        "dan": edited(PYTHON) + "# The same.\n",
        "eve": "input('Word: ')",
    }
    lay_out("class", {f"{name}.py": text for name, text in programs.items()})
    mark("class", "--points", "points")
    assert "Waiting for you: 5 rows" in Path("r.html").read_text()
    type_in("ann", **{"style-names": "2"}, late="yes")
    type_in("bob", **{"style-names": "1"}, override="18", comment="<b>Close</b>")
    type_in("cat", **{"style-names": "2"}, test_mode="Yes")
    feedback = mark("class")
    assert [marks()[name]["verdict"] for name in ("bob", "cat")] == ["fail", "pass"]

    report = Path("r.html").read_text()
    ann, bob = report.split("<section")[1:3]
    assert "Waiting for you: 2 rows" in report
    assert "same_as</th><td>dan" in ann and "late</th><td>yes" in ann
    assert "You have $39." in ann and "STARTING_MONEY" in ann
    assert "final</th><td>18 of 19" in bob and "&lt;b&gt;Close" in bob

    for name in "ann", "bob", "cat":
        text = feedback[f"{name}.txt"]
        parts = re.findall(r"(?m)^([-+]?[\d.]+) (?:of| )", text)
        assert sum(map(float, parts)) == float(re.search(r"Mark: (\S+)", text)[1])
    assert "5 of 6     fail     Pays the right prizes" in feedback["bob.txt"]
    assert "skipped" not in feedback["cat.txt"] and "--first" not in feedback["eve.txt"]

    type_in("cat", test_mode="perhaps")
    assert "test_mode of cat" in refusal("check easy-win class --csv m.csv")


def test_feedback_on_canvas_is_still_a_notebook_or_a_program(needs):
    needs(shutil.which("javac"), "a JDK: apt install default-jdk")
    code = {"cell_type": "code", "metadata": {}, "source": edited(PYTHON), "id": "a"}
    notebook = {"cells": [code], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    files = {
        "leeann_1001_501_game.ipynb": json.dumps(notebook),
        "raybob_1002_502_StaticWallet.java": edited("easy_win/StaticWallet.java"),
    }
    Path("submissions.zip").write_bytes(zipped(files))
    mark("submissions.zip")
    type_in("raybob", comment="See C:\\users and \\\\unc")
    feedback = mark("submissions.zip")
    assert feedback.keys() == files.keys()

    first, second = json.loads(feedback["leeann_1001_501_game.ipynb"])["cells"]
    assert "Mark: 16 of 16" in first["source"] and first["id"] and second == code
    Path("StaticWallet.java").write_text(feedback["raybob_1002_502_StaticWallet.java"])
    assert "users" in Path("StaticWallet.java").read_text()
    subprocess.run(["javac", "StaticWallet.java"], check=True)
