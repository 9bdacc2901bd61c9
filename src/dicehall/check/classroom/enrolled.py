"""Which columns of a site's export say who is who, and whose row each one is."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import NamedTuple

from dicehall.check.classroom import sites, who
from dicehall.check.classroom.export import Export
from dicehall.check.classroom.who import Person

_NAMES = ("student", "full name", "name")
_LOGINS = ("username", "sis login id")
_SCHOOL_IDS = ("orgdefinedid", "sis user id", "student id", "id number")
_GROUP = re.compile(r"gr(ou|oe|u)pp?[aeo]?s?")
_PARTICIPANT = re.compile(r"(?!#)(\D+)(\d+)")  # "Participant 7", "Teilnehmer/in7".
_DROPPED = re.compile(r"[&<>\"`|':\\/]")  # By Moodle, from the names in a download.
_STUDENT_NUMBER = re.compile(r"\b[A-Za-z]?\d{5,}\b")

Column = list[str]


class Sender(NamedTuple):
    """A row of the marks. With a site, its id is the one in that site's download."""

    person: Person
    site: str


class Enrolled:
    def __init__(self, export: Export, senders: Sequence[Sender]) -> None:
        """Raises ValueError if the column to fill is one that says who is who."""
        self._export, self._senders = export, list(map(_as_sent, senders))
        self._known = export.columns("id", *_SCHOOL_IDS, *_LOGINS, *_NAMES)
        self._groups = [n for n, h in enumerate(export.headings) if _GROUP.fullmatch(h)]
        self._identifier = self._identifier_column()
        self.is_worksheet = self._identifier is not None  # Moodle's, for grading.
        if export.column in [*self._known, self._identifier]:
            raise ValueError("has ids or names in that column. Name the one for marks")
        self._names, self._logins = self._name_columns(), self._cells(*_LOGINS)
        own = [] if self._identifier is None else [export.cells(self._identifier)]
        self._numbers = [[re.sub(r"^\D+", "", cell) for cell in cells] for cells in own]
        self._ids = own + self._numbers + self._cells("id", *_SCHOOL_IDS, *_LOGINS)

    def label(self, row: int) -> str:
        """Empty for a row that is nobody's."""
        id, name = (
            next((column[row] for column in columns if column[row]), "")
            for columns in (self._ids, self._names)
        )
        return who.label(Person(id, name))

    def rows(self) -> list[list[int]]:
        """Each sender's rows: one, or a group's members, or none when in doubt."""
        groups = self._members()
        claims: dict[int, list[int]] = defaultdict(list)
        for site in {sender.site for sender in self._senders}:
            people = {
                place: sender.person
                for place, sender in enumerate(self._senders)
                if sender.site == site and place not in groups
            }
            rows = self._match(list(people.values()), site)
            for place, row in zip(people, rows, strict=True):
                if row is not None and self._may_be(self._senders[place], row):
                    claims[row].append(place)
        # A member's own row of the marks comes before the group's.
        found = [
            [row for row in groups.get(place, ()) if row not in claims]
            for place in range(len(self._senders))
        ]
        for row, rivals in claims.items():
            sure = [n for n in rivals if self._senders[n].person.id] or rivals
            if len(sure) == 1:
                found[sure[0]].append(row)
        return found

    def _match(self, people: list[Person], site: str) -> list[int | None]:
        """An export has several ids and names, which must not point different ways."""
        blank = [""] * len(self._export)
        of_site = {
            sites.CANVAS: self._cells("id"),
            sites.MOODLE: self._numbers,
            sites.BLACKBOARD: self._cells("username"),
        }.get(site, self._ids)
        # An empty cell is an id that differs, if the student has one beside it.
        others = [
            f"?{row}" if any(ids[row] for ids in of_site) else ""
            for row in range(len(blank))
        ]
        found: list[set[int]] = [set() for _ in people]
        for ids in of_site or [blank]:
            for names in [*self._names, *self._logins] or [blank]:
                listed = [
                    Person(id or other, _as_downloaded(name, site))
                    for id, other, name in zip(ids, others, names, strict=True)
                ]
                for rows, row in zip(found, who.match(people, listed), strict=True):
                    if row is not None:
                        rows.add(row)
        return [rows.pop() if len(rows) == 1 else None for rows in found]

    def _may_be(self, sender: Sender, row: int) -> bool:
        """In a Moodle download, a group's number looks just like a student's."""
        if sender.site != sites.MOODLE or not self.is_worksheet:
            return True
        name, identifier = sender.person.name, self._ids[0][row]
        titles = (re.sub(r"\d", "", text) for text in (name, identifier))
        is_anonymous = who.are_alike(*titles)
        return (
            is_anonymous
            or not (self._names or self._groups)
            or any(who.are_alike(name, names[row]) for names in self._names)
        )

    def _members(self) -> dict[int, list[int]]:
        """The rows of each sender that is a group."""
        senders = {
            place: who.name_of(one.person.name)
            for place, one in enumerate(self._senders)
            if one.site == sites.MOODLE or (self.is_worksheet and not one.site)
        }
        groups: dict[str, dict[str, list[int]]] = defaultdict(dict)
        for column in self._groups[:1] or self._translated_group():
            for row, cell in enumerate(self._export.cells(column)):
                name = who.name_of(_as_downloaded(cell, sites.MOODLE))
                groups[name].setdefault(cell, []).append(row)
        counts, found = Counter(senders.values()), {}
        for place, name in senders.items():
            if name and name in groups:
                members, *namesakes = groups[name].values()
                found[place] = [] if namesakes or counts[name] > 1 else members
        return found

    def _translated_group(self) -> list[int]:
        """Moodle puts it between the names and the grade."""
        students = {who.name_of(name) for names in self._names for name in names}
        groups = self._sent_names(sites.MOODLE) - students
        between = range(2, self._export.column) if self.is_worksheet else ()
        return self._holding_most(groups, [n for n in between if n not in self._known])

    def _identifier_column(self) -> int | None:
        """Moodle translates its heading, but each cell is one word and a number."""
        export = self._export
        if named := export.columns("identifier"):
            return named[0]
        ids = {who.id_of(s.person) for s in self._senders if s.site == sites.MOODLE}
        others = [*export.columns(*_NAMES, *_LOGINS, *_SCHOOL_IDS), *self._groups]
        hits = {}
        for column in set(range(len(export.headings))).difference(others):
            cells = list(filter(None, export.cells(column)))
            found = list(filter(None, map(_PARTICIPANT.fullmatch, cells)))
            words, numbers = ({match[part] for match in found} for part in (1, 2))
            if len(words) == 1 and 2 * len(numbers) > len(cells):
                hits[column] = len(numbers & ids)
        best = max(sorted(hits), key=hits.__getitem__, default=None)
        return best if best == 0 or any(hits.values()) else None

    def _name_columns(self) -> list[Column]:
        found = self._cells(*_NAMES)
        last, first = self._cells("last name", "surname"), self._cells("first name")
        if last and first:
            pairs = zip(last[0], first[0], strict=True)
            found.insert(0, [", ".join(filter(None, pair)) for pair in pairs])
        if found or self._cells(*_LOGINS):
            return found
        # Under headings in another language. Moodle puts the names after the ids.
        taken = [*self._known, *self._groups, self._identifier, self._export.column]
        free = [n for n in range(len(self._export.headings)) if n not in taken]
        is_next = self._identifier == 0 and 1 in free
        columns = [1] if is_next else self._holding_most(self._sent_names(), free)
        return list(map(self._export.cells, columns))

    def _sent_names(self, site: str = "") -> set[str]:
        """A name such as "7" may be in any column by chance."""
        return {
            who.name_of(one.person.name)
            for one in self._senders
            if site in ("", one.site) and not re.fullmatch(r"\d{,3}", one.person.name)
        } - {""}

    def _holding_most(self, names: set[str], columns: list[int]) -> list[int]:
        """The one of these columns with the most of these names, if any has one."""
        cells = self._export.cells
        hits = {n: len(names.intersection(map(who.name_of, cells(n)))) for n in columns}
        return [max(hits, key=hits.__getitem__)] if any(hits.values()) else []

    def _cells(self, *headings: str) -> list[Column]:
        return list(map(self._export.cells, self._export.columns(*headings)))


def _as_sent(sender: Sender) -> Sender:
    """With only an id that an export can have, and its site even if none was noted."""
    person, site = sender
    parts, id = PureWindowsPath(person.path).parts, who.id_of(person)
    found, named = sites.recognise(list(parts))
    is_downloaded = any(who.id_of(Person(sent.id)) == id for sent in named.values())
    site = site or (found if is_downloaded else "")
    if site == sites.BRIGHTSPACE and (is_downloaded or not named):
        # Its own id is in no export, but some schools add theirs to the name.
        number = _STUDENT_NUMBER.search(person.name)
        name = _STUDENT_NUMBER.sub("", person.name)
        person = Person(number[0] if number else "", name)
    elif f"-submissions/{person.id}/" in "/".join([*parts, ""]):
        person = person._replace(id="")  # Only the name of a GitHub repository.
    return Sender(person, site)


def _as_downloaded(name: str, site: str) -> str:
    """Canvas's download has "ashann" for "Ash, Ann"."""
    if site == sites.CANVAS:
        return name.replace(",", " ")
    return _DROPPED.sub("", name) if site == sites.MOODLE else name
