"""Start somebody's code with as few rights as this machine allows, and end it."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from dicehall.check.run import usage, walls
from dicehall.check.verdict import OutOfReach

MAX_FILE_MB = 16
MAX_OPEN_FILES = 128
MAX_PROCESSOR_SECONDS = 8
MAX_TOOL_SECONDS = 30
MAX_TOOL_BYTES = 1_000_000
LOOK_SECONDS = 0.04

Process = subprocess.Popen[bytes]

_running: dict[Process, Path] = {}
# A JVM reserves much more than it uses, so the limit on addresses is the looser.
_LIMITS = (
    *("-c 0", f"-f {MAX_FILE_MB * 2048}", f"-n {MAX_OPEN_FILES}"),
    *(f"-d {usage.MAX_MEMORY_MB << 10}", f"-v {usage.MAX_MEMORY_MB << 11}"),
)
_PROCESSES = (f"-u {usage.MAX_PROCESSES}", f"-p {usage.MAX_PROCESSES}")  # bash, dash


@dataclass
class Watch:
    is_late: bool = False
    excess: str = ""

    def require_modesty(self, who: str) -> None:
        if self.excess:
            raise OutOfReach(f"{who} was stopped, past the limit of {self.excess}.")


def start(
    command: Sequence[str], scratch: Path, seconds: int, **settings: str
) -> Process:
    """Run in the scratch folder, with input and output on pipes."""
    if os.name == "posix":
        best = walls.best()
        # Without a user of its own, all of this user's processes would count.
        limits = [*_LIMITS, *(() if best.warning else _PROCESSES), f"-t {seconds}"]
        script = "".join(f"ulimit {limit} 2>/dev/null; " for limit in limits)
        shell = ["/bin/sh", "-c", f'{script}cd "$HOME" && exec "$@"', "sh"]
        command = best.around([*shell, *command], command[0], scratch)
        for path in [scratch, *scratch.rglob("*")] if best.is_demoted else ():
            if path.lstat().st_uid == 0 and (
                path.is_dir() or path.lstat().st_nlink == 1
            ):
                os.lchown(path, walls.user_of(scratch), -1)
    process = subprocess.Popen(
        command,
        cwd=scratch,
        env=_environment(scratch) | settings,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
        start_new_session=True,
    )
    _running[process] = scratch
    return process


def run_tool(command: Sequence[str], scratch: Path) -> tuple[bool, str]:
    """Whether a compiler or the like succeeded, and what it said."""
    path = os.pathsep.join((os.path.dirname(command[0]), os.defpath))
    process = start(command, scratch, MAX_PROCESSOR_SECONDS, PATH=path)
    assert process.stdin and process.stdout
    try:
        process.stdin.close()
        said = b""
        with watched(process, scratch, MAX_TOOL_SECONDS) as watch:
            while len(said) < MAX_TOOL_BYTES and (more := process.stdout.read(1 << 16)):
                said += more
            succeeded = len(said) < MAX_TOOL_BYTES and process.wait() == 0
        watch.excess = watch.excess or usage.excess_on_disk(scratch)
        watch.require_modesty("The compiler")
        return succeeded, said.decode(errors="replace")
    finally:
        close(process, scratch)


def kill(process: Process, scratch: Path) -> None:
    """End the process, and whatever it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
            subprocess.run(tree, capture_output=True)
        else:
            os.killpg(process.pid, signal.SIGKILL)
            while not walls.best().is_sealed and (strays := _strays(scratch)):
                for stray in strays:
                    with suppress(ProcessLookupError):
                        os.kill(stray, signal.SIGKILL)


def kill_all() -> None:
    """For a process that is about to leave at once, with no time to unwind."""
    for process, scratch in list(_running.items()):
        kill(process, scratch)
        shutil.rmtree(scratch, ignore_errors=True)


def close(process: Process, scratch: Path) -> None:
    _running.pop(process, None)
    kill(process, scratch)
    with suppress(OSError), process:
        pass  # Leaving the block closes the pipes and waits.


@contextmanager
def watched(process: Process, scratch: Path, seconds: float) -> Iterator[Watch]:
    """Kill the process if the block takes too long, or if it takes too much."""
    watch, done, end = Watch(), threading.Event(), time.monotonic() + seconds

    def look() -> None:
        while not done.wait(LOOK_SECONDS):
            watch.excess = usage.excess(process.pid, scratch)
            watch.is_late = time.monotonic() > end
            if watch.excess or watch.is_late:
                kill(process, scratch)
                return

    watcher = threading.Thread(target=look, daemon=True)
    watcher.start()
    try:
        yield watch
    finally:
        done.set()
        watcher.join()


@contextmanager
def on_one_core() -> Iterator[None]:
    """We and the program take turns, and waking another core costs more than a turn."""
    if sys.platform != "linux":
        yield
        return
    cores = os.sched_getaffinity(0)
    with suppress(OSError):
        current = Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()[36]
        os.sched_setaffinity(0, {int(current)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _strays(scratch: Path) -> list[int]:
    """Those that left the process group are known by the scratch folder, on Linux."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            marked = (
                os.fsencode(f"HOME={scratch}\0") in (entry / "environ").read_bytes()
            )
            if marked or (entry / "cwd").readlink() == scratch:
                found.append(int(entry.name))
    return found


def _environment(scratch: Path) -> dict[str, str]:
    needed_by_windows = {k: v for k, v in os.environ.items() if k == "SYSTEMROOT"}
    return needed_by_windows | {
        **dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "TMPDIR"), str(scratch)),
        **dict.fromkeys(("USER", "USERNAME", "LOGNAME", "COMPUTERNAME"), "student"),
        "PATH": os.defpath,
        "TERM": "dumb",
        "MALLOC_ARENA_MAX": "1",  # Or each thread of a JVM reserves 64 MB.
        "LANG": "C.UTF-8",
        "OPENBLAS_NUM_THREADS": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(
            map(str, (walls.PACKAGE.parent, walls.LIBRARIES))
        ),
    }
