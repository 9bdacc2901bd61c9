"""Points for each check, and a submission's score."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dicehall import files
from dicehall.check.classroom.submissions import Submission
from dicehall.check.judge.game import Game
from dicehall.check.style import items
from dicehall.check.verdict import FAIL, PASS, REVIEW, SKIPPED

MAX_FILE_BYTES = 100_000
MAX_POINTS = 1000

Points = dict[str, float]


class Mark(NamedTuple):
    title: str
    message: str
    status: str
    earned: float
    possible: float


def default(game: Game) -> Points:
    marked = (*game.marking.items, *items.BY_EYE)
    return {c.id: c.points for c in game.criteria} | dict.fromkeys(marked, 0)


def load(path: Path, game: Game) -> Points:
    table = files.parse_toml(files.decode(files.read_bytes(path, MAX_FILE_BYTES)))
    if not table:
        raise ValueError("gives no points; write lines like prizes = 6")
    [(key, inner), *others] = table.items()
    if files.slug(key) == "points" and isinstance(inner, dict) and not others:
        table = inner
    given = files.known_keys(table, default(game))
    for id, value in given.items():
        if type(value) not in (int, float) or not 0 <= value <= MAX_POINTS:
            raise ValueError(f"'{id}' must be a number from 0 to {MAX_POINTS:,}")
    return default(game) | given


def marks(submission: Submission, game: Game, points: Points) -> Iterator[Mark]:
    """What is in doubt is out of 0 points. What a failure hid earns none."""
    doubt = any(check.status == REVIEW for check in submission.checks)
    titles = game.titles | items.TITLES
    checks = [(c.id, c.status, c.message) for c in submission.checks if c.applies]
    style = [
        item[:3]
        for item in submission.style
        if points[item.id] and item.id not in items.BY_EYE
    ]
    for id, status, message in checks + style:
        scored = status in (PASS, FAIL) or (status == SKIPPED and not doubt)
        possible = points[id] if scored else 0
        status = status if scored else REVIEW
        yield Mark(titles[id], message, status, possible * (status == PASS), possible)


def untried(submission: Submission, points: Points) -> float:
    """The points of the checks that another problem stood in the way of."""
    return round(sum(points[c.id] for c in submission.checks if c.untried), 4)


def score(
    submission: Submission, game: Game, points: Points
) -> tuple[float, float] | None:
    """Points earned and possible; none if it needs review. Marks by eye come later."""
    if submission.verdict == REVIEW:
        return None
    every = list(marks(submission, game, points))
    earned, possible = (
        sum(column) for column in zip(*(m[3:] for m in every), strict=True)
    )
    by_eye = sum(points[id] for id in items.BY_EYE)
    return round(earned, 4), round(possible + by_eye, 4)
