"""Are the values that a program prints right? One that it leaves out is no fault."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import Any, NamedTuple

from dicehall.check.adapter.trace import Trace
from dicehall.check.oracle import slots
from dicehall.check.oracle.gate import Divergence
from dicehall.check.oracle.players import Labels
from dicehall.check.oracle.slots import ENOUGH, Moment, Reading, Slot, follows
from dicehall.check.verdict import DoesNotApply
from dicehall.model import telling

_KIN = (
    "largest|biggest|highest|greatest|max|maximum|most|peak|richest",
    "rolls|throws|tosses|flips|spins|turns|rounds",
    "guesses|tries|attempts|attempt|goes|turns",
    "total|totals|score|scores|points",
    "turn|round",
)
# Words that make a number another, rightful one.
_OTHERWISE = re.compile(
    r"\b(wrong|miss\w*|incorrect|fail\w*|left|remain\w*|needs?|away|to go|next|best"
    r"|opponent\w*|other|rival|vs|against|beat|would|if"
    r"|los[it]\w*|won|winning|average|fewest|limit)\b|[+%]"
)
_TITLE = r"\W*(your|the|(player )?@.'?s?)?\s*{}\W*(is|of|now|is now|set to|left)?\W*#"


class Claim(NamedTuple):
    """That one slot is meant to hold one of the model's values."""

    slot: Slot
    name: str
    labels: Labels
    is_plain: bool = True
    is_rare: bool = False  # Whether the slot is usually right.

    def right(self, moment: Moment) -> int | None:
        player = next(s.player for s in moment.beat.shows if s.name == self.name)
        return moment.held.get((self.name, player and (self.slot.named or player)))

    def readings(self, trace: Trace) -> list[Reading]:
        return slots.follow(_showing(self.name, [trace]), self.labels)[self.slot]

    def is_wrong(self, reading: Reading) -> bool:
        """A score may be printed before it is banked, be held at 0, or be another's."""
        number, moment = reading
        right, held = self.right(moment), (*moment.before.items(), *moment.held.items())
        excuses = {value for (name, _), value in held if name == self.name}
        excuses |= set() if _has_label(self.slot, self.name) else {0}
        is_excused = self.is_rare and (number in excuses or (right or 0) < 0)
        return right not in (None, number) and not is_excused

    def first_wrong(self, trace: Trace) -> Reading | None:
        return next(filter(self.is_wrong, self.readings(trace)), None)

    def divergence(self, trace: Trace) -> Divergence:
        number, moment = next(filter(self.is_wrong, self.readings(trace)))
        end, (*_, named, mover) = moment.beat.end, self.slot
        whose = "the" if named in (0, mover) or not mover else f"player {named}'s"
        message = (
            f"{telling.after(trace.script, end)}, {whose} {telling.noun(self.name)} "
            f"should be {self.right(moment)}; yours shows {number}."
        )
        hint = "Follow that value through those moves. Is it the one that is printed?"

        def is_mended(again: Trace) -> bool:
            is_there = again.agreed >= end and bool(self.readings(again))
            return is_there and not self.first_wrong(again)

        return Divergence(message, hint, trace, end - 1, is_mended, self.is_plain)


class Sighting:
    """All that some games print at the moments when one value is shown."""

    def __init__(self, name: str, traces: Sequence[Trace], labels: Labels) -> None:
        self.name, self._labels, self._traces = name, labels, traces
        moments = _showing(name, traces)
        self._found = slots.follow(moments, labels)
        self._is_summary = all(moment.is_last for moment in moments)
        self._least = ENOUGH - self._is_summary
        self.holders = {
            slot
            for slot, readings in self._found.items()
            if follows(readings, Claim(slot, name, labels).right, self._least)
        }

    def slips(self) -> Iterator[tuple[Claim, Trace]]:
        """Each slot that should hold the value, with a game in which it does not."""
        own_words = rf"\b{re.escape(self.name)}( left| remaining)?\b"
        for slot, readings in self._found.items():
            is_other = _OTHERWISE.search(re.sub(own_words, "", slot.clause))
            claim = None if is_other or slot in self.holders else self._claim(slot)
            if claim and (wrong := next(filter(claim.is_wrong, readings), None)):
                is_borne_out = claim.is_rare and not wrong.moment.trace.conforms
                is_plain = claim.is_plain or is_borne_out
                yield claim._replace(is_plain=is_plain), wrong.moment.trace

    def _claim(self, slot: Slot) -> Claim | None:
        claim, readings = Claim(slot, self.name, self._labels), self._found[slot]
        ids, found = {id(moment) for _, moment in readings}, self._found
        beside = [s for s in self.holders if any(id(m) in ids for _, m in found[s])]
        meanings = _meanings(self.name, readings)
        if self._is_anothers(slot):
            return claim
        is_final = "final" in slot.line and all(m.is_last for _, m in readings)
        if is_final and ("stale", self.name, slot.mover) in meanings and not beside:
            return claim
        names = {one[1] for one in meanings if one[0] == "value"} - {self.name}
        is_misplaced = bool(names) or ("roll",) in meanings
        is_rightful = any(_has_label(slot, n, not self._is_summary) for n in names)
        is_rightful |= bool(meanings) and not is_misplaced
        if is_rightful or any(map(self._is_titled, beside)):
            return None
        is_titled = self._is_titled(slot)
        for off in (1, -1) if is_titled or not beside else ():
            if follows([Reading(n - off, m) for n, m in readings], claim.right):
                return claim._replace(is_plain=is_titled)
        rare = claim._replace(is_plain=_has_label(slot, self.name), is_rare=True)
        if not (beside or is_misplaced) and self._is_usually_right(rare):
            return rare
        is_varied = len({claim.right(m) for _, m in readings} - {None}) >= self._least
        is_wrong = is_misplaced or slots.variety(readings) == 1 or not beside
        return claim if is_titled and is_varied and is_wrong else None

    def _is_titled(self, slot: Slot) -> bool:
        """Whether its words say that it is this value."""
        if not self._is_summary:
            words = " ".join(map(_label, self.name.split()))
            return bool(re.match(_TITLE.format(words), slot.clause))
        # The lines of an ordinary move say nothing of what is shown only at the end.
        usual = (m for t in self._traces[-3:] for m in slots.moments(t)[:-1])
        lines = (other.line for other in slots.follow(usual, self._labels))
        return _has_label(slot, self.name) and slot.line not in lines

    def _is_usually_right(self, claim: Claim) -> bool:
        """In each game, up to its first mistake; all after that may follow from it."""
        right, mistakes = [], 0
        for _, game in groupby(self._found[claim.slot], lambda one: one.moment.trace):
            for reading in game:
                if claim.is_wrong(reading):
                    mistakes += 1
                    break
                if reading.number == claim.right(reading.moment):
                    right.append(reading)
        return slots.variety(right) >= self._least and mistakes <= 4 * len(right)

    def _is_anothers(self, slot: Slot) -> bool:
        """It gives one player's name with the other's value, and never their own."""
        key, own = (self.name, 3 - slot.named), slot._replace(mover=slot.named)
        is_named = any(holder.named == slot.named for holder in self.holders)
        is_led = slot.line.count("@") == 1 and bool(slot.named and slot.mover)
        is_others = is_led and follows(self._found[slot], lambda m: m.held.get(key))
        return is_others and (own in self.holders or not is_named)


def slips(sightings: Sequence[Sighting]) -> list[tuple[Claim, Trace]]:
    """The plainest first."""
    found = (slip for sighting in sightings for slip in sighting.slips())
    return sorted(found, key=lambda slip: not slip[0].is_plain)


def passed(sightings: Sequence[Sighting]) -> str:
    if seen := [sighting.name for sighting in sightings if sighting.holders]:
        return f"It shows the right {' and '.join(seen)}."
    raise DoesNotApply("It prints no such value that can be read, which is no fault.")


def _meanings(name: str, readings: list[Reading]) -> set[tuple[Any, ...]]:
    """What of the model's a slot holds every time. Anything may be printed as 0."""
    keys = sorted({key for _, moment in readings for key in moment.held})
    past, meanings = {key for _, moment in readings for key in moment.before}, []
    for number, moment in (some := [one for one in readings if one.number]):
        held = defaultdict(int, moment.held)
        known: dict[tuple[Any, ...], int] = {("value", *key): held[key] for key in keys}
        for key in (key for key in keys if key[0] == name):
            known["stale", *key] = moment.before.get(key, number if key in past else 0)
            known["rest", *key, number + held[key]] = number  # As spent and left make.
        for a, b in combinations(keys, 2):
            known["sum", a, b] = held[a] + held[b]
            known["gap", a, b] = abs(held[a] - held[b])
        known["roll",] = number if number in moment.faces else sum(moment.faces)
        meanings.append({one for one, value in known.items() if value == number})
    return set.intersection(*meanings) if slots.variety(some) > 1 else set()


def _showing(name: str, traces: Sequence[Trace]) -> list[Moment]:
    every = (moment for trace in traces for moment in slots.moments(trace))
    return [m for m in every if any(show.name == name for show in m.beat.shows)]


def _has_label(slot: Slot, name: str, any_word: bool = False) -> bool:
    """As in "3 guesses", "1 guess" or "3 guess(es)"."""
    counted = re.findall(r"# ([a-z]+?)y?\b", slot.clause)
    plurals = [word + ending for word in counted for ending in ("s", "es", "ies")]
    words = name.split()[: None if any_word else 1]
    return any(re.search(_label(w), " ".join([slot.clause, *plurals])) for w in words)


def _label(word: str) -> str:
    """A pattern for a word, and for those that programs use in its place."""
    kin = [words for words in _KIN if word.lower() in words.split("|")]
    return rf"\b({'|'.join([re.escape(word.lower()), *kin])})(ed)?\b"
