"""The known ways to print a value wrongly, and the right ways that look like them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicehall.check.judge import slots
from dicehall.check.judge.moments import Moment
from dicehall.check.judge.slots import ENOUGH, Reading, Slot
from dicehall.check.run.trace import numbers

_KIN = (
    "largest|biggest|highest|greatest|max|maximum|most|peak|richest",
    "rolls|throws|tosses|flips|spins|turns|rounds",
    "guesses|tries|attempts|attempt|goes|turns",
    "total|score|points",
    "turn|round",
)
# Words that make a number another, rightful one.
_OTHERWISE = re.compile(
    r"\b(wrong|miss\w*|incorrect|fail\w*|left|remain\w*|needs?|away|to go"
    r"|next|opponent\w*|other|rival|vs|against|beat|would|if"
    r"|los[it]\w*|won|winning|average|fewest|limit)\b|[+%]"
)
_SOUGHT = re.compile(
    r"\b(needs?|still after|chasing|(look|shoot|aim|try|wait|go)ing for)"
    r"( an?| that| your)?\W*$"
)
_EARLIER = re.compile(r"\b(had|was|before|from|previous|old)\b")

Found = dict[Slot, list[Reading[Moment]]]


class Slip(NamedTuple):
    moment: Moment
    right: int
    printed: int
    how: str
    is_sure: bool = True


def find(
    found: Found, name: str, is_shown: dict[int, bool], usual: set[str], is_final: bool
) -> Slip | None:
    """The surest and earliest. `usual` has the lines of an ordinary turn."""
    holding = holders(found)
    named_rightly = {slot.seat for slot in holding}
    slips = [
        slip
        for slot, readings in found.items()
        if not _OTHERWISE.search(_without_own_count(slot.clause, name))
        for slip in _slips(
            slot,
            readings,
            is_shown[slot.mover],
            slot.seat in named_rightly and not _has_one_name_for_all(slot, holding),
            is_final and slot.line not in usual,
        )
    ]
    slips += _stale_at_the_end(found, usual)
    slips += _misremembered(found)
    return min(slips, key=lambda s: (not s.is_sure, s.moment.event), default=None)


def holders(found: Found) -> set[Slot]:
    """Those that always hold the value."""
    return {
        slot
        for slot, readings in found.items()
        if _follows(readings, [moment.value(slot.seat) for _, moment in readings])
    }


def _has_one_name_for_all(slot: Slot, holding: set[Slot]) -> bool:
    """Whether this very line gives the named player's value, on their own turn."""
    own = slot._replace(mover=(slot.seat or 0) + 1)
    return slot.line.count("@") == 1 and own in holding


def _without_own_count(clause: str, name: str) -> str:
    """In "lives left", the second word does not make it another number."""
    return re.sub(rf"\b{re.escape(name)}( left| remaining)?\b", "", clause)


def _slips(
    slot: Slot,
    readings: list[Reading[Moment]],
    is_shown: bool,
    is_named_rightly: bool,
    is_summary: bool,
) -> Iterator[Slip]:
    seat = slot.seat if slot.mover else None
    readings = [r for r in readings if r.moment.value(seat) is not None]
    moments = [moment for _, moment in readings]
    rights = [moment.value(seat) or 0 for moment in moments]
    wrong = [r for r, right in zip(readings, rights, strict=True) if r.number != right]
    if not wrong or _is_the_rest(readings) or is_list(readings):
        return

    def slip(how: str = "", is_sure: bool = True) -> Slip:
        number, moment = min(wrong, key=lambda reading: reading.moment.event)
        return Slip(moment, moment.value(seat) or 0, number, how, is_sure)

    name = moments[0].show.name
    is_labelled = is_summary and has_label(slot, name)
    is_rightful = all(number in moment.rightful for number, moment in wrong)
    # A table may have the value from before beside the right one.
    is_rightful |= is_shown and _follows(readings, [m.before for m in moments])
    for off, how in (1, "one too high"), (-1, "one too low"):
        if _follows(readings, [right + off for right in rights]) and not is_rightful:
            yield slip(how, is_sure=is_labelled or not is_shown)
    names_lead = seat is not None and slot.line.find("@") < slot.line.find("#")
    others = [moment.value(int(not seat)) for moment in moments]
    if names_lead and not is_named_rightly and _follows(readings, others):
        yield slip("the other player's")
    is_die = all(number in moment.rolled for number, moment in readings)
    is_heading = re.match(rf"\W*{re.escape(name)}( \w+)?:\W*#", slot.clause)
    is_misplaced = is_labelled or (is_heading and not (slot.mover or is_named_rightly))
    for key in moments[0].held if is_misplaced and not is_die else ():
        is_other = not has_label(slot, key[0])
        if is_other and _follows(readings, [m.held.get(key) for m in moments]):
            yield slip(f"the {key[0]}")
    words = list(map(_label, name.split()))
    title = rf"\W*(your|the|@.'?s?)?\s*{' '.join(words)}\W*(is|of|now|is now)?\W*#"
    is_titled = re.match(title, slot.clause) and len(set(rights)) >= ENOUGH
    if is_titled and slots.variety(readings) == 1 and not is_rightful:
        yield slip("the same every time")
    stated = rf"\b{re.escape(name)}( is| now| set| to| at| becomes)+\W*$"
    if all(m.before is None and not m.is_last for m in moments):  # As it is first set.
        stated += rf"|^\W*{re.escape(name)} ?[:=]\W*$"
    is_stated = re.search(stated, slot.lead) and not slot.mover
    if is_stated and is_die and slots.variety(wrong) >= ENOUGH:
        yield slip("one of the dice")
    right = [reading for reading in readings if reading not in wrong]
    # `is_shown` says nothing of a value's first showing.
    is_first = all(moment.before is None for _, moment in wrong)
    if is_shown and not (is_first and any(m.before is not None for _, m in right)):
        return
    is_movers = seat in (None, slot.mover - 1) and not _EARLIER.search(slot.clause)
    if is_movers and _follows(readings, [m.before if n else None for n, m in readings]):
        yield slip("the value from before")
    # Small numbers meet by chance, so it must be right often, and in several ways.
    kinds, times = (ENOUGH - 1, 4) if is_summary else (ENOUGH, 2)
    is_often = slots.variety(right) >= kinds and len(wrong) <= times * len(right)
    if is_often and not is_rightful:
        yield slip()
    is_near = len(words) > 1 and all(re.search(word, slot.clause) for word in words)
    if is_labelled:
        yield slip(is_sure=not slot.mover)
    elif is_titled and is_near and is_die:  # "Total" alone may be that of the dice.
        yield slip("only the last die")
    elif (is_titled or is_near) and not is_rightful:
        yield slip(is_sure=bool(is_titled))


def is_list(readings: list[Reading[Moment]]) -> bool:
    """A line that lists the guesses comes only in games with just so many."""
    counts = {moment.show.value for _, moment in readings}
    return len(counts) == 1 and all(n in m.rolled and m.is_last for n, m in readings)


def _is_the_rest(readings: list[Reading[Moment]]) -> bool:
    """Whether it and the value always make one sum, as the spent and the left do."""
    name = readings[0].moment.show.name
    keys = {key for _, moment in readings for key in moment.held if key[0] == name}
    return slots.variety(readings) > 1 and any(
        len({n + m.held[key] for n, m in readings if key in m.held}) == 1
        for key in keys
    )


def _stale_at_the_end(found: Found, usual: set[str]) -> Iterator[Slip]:
    """A last line gives the mover the value from before, and the last move is lost."""
    for slot, readings in found.items():
        is_movers = slot.seat is None and re.search(r"\bfinal\b", slot.line)
        if (
            (is_movers or slot.seat == slot.mover - 1)
            and slot.line not in usual
            and not (_OTHERWISE.search(slot.line) or _EARLIER.search(slot.line))
            and all(m.is_last and number == m.before for number, m in readings)
            and not any(m.show.value in numbers(m.text) for _, m in readings)
            and not all(m.show.value - n in numbers(m.text) for n, m in readings)
            and slots.variety(readings) > 2
        ):
            number, moment = min(readings, key=lambda reading: reading.moment.event)
            yield Slip(moment, moment.show.value, number, "the value from before")


def _misremembered(found: Found) -> Iterator[Slip]:
    """A reminder of what is still sought, which has not changed, follows the dice."""
    for slot, readings in found.items():
        wrong = [r for r in readings if r.number != r.moment.show.value]
        if (
            _SOUGHT.search(slot.lead)
            and not slot.mover
            and all(n in m.rolled and m.before == m.show.value for n, m in wrong)
            and slots.variety(wrong) >= ENOUGH
        ):
            number, moment = min(wrong, key=lambda reading: reading.moment.event)
            yield Slip(moment, moment.show.value, number, "what was just rolled")


def _follows(readings: list[Reading[Moment]], values: Sequence[int | None]) -> bool:
    """Whether a slot holds these values, wherever they are known."""
    known = [(r, v) for r, v in zip(readings, values, strict=True) if v is not None]
    is_same = all(reading.number == value for reading, value in known)
    return is_same and slots.variety(reading for reading, _ in known) >= ENOUGH


def has_label(slot: Slot, name: str) -> bool:
    """As in "3 guesses", "1 guess" or "3 guess(es)"."""
    counted = re.findall(r"# ([a-z]+?)y?\b", slot.clause)
    plurals = [word + ending for word in counted for ending in ("s", "es", "ies")]
    return bool(re.search(_label(name.split()[0]), " ".join([slot.clause, *plurals])))


def _label(word: str) -> str:
    """A pattern for a word, and for those that programs use in its place."""
    kin = [words for words in _KIN if word.lower() in words.split("|")]
    return rf"\b({'|'.join([re.escape(word.lower()), *kin])})(ed)?\b"
