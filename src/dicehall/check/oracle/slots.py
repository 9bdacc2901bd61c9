"""The one reader of printed numbers.

A slot is one place for a number in one kind of line. It is followed from move to
move, and from game to game, beside what the model held at each moment.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from dicehall.check.adapter.trace import Trace
from dicehall.check.oracle import players
from dicehall.check.oracle.players import Labels
from dicehall.model.script import Beat, Roll

ENOUGH = 4  # Different values that a slot must follow, to be more than chance.
MAX_LINES = 30
_NUMBER = re.compile(
    r"(?<![\d.])(?:(?<![\w-])-)?\d{1,9}(?:,\d{3})*(?:\.00?\b)?(?![\d.]*\.\d)"
)
_LEADER = re.compile(r"(?<!\.)\.{3,}(?=[ $]*\d)")  # As in "Rolls ...... 12".

Held = dict[tuple[str, int], int]  # By name and player.


class Moment(NamedTuple):
    """A move on which program and model agree, and what was printed after it."""

    trace: Trace
    beat: Beat
    text: str
    held: Held
    before: Held
    faces: tuple[int, ...]  # Those of the last roll.

    @property
    def is_last(self) -> bool:
        script = self.trace.script
        return script.finished and self.beat.end == len(script.events)


class Slot(NamedTuple):
    line: str  # In lower case, with # for each number and @ for each player's name.
    place: int  # Among the numbers of that line.
    repeat: int  # How many such lines came before it.
    named: int  # The player who is named before it, if any.
    mover: int

    @property
    def clause(self) -> str:
        """The words around it, as far as a stop or the next number."""
        before, after = self.line.split("#")[self.place : self.place + 2]
        stops = r"[.,;!|()]|\band\b"
        if self.place:  # The first word may belong to the number before.
            before = re.sub(r"^ [a-z]+(?= [a-z]+ )", "", before)
        # As in "best 20 rolls 25", the next word may belong to the next number.
        rest = self.line.split("#", self.place + 1)[-1]
        has_label = re.search(r"[a-z][ :=$]+$", before)
        is_next_label = has_label and re.match(r" [a-z]+ \$?#", rest)
        after = "" if is_next_label or re.search(r"[:=]\W*$", after) else after
        return f"{re.split(stops, before)[-1]}#{re.split(stops, after)[0]}"


class Reading(NamedTuple):
    number: int
    moment: Moment


Found = dict[Slot, list[Reading]]
Truth = Callable[[Moment], int | None]  # What a slot may be meant to hold, if known.


def moments(trace: Trace) -> list[Moment]:
    held: Held = {}
    found: list[Moment] = []
    faces: tuple[int, ...] = ()
    for beat in trace.beats:
        before, held = held, held | {(s.name, s.player): s.value for s in beat.shows}
        faces = beat.move.faces if isinstance(beat.move, Roll) else faces
        text = trace.between(beat.first, beat.end)
        found.append(Moment(trace, beat, text, held, before, faces))
    return found


def follow(these: Iterable[Moment], labels: Labels) -> Found:
    found = defaultdict(list)
    for moment in these:
        for slot, number in in_text(moment.text, labels, moment.beat.move.player):
            found[slot].append(Reading(number, moment))
    return found


def in_text(text: str, labels: Labels, mover: int = 0) -> Iterator[tuple[Slot, int]]:
    seen: Counter[str] = Counter()
    for line in text.split("\n", MAX_LINES)[:MAX_LINES]:
        shape, numbers = _in_line(line, labels)
        for place, (number, named) in enumerate(numbers):
            yield Slot(shape, place, seen[shape], named, mover), number
        seen[shape] += 1


@lru_cache(maxsize=4096)
def _in_line(line: str, labels: Labels) -> tuple[str, list[tuple[int, int]]]:
    line = players.marked(_LEADER.sub(": ", line), labels)
    line = " ".join(line.replace("#", " ").split())
    numbers = [
        (int(number[0].replace(",", "").partition(".")[0]), named)
        for number in _NUMBER.finditer(line)
        for names in [re.findall("@([a-d])", line[: number.start()])]
        for named in [players.SEATS.index(names[-1]) + 1 if names else 0]
    ]
    return _NUMBER.sub("#", line), numbers


def follows(readings: list[Reading], truth: Truth, least: int = ENOUGH) -> bool:
    """Whether a slot holds this wherever it is known, in so many different values."""
    known = [(number, truth(moment)) for number, moment in readings]
    pairs = {(number, right) for number, right in known if right is not None}
    return len(pairs) >= least and all(number == right for number, right in pairs)


def variety(readings: Iterable[Reading]) -> int:
    return len({reading.number for reading in readings})
