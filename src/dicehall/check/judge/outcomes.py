"""Does a program tell each outcome, and no other?

First see, without words, that different outcomes give different text. Words only
tell which is which.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from itertools import pairwise, permutations
from typing import NamedTuple

from dicehall.check.drive.script import Say, Script, events_of
from dicehall.check.judge import meaning
from dicehall.check.judge.players import Games
from dicehall.check.judge.slots import ENOUGH
from dicehall.check.run.trace import numbers, printable
from dicehall.check.verdict import Review, Untried

MAX_TELLINGS = 30


class Telling(NamedTuple):
    outcome: str
    text: str
    script: Script
    event: int  # The one that comes just before it.
    beside: frozenset[str] = frozenset()  # Other outcomes that come at the same time.
    instead: str = ""  # What was told in its place, if anything.


def mistold(games: Games, labels: list[str], every: set[str]) -> Telling | None:
    """The first outcome that is told wrongly. Raises Review if one cannot be read."""
    tellings, ordinary = _tellings(games)
    by_outcome = defaultdict(list)
    alone = {telling.outcome for telling in tellings if not telling.beside}
    for telling in tellings:
        if not (telling.beside and telling.outcome in alone):
            by_outcome[telling.outcome].append(_sentences(telling.text))
    marks = {o: _marks(texts) for o, texts in by_outcome.items()}
    always = {o: set.intersection(*each) for o, each in marks.items()}
    times = Counter(sentence for one in always.values() for sentence in one)
    shared = {sentence for sentence, count in times.items() if count > 1}
    read = cache(lambda text: meaning.told(text, every, labels, plainly=True))
    unread, is_doubtful = [], False
    for telling in tellings:
        own = [s for s in _sentences(telling.text) if not _forms(s) & ordinary]
        is_duel = bool(meaning.winner_in(telling.outcome))
        plain = [s for s in own if not _forms(s) & shared]
        texts = [telling.text if is_duel else "\n".join(plain), "\n".join(own)]
        possible = every - telling.beside
        told = _told(texts, possible, labels)
        if told and telling.outcome not in told:
            # Words can be misread, so they must be plain, or serve another outcome too.
            is_shared = not _distinct(telling, own, marks)
            if is_shared or _told(texts, possible, labels, plainly=True) == told:
                return telling._replace(instead=min(told))
            is_doubtful = True
        if rival := None if is_duel else _rival(telling, own, by_outcome, always, read):
            return telling._replace(instead=rival)
        if told != {telling.outcome}:
            unread.append((telling, _distinct(telling, own, marks)))
    for telling, distinct in unread:
        words = meaning.winner_in(telling.outcome) and meaning.is_final(telling.text)
        if not (distinct or words) and len(marks) > 1:
            return telling
    if unread and set(marks) != every:
        raise Untried("Not tried: some outcomes could not be reached.")
    # If all else is read, a sentence that belongs to one outcome alone tells that one.
    kinds = {telling.outcome for telling, _ in unread}
    if (
        is_doubtful
        or len(kinds) > 1
        or any(map(meaning.winner_in, kinds))
        or (kinds and len(marks) < 2)
    ):
        quotes = {t.outcome: " ".join(distinct[:2]) for t, distinct in reversed(unread)}
        lines = [
            f"{outcome}: {printable(said)[:90]}" for outcome, said in quotes.items()
        ]
        hint = "That is what it says for each. See for yourself that each is right."
        raise Review("The outcome could not be read.", hint, "\n".join(lines))
    return None


def contradicted(games: Games) -> tuple[Telling | None, bool]:
    """Of outcomes that need not be told: one that is always told as another.

    Also, whether each is always told rightly. Raises Review for what may be a tally,
    or a reminder of the rules.
    """
    # The game's last lines tell how the whole of it came out.
    tellings = [
        telling
        for telling in _tellings(games, optional=True)[0]
        if telling.event < len(telling.script.events) - 1
    ]
    every = {telling.outcome for telling in tellings}
    told: dict[str, list[set[str]]] = defaultdict(list)
    lines: dict[str, set[str]] = defaultdict(set)
    for outcome, text, *_ in tellings:
        if len(told[outcome]) < MAX_TELLINGS:
            told[outcome].append(meaning.told(text, every, []))
            lines[outcome] |= set(map(_masked, _sentences(text)))
    for outcome, times in told.items():
        others = set.intersection(*times)
        if len(times) < ENOUGH or len(others) != 1 or outcome in set().union(*times):
            continue
        [other] = others
        is_swapped = all(one == {outcome} for one in told.get(other, [set()]))
        telling = next(t for t in tellings if t.outcome == outcome)
        if is_swapped or lines[outcome] == lines[other]:
            clauses = meaning.clauses(telling.text)
            bare = [c for c in clauses if re.fullmatch(r"[\W\d]*(you )?[a-z]+\W*", c)]
            if is_swapped or meaning.told("\n".join(bare), every, []):
                return telling._replace(instead=other), False
            message = f'It seems to say "{other}" when the outcome is "{outcome}".'
            hint = "See whether a player would be misled."
            raise Review(message, hint, printable(telling.text.strip()[:200]))
    return None, bool(told) and all(one == {o} for o in told for one in told[o])


def _told(
    texts: list[str], every: set[str], labels: list[str], plainly: bool = False
) -> set[str]:
    """From the first text that tells any."""
    readings = (meaning.told(text, every, labels, plainly) for text in texts)
    return next(filter(None, readings), set())


def _rival(
    telling: Telling,
    own: list[str],
    by_outcome: dict[str, list[list[str]]],
    always: dict[str, set[str]],
    read: Callable[[str], set[str]],
) -> str | None:
    """Another outcome, whose very sentence comes beside the right one.

    It is a mere remark if that outcome is always told in other words as well.
    """
    for sentence in own:
        told, masked = read(sentence), _masked(sentence)
        if len(told) != 1 or told <= {telling.outcome, *telling.beside}:
            continue
        [rival] = told
        if masked == sentence:
            is_its_only = any(
                sentence in text
                and all(one in own for one in text if rival in read(one))
                for text in by_outcome.get(rival, ())
            )
        else:  # With a number, it may be a reminder beside words that are not known.
            marks = always.get(rival, set())
            elsewhere = (one for outcome, one in always.items() if outcome != rival)
            is_its_only = masked in marks and not marks.difference(*elsewhere)
        if is_its_only:
            return rival
    return None


def miscounted(games: Games) -> Telling | None:
    """A first game that goes into the tally as the other outcome does."""
    tallies: dict[str, dict[str, Telling]] = defaultdict(dict)
    for script, played in games:
        last = len(script.events) - 1
        for line in played.run.text[played.place(last) :].lower().split("\n"):
            if kind := meaning.counted(line):
                tallies[kind][script.ending] = Telling(
                    script.ending, line, script, last
                )
    for kind, by_ending in tallies.items():
        for right, wrong in permutations(by_ending, 2):
            if meaning.kind_of(right) == kind and meaning.kind_of(wrong) in (
                "win",
                "lose",
            ):
                return by_ending[wrong]._replace(instead=right)
    return None


def _tellings(games: Games, optional: bool = False) -> tuple[list[Telling], set[str]]:
    """Each outcome's text; and the sentences that come where nothing is to be told."""
    tellings, ordinary = [], set[str]()
    for script, played in games:
        events, says = 0, defaultdict(list)
        for step in script.steps:
            events += len(events_of(step))
            if isinstance(step, Say):
                says[events].append(step)
        telling = set()
        for event, together in says.items():
            for say in (say for say in together if say.optional == optional):
                telling.add(event)
                text = played.between(event - 1, event)
                beside = frozenset(one.outcome for one in together) - {say.outcome}
                tellings.append(Telling(say.outcome, text, script, event - 1, beside))
        for event in set(range(1, min(40, events))) - telling:
            ordinary.update(map(_masked, _sentences(played.between(event - 1, event))))
    return _without_history(tellings), ordinary


def _without_history(tellings: list[Telling]) -> list[Telling]:
    """In a table that grows with every move, only the new row tells of that move."""
    pairs = [(a, b) for a, b in pairwise(tellings) if a.script is b.script]
    growth = [
        b.text.count("\n") > a.text.count("\n")
        for a, b in pairs
        if b.event < len(b.script.events) - 1
    ]
    if len(growth) < ENOUGH or not all(growth):
        return tellings
    old = {id(b): set(filter(numbers, a.text.split("\n"))) for a, b in pairs}
    return [
        telling._replace(text="\n".join(line for line in lines if line not in rows))
        for telling in tellings
        for lines, rows in [(telling.text.split("\n"), old.get(id(telling), ()))]
    ]


def _distinct(
    telling: Telling, own: list[str], marks: dict[str, list[set[str]]]
) -> list[str]:
    """Its sentences that no other outcome has."""
    others = [m for o, each in marks.items() if o != telling.outcome for m in each]
    mine = set().union(*marks[telling.outcome]).difference(*others)
    return [sentence for sentence in own if _forms(sentence) & mine]


def _marks(texts: list[list[str]]) -> list[set[str]]:
    """Numbers are masked, but for those that come every time, as in "Winner: 2"."""
    fixed = set.intersection(*({*text, *map(_numbered, text)} for text in texts))
    return [fixed | set(map(_masked, sentences)) for sentences in texts]


def _sentences(text: str) -> list[str]:
    found = re.split(r"\n|(?<=[.!?])\s", text[:3000])
    return [sentence.strip() for sentence in found if sentence.strip()]


def _forms(sentence: str) -> set[str]:
    return {sentence, _numbered(sentence), _masked(sentence)}


def _numbered(sentence: str) -> str:
    """Masked, but for a first number that may be a player's."""
    found = re.match(r"\D*[0-4]\b", sentence)
    return found[0] + _masked(sentence[found.end() :]) if found else _masked(sentence)


def _masked(sentence: str) -> str:
    return re.sub(r"(?i)(?<!player)(?<!player )\s*\d+\s*", "#", sentence)
