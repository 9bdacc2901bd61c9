"""The package as a newcomer gets it, away from the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from doors import EXAMPLES, ROOT, Server, balances


def call(*command, typed="", status=0, **options):
    command = list(map(str, command))
    done = subprocess.run(
        command, input=typed, capture_output=True, text=True, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stderr if status else done.stdout


@pytest.fixture(autouse=True)
def without_bytecode(monkeypatch):
    """Compiling NumPy and Matplotlib would take most of each install."""
    monkeypatch.setenv("PIP_COMPILE", "0")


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


def test_a_wheel_from_a_git_url(clone):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{clone.as_uri()}")
    shutil.rmtree(clone)
    [wheel] = Path().glob("*.whl")
    install(wheel)
    assert 'pip install ".[web]"' in call("env/bin/dicehall", "serve", status=2)
    both_games_run("env/bin/dicehall")
    both_games_run("env/bin/python", "-m", "dicehall")
    assert list(Path("env").rglob("dicehall/py.typed"))
    call("env/bin/dicehall", "hand-in", "easy-win", EXAMPLES / "easy_win.cpp")
    assert "$39" in Path("hand-in.html").read_text(encoding="utf-8")

    install(f"{wheel}[web]")
    static = (ROOT / "src/dicehall/web/static").iterdir()
    pages = ["/", "/easy-win", "/pass-or-roll", "/odds"]
    with Server("env/bin/dicehall") as server:
        for path in pages + [f"/static/{file.name}" for file in static]:
            assert server.request(path)[0] == 200, path
        assert server.request("/_/odds", {"game": "easy-win"})[0] == 200


def test_make_play_installs_no_development_tools(clone):
    assert "Easy Win" in call("make", "play", f"PYTHON={sys.executable}", cwd=clone)
    assert (clone / ".venv/bin/dicehall").exists()
    assert not (clone / ".venv/bin/pytest").exists()
