"""Who is in a run, and which attempt counts, over several paths and earlier runs."""

from typing import NamedTuple

from dicehall.check.classroom import attempts, sites, who
from dicehall.check.classroom.entry import Entry
from dicehall.check.classroom.marks import Marks, Row
from dicehall.check.classroom.points import NOT_APPLICABLE, STYLE
from dicehall.check.classroom.sheets import from_text
from dicehall.check.classroom.submissions import Submission
from dicehall.check.judge.game import Game
from dicehall.check.style.items import Item
from dicehall.check.verdict import FAIL, REVIEW, SKIPPED, Check


class Student(NamedTuple):
    entry: Entry | None  # None if the row has a later attempt than any given.
    row: Row


def students(by_path: list[list[Entry]], old: Marks) -> tuple[list[Student], list[str]]:
    """Each once; and warnings of those who could not be told from somebody else."""
    groups: list[list[Entry]] = []
    unsure: list[Entry] = []
    for entries in by_path:
        these, those = [e.person for e in entries], [g[0].person for g in groups]
        unsure += [entries[n] for n in who.doubtful(these, those)]
        for entry, place in zip(entries, who.match(these, those), strict=True):
            if place is None:
                groups.append([])
            groups[-1 if place is None else place] += entry.rivals or [entry]
    people = [group[0].person for group in groups]
    places = old.places(people)
    unsure = [] if old.rows else unsure
    unsure += [groups[n][0] for n in who.doubtful(people, [r.person for r in old.rows])]
    warnings = [
        f"{entry.path} is like another student, but is not surely the same, so it has "
        "a row of its own."
        for entry in unsure
    ]
    rows = [old.rows[own[0]] if own else Row() for own in places]
    for row, own in zip(rows, places, strict=True):
        if own[1:]:
            lines = ", ".join(str(old.rows[place].line) for place in own)
            warnings.append(
                f"{row.person.name} is in rows {lines}. Delete all but one; until "
                "then, feedback is from the first."
            )
    return list(map(Student, map(_counting, groups, rows), rows)), warnings


def wanted(old: Marks, entry: Entry) -> str:
    """The file that the teacher has named as this student's program."""
    if not any(row.cells.get("program") for row in old.rows):
        return ""
    [own] = old.places([entry.person])
    return old.rows[own[0]]["program"] if own else ""


def standing(row: Row) -> str:
    name = row.stamp.sent_as or row.person.path
    return f"The attempt that counts was marked before, and stands ({name})."


def recalled(row: Row, game: Game) -> Submission:
    """What an earlier run found, as far as the row tells it."""
    stamp, (id, name, path, _) = row.stamp, row.person
    entry = Entry(path, name, id=id, late=bool(row["late"]), note=standing(row))
    said = iter([from_text(row["problems"])])
    checks = []
    for check in game.titles:
        status = stamp.found.get(check, NOT_APPLICABLE)
        message = next(said, "") if status in (FAIL, REVIEW) else ""
        applies = status != NOT_APPLICABLE
        checks.append(
            Check(check, status if applies else SKIPPED, message, applies=applies)
        )
    style = [
        Item(column.removeprefix(STYLE), status, "")
        for column, status in stamp.found.items()
        if column.startswith(STYLE) and status != NOT_APPLICABLE
    ]
    entry = entry._replace(site=stamp.site, sent_as=stamp.sent_as)
    return Submission(entry, checks, style, is_recalled=True)


def _counting(given: list[Entry], row: Row) -> Entry | None:
    if named := from_text(row["attempt"]):
        if chosen := [entry for entry in given if named in entry.path]:
            return attempts.latest(chosen)
        if named in row.person.path and row.stamp.work:
            return None
        problem = f"No attempt has {named} in its path."
        return given[-1]._replace(files=(), problem=problem, sent="", work="")
    if row.stamp.written.get("id", row.person.id) != row.person.id and given[0].id:
        row = Row()  # A copy of another's row, whose attempts say nothing of these.
    if not (later := [entry for entry in given if not _is_earlier(entry, row)]):
        return None
    entry = attempts.latest(later)
    if _is_unordered(entry, row):
        return attempts.in_doubt([entry], row.person.path)
    return entry


def _is_earlier(entry: Entry, row: Row) -> bool:
    """With no dates, work that was once replaced is earlier than what replaced it."""
    stamp = row.stamp
    if not entry.work:  # Anything with a program goes before it.
        return bool(entry.site and (stamp.work or stamp.seen))
    if entry.sent and stamp.sent and stamp.work:
        return entry.sent < stamp.sent
    is_elsewhere = entry.person.path != row.person.path
    return bool(stamp.work) and entry.work in stamp.seen and is_elsewhere


def _is_unordered(entry: Entry, row: Row) -> bool:
    """Whether it may be earlier than the row's attempt, though that is not sure."""
    stamp = row.stamp
    if entry.work in ("", stamp.work) or (entry.sent and stamp.sent):
        return False
    if entry.work in stamp.seen:  # A plain file, though, may be changed back.
        return bool(entry.site)
    has_dates = entry.site in (sites.BLACKBOARD, sites.BRIGHTSPACE)
    return has_dates and bool(stamp.work or stamp.seen)
