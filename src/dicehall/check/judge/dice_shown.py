"""Are the dice that a program prints, or draws, the dice that it rolled?"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from dicehall.check.drive.script import Outline
from dicehall.check.judge import meaning, players, printed, slots
from dicehall.check.judge.exam import Exam
from dicehall.check.judge.players import Games
from dicehall.check.judge.slots import ENOUGH, Reading, Slot
from dicehall.check.judge.throws import Throw, throws_in
from dicehall.check.run.trace import numbers
from dicehall.check.verdict import DoesNotApply
from dicehall.words import plural, spaced

ENOUGH_ROLLS = 10
_SUM = re.compile(r"(\d+(?: ?\+ ?\d+)+) ?= ?(\d+)")
_ROLLED = re.compile(r"\b(rolled|rolls|threw|throws) an? #\W*$")
_AS_TOTAL = re.compile(r"\b(total\w*|sum\w*|mak(es|ing)|(al)?together)\b")
_SECRET = re.compile(
    r"\b(my|the|secret|mystery|hidden|magic|correct) (number|answer) was( indeed)?"
    r"\W*#\W*$"
)
_TOTAL, _TOTAL_OFF = "the total", "a total that is off by one"
_TWICE, _STALE = "one die twice", "the roll before"
_FIRST = "the dice of the first roll"
_JOINED = "their digits side by side, and not their sum"
_ANOTHER = "a die that was drawn only to be printed"

Found = dict[Slot, list[Reading[Throw]]]
Faults = Iterator[tuple[Throw, str]]  # Each with what the program does then.


def check(exam: Exam, games: Games) -> str:
    outline = exam.outline
    throws = throws_in(games, outline.sides)
    has_faces = all(throw.has_faces for throw in throws)
    has_totals = all(throw.has_total for throw in throws)
    shifted = ({face - 1 for face in t.faces} <= set(numbers(t.text)) for t in throws)
    # A secret is counted as the guesses are.
    may_shift = outline.may_count_from_0 and not outline.has_secret
    if may_shift and not has_faces and all(shifted):
        return "Each roll is shown as it fell, counted from 0."
    found = slots.follow(
        ((t, t.text, bool(t.before)) for t in throws), printed.labels(exam, games)
    )
    pictures = _pictures(throws)
    for throw, does in chain(
        _slips(found, outline, has_faces, has_totals),
        _mistold(found),
        _repeated(found),
        () if has_totals or not has_faces else _doubled(found),
        () if outline.rolls_again else _misrevealed(found),
        _misadded(throws),
        _misdrawn(pictures),
    ):
        faces = spaced(throw.faces)
        message = f"The dice shown are not the dice rolled: for {faces} it {does}."
        hint = "Show the very values that the game then uses."
        raise exam.fail(message, hint, throw.script, throw.event)
    is_pictured = pictures and all(pips == sum(t.faces) for pips, t in pictures)
    if not (has_faces or has_totals or is_pictured):
        raise DoesNotApply("It prints no dice that can be read, which is no fault.")
    return "Each roll is shown as it fell."


def _slips(found: Found, outline: Outline, has_faces: bool, has_totals: bool) -> Faults:
    """A slot that holds the same known slip every time."""
    meanings = {
        slot: set.intersection(*(_meanings(*reading) for reading in readings))
        for slot, readings in found.items()
        if len(readings) >= ENOUGH_ROLLS
        and slots.variety(readings) >= min(ENOUGH, *outline.sides)
    }
    for slot, own in meanings.items():
        readings = found[slot]
        # A first roll may be printed by code of its own.
        beside = (one for other, one in meanings.items() if other.mover == slot.mover)
        each_die = Counter(m for one in beside for m in one if isinstance(m, int))
        is_twice = len(each_die) < outline.dice and any(
            each_die[m] > 1 for m in own if isinstance(m, int)
        )
        slips = {_TWICE} if is_twice else set() if own & {_TOTAL, *each_die} else own
        if has_faces:
            slips &= {_TOTAL_OFF, _JOINED} if outline.dice > 1 else set()
        elif has_totals:
            slips -= {_STALE, _FIRST, _ANOTHER}
        if has_totals or not has_faces:
            slips -= {_JOINED}
        if 2 * sum(t.has_faces or t.has_total for _, t in readings) > len(readings):
            slips -= {_STALE, _FIRST}  # As in a list of all the rolls so far.
        if sum(bool(throw.before) for _, throw in readings) < ENOUGH:
            slips -= {_STALE}
        if slips:
            throw = next(
                (t for _, t in readings if not t.has_faces),
                readings[0].moment,
            )
            yield throw, f"prints {min(map(str, slips))}"


def _mistold(found: Found) -> Faults:
    """It says "rolled a", and the roll is nowhere to be seen."""
    for slot, readings in found.items():
        wrong = [
            (number, throw)
            for number, throw in readings
            if not (throw.has_faces or throw.has_total)
        ]
        is_told = _ROLLED.search(slot.clause) and not players.UNSURE.search(slot.line)
        if is_told and len(wrong) >= ENOUGH and len({n for n, _ in wrong}) > 1:
            yield wrong[0][1], f"prints {wrong[0][0]}"


def _repeated(found: Found) -> Faults:
    """The line that told the first roll's dice has them beside each later total."""
    lines_with_total = {
        slot._replace(place=0)
        for slot, readings in found.items()
        if all(number == sum(throw.faces) for number, throw in readings)
    }
    for slot, readings in found.items():
        at_first = found.get(slot._replace(mover=0), [])
        wrong = [r for r in readings if not r.moment.has_faces]
        if (
            slot._replace(place=0) in lines_with_total
            and slots.variety(wrong) >= ENOUGH
            and all(number in throw.first for number, throw in readings)
            and at_first
            and all(number in throw.faces for number, throw in at_first)
        ):
            yield wrong[0].moment, f"prints {_FIRST}"


def _doubled(found: Found) -> Faults:
    """What is given as the total is one die, added to itself."""
    for slot, readings in found.items():
        wrong = [r for r in readings if r.number != sum(r.moment.faces)]
        is_one_die = _is_one_die(readings) and slots.variety(wrong) >= ENOUGH
        if is_one_die and _AS_TOTAL.search(slot.lead):
            yield wrong[0].moment, f"gives {wrong[0].number} as their total"


def _is_one_die(totals: list[Reading[Throw]]) -> bool:
    return any(
        all(total == len(t.faces) * t.faces[die] for total, t in totals)
        for die in (0, -1)
    )


def _misrevealed(found: Found) -> Faults:
    """The one draw of a game is a secret, which the last lines may give away."""
    for slot, readings in found.items():
        wrong = [(n, throw) for n, throw in readings if n not in throw.faces]
        is_told = _SECRET.search(slot.clause) or (
            slot.clause.strip() == "it was #" and meaning.is_final(slot.line)
        )
        if is_told and len({throw.faces for _, throw in wrong}) >= ENOUGH:
            yield wrong[0][1], f"prints {wrong[0][0]}"


def _misadded(throws: list[Throw]) -> Faults:
    """A false sum, of which one side is the roll."""
    for throw in throws:
        for terms, total in _SUM.findall(throw.text):
            added, faces = numbers(terms), list(throw.faces)
            is_its_total = len(added) == len(faces) and int(total) == sum(faces)
            if (added == faces or is_its_total) and int(total) != sum(added):
                yield throw, f"prints {terms} = {total}"


def _pictures(throws: list[Throw]) -> list[Reading[Throw]]:
    """The pips of each. A throw with more rows than most has some other picture too."""
    pictures = [(throw.picture, throw) for throw in throws]
    heights = Counter(picture.rows for picture, _ in pictures)
    usual = [
        Reading(p.pips, t) for p, t in pictures if 2 * heights[p.rows] > len(throws)
    ]
    return usual if slots.variety(usual) >= ENOUGH else []


def _misdrawn(pictures: list[Reading[Throw]]) -> Faults:
    wrong = [(pips, throw) for pips, throw in pictures if pips != sum(throw.faces)]
    if _is_one_die(pictures) or 2 * len(wrong) < len(pictures):
        yield from ((throw, f"draws {plural(pips, 'pip')}") for pips, throw in wrong)


def _meanings(number: int, throw: Throw) -> set[int | str]:
    """What a printed number may be: the place of a die, the total, or a slip."""
    total, before = sum(throw.faces), throw.before
    found: set[int | str] = {n for n, face in enumerate(throw.faces) if face == number}
    for off, words in (1, "high"), (-1, "low"):
        if number - off in throw.faces:
            found.add(f"a face that is one too {words}")
    tests = {
        _TOTAL: number == total,
        _TOTAL_OFF: abs(number - total) == 1,
        _JOINED: str(number) == "".join(map(str, throw.faces)),
        _STALE: not before or number in (*before, sum(before)),
        _FIRST: len(throw.first) > 1 and number in throw.first,
        _ANOTHER: number in throw.idle,
    }
    return found | {slip for slip, holds in tests.items() if holds}
