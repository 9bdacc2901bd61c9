import os
import subprocess
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bench import ROOT, race, report, run

PYTHON, CPP = ROOT / "examples/easy_win.py", ROOT / "examples/easy_win.cpp"


def without_fork() -> None:
    with patch.dict(os.environ, DICEHALL_NO_FORK="1"):
        run("check", "easy-win", PYTHON)


def main() -> None:
    ours, fresh = race(lambda: run("check", "easy-win", PYTHON), without_fork, rounds=7)
    detail = f"{ours:.2f} s against {fresh:.1f} s"
    report("Python check: an interpreter a case / ours", fresh / ours, detail, least=4)

    with TemporaryDirectory() as folder:
        ours, compiling = race(
            lambda: run("check", "easy-win", CPP),
            lambda: subprocess.run(["c++", CPP], cwd=folder, check=True),
            rounds=7,
        )
    detail = f"the whole command takes {ours:.2f} s, the compiler {compiling:.2f} s"
    report("C++ check / compiling alone", ours / compiling, detail, most=2.5)
