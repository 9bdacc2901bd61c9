"""Programs of several files, notebooks, and Java."""

import json
import shutil
from pathlib import Path
from textwrap import indent

import pytest

from dicehall.check.classroom import belongings
from dicehall.check.classroom.gather import gather
from doors import EXAMPLES, ROOT, run, run_json
from samples import check, edited, lay_out, problems, run_here, statuses, zipped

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


SAMPLES = {
    "module_info": ("guess-the-number", "src/hunt/Hunt.java"),
    "split_modules": ("pig", "pig.py"),
    "data_folder": ("pig", "start.py"),
    "two_mains": ("easy-win", "Game.java"),
}
GAME = DICE + LOOP


def checked(game, path):
    return json.loads(run_here("check", game, path, "--json").stdout)["submissions"]


def every_way(sent, start):
    """One program's files, which must be the same however they are given."""
    lay_out("work", sent)
    Path("work.zip").write_bytes(zipped({f"work/{n}": t for n, t in sent.items()}))
    lay_out("class", {"bo.py": GAME, **{f"al/{n}": t for n, t in sent.items()}})
    lay_out("canvas", {"al_1_501_w.zip": zipped(sent), "bo_2_502_g.py": GAME})
    paths = {"work": 1, "work.zip": 1, f"work/{start}": 1, "class": 2, "canvas": 2}
    found = [gather(Path(path)).entries for path in paths]
    assert list(map(len, found)) == list(paths.values())
    sources = [entries[0].source for entries in found]
    files = [{**s.texts, **{n: data for n, data in s.data if data}} for s in sources]
    assert files == files[:1] * len(paths)
    assert all(start.endswith(source.entry) for source in sources)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_project_passes_however_it_is_given(name, jdk):
    game, start = SAMPLES[name]
    home = ROOT / "tests" / "programs" / "projects" / name
    paths = filter(Path.is_file, home.rglob("*"))
    every_way({p.relative_to(home).as_posix(): p.read_bytes() for p in paths}, start)
    assert [result["verdict"] for result in checked(game, "work.zip")] == ["pass"]


KEEPS_SCORE = """import os
assert open("best.txt").read() == "0" and os.listdir("saves") == []
open("best.txt", "w").write("9")
open("saves/last.txt", "w").write("1")
"""
SPOILS = """import os, shutil
assert open("art/face%d.txt" % 1).read() == "."
shutil.rmtree("art")
open("art", "w").close()
"""
BESIDE_ITSELF = """from pathlib import Path
print((Path(__file__).parent.parent / "words" / "hi.txt").read_text())
print(open("title.json").read())
"""
LAYOUTS = {
    "a header in ../include": {
        "src/main.cpp": '#include "../Include/prizes.h"\nbool wantsToRoll' + MAIN,
        "src/prizes.cpp": '#include "prizes.h"\nint prizeFor(' + PRIZES,
        "include/prizes.h": HEAD + "int prizeFor(int, int, int);",
    },
    "a helper that uses the game": {
        "Main.java": JAVA["Main.java"],
        "Die.java": JAVA["Die.java"].replace("new Die().roll()", "Main.money++"),
    },
    "a module that is not used": {
        "ann.py": "from cube import *" + LOOP,
        "cube.py": DICE,
        "seat.py": "class Seat: pass",
    },
    "it writes": {"ann.py": KEEPS_SCORE + GAME, "best.txt": "0", "saves/": ""},
    "it removes": {"ann.py": SPOILS + GAME, "art/face1.txt": "."},
    "data above it": {
        "src/ann.py": BESIDE_ITSELF + GAME,
        "words/hi.txt": "Hi",
        "title.json": "1",
    },
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_game_finds_the_project_as_it_was_sent(name, jdk):
    every_way(LAYOUTS[name], next(iter(LAYOUTS[name])))
    [result] = checked("easy-win", "work")
    assert (result["verdict"], problems(result)) == ("pass", {})


def test_the_guard_chooses_among_one_students_files_but_drops_no_student():
    guarded = f'{DICE}if __name__ == "__main__":{indent(LOOP, "    ")}'
    lay_out("class/al", {"draft.py": GAME, "final.py": guarded})
    lay_out("class/bo", {"game.py": GAME, "try.py": "if __name__ == '__main__': rand"})
    al, bo = gather(Path("class")).entries
    assert (al.source.entry, bo.source.entry) == ("final.py", "game.py")
    assert al.note == "Of several programs, final.py was checked."
    assert len(gather(Path("class/al")).entries) == 2


def test_a_program_gets_nothing_of_anothers_and_no_marks():
    nosy = 'open("bo.txt"), open("cy/notes.txt"), open("m.csv")' + GAME
    marks = {"m.csv": "path,student,verdict\n".encode("utf-16"), "Grades.csv": "A"}
    others = {"bo.txt": "b", "cy/notes.txt": "c", "cy/g.py": GAME}
    lay_out("class", {"al.py": nosy} | others | marks)
    lay_out("alone", {"al.py": nosy} | marks)
    for path in ("class", "class/al.py", "alone", "alone/al.py"):
        assert gather(Path(path)).entries[0].data == ()


def test_data_changes_no_digest_and_has_a_limit():
    careful = 'import os\nassert os.path.exists("big.txt")\n' + GAME
    lay_out("bare", {"g.py": careful})
    lay_out("small", {"g.py": careful, "big.txt": "x"})
    lay_out("large", {"g.py": careful, "big.txt": "x" * (belongings.MAX_BYTES + 1)})
    [bare], [small] = (gather(Path(path)).entries for path in ("bare", "small"))
    assert small.data and (small.work, small.program) == (bare.work, bare.program)
    [result] = checked("easy-win", "large")
    assert result["verdict"] == "review"
    assert "1,000,000 bytes" in problems(result)["runs"]


@pytest.mark.parametrize("name", ["game.py-1.txt", "al_1_501_game.py-12.txt"])
def test_a_text_file_that_canvas_has_numbered_is_still_python(name):
    lay_out("class", {name: GAME, "bo_2_502_game.py.txt": GAME})
    entries = gather(Path("class")).entries + gather(Path("class", name)).entries
    assert [entry.source.language for entry in entries] == ["Python"] * 3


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
