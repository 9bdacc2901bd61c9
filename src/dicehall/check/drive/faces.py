"""Which face each draw gives: read from the output or, failing that, by replaying."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial, reduce
from operator import and_

from dicehall.check.drive.dice import Dice, Die, Site, noise, orders, plain
from dicehall.check.drive.played import Draw, Played
from dicehall.check.drive.script import Outline
from dicehall.check.drive.sites import Choice, Sample, text_of
from dicehall.check.run.trace import in_digits, numbers

ENOUGH_TO_READ = 12
MIN_CARDS = 10  # With fewer faces, half could be shown by chance.
MAX_FACES = 20  # A wrong die is looked for up to this, and near the right size.

Shown = tuple[list[Draw], Counter[int]]  # A roll, and the numbers printed after it.
Seen = list[tuple[int, Counter[int]]]  # The same, for each draw of one place.


def dice_of(choice: Choice, samples: list[Sample], outline: Outline) -> Dice:
    rolls = _shown(choice.of(samples), outline) if outline.rolls_again else []
    seen = {site: _seen_at(site, rolls) for site in sorted(choice.sites)}
    found = {s: die for s in seen if (die := _read(s.size, seen[s], outline))}
    for site in sorted(seen.keys() - found.keys()):
        # With few draws of its own, it may still agree with another place.
        kin = [die for die in found.values() if die.size == site.size]
        pooled = [pair for s in seen if s.size == site.size for pair in seen[s]]
        agreeing = [die for die in kin if seen[site] and _explains(die, seen[site])]
        listed = _read_list(site.size, pooled, outline)
        if listed and not listed.is_fair(outline.sides):  # Or it may have been misread.
            is_so = all(_repeats(listed, {site}, sample) for sample in samples[:6])
            listed = listed if is_so else None
        die = next(iter(agreeing), listed) or _read_cards(site.size, pooled, outline)
        if die:
            found[site] = die
    found = {site: _from_one(die, outline) for site, die in found.items()}
    followed = True
    for size in {site.size for site in choice.sites - found.keys()}:
        unseen = {site for site in choice.sites - found.keys() if site.size == size}
        kin = [die for die in found.values() if die.size == size]
        die = None if found else _read_sum(size, rolls, outline)
        die = die or _by_replay(unseen, kin, samples, outline)
        followed &= die is not None
        found |= dict.fromkeys(unseen, die or plain(size, max(outline.sides)))
    every = {draw.site for sample in samples for draw in sample.played.draws}
    idle = frozenset(every - choice.sites)
    return Dice(found, idle, choice.counted, followed=followed)


def renumbered(dice: Dice, outline: Outline) -> Iterator[Dice]:
    """The other orders that the faces may be in, where the output leaves it open."""
    open_ = {
        site: die
        for site, die in dice.by_site.items()
        if not (die.seen and die.is_fair(outline.sides) and die.is_in_order)
    }
    for count in {len(die.faces) for die in open_.values()}:
        is_exact = all(die.size == count for die in open_.values())
        for faces in orders(count, count in outline.sides, any_turn=not is_exact):
            other = {
                site: die._replace(faces=faces, seen=False)
                for site, die in open_.items()
                if len(die.faces) == count and die.faces != faces
                # What was seen may be misprinted, but only from the usual faces.
                if not die.seen or faces == plain(count, count).faces
            }
            if other:
                yield replace(dice, by_site={**dice.by_site, **other})


def _from_one(die: Die, outline: Outline) -> Die:
    """A coin or a wheel may rightly be numbered from 0. Its games will show."""
    count = len(die.faces)
    if outline.may_count_from_0 and count in outline.sides and min(die.faces) == 0:
        return die._replace(faces=tuple(face + 1 for face in die.faces), seen=False)
    return die


def _shown(games: list[Played], outline: Outline) -> list[Shown]:
    dice, rolls = outline.dice, []
    for game in games:
        texts = game.after_each_roll(dice)
        for number, text in enumerate(texts if game.run.ended else texts[:-1]):
            roll = game.draws[number * dice : (number + 1) * dice]
            rolls.append((roll, Counter(numbers(in_digits(text)))))
    if len(rolls) < ENOUGH_TO_READ:
        return []
    # Numbers that are printed every time, as in "Die 2", say nothing of the dice.
    always = reduce(and_, (shown for _, shown in rolls))
    return [(roll, shown - always) for roll, shown in rolls]


def _shapes(size: int, outline: Outline) -> list[Die]:
    """The dice that a draw of this size may be made into, the right ones first."""
    if size in outline.sides or size < 2 * min(outline.sides):
        return [plain(size, size)]
    near = [sides + off for off in (0, -1, 1, -2, 2) for sides in outline.sides]
    near += [n for s in outline.sides if s > MAX_FACES for n in (s // 2, s * 10)]
    shapes = [
        plain(size, count, scale)
        for count in dict.fromkeys([*near, *range(2, MAX_FACES + 1)])
        for scale in (size, count)
        if 1 < count <= size
    ]
    # As in int(random() * 1000) % 6.
    cut = [plain(size, s, 10**n) for s in outline.sides for n in range(2, 6)]
    return shapes + [die for die in cut if 10 * len(die.faces) < die.scale < size]


def _formulas(size: int, outline: Outline) -> Iterator[Die]:
    for die in _shapes(size, outline):
        for faces in orders(len(die.faces), len(die.faces) in outline.sides):
            yield die._replace(faces=faces, seen=True)


def _seen_at(site: Site, rolls: list[Shown]) -> Seen:
    seen = [(d.value, shown) for roll, shown in rolls for d in roll if d.site == site]
    if len(seen) < ENOUGH_TO_READ:
        return seen
    always = reduce(and_, (shown for _, shown in seen))  # As in "Player 2".
    return [(value, shown - always) for value, shown in seen]


def _explains(die: Die, seen: Seen) -> bool:
    return all(die.face(value) in shown for value, shown in seen)


def _read(size: int, seen: Seen, outline: Outline) -> Die | None:
    formulas = _formulas(size, outline) if len(seen) >= ENOUGH_TO_READ else ()
    return next((die for die in formulas if _explains(die, seen)), None)


def _read_list(size: int, seen: Seen, outline: Outline) -> Die | None:
    """Faces that are picked from a list, in an order of its own."""
    if size not in outline.sides or len(seen) < ENOUGH_TO_READ:
        return None
    common = defaultdict(list)
    for value, shown in seen:
        common[value].append(shown.keys() & range(1, size + 1))
    often = Counter(number for _, shown in seen for number in shown)
    every = (set.intersection(*common[value] or [set()]) for value in range(size))
    faces = tuple(min(some, key=often.__getitem__, default=0) for some in every)
    is_read = (
        all(faces)
        and len(set(faces)) >= size - 1
        and min(map(len, common.values())) > 2
    )
    return Die(size, size, faces, seen=True) if is_read else None


def _read_cards(size: int, seen: Seen, outline: Outline) -> Die | None:
    """As in a pack, a few of many faces may be told by name."""
    if min(outline.sides) < MIN_CARDS or len(seen) < 2 * ENOUGH_TO_READ:
        return None
    for die in _shapes(size, outline):
        told = sum(die.face(value) in shown for value, shown in seen)
        if die.is_fair(outline.sides) and 2 * told > len(seen):
            return die._replace(seen=True)
    return None


def _read_sum(size: int, rolls: list[Shown], outline: Outline) -> Die | None:
    if not rolls or any(d.site.size != size for roll, _ in rolls for d in roll):
        return None
    for die in _formulas(size, outline):
        if all(sum(die.face(d.value) for d in roll) in shown for roll, shown in rolls):
            return die
    return None


def _by_replay(
    sites: set[Site], kin: list[Die], samples: list[Sample], outline: Outline
) -> Die | None:
    """A formula fits if other draws of the same faces give the very same games."""
    if any(site.is_digit for site in sites):
        return None  # The number may pick from a list of rolls, in any order.
    using = [s for s in samples if any(d.site in sites for d in s.played.draws)]
    using.sort(key=lambda sample: not sample.played.run.ended)

    def text(die: Die, index: int, salt: int) -> str:
        def deal(site: Site, count: int, own: int) -> int:
            return die.value(index, salt) if site in sites else noise(site, count, 0)

        return text_of(using[0].replay(deal))

    def tells_apart(die: Die) -> bool:
        """Numbers that are too large to guess all play alike, whatever the formula."""
        low, high = ({text(die, index, n) for n in (0, 1)} for index in (2, MAX_FACES))
        return len(low) == len(high) == 1 and low != high

    is_telling = max(outline.sides) <= MAX_FACES or any(
        played.run.ended or sum(draw.site in sites for draw in played.draws) > 1
        for _, played, _ in using[:6]
    )

    shapes = _shapes(next(iter(sites)).size, outline)
    for die in [*kin, *shapes]:
        if len(die.faces) == die.size:
            return die
        fits = all(_repeats(die, sites, sample) for sample in using[:6])
        if fits and (is_telling or tells_apart(die)):
            coarser = shapes if outline.has_secret else []
            return _coarsest(die, coarser, cache(partial(text, die, salt=0)))
    return None


def _coarsest(die: Die, others: list[Die], text: Callable[[int], str]) -> Die:
    """A formula for 100 faces fits a secret of 10 too, whose games repeat by tens."""
    count = len(die.faces)
    for other in others:
        if 2 < len(other.faces) < count and not count % len(other.faces):
            alike = defaultdict(list)
            for index in range(count):
                alike[other.face(die.value(index, 0))].append(index)
            repeats = all(text(n) == text(ns[0]) for ns in alike.values() for n in ns)
            if repeats and len(set(map(text, range(count)))) == len(other.faces):
                return other
    return die


def _repeats(die: Die, sites: set[Site], sample: Sample) -> bool:
    def deal(site: Site, count: int, own: int) -> int:
        value = noise(site, count, sample.salt)
        index = die.faces.index(die.face(value))
        return die.value(index, count) if site in sites else value

    again, first = sample.replay(deal), sample.played
    return (again.shape, text_of(again)) == (first.shape, text_of(first))
