"""Speed and memory, each as a ratio of two things measured side by side."""

import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parent.parent
DICEHALL = str(Path(sys.executable).with_name("dicehall"))


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def race(*works: Callable[[], object], rounds: int = 3) -> list[float]:
    """Each one's best time. They take turns, so that a busy spell slows them all."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def start(*arguments: object) -> subprocess.Popen[bytes]:
    quiet = subprocess.DEVNULL
    return subprocess.Popen([DICEHALL, *map(str, arguments)], stdin=quiet, stdout=quiet)


def finish(process: subprocess.Popen[bytes]) -> None:
    if process.wait() not in (0, 1):  # 1 is a class with a wrong program in it.
        raise subprocess.CalledProcessError(process.returncode, process.args)


def run(*arguments: object) -> None:
    finish(start(*arguments))


def peak_megabytes(*arguments: object, of: str = "dicehall") -> float:
    """The most that its processes of this name held at one time. Needs Linux."""
    process, peak, held = start(*arguments), 0, {}
    while process.poll() is None:
        family, before, held = [str(process.pid)], held, {}
        for pid in family:
            with suppress(OSError):
                for children in Path(f"/proc/{pid}/task").glob("*/children"):
                    family += children.read_text().split()
                status = Path(f"/proc/{pid}/status").read_text()
                if found := re.search(rf"(?s)Name:\s{of}.*VmRSS:\s*(\d+)", status):
                    held[pid] = int(found[1])
        # For a moment, a new child has its parent's name and shares its memory.
        peak = max(peak, sum(held[pid] for pid in held if pid in before))
        time.sleep(0.05)
    finish(process)
    return peak / 1024


def report(
    what: str, value: float, detail: str, *, most: float = 0, least: float = 0
) -> None:
    met = value <= most if most else value >= least
    target = f"at most {most:g}" if most else f"at least {least:g}"
    verdict = f" ({target}: {'met' if met else 'MISSED'})" if most or least else ""
    print(f"{what}: {value:,.2f}{verdict}")
    print(f"    {detail}", flush=True)
