"""Points for each check, and a submission's score."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dicehall import files
from dicehall.check import style
from dicehall.check.findings import FAIL, PASS, REVIEW, TITLES
from dicehall.check.submissions import Submission

MAX_FILE_BYTES = 100_000
MAX_POINTS = 1000
_WEIGHTY = {"prizes": 6, "money-shown": 2, "passes": 3, "winner": 2}

Points = dict[str, float]


class Mark(NamedTuple):
    title: str
    message: str
    status: str
    earned: float
    possible: float


def default(game: str) -> Points:
    marking_items = dict.fromkeys(style.MECHANICAL if game == "easy-win" else (), 0)
    return {**{id: _WEIGHTY.get(id, 1) for id in TITLES[game]}, **marking_items}


def load(path: Path, game: str) -> Points:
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


def marks(submission: Submission, game: str, points: Points) -> Iterator[Mark]:
    """What is in doubt is out of 0 points. What a failure hid earns none."""
    doubt = any(check.status == REVIEW for check in submission.checks)
    titles = TITLES[game] | style.TITLES
    checks = [(c.id, c.status, c.message) for c in submission.checks if c.applies]
    items = [item[:3] for item in submission.style if points.get(item.id)]
    for id, status, message in checks + items:
        scored = status in (PASS, FAIL) or not doubt
        possible = points[id] if scored else 0
        status = status if scored else REVIEW
        yield Mark(titles[id], message, status, possible * (status == PASS), possible)


def score(
    submission: Submission, game: str, points: Points
) -> tuple[float, float] | None:
    """Points earned and possible; none for a submission that needs review."""
    if submission.verdict == REVIEW:
        return None
    every = list(marks(submission, game, points))
    earned, possible = (
        sum(column) for column in zip(*(m[3:] for m in every), strict=True)
    )
    return round(earned, 4), round(possible, 4)
