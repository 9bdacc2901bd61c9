"""Who is in a run, and which attempt counts, over several paths and earlier runs."""

import os
from typing import NamedTuple

from dicehall.check.classroom import attempts, sites, who
from dicehall.check.classroom.entry import Entry
from dicehall.check.classroom.marks import Marks, Row
from dicehall.check.classroom.points import NOT_APPLICABLE, STYLE
from dicehall.check.classroom.sheets import from_text
from dicehall.check.classroom.submissions import Submission
from dicehall.check.games.game import Game
from dicehall.check.style.items import Item
from dicehall.check.verdict import FAIL, REVIEW, SKIPPED, Check


class Student(NamedTuple):
    entry: Entry | None  # None if the row has a later attempt than any given.
    row: Row


def students(by_path: list[list[Entry]], old: Marks) -> tuple[list[Student], list[str]]:
    """Each once; and warnings of those who could not be told from somebody else."""
    groups = _grouped(by_path)
    people = [group[0].person for group in groups]
    places = old.places(people)
    warnings = [
        f"{people[n].path} is like a student in the marks, but not surely the same, so "
        "it has a row of its own. If they are one, put this path in the old row, and "
        "delete the new."
        for n in who.doubtful(people, [row.person for row in old.rows])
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
    naming = [row.person for row in old.rows if row["program"]]
    if who.match([entry.person], naming) == [None]:  # Quicker than asking of all.
        return ""
    [own] = old.places([entry.person])
    return old.rows[own[0]]["program"] if own else ""


def standing(row: Row) -> str:
    name = row.stamp.sent_as or row.person.path
    return f"The attempt that counts was marked before, and stands ({name})."


def recalled(row: Row, game: Game) -> Submission:
    """What an earlier run found, as far as the row tells it."""
    stamp, (id, name, path, *_) = row.stamp, row.person
    entry = Entry(path, name, id=id, late=bool(row["late"]), note=standing(row))
    said = iter([from_text(row["problems"])])
    checks = []
    for check in game.titles:
        status = stamp.found.get(check, NOT_APPLICABLE)
        message = next(said, "") if status in (FAIL, REVIEW) else ""
        applies = status != NOT_APPLICABLE
        status, share = status if applies else SKIPPED, stamp.shares.get(check, 0)
        checks.append(Check(check, status, message, applies=applies, share=share))
    style = [
        Item(column.removeprefix(STYLE), status, "")
        for column, status in stamp.found.items()
        if column.startswith(STYLE) and status != NOT_APPLICABLE
    ]
    entry = entry._replace(site=stamp.site, sent_as=stamp.sent_as)
    return Submission(entry, checks, style, is_recalled=True)


def _grouped(by_path: list[list[Entry]]) -> list[list[Entry]]:
    """Each student's attempts. With no id, al.py and al.cpp are two programs."""
    groups: dict[str, list[Entry]] = {}
    for entries in by_path:
        with_ids = [group for group in groups.values() if group[0].id]
        those = [group[0].person for group in with_ids]
        places = who.match([entry.person for entry in entries], those)
        for entry, place in zip(entries, places, strict=True):
            own = list(entry.rivals) or [entry]
            if entry.id and place is not None:
                with_ids[place] += own
            else:
                groups.setdefault(os.path.abspath(entry.path), own)
    return list(groups.values())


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
