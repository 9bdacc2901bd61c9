"""The checker runs other people's code. These try it on files and a server of ours."""

import gc
import os
import re
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from dicehall.check.run import python, walls
from dicehall.check.run.source import Source
from doors import EXAMPLES, run, run_json
from samples import check, edited, lay_out, problems

GOOD = edited(EXAMPLES / "easy_win.py")


@pytest.fixture
def sealed(needs):
    needs(walls.best().is_sealed, "a working bubblewrap: apt install bubblewrap")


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
        ("x = bytearray(520 << 20)", "review", "MemoryError"),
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
    with TemporaryDirectory() as scratch:
        os.chmod(scratch, 0o755)  # Under root, programs run as another user.
        done = run("check easy-win g.py g.py", status=1, PATH=path, TMPDIR=scratch)
        assert os.listdir(scratch) == []
    assert "ZeroDivisionError" in done.stdout
    assert done.stderr.count("not usable") == (not (path and walls.best().is_sealed))
    assert tag not in os.popen("ps -eo args").read()


FORKS = """import os, signal
for _ in range({}):
    if os.fork() == 0:
        {}
        signal.alarm(1)
        signal.pause()
os.wait()
"""


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (FORKS.format(66, ""), "Resource temporarily unavailable|64 processes"),
        (FORKS.format(3, "held = b'x' * (180 << 20)"), "512 MB of memory"),
        (
            "for n in range(5): open(str(n), 'wb').write(bytes(13 << 20))",
            "64 MB of files",
        ),
        ("for n in range(2001): open(str(n), 'w').close()", "2,000 files"),
    ],
    ids=["processes", "memory in all", "disk", "files"],
)
def test_a_program_just_past_a_limit_is_stopped(sealed, text, why):
    result = check("easy-win", f"{text}\n{GOOD}")
    assert result["verdict"] == "review" and re.search(why, problems(result)["runs"])


def test_the_compiler_has_the_same_limits(sealed):
    parts = {f"part{n}.c": f"char big{n}[14 << 20] = {{1}};" for n in range(5)}
    lay_out("work", {name.replace(".c", ".h"): "" for name in parts} | parts)
    includes = "".join(f'#include "part{n}.h"\n' for n in range(5))
    Path("work/main.c").write_text(includes + "int main() { return 0; }")
    assert "64 MB of files" in " ".join(
        run("check easy-win work", status=3).stdout.split()
    )


def test_without_bubblewrap_it_is_not_root_or_else_the_reports_say_so():
    Path("results").mkdir()
    forged = os.path.abspath("results/forged")
    Path("g.py").write_text(f"open({forged!r}, 'w')")
    found = run_json("check easy-win g.py --report r.html", status=3, PATH="")
    is_warned = "your rights" in " ".join(found["warnings"])
    assert (
        os.path.exists(forged)
        == is_warned
        == ("your rights" in Path("r.html").read_text())
    )


def test_a_demoted_program_cannot_write_where_root_can():
    if os.geteuid():
        pytest.skip("only root can become another user")
    with TemporaryDirectory() as results:
        os.chmod(results, 0o755)
        command = walls.Walls(False, True).around(["touch", f"{results}/x"], "", None)
        assert b"denied" in subprocess.run(command, capture_output=True).stderr


def test_two_programs_can_be_parsed_at_once():
    """The copy with its test lines is built in a thread, beside the program."""
    source = Source("Python", {"g.py": edited(EXAMPLES / "easy_win.py") * 5}, "g.py")
    gc.callbacks.append(lambda phase, info: time.sleep(0))  # Any finalizer may yield.
    try:
        with ThreadPoolExecutor(2) as threads:
            trees = threads.map(python.parse, [source] * 40, ["g.py"] * 40)
            assert len({len(tree.body) for tree in trees}) == 1
    finally:
        gc.callbacks.pop()
