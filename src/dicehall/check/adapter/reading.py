"""Read a die's faces from what the program prints. Faces that are printed bind."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from operator import and_

from dicehall.check.adapter.dice import WIDE, Die, Site, counted
from dicehall.check.adapter.guesses import Role
from dicehall.check.adapter.table import Kind, Pins, Row, Table
from dicehall.check.adapter.trace import Trace
from dicehall.check.model.alphabet import Alphabet
from dicehall.check.run.trace import in_digits, numbers
from dicehall.model.script import ASK, Options, Roll

ENOUGH = 12  # Draws, for a formula to fit by more than chance.
MAX_GAMES, MAX_DRAWS = 16, 40  # And from one game.
MAX_FACES = 120

Sighted = list[tuple[int, str]]  # Each draw, and what is printed after it.
Seen = list[tuple[int, Counter[int]]]  # The same, with only the numbers.


def pins(
    games: Iterable[Trace], alphabet: Alphabet, table: Table, is_doubted: bool
) -> Iterator[Pins]:
    """The dice that it prints; and the same, with other wide draws taken for none."""
    seen = _sightings(games, alphabet, ENOUGH * (30 if is_doubted else 3))
    dice = {s: die for s in seen if (die := _read(s.size, seen[s], alphabet))}
    for size in {site.size for site in seen}:
        few = [site for site in seen if site.size == size and len(seen[site]) < ENOUGH]
        if die := _read(size, [one for site in few for one in seen[site]], alphabet):
            dice |= dict.fromkeys(few, die)
    has_fair = any(die.is_fair for die in dice.values())
    probe = alphabet.probes(alphabet.freedoms[0], max(alphabet.sides))[0]
    found: dict[Row, object] = {}
    for site, die in dice.items():
        place, is_near = Row(Kind.PLACE, site), abs(len(die.faces) - die.sides) <= 2
        may_be_die = (is_near or not has_fair) and (is_doubted or die.sides > 3)
        if die.is_fair and table.chosen.get(place, Role.USUAL) is Role.USUAL:
            found[place] = found[Row(Kind.RANGE, (site.size, die.sides))] = die
        elif may_be_die and not die.is_fair and die.faces[0] - 1 not in probe.bonuses:
            is_total = 1 < alphabet.dice == die.faces[0] and not is_near
            found[place] = replace(die, is_total=is_total)
    others = [Row(Kind.PLACE, s) for s in seen if s not in dice and s.size >= WIDE]
    if found:
        yield found
    if found and others and is_doubted:
        yield dict.fromkeys(others, Role.STRAY) | found


def are_printed(traces: Iterable[Trace]) -> bool:
    """Whether each roll is printed as it was dealt: its faces, or their total."""
    rolls = [
        (move.faces, set(numbers(trace.between(first, end))))
        for trace in traces
        for move, first, end, *_ in trace.beats[:MAX_DRAWS]
        if isinstance(move, Roll)
    ]
    are_all = all(sum(faces) in shown or shown >= {*faces} for faces, shown in rolls)
    return are_all and len({sum(faces) for faces, _ in rolls}) > 2


def misnames_a_pick(trace: Trace) -> bool:
    """Whether it prints, for some pick, only a name that nobody chose."""
    chosen = {ask.answer for ask in trace.script.asks}
    for move, first, end, *_ in trace.beats:
        if isinstance(move, Roll) and move.names:
            text = trace.between(first, end + trace.events.startswith(ASK, end))
            shown = {name for name in move.names if _times(name, text)}
            if shown - chosen and move.names[move.faces[0] - 1] not in shown:
                return True
    return False


def _times(name: str, text: str) -> int:
    return len(re.findall(rf"(?i)\b{re.escape(name)}", text))


def _sightings(
    games: Iterable[Trace], alphabet: Alphabet, wanted: int
) -> dict[Site, Sighted]:
    found: dict[Site, Sighted] = defaultdict(list)
    telling = re.compile(r"\w" if alphabet.names else r"\d")
    for trace in games:
        text, draws = trace.run.text, trace.draws[:MAX_DRAWS]
        for number, draw in enumerate(draws):
            ends = [d.at for d in draws[number:] if d.site.size == draw.site.size]
            ends += [len(text)] if trace.run.ended and trace.draws == draws else []
            windows = (in_digits(text[draw.at : end][:600]) for end in ends)
            shown = next(filter(telling.search, windows), "")
            found[draw.site] += [(draw.value, shown)] if shown else []
        wanted -= len(draws)
        if wanted <= 0 or not draws or trace.run.looped:
            break
    return found


def _read(size: int, sighted: Sighted, alphabet: Alphabet) -> Die | None:
    if len(sighted) < ENOUGH:
        return None
    for names in (n for n in alphabet.names if size == len(n) or size >= WIDE):
        plain = Die(len(names), counted(1, len(names)))
        ways = (
            _named(replace(plain, cut=n), size, sighted, names) for n in (0, len(names))
        )
        die = next(filter(None, ways), None)
        if die or size == len(names) or len(alphabet.sides) == 1:
            return die  # A number that it prints for a name is its own affair.
    seen = [(value, Counter(numbers(text))) for value, text in sighted]
    # Numbers that are printed every time, as in "Die 2", say nothing of the dice.
    always = reduce(and_, (shown for _, shown in seen))
    seen = [(value, shown - always) for value, shown in seen]
    for die in _formulas(size, seen, alphabet):
        if all(die.faces[die.index(value, size)] in shown for value, shown in seen):
            met = {die.index(value, size) for value, _ in seen}
            if not die.is_fair and len(met) < len(die.faces) <= ENOUGH:
                continue  # The face that would blame it may be the one not seen.
            if alphabet.may_count_from_0 and set(die.faces) == set(range(die.sides)):
                die = replace(die, faces=tuple(face + 1 for face in die.faces))
            return replace(die, is_seen=True)
    return None


def _named(die: Die, size: int, sighted: Sighted, names: Options) -> Die | None:
    """Each name goes to the draws after which it is printed most. One may be left."""
    faces: dict[int, int] = {}
    for face, name in enumerate(names, 1):
        times = defaultdict(set)
        for value, text in sighted:
            times[die.index(value, size)].add(_times(name, text))
        highs = sorted(map(max, times.values()))
        most = [
            n for n in times if len(times) == die.sides and min(times[n]) > highs[-2]
        ]
        faces |= dict.fromkeys(most, face)
    spare = [face for face in die.faces if face not in faces.values()]
    order = tuple(faces.get(n, spare[0] if spare else 0) for n in range(die.sides))
    return replace(die, faces=order, is_seen=True) if len(spare) < 2 else None


def _formulas(size: int, seen: Seen, alphabet: Alphabet) -> Iterator[Die]:
    is_small = size in alphabet.sides or size < 2 * min(alphabet.sides)
    counts = [size] if is_small else [*alphabet.sides, *range(2, MAX_FACES), size]
    value, shown = seen[0]
    for count in dict.fromkeys(n for n in counts if 1 < n <= min(size, MAX_FACES * 10)):
        sides = min(alphabet.sides, key=lambda sides: abs(sides - count))
        for cut in (0,) if count == size else (0, count):
            yield (die := Die(sides, counted(1, count), cut))
            for first in (number - die.index(value, size) for number in shown):
                yield replace(die, faces=counted(first, count))
            if count == sides:
                yield from _listed(die, size, seen)


def _listed(die: Die, size: int, seen: Seen) -> Iterator[Die]:
    """With faces in an order of its own, if each can be read."""
    common = defaultdict(list)
    for value, shown in seen:
        common[die.index(value, size)].append(shown.keys() & die.faces)
    often = Counter(number for _, shown in seen for number in shown)
    every = (set.intersection(*common[n] or [set()]) for n in range(die.sides))
    faces = tuple(min(some, key=often.__getitem__, default=0) for some in every)
    is_read = all(faces) and len(set(faces)) >= max(2, die.sides - 1)
    if is_read and min(map(len, common.values())) > 1:
        yield replace(die, faces=faces)
