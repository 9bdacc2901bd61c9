from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import peak_megabytes, report, seconds
from samples import correct, faults, planted


def make_class(folder: Path, size: int) -> None:
    """Each hundred is the same mix of Python, C and C++, a third of them wrong."""
    right = cycle(
        (path.suffix, path.read_text())
        for path in correct("easy-win")
        if path.suffix != ".java"
    )
    wrong = cycle(
        (Path(f["program"]).suffix, planted(f))
        for f in faults("easy-win")
        if ".java" not in f["program"]
    )
    hundred = [next(right if number % 3 else wrong) for number in range(1, 101)]
    folder.mkdir()
    for number in range(size):
        suffix, text = hundred[number % 100]
        (folder / f"student-{number:04}{suffix}").write_text(text)


def check(folder: Path, jobs: int) -> tuple[float, float]:
    peaks = []
    command = ("check", "easy-win", folder, "--jobs", jobs, "--csv", f"{folder}.csv")
    return seconds(lambda: peaks.append(peak_megabytes(*command))), peaks[0]


def main() -> None:
    with TemporaryDirectory() as scratch:
        small, large = Path(scratch, "100"), Path(scratch, "1000")
        make_class(small, 100)
        make_class(large, 1000)
        (one, _), (two, few) = check(small, 1), check(small, 2)
        detail = f"{one:.0f} s against {two:.0f} s"
        report("a class of 100: one job / two", one / two, detail, least=1.7)
        long, many = check(large, 2)
    report("a class of 1,000 / 100, time", long / two, f"{long:.0f} s", most=12)
    detail = f"{many:.0f} MB against {few:.0f} MB"
    report("a class of 1,000 / 100, memory", many / few, detail, most=1.5)
