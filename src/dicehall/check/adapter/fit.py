"""How well a table fits the probes, and when another guess is to be believed."""

from typing import NamedTuple

from dicehall.check.adapter import reading
from dicehall.check.adapter.dice import WIDE, Die
from dicehall.check.adapter.guesses import Key, Question, Role, is_made_up
from dicehall.check.adapter.table import MAY, SERIES, TYPED, Kind, Row, Table
from dicehall.check.adapter.trace import Trace
from dicehall.model.script import DIE

# The merit of one game: it leaves its script; follows it; and has no flaw either.
DEPARTS, CONFORMS, RIGHT = 0, 1, 2


class Fit(NamedTuple):
    table: Table
    traces: list[Trace]
    merits: list[int]

    @property
    def score(self) -> float:
        return sum(self.merits) / (RIGHT * len(self.merits))

    @property
    def progress(self) -> float:
        shares = (t.agreed / (len(t.script.events) + 1) for t in self.traces)
        return sum(shares) / len(self.merits)

    @property
    def rank(self) -> tuple[float, bool, float, int]:
        """Before anything agrees, it is a step to get past a prompt."""
        met = 0 if self.traces[0].agreed else len(self.traces[0].used)
        return self.score, not self.blames, self.progress, met

    @property
    def blames(self) -> bool:
        return any(map(blames, self.table.chosen.values()))

    @property
    def is_stuck(self) -> bool:
        return any(trace.run.is_stuck for trace in self.traces)

    @property
    def whole_games(self) -> list[Trace]:
        pairs = zip(self.traces, self.merits, strict=False)
        return [t for t, merit in pairs if merit == RIGHT and t.script.finished]

    @property
    def settings(self) -> int:
        """How many of its answers are numbers of our own making."""
        guesses = self.table.chosen.values()
        return sum(is_made_up(one) and one.text.isdigit() for one in guesses)

    def proves(self, row: Row) -> bool:
        return any(trace.proves(row) for trace in self.traces)

    def is_firm(self, row: Row, rival: object) -> bool:
        """Whether a rival goes against what the program prints, or is far-fetched."""
        guess = self.table.chosen[row]
        if isinstance(guess, Key):
            return guess.is_given and not (isinstance(rival, Key) and rival.is_given)
        if row.kind is Kind.PROMPT:
            reads = self.traces[0].reads
            return blames(rival) or any(r.row == row and r.is_labelled for r in reads)
        if row.kind is Kind.PLACE:  # A wide draw may well be for a seed, or a pause.
            return row.about.size < WIDE or guess is not Role.USUAL
        return row != MAY and not (row == TYPED and guess)

    def yields_to(self, other: "Fit", row: Row) -> bool:
        """Without these conditions, the search would explain faults away."""
        guess, is_higher = other.table.pinned[row], other.rank[:2] > self.rank[:2]
        gained = len(other.whole_games) - len(self.whole_games)
        if row == MAY:
            return other.settings <= self.settings
        if reading.are_printed(self.traces) and not reading.are_printed(other.traces):
            return False
        if not self.is_firm(row, guess):
            if row.kind is Kind.KEY:  # One that is refused can look like "hold".
                is_last = row.about[1] == row.about[0][-1]
                return gained > 0 or (not is_last and _rolled(other) > _rolled(self))
            return is_higher or row.kind is Kind.PLACE or not self.proves(row)
        is_order = isinstance(guess, Die) and guess.is_fair and guess.sides < 4
        if all(other.merits) or is_order:
            return is_higher
        # The program may also have a fault, so that not all the probes can conform.
        is_first = not self.whole_games and gained > (row != TYPED)
        return is_first and _is_likely(other, row, guess)


def blames(guess: object) -> bool:
    """Whether a guess says that the program is at fault."""
    return swaps(guess) or (isinstance(guess, Die) and not guess.is_fair)


def swaps(guess: object) -> bool:
    return isinstance(guess, Question) and guess.is_swapped


def _rolled(fit: Fit) -> int:
    return sum(trace.events.count(DIE, 0, trace.agreed) for trace in fit.traces)


def _is_likely(fit: Fit, row: Row, guess: object) -> bool:
    draws = fit.traces[0].draws
    if row == SERIES:
        return any(trace.conforms for trace in fit.traces if not trace.script.finished)
    if isinstance(guess, Die) and not guess.is_fair:
        return any(draw.site.size == len(guess.faces) for draw in draws)
    return not blames(guess) and sum(draw.site == row.about for draw in draws) < 4
