"""Does a program tell each outcome, and no other?

First see, without words, that different outcomes give different text. Words only
tell which is which.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from dicehall.check.drive.script import Say, Script, events_of
from dicehall.check.judge import meaning
from dicehall.check.judge.players import Games
from dicehall.check.run.trace import printable
from dicehall.check.verdict import Review, Untried


class Telling(NamedTuple):
    outcome: str
    text: str
    script: Script
    event: int  # The one that comes just before it.
    instead: str = ""  # What was told in its place, if anything.


def mistold(games: Games, labels: list[str], every: set[str]) -> Telling | None:
    """The first outcome that is told wrongly. Raises Review if one cannot be read."""
    tellings, ordinary = _tellings(games)
    by_outcome = defaultdict(list)
    for telling in tellings:
        by_outcome[telling.outcome].append(_sentences(telling.text))
    marks = {o: _marks(texts) for o, texts in by_outcome.items()}
    always = [set.intersection(*each) for each in marks.values()]
    shared = {
        s for one in always for s in one if sum(s in other for other in always) > 1
    }
    unread = []
    for telling in tellings:
        own = [s for s in _sentences(telling.text) if not _forms(s) & ordinary]
        is_duel = bool(meaning.winner_in(telling.outcome))
        plain = [s for s in own if not _forms(s) & shared]
        told = meaning.told(
            telling.text if is_duel else "\n".join(plain), every, labels
        )
        told = told or meaning.told("\n".join(own), every, labels)
        if told and telling.outcome not in told:
            return telling._replace(instead=min(told))
        for sentence in (s for s in own if s == _masked(s) and not is_duel):
            # The very sentence that tells another outcome, beside the right one.
            others = {o for o in marks if sentence in set.intersection(*marks[o])}
            rival = meaning.told(sentence, every, labels)
            if len(rival) == 1 and telling.outcome not in rival and rival <= others:
                return telling._replace(instead=min(rival))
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
        len(kinds) > 1
        or any(map(meaning.winner_in, kinds))
        or (kinds and len(marks) < 2)
    ):
        quotes = {t.outcome: " ".join(distinct[:2]) for t, distinct in reversed(unread)}
        lines = [
            f"{outcome}: {printable(said)[:90]}" for outcome, said in quotes.items()
        ]
        message = "The outcome could not be read. This is what it says for each."
        raise Review(message, "See for yourself that each is right.", "\n".join(lines))
    return None


def _tellings(games: Games) -> tuple[list[Telling], set[str]]:
    """Each outcome's text; and the sentences that come where nothing is to be told."""
    tellings, ordinary = [], set[str]()
    for script, played in games:
        events, telling = 0, set()
        for step in script.steps:
            events += len(events_of(step))
            if isinstance(step, Say):
                telling.add(events)
                text = played.between(events - 1, events)
                tellings.append(Telling(step.outcome, text, script, events - 1))
        for event in set(range(1, min(40, events))) - telling:
            ordinary.update(map(_masked, _sentences(played.between(event - 1, event))))
    return tellings, ordinary


def _distinct(
    telling: Telling, own: list[str], marks: dict[str, list[set[str]]]
) -> list[str]:
    """Its sentences that no other outcome has."""
    others = [m for o, each in marks.items() if o != telling.outcome for m in each]
    mine = set().union(*marks[telling.outcome]).difference(*others)
    return [sentence for sentence in own if _forms(sentence) & mine]


def _marks(texts: list[list[str]]) -> list[set[str]]:
    """Numbers are masked, but for those that come every time, as in "Winner: 2"."""
    fixed = set.intersection(*map(set, texts))
    return [fixed | set(map(_masked, sentences)) for sentences in texts]


def _sentences(text: str) -> list[str]:
    found = re.split(r"\n|(?<=[.!?])\s", text[:3000])
    return [sentence.strip() for sentence in found if sentence.strip()]


def _forms(sentence: str) -> set[str]:
    return {sentence, _masked(sentence)}


def _masked(sentence: str) -> str:
    return re.sub(r"(?i)(?<!player)(?<!player )\s*\d+\s*", "#", sentence)
