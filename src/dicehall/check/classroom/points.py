"""Points for each check, and a submission's score."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dicehall import files
from dicehall.check.classroom.submissions import Submission
from dicehall.check.games.game import Game
from dicehall.check.style import items
from dicehall.check.verdict import FAIL, PASS, REVIEW, SKIPPED, Check, verdict

MAX_FILE_BYTES = 100_000
MAX_POINTS = 1000

STYLE = "style-"  # Before the id of a marking item, in its column's name.
EYE_COLUMNS = tuple(STYLE + id for id in items.BY_EYE)
NOT_APPLICABLE = "n/a"  # It is shown as skipped, but is out of no points.

Points = Mapping[str, float]
Statuses = Mapping[str, str]  # By column.
Shares = Mapping[str, float]  # Of each failed check's cases, those that hold.


class Score(NamedTuple):
    earned: float
    possible: float


def default(game: Game) -> dict[str, float]:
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


def statuses(submission: Submission, game: Game) -> Statuses:
    style = {item.id: item.status for item in submission.style}
    found = {c.id: c.status if c.applies else NOT_APPLICABLE for c in submission.checks}
    marked = [id for id in game.marking.items if id not in items.BY_EYE]
    return found | {STYLE + id: style.get(id, NOT_APPLICABLE) for id in marked}


def verdict_of(found: Statuses) -> str:
    return verdict(
        Check(id, status, "", applies=status != NOT_APPLICABLE)
        for id, status in found.items()
        if not id.startswith(STYLE)
    )


def is_in_doubt(found: Statuses) -> bool:
    """A marking item that is for review holds nothing up."""
    return any(found[id] == REVIEW for id in found if not id.startswith(STYLE))


def shares(submission: Submission) -> Shares:
    return {check.id: check.share for check in submission.checks if check.share}


def marks(found: Statuses, points: Points, held: Shares) -> dict[str, Score | None]:
    """What each check earns. What is in doubt is unscored; what a failure hid, 0."""
    scored = (PASS, FAIL) if is_in_doubt(found) else (PASS, FAIL, SKIPPED)
    scores = {}
    for id, status in found.items():
        worth = points.get(id.removeprefix(STYLE), 0)
        earned = worth if status == PASS else round(worth * held.get(id, 0), 2)
        if status != NOT_APPLICABLE and (worth or not id.startswith(STYLE)):
            scores[id] = Score(earned, worth) if status in scored else None
    return scores


def untried(found: Statuses, points: Points) -> float:
    """The points of the checks that another problem stood in the way of."""
    return round(sum(points.get(id, 0) for id in found if found[id] == SKIPPED), 4)


def score(found: Statuses, points: Points, held: Shares) -> Score | None:
    """None if it needs review. Marks by eye are possible here, but earned later."""
    if verdict_of(found) == REVIEW:
        return None
    scored = list(filter(None, marks(found, points, held).values()))
    by_eye = sum(points[id] for id in items.BY_EYE)
    return Score(
        round(sum(mark.earned for mark in scored), 4),
        round(sum(mark.possible for mark in scored) + by_eye, 4),
    )
