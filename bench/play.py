import os
import pty
import subprocess
import sys
import time
from statistics import median

from bench import DICEHALL, race, report, run, seconds


def first_prompt(*arguments: str) -> float:
    ours, theirs = pty.openpty()
    start = time.perf_counter()
    game = subprocess.Popen([DICEHALL, *arguments], stdin=theirs, stdout=theirs)
    os.close(theirs)
    seen = b""
    while b"? " not in seen:
        seen += os.read(ours, 4096)
    elapsed = time.perf_counter() - start
    game.kill()
    game.wait()
    os.close(ours)
    return elapsed


def import_click() -> None:
    subprocess.run([sys.executable, "-c", "import click"], check=True)


def main() -> None:
    for game in ("easy-win", "pass-or-roll"):
        pairs = [(first_prompt("play", game), seconds(import_click)) for _ in range(30)]
        ours, peer = map(median, zip(*pairs, strict=True))
        detail = f"{ours * 1000:.0f} ms against {peer * 1000:.0f} ms"
        report(f"first prompt of {game} / import click", ours / peer, detail, most=1.5)

    # This seed does not go broke.
    play = ("play", "easy-win", "--seed", 1, "--rolls")
    start, short, long = race(
        lambda: run(*play, 1), lambda: run(*play, 10_000), lambda: run(*play, 100_000)
    )
    ratio = (long - start) / (short - start)
    detail = f"{long:.2f} s against {short:.2f} s, less {start:.2f} s to start"
    report("100,000 piped rolls / 10,000", ratio, detail, most=12)
