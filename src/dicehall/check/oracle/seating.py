"""A model's player 1 is whoever starts. A program may toss for that, or ask."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from dicehall.check.adapter.search import Adapter
from dicehall.check.adapter.trace import Luck, Trace
from dicehall.check.oracle import meaning, players
from dicehall.check.oracle.players import Labels
from dicehall.check.verdict import Review
from dicehall.model.script import Roll

TOSSES = 8  # A coin hides from so many once in 256.


def labels(adapter: Adapter, traces: Sequence[Trace], guess: bool = False) -> Labels:
    """What the program calls each player. A guessed name proves no fault."""
    found = players.labels_in(traces, adapter.alphabet.players, guess)
    is_open = adapter.alphabet.anyone_may_start or _may_toss(traces)
    return in_order_of_play(traces, found) if is_open else found


def require_first_starts(adapter: Adapter, trace: Trace) -> None:
    """Only for review, since a toss may be for who is to be player 1."""
    found = players.labels_in([trace], adapter.alphabet.players, guess=False)
    is_fixed = not adapter.alphabet.anyone_may_start
    for strays in range(TOSSES) if is_fixed and _may_toss([trace]) else ():
        again = adapter.try_out(trace.script, Luck(strays=strays))
        if again.conforms and in_order_of_play([again], found) != found:
            message = "By the rules player 1 starts, but yours can start with another."
            hint = "See whether you allow a toss for the first turn."
            raise Review(message, hint, again.run.excerpt(end=again.place(1)))


def _may_toss(traces: Sequence[Trace]) -> bool:
    """Whether it draws something other than a die before the game begins."""
    return any(not d.die and d.at <= t.place(0) for t in traces for d in t.draws[:1])


def in_order_of_play(traces: Sequence[Trace], labels: Labels) -> Labels:
    """If with no toss the winners fit the usual order, the turns are misnamed."""
    starters = {seat for trace in traces for seat in _starters(trace, labels)}
    is_misnamed = not _may_toss(traces) and _has_usual_winners(traces, labels)
    if len(starters) != 1 or is_misnamed:
        return labels
    [first] = starters
    return labels[first:] + labels[:first]


def _starters(trace: Trace, labels: Labels) -> Iterator[int]:
    """Whom the first turn names, in a line that names another in the second."""
    turns: dict[int, list[str]] = {}
    for move, first, end, *_ in trace.beats:
        if move.player not in turns:
            told = trace.between(first, end).strip() if isinstance(move, Roll) else ""
            turns[move.player] = [trace.between(first - 1, first), told.split("\n")[0]]
    for texts in zip(turns.get(1, ()), turns.get(2, ()), strict=False):
        one, two = (_headings(text, labels) for text in texts)
        yield from (seat for line, seat in one.items() if two.get(line, seat) != seat)


def _headings(text: str, labels: Labels) -> dict[str, int]:
    """The lines that name one player, and are not said of each, as scores are."""
    lines = [
        (re.sub(r"@.|\d+", "", players.marked(line, labels)), seats)
        for line in text.split("\n")
        if (seats := {seat for _, seat in players.named(line, labels)})
    ]
    times = Counter(line for line, _ in lines)
    return {line: min(seats) for line, seats in lines if times[line] == len(seats) == 1}


def _has_usual_winners(traces: Sequence[Trace], labels: Labels) -> bool:
    agreements = {
        seat + 1 == winner
        for trace in traces
        if trace.conforms and (winner := meaning.winner_in(trace.script.ending))
        if (seat := players.announced(trace.ending, labels)) is not None
    }
    return agreements == {True}
