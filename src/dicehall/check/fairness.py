"""The range and the seeding of the dice: the faults that rigged dice would hide."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain, pairwise, product
from operator import and_
from typing import NamedTuple

from dicehall.check.findings import Fail, Review
from dicehall.check.runner import Case, Runner, Typist
from dicehall.check.trace import Draw, Run, numbers

ENOUGH_ROLLS = 48
ENOUGH_TO_CONVICT = 12
MAX_GAMES = 30


class Formula(NamedTuple):
    """One way in which a program might make a face from a draw."""

    sides: int
    lowest: int
    scaled: bool

    def face(self, draw: Draw) -> int:
        if self.scaled:
            return draw.value * self.sides // (draw.highest + 1) + self.lowest
        return draw.value % self.sides + self.lowest


def check_range(runner: Runner, typists: list[Typist], dice: int) -> str:
    """Give random draws, and find the formula that explains the faces shown."""
    sides = runner.sides
    games = [game for typist in typists for game in _games(runner, typist, dice)]
    unseen = False
    for samples in _samples([run for _, _, run in games], dice):
        size = min(draw.highest for draw, _ in samples) + 1
        formulas = _formulas(sides, size)
        fit = next(
            (f for f in formulas if all(f.face(d) in n for d, n in samples)), None
        )
        if size != sides and size < 2 * sides:
            raise _wrong_range(sides, size, fit, games[0][2], dice)
        convincing = len(samples) >= ENOUGH_TO_CONVICT
        if fit and convincing and (fit.sides, fit.lowest) != (sides, 1):
            raise _wrong_range(sides, fit.sides, fit, games[0][2], dice)
        unseen |= size != sides and not fit
    if unseen:
        _check_unseen_range(runner, games[:3], dice, sides)
    return f"The dice have {sides} faces, as they should."


def check_seeding(runner: Runner, typist: Typist, dice: int) -> str:
    """Let the program use its own dice, twice."""

    def rolls(run: Run) -> list[tuple[int, ...]]:
        values = [draw.value for draw in run.draws]
        return list(zip(*[iter(values)] * dice, strict=False))

    def stuck(run: Run) -> bool:
        changes = sum(a != b for a, b in pairwise(rolls(run)))
        return changes <= 1 and len(rolls(run)) > (3 if run.seeds > 3 else 8)

    def games(count: int) -> Iterator[Run]:
        return (runner.play_soundly(Case.real(1009 * n), typist) for n in range(count))

    first, second = games(2)
    if stuck(first) and stuck(second):
        cause = "seeded again before" if first.seeds > 3 else "started afresh for"
        raise Fail(
            f"The dice are {cause} each roll, so one roll keeps repeating.",
            "Make and seed one generator, when the program starts, and never copy it.",
            first.excerpt(lines=12),
        )
    if rolls(first) == rolls(second):
        time.sleep(1.1)  # The seed may come from a clock that we do not move.
    if any(rolls(run)[:1] != rolls(first)[:1] for run in chain([second], games(14))):
        return "Two games with real dice were different."
    if any("seed" in read.said.lower() for read in first.reads if not read.draws):
        raise Review("It asks for its seed, so the same answer gives the same dice.")
    cause = "the seed is fixed" if first.seeds else "they are never seeded"
    if rolls(first) != rolls(second):
        cause = "they are seeded too late"
    raise Fail(
        f"Every game starts with the same dice, because {cause}.",
        "A generator repeats itself unless its seed changes from run to run.",
        first.excerpt(),
    )


def _games(runner: Runner, typist: Typist, dice: int) -> list[tuple[int, Typist, Run]]:
    games: list[tuple[int, Typist, Run]] = []
    for salt in range(MAX_GAMES):
        games.append((salt, typist, runner.play_soundly(Case(salt=salt), typist)))
        if sum(len(run.draws) // dice - 1 for _, _, run in games) >= ENOUGH_ROLLS:
            break
    return games


def _samples(runs: list[Run], dice: int) -> Iterable[list[tuple[Draw, Counter[int]]]]:
    """For each place that draws: its draws, each with the numbers shown after it."""
    rolls = [
        (run.draws[number * dice : (number + 1) * dice], Counter(numbers(text)))
        for run in runs
        for number, text in enumerate(run.after_each_roll(dice)[:-1])
    ]
    # Numbers that are printed every time, as in "Die 2", say nothing of the dice.
    always: Counter[int] = Counter()
    if len(rolls) > ENOUGH_ROLLS // 2:
        always = reduce(and_, (shown for _, shown in rolls))
    by_site = defaultdict(list)
    for draws, shown in rolls:
        for draw in draws:
            by_site[draw.site].append((draw, shown - always))
    return by_site.values()


def _formulas(sides: int, size: int) -> list[Formula]:
    """The right ones first."""
    near = [sides + off for off in (0, -1, 1, 2, -2)]
    sizes = [size] if size < 2 * sides else near
    options = product([size for size in sizes if size > 1], (1, 0, 2), (False, True))
    return [Formula(*option) for option in options]


def _check_unseen_range(
    runner: Runner, games: list[tuple[int, Typist, Run]], dice: int, sides: int
) -> None:
    """With no faces to read, a formula fits if its faces give the very same games."""

    def repeats(formula: Formula, salt: int, typist: Typist, run: Run) -> bool:
        case = Case.listed([formula.face(draw) for draw in run.draws])
        again = runner.play(case._replace(salt=salt, sides=formula.sides), typist)
        return again.shape == run.shape and again.text == run.text

    for formula in _formulas(sides, 2**31):
        if formula.lowest == 1 and all(repeats(formula, *game) for game in games):
            if formula.sides == sides:
                return
            raise _wrong_range(sides, formula.sides, None, games[0][2], dice)
    raise Review(
        "It turns random numbers into faces in a way that the checker cannot follow, "
        "so the dice could not be controlled."
    )


def _wrong_range(
    sides: int, size: int, known: Formula | None, run: Run, dice: int
) -> Fail:
    yours = f"has {size} faces"
    if known:
        yours = f"shows {known.lowest} to {known.lowest + size - 1}"
    return Fail(
        f"The range is wrong: a die should show 1 to {sides}; yours {yours}.",
        "Work out the lowest and the highest value that your formula can give.",
        run.excerpt(lines=12),
        ", ".join(" ".join([str(face)] * dice) for face in (1, sides)),
    )
