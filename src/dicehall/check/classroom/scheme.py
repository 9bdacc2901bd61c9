"""How a marks file is marked: by which game, rules or model, and for what points."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from dicehall.check import games
from dicehall.check.classroom import points
from dicehall.check.classroom.entry import digest
from dicehall.check.classroom.marks import Marks, Row
from dicehall.check.classroom.points import NOT_APPLICABLE, Points
from dicehall.check.classroom.sheets import is_same
from dicehall.check.games import Assignment
from dicehall.check.run import python
from dicehall.check.suite import RUNS
from dicehall.check.verdict import SKIPPED

REMARK = "To change how it is marked, add --remark"
MAX_NOT_APPLICABLE = 3  # Checks of one program that have points.


class Scheme(NamedTuple):
    worth: Points
    rules: str = ""  # A digest of house rules or a model; empty for the standard game.
    given: str = ""  # The option that gave them.
    is_new: bool = False  # Whether it is meant to replace that of the marks.


def settle(
    old: Marks, assignment: Assignment, given: str, worth: Points | None, is_new: bool
) -> Scheme:
    """With no points given, those of the marks. Raises ValueError if they clash."""
    rules, standard = _digest(assignment), points.default(assignment.game)
    stamps = [row.stamp for row in old.rows if row.stamp.found]
    _require_game(old, assignment, bool(rules))
    used = Counter(tuple((standard | {**s.worth}).items()) for s in stamps if s.worth)
    if worth is None:
        worth = dict(used.most_common(1)[0][0]) if used else standard
    scheme = Scheme(worth, rules, given if rules else "", is_new)
    if is_new:
        return scheme
    for stamp in stamps:
        if stamp.rules not in (None, rules):
            how = f"with {stamp.given} as it was then. Give that again"
            how = how if stamp.rules else f"by the standard rules. Leave out {given}"
            raise ValueError(f"was marked {how}. {REMARK}")
    for before in used:
        if changed := [f"{id} = {n:g}" for id, n in before if worth.get(id) != n]:
            raise ValueError(
                f"has rows that were marked with other points ({', '.join(changed)}). "
                f"Leave out --points to keep the points of the marks. {REMARK}"
            )
    return scheme


def adopt(old: Marks, scheme: Scheme, standard: Points) -> Marks:
    """Rows that do not say what their points were get those that explain them."""
    rows = [_explained(row, scheme.worth) for row in old.rows]
    if scheme.is_new:
        rows = [_explained(row, standard) for row in rows]
    adopted = old._replace(rows=rows)
    is_known = all(row.stamp.worth or not row.stamp.found for row in rows)
    adopted.require_sense(scheme.worth if is_known or scheme.is_new else None)
    return adopted


def explains(row: Row, found: points.Statuses, worth: Points) -> bool:
    """Whether these results, at these points, give the totals of an older row."""
    totals = map(str, points.score(found, worth, {}) or ("", ""))
    return all(
        is_same(total, row.stamp.written.get(column, total))
        for column, total in zip(("points", "max_points"), totals, strict=True)
    )


def _explained(row: Row, worth: Points) -> Row:
    """Nor does such a row say which of its skipped checks did not apply."""
    if row.stamp.worth or not row.stamp.found:
        return row
    skipped = [id for id, status in row.stamp.found.items() if status == SKIPPED]
    for count in range(MAX_NOT_APPLICABLE + 1):
        for ids in combinations(reversed(skipped), count):
            found = {**row.stamp.found, **dict.fromkeys(ids, NOT_APPLICABLE)}
            if explains(row, found, worth):
                return row.stamped(found=found, worth=worth)
    return row


def _require_game(old: Marks, assignment: Assignment, is_own: bool) -> None:
    """A teacher's model may change its name; but the checks must be the same."""
    own = {c.id for c in assignment.game.own_criteria()} - {"dice-shown"}
    has_checks = RUNS not in old.headings or own & old.headings.keys()
    for stamp in (row.stamp for row in old.rows if row.stamp.found):
        is_other = stamp.game not in ("", assignment.name)
        if not has_checks or (is_other and not (is_own or stamp.rules)):
            which = stamp.given or stamp.game or "its own name"
            raise ValueError(
                f"holds the marks of another game. Give {which}, or name another file"
            )


def _digest(assignment: Assignment) -> str:
    """Comments and spacing do not count, nor does the name of the file."""

    def essence(one: Assignment) -> str:
        return repr(one.rules) if one.rules else python.essence(one.model)

    name, own = assignment.name, essence(assignment)
    is_standard = name in games.NAMES and own == essence(games.built_in(name))
    return "" if is_standard else digest(own.encode(errors="replace"))
