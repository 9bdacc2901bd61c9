from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import race, report, run


def main() -> None:
    with TemporaryDirectory() as folder:
        saves = {rolls: Path(folder, str(rolls)) for rolls in (1, 10_000, 100_000)}
        for rolls, save in saves.items():
            run("play", "easy-win", "--seed", 1, "--rolls", rolls, "--save", save)
        # The short replay takes about as long as starting, so noise needs many rounds.
        replays = (partial(run, "replay", save) for save in saves.values())
        start, short, long = race(*replays, rounds=11)
    ratio = (long - start) / (short - start)
    detail = f"{long:.2f} s against {short:.2f} s, less {start:.2f} s to start"
    report("replay of 100,000 moves / 10,000", ratio, detail, most=12)
