"""Who is who: the one rule by which two lists of students are matched."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import PurePath
from typing import NamedTuple

_ROUNDED = re.compile(r"\d(?:[.,]\d{1,20})?e\+\d{1,3}")  # A spreadsheet's 1.23E+08.
_COPY = re.compile(r"(?i)( ?\(\d+\))?(\.zip)?$")


class Person(NamedTuple):
    id: str = ""
    name: str = ""
    path: str = ""
    work: str = ""  # The program's digest, by which a class that has moved is known.
    base: str = ""  # Where the path starts, if that is not the current folder.


class _Known(NamedTuple):
    """A person, in the forms that are compared."""

    id: str
    rounded: str  # All that is left of an id, where a spreadsheet has rounded it.
    words: tuple[str, ...]
    letters: str
    path: str
    folder: str  # The class's.
    route: tuple[str, ...]  # To that folder, from wherever the command was run.
    work: str


def match(these: Sequence[Person], those: Sequence[Person]) -> list[int | None]:
    """For each of these, the place of its one sure match in those; or else None.

    Where a row of those has been copied, the first stands for all its copies.
    """
    ours = dict(enumerate(map(_known, these)))
    theirs = {first: _known(those[first]) for first, *_ in copies(those)}
    moved = _moved(list(ours.values()), list(theirs.values()))
    ours = {
        n: one._replace(folder=moved.get(one.folder, one.folder))
        for n, one in ours.items()
    }
    found: dict[int, int] = {}
    for fields, agree in _STEPS:
        taken = set(found.values())
        for this, that in _sole_pairs(ours, theirs, fields):
            is_free = this not in found and that not in taken
            if is_free and (agree is None or agree(ours[this], theirs[that])):
                found[this] = that
    return [found.get(place) for place in ours]


def doubtful(these: Sequence[Person], those: Sequence[Person]) -> list[int]:
    """The places in these that match nobody, although somebody is like them."""
    seen = {trait for person in those for trait in _traits(_known(person))}
    return [
        place
        for place, found in enumerate(match(these, those))
        if found is None and not seen.isdisjoint(_traits(_known(these[place])))
    ]


def copies(people: Iterable[Person]) -> list[list[int]]:
    """The places of each person. Two with only a name in common are namesakes."""
    places: dict[Hashable, list[int]] = defaultdict(list)
    for place, one in enumerate(map(_known, people)):
        key = (one.id, one.words, one.path) if one.id or one.path else place
        places[key].append(place)
    return list(places.values())


def id_of(person: Person) -> str:
    """Without what a spreadsheet or site may add or drop. Empty if it was rounded."""
    return _known(person).id


def name_of(name: str) -> str:
    """The same for each way to write one name."""
    return " ".join(_words(name))


def are_alike(name: str, other: str) -> bool:
    """Whether two names could be one person's. It is too little to match them by."""
    ours, theirs = (_bare(_words(text)) for text in (name, other))
    shared = {word for word in ours if not word.isdigit()}.intersection(theirs)
    return bool(shared or ours and "".join(ours) == "".join(theirs))


def label(person: Person) -> str:
    """As a list names them, so that namesakes can be told apart."""
    if person.name and person.id and person.name != person.id:
        return f"{person.name} ({person.id})"
    return person.name or person.id or person.path


def _ids_agree(one: _Known, other: _Known) -> bool:
    if one.id and other.id:
        return one.id == other.id
    rounded = one.rounded or other.rounded
    whole = other.id or other.rounded if one.rounded else one.id
    return not (rounded and whole) or _rounds_to(whole, rounded)


def _names_agree(one: _Known, other: _Known) -> bool:
    """A namesake with another id, or in another class's folder, is somebody else."""
    is_elsewhere = one.path and other.path and one.folder != other.folder
    # "annash" may be Ann Ash, but An Nash is not.
    is_spelt = one.words == other.words or 1 in (len(one.words), len(other.words))
    return is_spelt and not is_elsewhere and _ids_agree(one, other)


# The surest first: what two must share with nobody else, and what else must hold.
_STEPS = (
    ("id path letters", None),
    ("id letters", None),
    ("id path", None),
    ("id", None),
    ("path words", None),
    ("path", _ids_agree),
    ("folder words", _names_agree),
    ("words", _names_agree),
    ("letters", _names_agree),
)


def _sole_pairs(
    ours: dict[int, _Known], theirs: dict[int, _Known], fields: str
) -> Iterator[tuple[int, int]]:
    """Those who have these fields in common, and are alone in that on each side."""

    def sole(side: dict[int, _Known]) -> dict[Hashable, int]:
        keys = {n: tuple(getattr(side[n], f) for f in fields.split()) for n in side}
        counts = Counter(keys.values())
        return {key: n for n, key in keys.items() if all(key) and counts[key] == 1}

    others = sole(theirs)
    return ((n, others[key]) for key, n in sole(ours).items() if key in others)


def _moved(ours: list[_Known], theirs: list[_Known]) -> dict[str, str]:
    """Our folders that are theirs under another name.

    Two classes can have the same names in them, but not the same programs too.
    """
    here, there = _names_by_folder(ours), _names_by_folder(theirs)
    new = dict(enumerate(one for one in ours if one.folder not in there))
    gone = dict(enumerate(one for one in theirs if one.folder not in here))
    shared = defaultdict(list)
    for this, that in _sole_pairs(new, gone, "words work"):
        shared[new[this].folder, gone[that].folder].append((new[this], gone[that]))
    pairs = [
        (now, before)
        for (now, before), same in shared.items()
        if len({one.work for one, _ in same}) > 1 or _routes_agree(*same[0])
        if 2 * len(same) >= len(here[now] & there[before])
    ]
    uses = Counter(folder for pair in pairs for folder in pair)
    return {now: before for now, before in pairs if uses[now] == uses[before] == 1}


def _names_by_folder(people: list[_Known]) -> dict[str, set[tuple[str, ...]]]:
    names = defaultdict(set)
    for one in people:
        names[one.folder].add(one.words)
    return dict(names)


def _routes_agree(one: _Known, other: _Known) -> bool:
    """As for "class" and "term/class (1).zip", but not for "a/class" and "b/class"."""
    short, long = sorted([one.route, other.route], key=len)
    return bool(short) and long[-len(short) :] == short


def _known(person: Person) -> _Known:
    id, rounded = person.id.strip().casefold().lstrip("#"), ""
    if _ROUNDED.fullmatch(id):
        # The name of a download still has it in full.
        whole = {n for n in re.findall(r"\d+", person.path) if _rounds_to(n, id)}
        id, rounded = (whole.pop(), "") if len(whole) == 1 else ("", id)
    if digits := re.fullmatch(r"0*(\d+)(?:[.,]0+)?", id):
        id = digits[1]
    words = _words(person.name)
    path = unicodedata.normalize("NFC", person.path.strip()).replace("\\", "/")
    within = _folder(PurePath(path), words)
    route = tuple(_COPY.sub("", part) for part in within.parts if part != "..")
    path, folder = (
        path and os.path.abspath(os.path.join(person.base, part))
        for part in (path, within)
    )
    return _Known(id, rounded, words, "".join(words), path, folder, route, person.work)


def _folder(path: PurePath, words: tuple[str, ...]) -> PurePath:
    """That which holds the file or folder with the student's name."""
    for own in reversed([path, *path.parents]):
        if words and words in (_words(own.name), _words(own.stem)):
            return own.parent
    return path.parent


def _words(name: str) -> tuple[str, ...]:
    """Only a comma turns a name round. Accents and vowel signs are part of it."""
    last, _, first = unicodedata.normalize("NFKC", name).casefold().partition(",")
    text = re.sub("['\u2019\u00ad\u200b-\u200f]", "", f"{first} {last}")
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return tuple("".join(kept).split())


def _rounds_to(id: str, rounded: str) -> bool:
    if not (id.isdecimal() or _ROUNDED.fullmatch(id)):
        return False
    whole, short = (Decimal(text.replace(",", ".")) for text in (id, rounded))
    return 2 * abs(whole - short) <= Decimal(10) ** int(short.as_tuple().exponent)


def _traits(one: _Known) -> Iterator[tuple[str, str]]:
    """What makes two people alike. It is too little to match them by."""
    bare = _bare(one.words)
    traits = [("id", one.id), ("id", one.rounded), ("path", one.path)]
    traits += [("name", "".join(order)) for order in (bare, sorted(bare))]
    return (trait for trait in traits if trait[1])


def _bare(words: tuple[str, ...]) -> list[str]:
    """Without accents."""
    parted = (unicodedata.normalize("NFKD", word) for word in words)
    return ["".join(filter(str.isalnum, word)) for word in parted]
