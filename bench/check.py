import os
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bench import ROOT, peak_megabytes, race, report, run
from samples import GAMES, PROGRAMS, correct

PYTHON, CPP = ROOT / "examples/easy_win.py", ROOT / "examples/easy_win.cpp"
JAVA = PROGRAMS / "easy_win/StaticWallet.java"


def without_fork() -> None:
    with patch.dict(os.environ, DICEHALL_NO_FORK="1"):
        run("check", "easy-win", PYTHON)


def javac_and_java(folder: str) -> None:
    subprocess.run(["javac", "-d", folder, JAVA], check=True)
    [name] = Path(folder).rglob(f"{JAVA.stem}.class")
    main_class = ".".join(name.relative_to(folder).with_suffix("").parts)
    subprocess.run(
        ["java", "-cp", folder, main_class], input=b"n\nno\n0\n", capture_output=True
    )


def main() -> None:
    ours, fresh = race(lambda: run("check", "easy-win", PYTHON), without_fork, rounds=7)
    detail = f"{ours:.2f} s against {fresh:.1f} s"
    report("Python check: an interpreter a case / ours", fresh / ours, detail)

    with TemporaryDirectory() as folder:
        ours, compiling = race(
            lambda: run("check", "easy-win", CPP),
            lambda: subprocess.run(["c++", CPP], cwd=folder, check=True),
            rounds=7,
        )
    detail = f"the whole command takes {ours:.2f} s, the compiler {compiling:.2f} s"
    report("C++ check / compiling alone", ours / compiling, detail)

    for game in GAMES[2:]:
        path = next(path for path in correct(game) if path.suffix == ".py")
        ours, usual = race(
            partial(run, "check", game, path),
            lambda: run("check", "easy-win", PYTHON),
            rounds=5,
        )
        report(f"Python check: {game} / easy-win", ours / usual, f"{ours:.2f} s")

    with TemporaryDirectory() as folder:
        ours, plain = race(
            lambda: run("check", "easy-win", JAVA),
            partial(javac_and_java, folder),
            rounds=5,
        )
    detail = f"{ours:.2f} s against {plain:.2f} s"
    report("Java check / javac and one run", ours / plain, detail, most=3)
    peak = peak_megabytes("check", "easy-win", JAVA, of="")
    report("Java check, in MB", peak, "all its processes, at their fullest", most=512)
