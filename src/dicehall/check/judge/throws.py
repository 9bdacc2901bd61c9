"""Each roll of a game, with the text in which the program tells of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from dicehall.check.drive.played import Played
from dicehall.check.drive.script import DIE, Script
from dicehall.check.judge.players import Games
from dicehall.check.run.trace import in_digits, numbers

MAX_THROWS, MAX_FROM_A_GAME = 80, 26
MAX_LINES = 40
_WALLS, _PIPS = "|│┃║[]", "oO0xX*@#●•○◉⬤"


class Picture(NamedTuple):
    rows: int
    pips: int


class Throw(NamedTuple):
    script: Script
    event: int  # That of its first die.
    faces: tuple[int, ...]
    before: tuple[int, ...]
    first: tuple[int, ...]
    idle: list[int]  # The faces of other dice, drawn only to be printed.
    text: str
    player: int
    has_faces: bool  # Whether the text holds each face,
    has_total: bool  # and their total.

    @property
    def picture(self) -> Picture:
        """A row of dice has a wall at each end, and nothing but pips between."""
        lines = (line.strip() for line in self.text.split("\n")[:MAX_LINES])
        rows = [
            line
            for line in lines
            if len(line) > 4 and line[0] in _WALLS and line[-1] in _WALLS
            if not line.strip(f"{_WALLS}{_PIPS} ")
        ]
        return Picture(len(rows), sum(mark in _PIPS for row in rows for mark in row))


def throws_in(games: Games, sides: tuple[int, ...]) -> list[Throw]:
    """As many of each player's, since each may have code of their own."""
    throws, counts = [], Counter[int]()
    for throw in (throw for game in games for throw in _throws(*game, sides)):
        counts[throw.player] += 1
        throws += [throw] if counts[throw.player] <= MAX_THROWS else []
    return throws


def _throws(script: Script, played: Played, sides: tuple[int, ...]) -> Iterator[Throw]:
    events = [n for n, event in enumerate(played.timeline) if event.kind == DIE]
    marks = [*(draw.at for draw in played.draws), played.place(len(played.timeline))]
    listed = _listed(played, len(script.rolls))
    drawn, before = 0, tuple[int, ...]()
    for number, roll in enumerate(script.rolls[:MAX_FROM_A_GAME]):
        first, drawn = drawn, drawn + len(roll.faces)
        # A die that is drawn before its question may never be used, or told.
        may_be_unused = not script.events.endswith(DIE) and len(script.rolls) > 1
        if drawn > len(played.draws) - may_be_unused:
            return
        start, end = marks[first], marks[drawn]
        idle = [d for d in played.idle if start <= d.at <= end and d.site.size in sides]
        text = in_digits(listed[number] if listed else played.run.text[start:end])
        printed = Counter(numbers(text))
        yield Throw(
            script,
            events[first],
            roll.faces,
            before,
            script.rolls[0].faces if before else (),
            [draw.value + 1 for draw in idle],
            text,
            roll.player,
            has_faces=not Counter(roll.faces) - printed,
            has_total=sum(roll.faces) in printed,
        )
        before = roll.faces


def _listed(played: Played, rolls: int) -> list[str]:
    """A line for each roll, if it prints nothing until the last and then lists them."""
    if not played.draws or played.draws[0].at != played.draws[-1].at:
        return []
    alike, last = defaultdict(list), len(played.timeline)
    for line in filter(numbers, played.between(last - 1, last).split("\n")):
        alike[re.sub(r"\s*\d+", "#", line)].append(line)
    lists = [lines for lines in alike.values() if len(lines) == rolls > 1]
    return lists[0] if len(lists) == 1 else []
