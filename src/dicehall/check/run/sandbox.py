"""Start somebody's code with as few rights as this machine allows, and end it."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import click

PACKAGE = Path(__file__).parents[2]
MAX_MEMORY_MB = 1024
MAX_FILE_MB = 16
MAX_PROCESSOR_SECONDS = 8
MAX_TOOL_SECONDS = 60
MAX_TOOL_BYTES = 1_000_000

Process = subprocess.Popen[bytes]

_running: dict[Process, Path] = {}
_LIBRARIES = Path(click.__file__).parent.parent
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime")
_LIMITS = (
    f"ulimit -c 0; ulimit -f {MAX_FILE_MB * 2048}; ulimit -t %d; "
    f'ulimit -v {MAX_MEMORY_MB * 1024} 2>/dev/null; exec "$@"'
)


@cache
def is_sealed() -> bool:
    """Whether bubblewrap works here. It can be installed and yet forbidden."""
    if not shutil.which("bwrap"):
        return False
    command = [*_bubblewrap(sys.executable, []), "test", "-x", sys.executable]
    return subprocess.run(command, capture_output=True).returncode == 0


def start(
    command: Sequence[str], scratch: Path, seconds: int, **settings: str
) -> Process:
    """Run in the scratch folder, with input and output on pipes."""
    if os.name == "posix":
        tool, command = command[0], ["/bin/sh", "-c", _LIMITS % seconds, "sh", *command]
        if is_sealed():
            writable = ["--bind", str(scratch), str(scratch), "--chdir", str(scratch)]
            command = [*_bubblewrap(tool, writable), *command]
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
        with deadline(process, scratch, MAX_TOOL_SECONDS):
            while len(said) < MAX_TOOL_BYTES and (more := process.stdout.read(1 << 16)):
                said += more
            succeeded = len(said) < MAX_TOOL_BYTES and process.wait() == 0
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
            while not is_sealed() and (strays := _strays(scratch)):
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
def deadline(
    process: Process, scratch: Path, seconds: float
) -> Iterator[threading.Event]:
    """Kill the process if the block takes too long. The event says if it did."""
    late = threading.Event()

    def give_up() -> None:
        late.set()
        kill(process, scratch)

    timer = threading.Timer(seconds, give_up)
    timer.start()
    try:
        yield late
    finally:
        timer.cancel()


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
        "PYTHONPATH": os.pathsep.join(map(str, (PACKAGE.parent, _LIBRARIES))),
    }


def _bubblewrap(tool: str, writable: list[str]) -> list[str]:
    """No network, no home folder, and to read only the system and its tools."""
    homes = {sys.prefix, sys.base_prefix, str(Path(tool).resolve().parent.parent)}
    parts = ("bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg")
    installed = [Path(home, part) for home in homes for part in parts]
    command = [str(shutil.which("bwrap")), "--unshare-all", "--cap-drop", "ALL"]
    command += ["--die-with-parent", "--proc", "/proc", "--dev", "/dev"]
    for path in map(
        str,
        (
            *_SYSTEM,
            *_SETTINGS,
            *Path("/etc").glob("java*"),
            *installed,
            _LIBRARIES,
            PACKAGE,
        ),
    ):
        if os.path.exists(path) and not path.startswith("/usr/"):
            command += ["--ro-bind", path, path]
    command += writable
    for folder in ("/proc", "/dev", "/"):
        command += ["--remount-ro", folder]
    return command
