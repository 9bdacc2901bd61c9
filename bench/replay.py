from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import race, report, run


def main() -> None:
    with TemporaryDirectory() as folder:
        saves = {rolls: Path(folder, str(rolls)) for rolls in (1, 10_000, 100_000)}
        for rolls, save in saves.items():
            run("play", "easy-win", "--seed", 1, "--rolls", rolls, "--save", save)
        start, short, long = race(*(partial(run, "replay", s) for s in saves.values()))
    ratio = (long - start) / (short - start)
    detail = f"{long:.2f} s against {short:.2f} s, less {start:.2f} s to start"
    report("replay of 100,000 moves / 10,000", ratio, detail, most=12)
