"""Does a program tell each outcome, and no other?

First see, without words, that different outcomes give different text. Words only
tell which is which.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from dicehall.check.adapter.search import Adapter
from dicehall.check.adapter.trace import Trace
from dicehall.check.oracle import meaning, seating, slots
from dicehall.check.oracle.players import Labels
from dicehall.check.run.trace import numbers, printable
from dicehall.check.verdict import Review, Untried


class Telling(NamedTuple):
    outcome: str
    text: str
    trace: Trace
    event: int  # The one that comes just before it.
    beside: frozenset[str]  # Other outcomes that come at the same time.
    instead: str = ""  # What was told in its place, if anything.
    is_plain: bool = True


def are_right(every: frozenset[str], trace: Trace) -> list[bool]:
    """For each outcome that a game plainly tells. A wrong table gets them wrong too."""
    return [not telling.instead for telling in plainly_told(every, trace)]


def plainly_told(every: frozenset[str], trace: Trace) -> Iterator[Telling]:
    for one in _tellings([trace]):
        told = meaning.told(one.text, every - one.beside, (), plainly=True)
        if told and not meaning.winner_in(one.outcome):
            yield one if one.outcome in told else one._replace(instead=min(told))


def mistold(
    adapter: Adapter, traces: Sequence[Trace], every: frozenset[str]
) -> list[Telling]:
    """The outcomes that are told wrongly. Raises Review if one cannot be read."""
    labels = seating.labels(adapter, traces, guess=True)
    are_sure = labels == seating.labels(adapter, traces)
    masked = partial(_masked, has_seats=bool(labels))
    quiet = (m for t in traces for m in slots.moments(t)[:40] if not m.beat.says)
    ordinary = {masked(one) for moment in quiet for one in _sentences(moment.text)}
    own = {  # Less the sentences that also come where nothing is to be told.
        telling: [s for s in _sentences(telling.text) if masked(s) not in ordinary]
        for telling in _tellings(traces)
    }
    texts = defaultdict(list)
    for telling in own:
        texts[telling.outcome].append(set(map(masked, _sentences(telling.text))))
    times = Counter(s for each in texts.values() for s in set.intersection(*each))
    wrong: list[Telling] = []
    unread: dict[str, str] = {}
    for telling, sentences in own.items():
        outcome, possible = telling.outcome, every - telling.beside
        others = [texts[other] for other in texts if other in possible - {outcome}]
        elsewhere = set[str]().union(*(text for each in others for text in each))
        distinct = [one for one in sentences if masked(one) not in elsewhere]
        is_duel = bool(meaning.winner_in(outcome))
        apart = "\n".join(one for one in sentences if times[masked(one)] < 2)
        readings = [telling.text if is_duel else apart, "\n".join(sentences)]
        told, plainly = (_told(readings, possible, labels, p) for p in (False, True))
        has_words = is_duel and meaning.is_final(telling.text)
        if misread := next(
            (t for t in (told, plainly) if t and outcome not in t), None
        ):
            # Words can be misread, so they must be plain, or serve another outcome too.
            is_plain = (are_sure and plainly == told) or not distinct
            wrong.append(telling._replace(instead=min(misread), is_plain=is_plain))
        elif rival := None if is_duel else _rival(telling, own):
            wrong.append(telling._replace(instead=rival))
        elif told != {outcome} and others and not (distinct or has_words):
            # Words that change, but not with the outcome, may fit other dice.
            wrong.append(telling._replace(is_plain=not apart))
        elif told != {outcome}:
            unread.setdefault(outcome, " ".join(distinct[:2]))
    if wrong:
        return sorted(wrong, key=lambda one: (not one.is_plain, not one.instead))
    if unread and set(texts) != every:
        raise Untried("Not tried: some outcomes could not be reached.")
    # If all else is read, a sentence that belongs to one outcome alone tells that one.
    if len(unread) > (len(texts) > 1) or any(map(meaning.winner_in, unread)):
        lines = [f"{one}: {printable(said)[:90]}" for one, said in unread.items()]
        hint = "That is what it says for each. See for yourself that each is right."
        raise Review("The outcome could not be read.", hint, "\n".join(lines))
    return []


def contradicted(traces: Sequence[Trace]) -> list[Telling]:
    """Of outcomes that need not be told: one that is always told as another."""
    tellings, always = _optional(traces)
    every = frozenset(always)
    for telling in tellings:
        if (other := always[telling.outcome]) in ("", telling.outcome):
            continue
        clauses = meaning.clauses(re.sub(r"\w+\?", "", telling.text))
        # "Sevens win" and "You win $0" are no lies, but a bare word is.
        bare = [c for c in clauses if re.fullmatch(r"[\W\d]*(you )?[a-z]+\W*", c)]
        is_swapped = always.get(other) == telling.outcome
        if is_swapped or meaning.told("\n".join(bare), every, ()):
            alike = (one for one in tellings if one.outcome == telling.outcome)
            return [one._replace(instead=other) for one in alike]
    return []


def are_told(traces: Sequence[Trace]) -> bool:
    """Whether each outcome that need not be told is always told, and rightly."""
    _, always = _optional(traces)
    return bool(always) and all(one == told for one, told in always.items())


def _optional(traces: Sequence[Trace]) -> tuple[list[Telling], dict[str, str]]:
    """With what each is always told as. The last lines tell of the whole game."""
    tellings = [t for t in _tellings(traces, True) if t.event < t.trace.agreed - 1]
    every, told = frozenset(t.outcome for t in tellings), defaultdict(set)
    for telling in tellings:
        heard = meaning.told(telling.text, every, ())
        told[telling.outcome].add(min(heard) if len(heard) == 1 else "")
    return tellings, {
        o: min(ways) if len(ways) == 1 else "" for o, ways in told.items()
    }


def miscounted(traces: Sequence[Trace]) -> Telling | None:
    """A first game that goes into the tally as the other outcome does."""
    counted = {
        (meaning.kind_of(one.outcome), meaning.counted(line)): one
        for one in _tellings(traces)
        if one.event == len(one.trace.events) - 1
        for line in one.trace.run.text[one.trace.place(one.event) :].split("\n")
    }
    for right, wrong in ("win", "lose"), ("lose", "win"):
        if (right, right) in counted and (wrong, right) in counted:
            return counted[wrong, right]._replace(instead=counted[right, right].outcome)
    return None


def _tellings(traces: Sequence[Trace], optional: bool = False) -> Iterator[Telling]:
    for trace in traces:
        earlier: list[str] = []
        for _, beat, *_ in slots.moments(trace):
            lines = trace.between(beat.end - 1, beat.end).split("\n")
            # In a table that grows with every move, only the new row tells of it.
            is_table = len(lines) > len(earlier) and set(earlier) <= set(lines)
            new = [one for one in lines if not (is_table and one in earlier)]
            earlier = list(filter(numbers, lines[:-1]))
            for say in (say for say in beat.says if say.optional == optional):
                beside = frozenset(one.outcome for one in beat.says) - {say.outcome}
                yield Telling(say.outcome, "\n".join(new), trace, beat.end - 1, beside)


def _told(
    texts: list[str], every: frozenset[str], labels: Labels, plainly: bool
) -> set[str]:
    """From the first text that tells any."""
    readings = (meaning.told(text, every, labels, plainly) for text in texts)
    return next(filter(None, readings), set())


def _rival(telling: Telling, own: dict[Telling, list[str]]) -> str | None:
    """Another outcome, all of whose own words come beside the right one's."""
    mine = set(map(_masked, own[telling]))
    for other, sentences in own.items() if len(mine) > 1 else ():
        if other.outcome in {telling.outcome, *telling.beside} or other.beside:
            continue
        only = frozenset([other.outcome])
        words = {_masked(s) for s in sentences if meaning.told(s, only, (), True)}
        if words and words <= mine:
            return other.outcome
    return None


def _sentences(text: str) -> list[str]:
    found = re.split(r"\n|(?<=[.!?])\s", text[:3000])
    return [sentence.strip() for sentence in found if sentence.strip()]


def _masked(sentence: str, has_seats: bool = False) -> str:
    """Without its numbers, but for a first one that may be a player's."""
    seat = re.match(r"(?i)(?!.*\b(rol|die|dice|thr))\D+\b[1-4]\b", sentence)
    start = seat.end() if seat and has_seats else 0
    return sentence[:start] + re.sub(r"\s*\d+\s*", "#", sentence[start:])
