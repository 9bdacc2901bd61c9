"""Speed and memory, each as a ratio of two things measured side by side."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).parent.parent
DICEHALL = str(Path(sys.executable).with_name("dicehall"))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(*works: Callable[[], object], rounds: int = 3) -> list[float]:
    """Each one's best time. They take turns, so that a busy spell slows them all."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def run(*arguments: object) -> float:
    """Run the command with its output discarded, and return its peak memory in MB."""
    command = [DICEHALL, *map(str, arguments)]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=quiet, stdout=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1, 3):
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def report(
    what: str, value: float, detail: str, *, most: float = 0, least: float = 0
) -> None:
    met = value <= most if most else value >= least
    target = f"at most {most:g}" if most else f"at least {least:g}"
    print(f"{what}: {value:,.2f} ({target}: {'met' if met else 'MISSED'})")
    print(f"    {detail}", flush=True)
