"""Start somebody's code with as few rights as this machine allows, and end it."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil

from dicehall.check.run import interrupts, usage, walls
from dicehall.check.verdict import OutOfReach

MAX_FILE_MB = 16
MAX_OPEN_FILES = 128
MAX_PROCESSOR_SECONDS = 8
MAX_TOOL_SECONDS = 30
MAX_TOOL_BYTES = 1_000_000
LOOK_SECONDS = 0.04
SPARE_PROCESSES = 1000

_running: set["Process"] = set()
_LIMITS = (
    "-c 0",
    f"-f {MAX_FILE_MB * 2048}",  # In blocks of 512 bytes.
    f"-n {MAX_OPEN_FILES}",
    f"-d {usage.MAX_MEMORY_MB * 1024}",
    f"-v {usage.MAX_MEMORY_MB * 1024 * 2}",  # A JVM reserves much more than it uses.
)


class Process:
    """It runs in a scratch folder, with its input and output on pipes."""

    def __init__(
        self, command: Sequence[str], scratch: Path, seconds: int, **settings: str
    ) -> None:
        self._scratch, self._family = scratch, usage.Family(scratch)
        self._popen = subprocess.Popen(
            _confined(command, scratch, seconds) if os.name == "posix" else command,
            cwd=scratch,
            env=_environment(scratch) | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            start_new_session=True,
        )
        _running.add(self)
        assert self._popen.stdin and self._popen.stdout
        self.input, self.output = self._popen.stdin, self._popen.stdout
        self.is_late, self.excess = False, ""
        self._deadline: float | None = None
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    @property
    def is_cut_off(self) -> bool:
        """Whether we have a reason of our own to kill it."""
        return bool(self.excess) or self.is_late or interrupts.is_pending()

    @contextmanager
    def watched(self, seconds: float) -> Iterator[None]:
        """Kill it if the block takes too long, or if it takes too much."""
        self._deadline = time.monotonic() + seconds
        try:
            yield
        finally:
            self._deadline = None
        interrupts.heed()

    def require_within_limits(self, who: str) -> None:
        if self.excess:
            raise OutOfReach(f"{who} was stopped, past the limit of {self.excess}.")

    def succeeds(self) -> bool:
        return self._popen.wait() == 0

    def close(self) -> None:
        _running.discard(self)
        self._closed.set()
        self._watcher.join()
        self._kill()
        with suppress(OSError), self._popen:
            pass  # Leaving the block closes the pipes and waits.

    def _watch(self) -> None:
        while not self._closed.wait(LOOK_SECONDS):
            if (deadline := self._deadline) is not None:
                self.is_late = time.monotonic() > deadline
                if excess := self._family.excess(self._popen.pid):
                    self.excess = excess
                if self.is_cut_off:
                    self._kill()
                    return

    def _kill(self) -> None:
        """End it, and whatever it started."""
        if not walls.best().is_sealed:
            self._family.kill(self._popen.pid)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._popen.pid, signal.SIGKILL)


def run_tool(command: Sequence[str], scratch: Path) -> tuple[bool, str]:
    """Whether a compiler or the like succeeded, and what it said."""
    path = os.pathsep.join((os.path.dirname(command[0]), os.defpath))
    with closing(Process(command, scratch, MAX_PROCESSOR_SECONDS, PATH=path)) as tool:
        tool.input.close()
        said = b""
        with tool.watched(MAX_TOOL_SECONDS):
            while len(said) < MAX_TOOL_BYTES and (more := tool.output.read(1 << 16)):
                said += more
            succeeded = len(said) < MAX_TOOL_BYTES and tool.succeeds()
    tool.excess = tool.excess or usage.excess_on_disk(scratch)
    tool.require_within_limits("The compiler")
    return succeeded, said.decode(errors="replace")


def kill_all() -> None:
    """For a process that is about to leave at once, with no time to unwind."""
    for process in list(_running):
        process._kill()
        shutil.rmtree(process._scratch, ignore_errors=True)


@contextmanager
def on_one_core() -> Iterator[None]:
    """We and the program take turns, and waking another core costs more than a turn."""
    if sys.platform != "linux":
        yield
        return
    cores = os.sched_getaffinity(0)
    with suppress(OSError):
        os.sched_setaffinity(0, {psutil.Process().cpu_num()})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _confined(command: Sequence[str], scratch: Path, seconds: int) -> list[str]:
    """The command, inside its limits and its walls."""
    best = walls.best()
    if best.is_demoted:
        for path in (scratch, *scratch.rglob("*")):
            has_one_name = path.is_dir() or path.lstat().st_nlink == 1
            if path.lstat().st_uid == 0 and has_one_name:
                os.lchown(path, walls.user_of(scratch), -1)
    limits = [*_LIMITS, f"-t {seconds}"]
    if sys.platform == "linux":
        most = usage.MAX_PROCESSES if best.is_demoted else _backstop()
        limits += [f"-u {most}", f"-p {most}"]  # For bash, and for dash.
    script = "".join(f"ulimit {limit} 2>/dev/null; " for limit in limits)
    shell = ["/bin/sh", "-c", f'{script}cd "$HOME" && exec "$@"', "sh"]
    return best.around([*shell, *command], command[0], scratch)


def _backstop() -> int:
    """The kernel counts all of a user's threads, so ours must not use up the limit.

    `usage` holds a program to its share. This only slows a flood between two looks.
    psutil cannot give this total: in a container it misses the user's threads outside.
    """
    on_this_machine = Path("/proc/loadavg").read_text().split()[3].partition("/")[2]
    return int(on_this_machine) + SPARE_PROCESSES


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
