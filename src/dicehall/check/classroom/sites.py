"""How course sites name what a student sent. One site must explain a download."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

CANVAS = "Canvas"
MOODLE = "Moodle"
BLACKBOARD = "Blackboard"
BRIGHTSPACE = "Brightspace"

_MOODLE = re.compile(
    r"([^_]+)_(?:(\d+)_)?assignsubmission_(?:file|onlinetext|[a-z]+)_?(.*)"
)
_BLACKBOARD = re.compile(r"(.+)_[^\W\d_]+_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_BRIGHTSPACE = re.compile(
    r"(\d+)-\d+ - (.+?) - "
    r"((?:\d\d?-\w+-)?[^-]*(?<!\d)2\d{3}(?!\d)(?:-\d\d-\d\d)?[^-]*)(?: - (.+))?"
)
# As in "803 PM", "8_03 p.m." and "2003".
_CLOCK = re.compile(r"(?i)(.+) (\d\d?)[_:.h]?(\d\d) ?(?:([ap])\.? ?m\.?)?")
_DAYS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y %m %d")
_CANVAS = re.compile(
    r"(?:(LATE_)?anon_([^\W_]+)|(.+?)_((?i:late)_)?([1-9]\d*))"
    r"_(?:([1-9]\d*)_(.+)|(text|link)\.html)"
)


class Sent(NamedTuple):
    """What the name of one file or folder in a download says."""

    id: str
    student: str
    original: str = ""  # The file's name before the site changed it.
    when: str = ""  # As the site wrote it.
    serial: str = ""  # Canvas gives no date, but numbers its files as they come.
    late: bool = False

    @property
    def order(self) -> str:
        """A later attempt's sorts later. Empty if the site does not say."""
        return date.isoformat() if (date := self.date) else self.serial

    @property
    def date(self) -> datetime | None:
        """None for a month in another language, or one in doubt, as in 03-04-2026."""
        when, forms = self.when, ["%Y-%m-%d-%H-%M-%S"]
        if found := _CLOCK.fullmatch(" ".join(when.split())):
            day = re.sub(r"(?i)\bsept\b", "Sep", re.sub(r"[\W_]+", " ", found[1]))
            half, clock = (f" {found[4]}M", "%I:%M %p") if found[4] else ("", "%H:%M")
            when = f"{day.strip()} {found[2]}:{found[3]}{half}"
            forms = [f"{form} {clock}" for form in _DAYS]
        for form in forms:
            with suppress(ValueError):
                return datetime.strptime(when, form)
        return None


Names = Mapping[str, Sent]
Reader = Callable[[str], str]  # A small file's text, by its name.


def recognise(names: list[str], read: Reader = lambda name: "") -> tuple[str, Names]:
    """Canvas comes last, since its mark is only two numbers."""
    for site, found in (
        (MOODLE, _moodle(names)),
        (BLACKBOARD, _blackboard(names, read)),
        (BRIGHTSPACE, _brightspace(names)),
        (CANVAS, _canvas(names)),
    ):
        if found:
            return site, found
    return "", {}


def _matches(pattern: re.Pattern[str], names: list[str]) -> dict[str, re.Match[str]]:
    return {name: match for name in names if (match := pattern.fullmatch(name))}


def _moodle(names: list[str]) -> Names:
    found = {
        n: Sent(m[2] or "", m[1], m[3]) for n, m in _matches(_MOODLE, names).items()
    }
    students, ids = {s.student for s in found.values()}, {s.id for s in found.values()}
    if len(students) == 1 < len(ids):  # Anonymous: everyone is "Participant".
        return {n: s._replace(student=f"{s.student} {s.id}") for n, s in found.items()}
    return found


def _blackboard(names: list[str], read: Reader) -> Names:
    """The title is what all names start with, unless a receipt gives the username."""
    found = _matches(_BLACKBOARD, names)
    stems = {match[1] for match in found.values()}
    shared = os.path.commonprefix(list(stems))
    title = shared[: (shared.rfind if len(stems) > 1 else shared.find)("_") + 1]
    for name, match in list(found.items())[:20]:
        user = None if match[3] else re.search(r"\((.+)\)\s*\n", read(name))
        start = match[1].removesuffix(user[1]) if user else match[1]
        if start != match[1] and shared.startswith(start):
            title = start
            break
    users = {name: match[1].removeprefix(title) for name, match in found.items()}
    return {n: Sent(users[n], users[n], m[3] or "", m[2]) for n, m in found.items()}


def _brightspace(names: list[str]) -> Names:
    found = _matches(_BRIGHTSPACE, names)
    return {name: Sent(m[1], m[2], m[4] or "", m[3]) for name, m in found.items()}


def _canvas(names: list[str]) -> Names:
    matches = _matches(_CANVAS, names)
    found = {
        name: Sent(
            m[2] or m[5],
            m[3] or f"anon_{m[2]}",
            m[7] or "",
            serial=(m[6] or "").zfill(20),
            late=bool(m[1] or m[4]),
        )
        for name, m in matches.items()
    }
    # Dates and lab numbers look the same, but do not tell students and files apart.
    people = {(sent.id, sent.student) for sent in found.values()}
    ids = {id for id, _ in people}
    files = [match[6] for match in matches.values() if match[6]]
    is_distinct = len(ids) == len(people) and len(set(files)) == len(files)
    is_long = len({name for _, name in people}) > 1 or all(len(f) > 2 for f in files)
    return found if is_distinct and is_long else {}
