"""The checks of what a program prints: its dice, its values and its players' names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from dicehall.check.drive import prompts
from dicehall.check.drive.script import Script
from dicehall.check.judge import players, shown, slots, telling
from dicehall.check.judge.exam import Exam
from dicehall.check.judge.players import Games
from dicehall.check.judge.shown import ENOUGH
from dicehall.check.judge.throws import Throw, throws_in
from dicehall.check.run.trace import numbers
from dicehall.check.verdict import DoesNotApply, Review, Untried
from dicehall.words import plural, spaced

ENOUGH_ROLLS = 10
_SUM = re.compile(r"(\d+(?: ?\+ ?\d+)+) ?= ?(\d+)")
_TOTAL, _TOTAL_OFF = "the total", "a total that is off by one"
_TWICE, _STALE = "one die twice", "the roll before"
_FIRST = "the dice of the first roll"
_JOINED = "their digits side by side, and not their sum"
_ANOTHER = "a die that was drawn only to be printed"


def followed(exam: Exam, scripts: Iterable[Script]) -> Games:
    """The games that went by the rules; the others have been reported already."""
    games = []
    for script in scripts:
        played = exam.attempt(script)
        if played.follows(script):
            games.append((script, played))
    if not games:
        raise Untried("Not tried: no game went by the rules.")
    return games


def labels(exam: Exam, games: Games, guess: bool = True) -> list[str]:
    return players.labels_in(games, exam.habits.names, exam.outline.players, guess)


def dice(exam: Exam, games: Games) -> str:
    throws = throws_in(games, exam.outline.sides)
    has_faces = all(throw.has_faces for throw in throws)
    has_totals = all(sum(t.faces) in numbers(t.text) for t in throws)
    found = slots.follow(
        ((t, t.text, bool(t.before)) for t in throws), labels(exam, games)
    )
    meanings = [
        (set.intersection(*(_meanings(*reading) for reading in readings)), readings)
        for readings in found.values()
        if len(readings) >= ENOUGH_ROLLS
        and slots.variety(readings) >= min(ENOUGH, *exam.outline.sides)
    ]
    each_die = Counter(m for own, _ in meanings for m in own if isinstance(m, int))
    for own, readings in meanings:
        is_twice = len(each_die) < exam.outline.dice and any(
            each_die[m] > 1 for m in own if isinstance(m, int)
        )
        slips = {_TWICE} if is_twice else set() if own & {_TOTAL, *each_die} else own
        if has_faces:
            slips &= {_TOTAL_OFF, _JOINED} if exam.outline.dice > 1 else set()
        elif has_totals:
            slips -= {_STALE, _FIRST, _ANOTHER}
        if has_totals or not has_faces:
            slips -= {_JOINED}
        if 2 * sum(throw.has_faces for _, throw in readings) > len(readings):
            slips -= {_STALE, _FIRST}  # As in a list of all the rolls so far.
        if sum(bool(throw.before) for _, throw in readings) < ENOUGH:
            slips -= {_STALE}
        if slips:
            throw = next(
                (t for _, t in readings if not t.has_faces),
                readings[0].moment,
            )
            message = (
                f"The dice shown are not the dice rolled: for {spaced(throw.faces)} "
                f"it prints {min(map(str, slips))}."
            )
            hint = "Print the very values that the game then uses."
            raise exam.fail(message, hint, throw.script, throw.event)
    for throw in throws:
        for terms, total in _SUM.findall(throw.text):
            if numbers(terms) == list(throw.faces) and int(total) != sum(throw.faces):
                message = f"The dice shown do not add up: it prints {terms} = {total}."
                raise exam.fail(
                    message, "Which total is printed?", throw.script, throw.event
                )
    if not (_is_pictured(exam, throws) or has_faces or has_totals):
        raise DoesNotApply("It prints no dice that can be read, which is no fault.")
    return "Each roll is shown as it fell."


def values(exam: Exam, games: Games, names: Iterable[str]) -> str:
    known = labels(exam, games)
    sightings = {name: shown.look(games, name, known) for name in names}
    slips = [sighting.slip for sighting in sightings.values() if sighting.slip]
    for moment, right, printed, how, is_sure in sorted(
        slips, key=lambda s: not s.is_sure
    ):
        name = moment.show.name
        name = f"number of {name}" if name.endswith("s") else name
        told = telling.after(moment.script, moment.event + 1)
        message = (
            f"The {name} shown is wrong. {told}, it should be {right}; "
            f"yours prints {printed}{f', which is {how}' if how else ''}."
        )
        hint = "Print the value once it is up to date, and print that very value."
        fail = exam.fail(message, hint, moment.script, moment.event)
        if is_sure:
            raise fail
        doubt = f"{told}, the {name} is {right}, but it also prints {printed}."
        raise Review(doubt, "See whether a player would be misled.", fail.args[2])
    if seen := [name for name, sighting in sightings.items() if sighting.is_shown]:
        return f"It shows the right {' and '.join(seen)}."
    raise DoesNotApply("It prints no such value that can be read, which is no fault.")


def names(exam: Exam, games: Games) -> str:
    """Wrong, if one player is always addressed as another."""
    known = labels(exam, games, guess=False)
    addressed = defaultdict(list)
    for script, played in games:
        for event, player, said in players.questions(script, played):
            turns = [
                s
                for s in prompts.last_lines(said, 4)
                if re.search(r"(?i)\bturn\b(?! total)", s)
            ]
            for text in [*turns[-1:], prompts.question(said)]:
                seats = {seat for _, seat in players.named(text, known)}
                if len(seats) == 1 and not re.search(
                    r"\d\d|\b(over|ends?|has)\b", text
                ):
                    addressed[player, "turn" if text in turns else "question"].append(
                        (seats.pop() + 1, script, event)
                    )
    for throw in throws_in(games, exam.outline.sides):
        for slot, number in slots.in_text(throw.text, known):
            is_told = re.match(
                r"\W*(player )?@. (roll|thr[eo]w)\w* (an? )?#", slot.line
            )
            if (
                is_told
                and not slot.place
                and number in throw.faces
                and slot.seat is not None
            ):
                addressed[throw.player, "roll"].append(
                    (slot.seat + 1, throw.script, throw.event)
                )
    for (player, _), times in addressed.items():
        if len(times) >= ENOUGH and all(called != player for called, _, _ in times):
            called, script, event = times[0]
            message = f"On player {player}'s turn, it names player {called}."
            hint = "Which name goes with this player's turn?"
            raise exam.fail(message, hint, script, event)
    if not addressed:
        raise DoesNotApply("It names no player in a way that can be read.")
    return "Each turn goes under its own player's name."


def _is_pictured(exam: Exam, throws: list[Throw]) -> bool:
    """Whether its dice are drawn with pips. Raises Fail if those are not the dice."""
    pictures = [(throw.picture, throw) for throw in throws]
    heights = Counter(picture.rows for picture, _ in pictures)
    # A throw with more rows or fewer has some other picture in it.
    usual = [(p.pips, t) for p, t in pictures if 2 * heights[p.rows] > len(throws)]
    wrong = [(count, t) for count, t in usual if count != sum(t.faces)]
    if len({count for count, _ in usual}) < ENOUGH:
        return False
    is_twice = any(
        all(count == len(t.faces) * t.faces[::way][0] for count, t in usual)
        for way in (1, -1)
    )
    if wrong and (is_twice or 2 * len(wrong) < len(usual)):
        count, throw = wrong[0]
        message = (
            f"The dice shown are not the dice rolled: for {spaced(throw.faces)} "
            f"it draws {plural(count, 'pip')}."
        )
        hint = "Count the pips in each picture, and see which picture each die gets."
        raise exam.fail(message, hint, throw.script, throw.event)
    return not wrong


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
    return found | {meaning for meaning, holds in tests.items() if holds}
