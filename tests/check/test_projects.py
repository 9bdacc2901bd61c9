"""Programs of several files, notebooks, and Java."""

import json
import shutil
from pathlib import Path

import pytest

from doors import EXAMPLES, run, run_json
from samples import check, edited, lay_out, problems, statuses, zipped

LOOP = """
money = 20
while money and input("Roll? (y/n) ") == "y":
    dice = [roll() for _ in range(3)]
    money += prize(*dice) - 1
    print(*dice, "Money:", money)
"""
DICE = """from random import randint
def roll():
    return randint(1, 6)
def prize(a, b, c):
    return {1: 20 if a == 1 else 10, 2: 2, 3: 0}[len({a, b, c})]
"""
CPP = edited(EXAMPLES / "easy_win.cpp")
HEAD, _, REST = CPP.partition("int prizeFor(")
PRIZES, _, MAIN = REST.partition("bool wantsToRoll")
JAVA = {
    "Main.java": """package game;
import java.util.Scanner;
public class Main {
    static int money = 20;
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        Die die = new Die();
        while (money > 0) {
            System.out.print("Roll? (y/n) ");
            if (!in.next().equals("y")) System.exit(1);
            int a = die.roll(), b = die.roll(), c = die.roll();
            // System.out.print("Enter three dice: ");
            // a = in.nextInt(); b = in.nextInt(); c = in.nextInt();
            Thread.sleep(5000);
            java.util.concurrent.TimeUnit.SECONDS.sleep(5);
            if (a == b && b == c) money += a == 1 ? Die.BIG : Die.MEDIUM;
            else if (a == b || b == c || a == c) money += Die.SMALL;
            System.out.println(a + " " + b + " " + c + ": $" + --money);
        }
    }
}
""",
    "Die.java": """package game;
class Die {
    static final int BIG = 20, MEDIUM = 10, SMALL = 2;
    private final java.util.Random dice = new java.util.Random();
    int roll() { return dice.ints(1, 1, 7).sum(); }
    public static void main(String[] args) { new Die().roll(); }
}
""",
}
PROJECTS = {
    "sibling modules": ({"main.py": "from dice import *" + LOOP, "dice.py": DICE}, 2),
    "a package": (
        {
            "game/__init__.py": "",
            "game/__main__.py": "from .dice import roll\nfrom game.dice import prize"
            + LOOP,
            "game/dice.py": DICE,
            "tests/test_dice.py": "import unittest\nunittest.main()",
        },
        3,
    ),
    "PyCharm": (
        {
            ".idea/misc.xml": "",
            "main.py": "def print_hi(name):\n    print(name)\nprint_hi('PyCharm')",
            "easy.py": DICE + LOOP,
            "venv/lib/site.py": "print(1)",
        },
        1,
    ),
    "Visual Studio": (
        {
            "Dice.sln": "",
            "Dice/Main.cpp": '#include "pch.h"\n#include "prizes.h"\nbool wantsToRoll'
            + MAIN,
            "Dice/Prizes.h": HEAD + "int prizeFor(int, int, int);",
            "Dice/Prizes.cpp": '#include "Prizes.h"\nint prizeFor(' + PRIZES,
            "Dice/x64/Debug/old.cpp": "int main() {}",
        },
        3,
    ),
    "Eclipse": (
        {
            ".project": "",
            "bin/game/Main.class": "",
            **{f"src/game/{n}": t for n, t in JAVA.items()},
        },
        2,
    ),
    "beside screenshots": ({"ann.py": DICE + LOOP, "screenshots/run.png": ""}, 1),
}


@pytest.fixture
def jdk(needs):
    needs(shutil.which("javac"), "a JDK: apt install default-jdk-headless")


@pytest.mark.parametrize("name", PROJECTS)
def test_a_project_is_one_submission(name, jdk):
    sent, count = PROJECTS[name]
    lay_out("work", sent)
    Path("work.zip").write_bytes(
        zipped({f"work/{n}": text for n, text in sent.items()})
    )
    path = "work.zip" if len(name) % 2 else "work"
    [result] = run_json("check easy-win --report r.html", path, status=None)[
        "submissions"
    ]
    assert (result["verdict"], problems(result)) == ("pass", {})
    assert Path("r.html").read_text(encoding="utf-8").count('class="source"') == count


def test_one_file_brings_those_that_it_needs_and_a_crash_names_its_file():
    lay_out(".", {"dice.py": DICE.replace("3: 0", "4: 0"), "other.py": "print(1)"})
    result = check("easy-win", "from dice import *" + LOOP)
    assert "KeyError: 3, dice.py, line 5" in problems(result)["runs"]
    run("hand-in easy-win game.py")
    assert "def</span>" in Path("hand-in.html").read_text(encoding="utf-8")


def test_a_folder_of_programs_is_a_class_unless_it_is_said_to_be_one():
    lay_out("work", {"al.py": DICE + LOOP, "bo.py": DICE + LOOP + "\n"})
    assert len(run_json("check easy-win work")["submissions"]) == 2
    [result] = run_json("check easy-win work --one", status=3)["submissions"]
    assert "several programs (al.py, bo.py)" in problems(result)["runs"]


def test_a_doubtful_reading_is_told():
    lay_out("work", {"al.py": "def", "bo.pdf": ""})
    assert "add --one" in run("check easy-win work", status=1).stderr


def test_a_notebook_and_a_text_file():
    cells = ["%matplotlib inline\n!pip install x\n" + DICE, "%%bash\nls -l", LOOP]
    cells = [{"cell_type": "code", "source": c.splitlines(True)} for c in cells]
    notebook = json.dumps(
        {"cells": [{"cell_type": "markdown", "source": "Hi!"}, *cells]}
    )
    assert check("easy-win", notebook, name="g.ipynb")["verdict"] == "pass"
    assert check("easy-win", DICE + LOOP, name="g.py.txt")["verdict"] == "pass"
    assert "not a notebook" in problems(check("easy-win", "[]", name="g.ipynb"))["runs"]


ONE_FILE = JAVA["Main.java"] + JAVA["Die.java"].replace("package game;", "").replace(
    "public static void main", "void other"
)


def test_java_under_another_name_has_its_marking_items(jdk):
    result = check("easy-win", ONE_FILE, name="ann_1001_50001_Main-1.java.txt")
    assert (result["verdict"], result["id"]) == ("pass", "1001")
    marked = [statuses(result)[id] for id in ("test-lines", "constants", "indentation")]
    assert marked == ["pass"] * 3


@pytest.mark.parametrize(
    ("old", "new", "verdict", "words"),
    [
        ("int a =", "int a = new int[0][0] +", "fail", "not compile"),
        ("Thread.sleep(5000);", "a /= money - 20;", "fail", "/ by zero, line 14"),
        (
            "Thread.sleep(5000);",
            "while (a > 0) b = 1;",
            "fail",
            "loops for ever, without asking or rolling, line 14",
        ),
        ("Random();", "Random(7);", "fail", "seed is fixed"),
        (
            "import java",
            "import javax.swing.JOptionPane; import java",
            "review",
            "graphical",
        ),
        ("in.next()", "System.console().readLine()", "review", "not here"),
        (
            "Thread.sleep(5000);",
            "byte[] all = new byte[150 << 20];",
            "review",
            "OutOfMemory",
        ),
    ],
)
def test_javas_faults_and_limits(jdk, old, new, verdict, words):
    text = ONE_FILE.replace(old, new).replace("// ", "//: ").replace("in.nextInt()", "")
    result = check("easy-win", text, name="Main.java")
    assert result["verdict"] == verdict and words in " ".join(problems(result).values())


def test_a_missing_jdk_is_one_review():
    result = check("easy-win", ONE_FILE, name="Main.java", PATH="")
    assert list(problems(result)) == ["runs"] and "no JDK" in problems(result)["runs"]
