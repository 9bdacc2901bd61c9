"""The package as a newcomer gets it, away from the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from doors import ROOT, balances


def call(*command, typed="", **options):
    command = list(map(str, command))
    done = subprocess.run(
        command, input=typed, capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone():
    """A repository of the working tree as it is now, committed or not."""
    listed = call("git", "ls-files", "-zco", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0")[:-1]:
        if (ROOT / name).exists():
            Path("clone", name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, Path("clone", name))
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m."]):
        call("git", *step, cwd="clone")
    return Path("clone").resolve()


def install(requirement):
    call(sys.executable, "-m", "venv", "--without-pip", "env")
    call(sys.executable, "-m", "pip", "--python", "env", "install", requirement)


def both_games_run(*command):
    easy_win = call(*command, "play", "easy-win", "--dice", "111", "--rolls", "1")
    assert balances(easy_win) == [39]
    duel = call(*command, "play", "pass-or-roll", "--dice", "6161616", typed="r\n" * 7)
    assert duel.endswith("Player 2 won!\n")


def test_from_a_wheel(clone):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", clone)
    shutil.rmtree(clone)
    [wheel] = Path().glob("*.whl")
    install(wheel)
    both_games_run("env/bin/dicehall")
    assert list(Path("env").rglob("dicehall/py.typed"))


def test_from_a_git_url(clone):
    install(f"git+{clone.as_uri()}")
    both_games_run("env/bin/python", "-m", "dicehall")


def test_make_play_installs_no_development_tools(clone):
    assert "Easy Win" in call("make", "play", f"PYTHON={sys.executable}", cwd=clone)
    assert (clone / ".venv/bin/dicehall").exists()
    assert not (clone / ".venv/bin/pytest").exists()
