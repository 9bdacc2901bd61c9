"""The checker runs other people's code, which may run away or pass its limits."""

import re
from pathlib import Path

import pytest

from doors import EXAMPLES, run
from samples import check, edited, lay_out, problems

GOOD = edited(EXAMPLES / "easy_win.py")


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
        r"print('\x1b]0;t\x07\x1b[2Jhello\x9b\x08'); raise Exception('\x1b[1m')"
    )
    for options in ("", "--dice 1"):
        done = run(f"check easy-win g.py {options}", status=1)
        assert "hello" in done.stdout
        assert (done.stdout + done.stderr).replace("\n", "").isprintable()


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
def test_a_program_just_past_a_limit_is_stopped(text, why):
    result = check("easy-win", f"{text}\n{GOOD}")
    assert result["verdict"] == "review" and re.search(why, problems(result)["runs"])


def test_the_compiler_has_the_same_limits():
    parts = {f"part{n}.c": f"char big{n}[14 << 20] = {{1}};" for n in range(5)}
    lay_out("work", {name.replace(".c", ".h"): "" for name in parts} | parts)
    includes = "".join(f'#include "part{n}.h"\n' for n in range(5))
    Path("work/main.c").write_text(includes + "int main() { return 0; }")
    assert "64 MB of files" in " ".join(
        run("check easy-win work", status=3).stdout.split()
    )
