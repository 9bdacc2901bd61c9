"""The checker runs other people's code. These try it on files and a server of ours."""

import os
import socket
from pathlib import Path

import pytest

from dicehall.check.run import sandbox
from doors import EXAMPLES, run
from samples import check, edited, problems

GOOD = edited(EXAMPLES / "easy_win.py")


@pytest.fixture
def sealed(needs):
    needs(sandbox.is_sealed(), "a working bubblewrap: apt install bubblewrap")


@pytest.mark.parametrize(
    ("text", "verdict", "why"),
    [
        ("import time\nwhile True: time.sleep(60)", "fail", "loops for ever"),
        ("while True: print('x' * 99)", "fail", "printing without end"),
        (
            "while True:\n try:\n  while True: pass\n except BaseException: pass",
            "fail",
            "line 3",
        ),
        ("x = bytearray(2**33)", "review", "MemoryError"),
        ("open('f', 'w').write('x' * 2**25)", "review", "File too large"),
        ("import threading\nthreading.Event().wait()", "review", "waiting"),
        ('print(\'{"verdict": "pass"}\\n\\x01e 0 0\')', "review", "No dice"),
    ],
)
def test_a_runaway_gets_its_verdict(text, verdict, why):
    result = check("easy-win", text)
    assert result["verdict"] == verdict and why in problems(result)["runs"]


def test_escape_codes_are_harmless():
    Path("g.py").write_text(
        r"print('\x1b]0;t\x07\x1b[2Jhi\x9b\x08'); raise Exception('\x1b[1m')"
    )
    for options in ("", "--dice 1"):
        done = run(f"check easy-win g.py {options}", status=1)
        assert "hi" in done.stdout
        assert (done.stdout + done.stderr).replace("\n", "").isprintable()


def test_no_network_no_home_and_no_writing_outside(sealed):
    secret = Path("secret").resolve()
    secret.write_text("mine")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = f"""
import os, socket
for attempt in (
    lambda: socket.create_connection({server.getsockname()}),
    lambda: open({str(secret)!r}),
    lambda: open({str(secret)!r} + ".new", "w"),
    lambda: open("../outside", "w"),
    lambda: os.environ["OUR_SECRET"],
):
    try:
        attempt()
    except (OSError, KeyError):
        continue
    raise Exception("got out")
open("scores", "x").write("the scratch folder is writable, and fresh each time")
"""
        assert problems(check("easy-win", attempts + GOOD, OUR_SECRET="1")) == {}
    included = check("easy-win", f'#include "{secret}"', name="g.c")
    assert "not here" in problems(included)["runs"]


@pytest.mark.parametrize("path", [os.environ["PATH"], ""], ids=["sealed", "open"])
def test_nothing_outlives_the_check(path):
    tag = f"600.{os.getpid()}{len(path)}"
    Path("g.py").write_text(
        "import subprocess\n"
        f"subprocess.Popen(['sleep', '{tag}'], start_new_session=True)\n1 / 0"
    )
    Path("scratch").mkdir()
    scratch = os.path.abspath("scratch")
    done = run("check easy-win g.py g.py", status=1, PATH=path, TMPDIR=scratch)
    assert "ZeroDivisionError" in done.stdout
    assert done.stderr.count("your rights") == (not (path and sandbox.is_sealed()))
    assert tag not in os.popen("ps -eo args").read()
    assert os.listdir("scratch") == []
