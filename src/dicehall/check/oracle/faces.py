"""Are the dice that a program prints the dice that it rolled?"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from dicehall.check.adapter import reading
from dicehall.check.adapter.trace import Trace
from dicehall.check.model.alphabet import Alphabet
from dicehall.check.oracle import players, slots
from dicehall.check.oracle.gate import Divergence
from dicehall.check.oracle.slots import Moment
from dicehall.check.run.trace import in_digits, numbers
from dicehall.check.verdict import DoesNotApply
from dicehall.model.script import Roll
from dicehall.words import spaced

MAX_FROM_A_GAME, _IDLE = 26, ", drawn only to be printed"
_HINT = "Show the very values that the game then uses."
# Numbers side by side: what they are called, and any that is given as their total.
_RUN = re.compile(
    r"(?P<label>\b(?:rolled|threw|(?<=@. )(?:rolls|throws)|dice)(?: an?| are)?[ :=\[(]+"
    r"|\b(?:(?:my|the|secret|correct) (?:number|answer)|! it) was(?: indeed)?\W*)?"
    r"(?<![\d$])(?P<run>\d{1,6}(?:(?:[ ,+&]+| +and +(?:an? )?)\d{1,6})*)"
    r"(?! *(?:times|dice|:)|\d)"
    r"(?:[ ,]*(?:=|total|sum|mak(?:es|ing)|for)[ :]*(?P<total>\d{1,6})\b)?"
)


def check(traces: Sequence[Trace], labels: players.Labels, alphabet: Alphabet) -> str:
    """One wrong number may be chance. Many, at one place in one line, are not."""
    for trace in filter(reading.misnames_a_pick, traces):
        raise Divergence("It prints one pick, and plays another.", _HINT, trace)
    throws = [throw for trace in traces for throw in _throws(trace, labels)]
    are_from_0 = throws and all(_has_faces(throw, -1) for throw in throws)
    if are_from_0 and alphabet.may_count_from_0:
        return "Each roll is shown as it fell, counted from 0."
    signs: dict[str, dict[object, tuple[Moment, str]]] = defaultdict(dict)
    for throw in throws:
        for place, printed in _signs(throw):
            signs[place].setdefault(throw.faces, (throw, printed))
    for alike in (alike for alike in signs.values() if len(alike) >= slots.ENOUGH):
        throw, printed = next(iter(alike.values()))
        told = f"for {spaced(throw.faces)} it prints {printed}"
        message = f"The dice shown are not the dice rolled: {told}."
        event = throw.beat.first if alphabet.rolls_again else None
        raise Divergence(message, _HINT, throw.trace, event)
    if not (throws and (all(map(_has_faces, throws)) or all(map(_has_total, throws)))):
        raise DoesNotApply("It prints no dice that can be read, which is no fault.")
    return "Each roll is shown as it fell."


def _throws(trace: Trace, labels: players.Labels) -> Iterator[Moment]:
    """A roll may be told at any time before the next, or be listed at the end."""
    every = slots.moments(trace)
    rolls = [
        m for m in every if isinstance(m.beat.move, Roll) and not m.beat.move.names
    ]
    starts = [moment.beat.first for moment in rolls]
    texts = list(map(trace.between, starts, [*starts[1:], trace.agreed]))
    if len(texts) > 1 and not any(texts[:-1]):
        alike = defaultdict(list)
        for line in filter(numbers, texts[-1].split("\n")):
            alike[re.sub(r"\s*\d+", "#", line)].append(line)
        texts = next((one for one in alike.values() if len(one) == len(rolls)), texts)
    for moment, text in zip(rolls[:MAX_FROM_A_GAME], texts, strict=False):
        yield moment._replace(text=in_digits(players.marked(text, labels)))


def _has_faces(throw: Moment, shift: int = 0) -> bool:
    faces = Counter(face + shift for face in throw.faces)
    return not faces - Counter(numbers(throw.text))


def _has_total(throw: Moment) -> bool:
    return sum(throw.faces) in numbers(throw.text)


def _signs(throw: Moment) -> Iterator[tuple[str, str]]:
    """Each place that seems to tell this roll wrongly, and what it prints."""
    faces, total = sorted(throw.faces), sum(throw.faces)
    has_faces, has_total = _has_faces(throw), _has_total(throw)
    strays = [draw.value + 1 for draw in throw.trace.draws if not draw.die]
    for line in () if has_faces and has_total else throw.text.split("\n")[-30:]:
        for found in _RUN.finditer(line):
            run, place = numbers(found["run"]), re.sub(r"\d+", "#", line[: found.end()])
            is_other = total in run or set(run) <= set(throw.held.values())
            is_other |= len(run) == 1 and (has_total or run[0] in faces)
            is_told = found["label"] and not (is_other or players.UNSURE.search(line))
            if sorted(run) == faces and found["total"] and not has_total:
                joined = int("".join(map(str, run)))
                slips = total - 1, total + 1, joined, *(len(run) * face for face in run)
                if "+" in found["run"] or int(found["total"]) in slips:
                    yield place, f"{found['total']} as their total"
            elif not has_faces and len(run) == len(faces) and set(run) < set(faces):
                yield place, "one die twice"
            elif not has_faces and is_told and len(run) in (1, len(faces)):
                is_stray = f" {spaced(run)} " in f" {spaced(strays)} "
                yield place, spaced(run) + (_IDLE if is_stray else "")
