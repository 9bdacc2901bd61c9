"""A slot is one place for a number in one kind of line, followed from game to game."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from dicehall.check.judge import players

ENOUGH = 4  # Different values that a slot must follow, to be more than chance.
MAX_LINES = 30
_NUMBER = re.compile(
    r"(?<![\d.])(?:(?<![\w-])-)?\d{1,9}(?:,\d{3})*(?:\.00?\b)?(?![\d.]*\.\d)"
)
_LEADER = re.compile(r"(?<!\.)\.{3,}(?=[ $]*\d)")  # As in "Rolls ...... 12".

Moment = TypeVar("Moment")


class Slot(NamedTuple):
    line: str  # In lower case, with # for each number and @ for each player's name.
    place: int  # Among the numbers of that line.
    repeat: int  # How many such lines came before it.
    seat: int | None  # The player who is named just before it.
    mover: int

    @property
    def lead(self) -> str:
        """All that stands between the number before and this one."""
        return self.line.split("#")[self.place]

    @property
    def clause(self) -> str:
        """The words around it, as far as a stop or the next number."""
        before, after = self.lead, self.line.split("#")[self.place + 1]
        stops = r"[.,;!|()]|\band\b"
        if self.place:  # The first word may belong to the number before.
            before = re.sub(r"^ [a-z]+(?= [a-z]+ )", "", before)
        # As in "best 20 rolls 25", the next word may belong to the next number.
        rest = self.line.split("#", self.place + 1)[-1]
        has_label = re.search(r"[a-z][ :=$]+$", before)
        is_next_label = has_label and re.match(r" [a-z]+ \$?#", rest)
        after = "" if is_next_label or re.search(r"[:=]\W*$", after) else after
        return f"{re.split(stops, before)[-1]}#{re.split(stops, after)[0]}"


class Reading(NamedTuple, Generic[Moment]):
    number: int
    moment: Moment


def follow(
    texts: Iterable[tuple[Moment, str, int]], labels: list[str]
) -> dict[Slot, list[Reading[Moment]]]:
    """Given each moment with its text and its mover, what each slot held then."""
    found = defaultdict(list)
    for moment, text, mover in texts:
        for slot, number in in_text(text, labels, mover):
            found[slot].append(Reading(number, moment))
    return found


def in_text(text: str, labels: list[str], mover: int = 0) -> Iterator[tuple[Slot, int]]:
    seen: Counter[str] = Counter()
    for line in text.split("\n")[:MAX_LINES]:
        line = _LEADER.sub(": ", line)
        line = " ".join(players.marked(line, labels).replace("#", " ").split())
        shape = _NUMBER.sub("#", line)
        for index, number in enumerate(_NUMBER.finditer(line)):
            names = re.findall("@([a-d])", line[: number.start()])
            owner = players.SEATS.index(names[-1]) if names else None
            value = int(number[0].replace(",", "").partition(".")[0])
            yield Slot(shape, index, seen[shape], owner, mover), value
        seen[shape] += 1


def variety(readings: Iterable[Reading[Moment]]) -> int:
    return len({reading.number for reading in readings})
