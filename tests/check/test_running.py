"""Programs from other machines run, and what cannot be run is for review."""

import shutil
from pathlib import Path

import pytest

from doors import EXAMPLES, run
from samples import check, edited, problems

PYTHON, CPP = EXAMPLES / "easy_win.py", EXAMPLES / "easy_win.cpp"


def first(line):
    return "import random", f"{line}\nimport random"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("g.py", ("# coding: gbk\n" + edited(PYTHON, "money", "钱")).encode("gbk")),
        ("g.cpp", edited(CPP, "every game.", "表").encode("shift_jis")),
        ("g.C", edited(CPP, "rand() % 6 + 1", "6 - rand() % 6").encode()),
        ("g.cpp", edited(CPP, "srand(", 'locale l("xx_YY"); srand(').encode()),
        ("g.py", (edited(PYTHON) + "#\r\n" * 2600).encode("utf-16")),
    ],
    ids=["coding line", "half a letter", "six minus, in a .C", "locale", "long UTF-16"],
)
def test_source_from_another_machine_passes(name, data):
    assert problems(check("easy-win", data, name=name)) == {}


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_source_as_windows_saves_it(encoding):
    text = edited("easy_win/visual_studio.cpp", "\n", "\r\n").encode(encoding)
    assert check("easy-win", text, name="Source.CPP")["verdict"] == "pass"


def test_what_only_visual_studio_accepts():
    text = edited(
        CPP,
        *("#include <ctime>", "#include <conio.h>", "int main()", "void main()"),
        *("cin >> answer;", "answer = _getch();", "    return 0;\n}\n", "}\n"),
        *("SMALL_WIN;\n}", "SMALL_WIN;\n    return 0;\n}"),
    )
    assert problems(check("easy-win", text, name="g.cpp")) == {}


@pytest.mark.parametrize("name", ["mersenne_twister.cpp", "scanf_one_zero.c"])
def test_with_clang(name, needs):
    needs(shutil.which("clang"), "clang: apt install clang")
    text = edited(f"easy_win/{name}")
    assert problems(check("easy-win", text, name=name, CC="clang", CXX="clang++")) == {}


def test_no_compiler_says_what_to_install():
    Path("g.c").write_text("int main() {}")
    assert "apt install" in " ".join(
        run("check easy-win g.c", status=3, PATH="").stdout.split()
    )


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("g.py", edited(PYTHON, *first("from itertools import later")), "not here"),
        (
            "g.py",
            edited(PYTHON, *first("import os; os.add_dll_directory('.')")),
            "not here",
        ),
        ("g.py", edited(PYTHON, *first("import os; os.environ['WINDIR']")), "not here"),
        ("g.py", edited(PYTHON, *first("print(t'later')")), "Python 3.14"),
        ("g.cpp", edited(CPP, "srand(", "_setmode(0, 0); srand("), "need Windows"),
        ("random.py", edited(PYTHON), "named like a module"),
    ],
    ids=lambda value: value[:12],
)
def test_what_may_not_be_its_fault_is_for_review(name, text, why):
    result = check("easy-win", text, name=name)
    assert result["verdict"] == "review"
    assert why in " ".join(problems(result).values())


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("game.rb", "puts 1", "only Python, C, C++ and Java"),
        ("g.c", "a " * 2001, "is over the limit"),
        ("g.py", "import tkinter", "graphical"),
        ("g.py", "", "It is empty"),
        ("g.c", "\ufeff \r\n", "It is empty"),
        ("g.py", "# To do", "No dice were drawn"),
        ("g.py", "import helper", "not here"),
        ("g.cpp", '#include "dice.h"', "dice.h, which is not here"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_seen_is_for_review(name, text, why):
    result = check("easy-win", text, name=name)
    assert result["verdict"] == "review"
    assert why in " ".join(problems(result).values())
