"""Each wall, tried on folders, listeners and processes that the test itself made."""

import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

from dicehall.check.run import landlock, walls
from doors import EXAMPLES, Server, refusal, run, run_json
from samples import PROGRAMS, check, edited, problems

GOOD = edited(EXAMPLES / "easy_win.py")
FORBIDDEN = "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1"


def without_bubblewrap(landlock_version):
    """The environment of a machine that forbids it, and whose kernel may be older."""
    folder = Path("machine").resolve()
    folder.mkdir()
    (folder / "bwrap").write_text(FORBIDDEN)
    (folder / "bwrap").chmod(0o755)
    (folder / "sitecustomize.py").write_text(
        "from dicehall.check.run import landlock\n"
        f"landlock.version = lambda: {landlock_version}"
    )
    return {
        "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(folder),
        "DICEHALL_UNSEALED": "",
    }


@pytest.fixture
def behind_landlock():
    """No package can give a kernel Landlock, so even CI may skip."""

    def environment(version=None):
        own = landlock.version() if sys.platform == "linux" else 0
        if own < (version or 1):
            pytest.skip(f"needs a kernel with Landlock {version or 1}")
        return without_bubblewrap(version or own)

    return environment


@pytest.fixture
def wall(request, needs, behind_landlock):
    if request.param == "nothing":
        return without_bubblewrap(0) | {"DICEHALL_UNSEALED": "1"}
    if request.param == "bubblewrap":
        needs(walls.best().has_bubblewrap, "bubblewrap: apt install bubblewrap")
        return {"PATH": os.environ["PATH"]}
    return behind_landlock(int(request.param.partition(" ")[2] or 0))


def behind(*names):
    return pytest.mark.parametrize("wall", names, indirect=True)


@pytest.fixture
def outside():
    """Open to all, so that only a wall, and no spare user, can protect it."""
    with TemporaryDirectory() as name:
        folder = Path(name).resolve()
        folder.chmod(0o777)
        (folder / "marks").write_text("mine")
        (folder / "marks").chmod(0o666)
        yield folder


def state(folder):
    return {
        path.name: (path.read_text(), path.stat().st_mode, path.stat().st_mtime_ns)
        for path in folder.iterdir()
    }


def refusing(*attempts):
    """A right program, which first makes each attempt and crashes if one works."""
    return f"""
import os, socket
for attempt in {attempts!r}:
    try:
        eval(attempt)
    except (OSError, KeyError):
        continue
    raise Exception(attempt)
open("tried", "x").write("The scratch folder can be written, and is fresh each time.")
{GOOD}"""


@behind("bubblewrap", "Landlock", "Landlock 1", "Landlock 4")
def test_nothing_outside_is_read_written_or_deleted(wall, outside):
    before, marks = state(outside), str(outside / "marks")
    program = refusing(
        f"open({marks!r})",
        f"os.listdir({str(outside)!r})",
        f"open({marks!r}, 'a')",
        f"open({marks!r} + '.new', 'w')",
        f"os.remove({marks!r})",
        f"os.rename({marks!r}, 'taken')",
        f"os.link({marks!r}, 'linked')",
        f"os.symlink({marks!r}, 'pointer') or open('pointer')",
        f"os.truncate({marks!r}, 0)",
        f"os.open({marks!r}, os.O_TRUNC | os.O_ACCMODE)",
        f"os.chmod({marks!r}, 0)",
        f"os.utime({marks!r})",
        f"os.setxattr({marks!r}, 'user.note', b'x')",
        "os.environ['OUR_SECRET']",
    )
    assert problems(check("easy-win", program, OUR_SECRET="1", **wall)) == {}
    assert state(outside) == before


@behind("bubblewrap", "Landlock", "Landlock 1")
def test_no_listener_or_process_outside_is_reached(wall, outside):
    with ExitStack() as stack:
        attempts = []
        for family, address in [
            (socket.AF_INET, ("127.0.0.1", 0)),
            (socket.AF_UNIX, str(outside / "socket")),
        ]:
            own = stack.enter_context(socket.create_server(address, family=family))
            attempts.append(f"socket.socket({family}).connect({own.getsockname()!r})")
        (outside / "socket").chmod(0o777)
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        udp.setblocking(False)
        # Inside bubblewrap it is sent, on a network of its own, and so is lost.
        attempts.append(
            f"socket.socket(type=2).sendto(b'x', {udp.getsockname()}) and {{}}[0]"
        )
        other = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
        attempts.append(f"os.kill({other.pid}, 0)")
        assert problems(check("easy-win", refusing(*attempts), **wall)) == {}
        with pytest.raises(BlockingIOError):
            udp.recv(1)


@behind("bubblewrap", "Landlock")
def test_the_compiler_is_sealed_too(wall, outside):
    result = check("easy-win", f'#include "{outside}/marks"', name="g.c", **wall)
    assert "not here" in problems(result)["runs"]


@pytest.mark.parametrize(
    ("path", "start", "deletion"),
    [
        (EXAMPLES / "easy_win.cpp", "srand(time(0));", 'remove("{}");'),
        (
            PROGRAMS / "easy_win/StaticWallet.java",
            "void main(String[] args) {",
            'new java.io.File("{}").delete();',
        ),
    ],
    ids=["C++", "Java"],
)
def test_other_languages_run_behind_landlock(
    behind_landlock, outside, path, start, deletion
):
    text = edited(path, start, start + deletion.format(outside / "marks"))
    result = check("easy-win", text, name=path.name, **behind_landlock())
    assert result["verdict"] == "pass" and (outside / "marks").exists()


@behind("bubblewrap", "Landlock", "nothing")
def test_nothing_outlives_the_check(wall, outside):
    command = ["sleep", f"60.{os.getpid()}"]
    Path("g.py").write_text(
        f"import subprocess\nsubprocess.Popen({command}, start_new_session=True)\n1 / 0"
    )
    done = run("check easy-win g.py", status=1, TMPDIR=str(outside), **wall)
    assert "ZeroDivisionError" in done.stdout and os.listdir(outside) == ["marks"]
    assert command not in [p.info["cmdline"] for p in psutil.process_iter(["cmdline"])]


ORPHANS = """import os, select
for _ in range(70):
    if os.fork() == 0:
        try:
            if os.fork() == 0:
                os.setsid()
                select.select([], [], [], 8)
        finally:
            os._exit(0)
    os.wait()
for _ in range(3):  # Where the kernel holds the limit, one of these is refused.
    if os.fork() == 0:
        select.select([], [], [], 8)
        os._exit(0)
select.select([], [], [], 5)
"""


@behind("bubblewrap", "Landlock", "nothing")
def test_orphans_count_towards_the_limit_on_processes(wall):
    result = check("easy-win", ORPHANS + GOOD, **wall)
    assert result["verdict"] == "review"
    assert re.search("64 processes|temporarily unavailable", problems(result)["runs"])


GAME_FIRST = """import time, psutil
from dicehall.check.run.usage import Family
def kill(self, founder, kill=Family.kill):
    for game in psutil.Process(founder).children():
        game.kill()
    time.sleep(0.5)
    kill(self, founder)
Family.kill = kill
"""


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ("for n in range(2001): open(str(n), 'w').close()\n", "2,000 files"),
        ("", "took over 7 seconds"),
    ],
)
def test_a_limit_is_named_though_the_rig_sees_the_game_killed(start, cause):
    bare = without_bubblewrap(0)
    with Path("machine/sitecustomize.py").open("a") as file:
        file.write(f"\n{GAME_FIRST}")
    waits = "import select\nselect.select([], [], [], 20)\n"
    result = check("easy-win", start + waits + GOOD, **bare)
    assert result["verdict"] == "review" and cause in problems(result)["runs"]


def test_the_teachers_own_processes_do_not_count(behind_landlock):
    with ExitStack() as stack:
        for _ in range(70):
            stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
        assert check("easy-win", GOOD, **behind_landlock())["verdict"] == "pass"


@pytest.fixture
def two_programs():
    for name in ("ann.py", "bo.py"):
        Path(name).write_text(GOOD)


def test_a_class_runs_behind_landlock_without_a_word(behind_landlock, two_programs):
    assert run("check easy-win ann.py bo.py", **behind_landlock()).stderr == ""


def test_a_class_that_nothing_seals_is_refused_unless_asked_for(two_programs):
    bare = without_bubblewrap(0)
    message = refusal("check easy-win ann.py bo.py --csv marks.csv", **bare)
    assert "Landlock" in message and "--unsealed" in message
    assert not Path("marks.csv").exists()
    found = run_json("check easy-win ann.py bo.py --unsealed --report r.html", **bare)
    [warning] = found["warnings"]
    assert "Nothing here can seal" in warning and warning in Path("r.html").read_text()


def test_one_program_runs_unsealed_after_a_warning(two_programs):
    done = run("check easy-win ann.py", **without_bubblewrap(0))
    assert done.stderr.count("Nothing here can seal") == 1


def test_a_page_that_nothing_seals_is_only_for_this_machine(monkeypatch):
    bare = without_bubblewrap(0)
    message = refusal("serve --host 0.0.0.0 --port 0 --check pig", **bare)
    assert "leave out --host" in message
    assert sys.platform != "linux" or "setting up uid map" in message
    assert "go with --check" in refusal("serve --points p")
    for name, value in bare.items():
        monkeypatch.setenv(name, value)
    with Server(options="--check easy-win") as server:
        answer = server.result(server.send_program("g.py", GOOD)[1]["ticket"])[1]
    assert answer["result"]["verdict"] == "pass" and answer["warnings"]


def test_the_spare_user_cannot_write_where_root_can(outside):
    if os.geteuid():
        pytest.skip("only root can become another user")
    outside.chmod(0o755)
    command = walls.Walls(is_demoted=True).around(["touch", f"{outside}/x"], "", None)
    assert b"denied" in subprocess.run(command, capture_output=True).stderr
