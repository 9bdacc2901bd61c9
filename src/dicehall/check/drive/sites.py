"""Which draws are dice. Each place that draws is shaken alone, to see what changes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from math import gcd
from typing import NamedTuple

from dicehall.check.drive import keys, prompts
from dicehall.check.drive.dialogue import Deal, Dialogue, noisy
from dicehall.check.drive.dice import Site, noise
from dicehall.check.drive.played import Played
from dicehall.check.drive.script import Outline
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import Ending, numbers
from dicehall.check.verdict import OutOfReach

MAX_SITES = 40
MAX_GAMES = 16
ENOUGH_ROLLS, ENOUGH_EVENTS = 48, 400
SHAKES = 5
_CLOCK = re.compile(r"\d+(:\d\d)+|\d+\.\d*[1-9]\d*")


class Sample(NamedTuple):
    """A game whose every draw was noise, and a way to play it with other draws."""

    salt: int
    played: Played
    replay: Callable[[Deal], Played]


class Choice(NamedTuple):
    """One view of which draws are the dice."""

    sites: frozenset[Site]
    counted: tuple[bool, ...] = (True,)

    def of(self, samples: list[Sample]) -> list[Played]:
        return [sample.played.only(self.sites, self.counted) for sample in samples]


def take_samples(runner: Runner, dialogue: Dialogue, first: Played) -> list[Sample]:
    """Games that go on and on, as `first` did, and some that make the other choices."""

    def sample(salt: int, dialogue: Dialogue) -> Sample:
        def replay(deal: Deal) -> Played:
            return dialogue.wander(runner, deal)

        return Sample(salt, replay(noisy(salt)) if salt else first, replay)

    samples: list[Sample] = []
    rolls = events = 0
    for salt in range(MAX_GAMES):
        if salt > 1 and (rolls >= ENOUGH_ROLLS or events >= ENOUGH_EVENTS):
            break
        samples.append(sample(salt, dialogue))
        played = samples[-1].played
        if played.run.ending in (Ending.LOOPED, Ending.FLOODED):
            return samples
        busiest = max(Counter(d.site for d in played.draws).values(), default=0)
        rolls += min(busiest, len(played.draws) // dialogue.outline.dice)
        events += len(played.reads) + len(played.draws)
    other = _other_choices(dialogue, samples[0].played)
    more = [sample(salt, other) for salt in (-1, -2) if other != dialogue]
    return samples + [one for one in more if not one.played.run.broke]


def _other_choices(dialogue: Dialogue, played: Played) -> Dialogue:
    for read in played.reads:
        for options in dialogue.outline.choices:
            key = dialogue.hints.no or dialogue.outline.keys.get(options[1])
            key = key or keys.labelled(read.said, options).get(options[1])
            is_offered = read.draws and not prompts.is_pause(read.said)
            if key and is_offered and not prompts.offers_another_game(read.said):
                same_case = key.lower() if str(read.answer).islower() else key
                dialogue = dialogue.changed(prompts.signature(read.said), same_case)
    return dialogue


def shake(samples: list[Sample], outline: Outline) -> tuple[set[Site], set[Site]]:
    """Those that change the game's course; and those that change only its text.

    A pause or a throw-away draw changes nothing.
    """
    drawn = [{draw.site for draw in sample.played.draws} for sample in samples]
    every = set().union(*drawn)
    if len(every) > MAX_SITES:
        raise OutOfReach("It draws random numbers in too many places to follow.")
    strong, weak = set(), set()
    for site in every:
        using = [s for s, sites in zip(samples, drawn, strict=True) if site in sites]
        # A place that is seldom reached needs more shakes to show itself.
        drawn_here = sum(d.site == site for s in using for d in s.played.draws)
        count = min(len(using), SHAKES) if drawn_here > 2 * SHAKES else 2 * SHAKES
        games = islice(cycle(sorted(using, key=_cost)), count)
        for shake, (salt, before, replay) in enumerate(games, 1):
            after = replay(noisy(salt, site, shake))
            if _course(after, outline) != _course(before, outline):
                strong.add(site)
                break
            if text_of(after) != text_of(before):
                weak.add(site)
    return strong, weak - strong


def choices(
    samples: list[Sample], strong: set[Site], weak: set[Site], outline: Outline
) -> list[Choice]:
    """The views that are worth a try, the likeliest first."""
    every = {draw.site for sample in samples for draw in sample.played.draws}
    sized = {site for site in strong | weak if site.size in outline.sides}
    groups = [strong, strong | weak, sized, strong | sized]
    # A remark that is picked at random may hold a number, and so seem to matter.
    sizes = sorted({site.size for site in strong}, reverse=True)
    groups += [{site for site in strong if site.size == size} for size in sizes]
    groups.append(strong - _in_greeting(samples))
    if outline.anyone_may_start:  # The players may roll for that.
        first = samples[0].played.draws[: outline.players * outline.dice]
        groups.append(strong - {draw.site for draw in first})
    if outline.dice == 1:
        # A card that is dealt face down may matter in none of the samples.
        drawn = [Counter(draw.site for draw in one.played.draws) for one in samples]
        dealt = {site for site in every if all(counts[site] <= 1 for counts in drawn)}
        groups.append(strong | {site for site in dealt if site.size in sizes})
    if not outline.rolls_again:
        groups += [{site} for site in sorted(strong | weak)]
    if not any(sample.played.run.ended for sample in samples) and not weak:
        groups.append(every)  # A silent program shows nothing until its end.
    found = [
        choice
        for group in dict.fromkeys(map(frozenset, groups))
        if group
        for choice in _with_tumbling(Choice(group), samples, outline)
    ]
    in_rolls = {one: comes_in_rolls(one.of(samples), outline) for one in found}
    return sorted(in_rolls, key=lambda choice: not in_rolls[choice])


def _in_greeting(samples: list[Sample]) -> set[Site]:
    """The places that draw only before the first prompt."""
    early, later = set[Site](), set[Site]()
    for _, played, _ in samples:
        begins = played.reads[0].draws if played.reads else 0
        early.update(draw.site for draw in played.draws[:begins])
        later.update(draw.site for draw in played.draws[begins:])
    return early - later


def comes_in_rolls(games: list[Played], outline: Outline) -> bool:
    """Whole rolls, as they are needed; not a store of dice for later."""
    dice, bursts = outline.dice, [n for game in games for n in game.bursts()]
    if not bursts or any(len(g.draws) % dice for g in games if g.run.ended):
        return False
    if min(bursts) > dice:
        rolls = [text for game in games for text in game.after_each_roll(dice)[:-1]]
        return all(rolls) or not outline.choices
    # It may ask before each die, but must not come up short.
    whole = [n for game in games for n in game.bursts()[:-1]]
    asked = {
        prompts.signature(r.said)
        for g in games
        for r in g.reads
        if r.draws and not prompts.is_pause(r.said) and r.draws % dice
    }
    between = {
        prompts.signature(r.said) for g in games for r in g.reads if not r.draws % dice
    }
    one_by_one = set(whole) == {1} and not asked & between
    return one_by_one or not any(n % dice for n in whole)


def text_of(played: Played) -> str:
    return _CLOCK.sub("", played.run.text)


def _with_tumbling(
    choice: Choice, samples: list[Sample], outline: Outline
) -> Iterator[Choice]:
    """If every roll makes too many draws, see whether only the last ones count."""
    games = choice.of(samples)
    size = gcd(*(n for g in games for n in g.bursts()[: None if g.run.ended else -1]))
    dice = outline.dice
    if size > dice and size % dice == 0:
        each = (*[False] * (size // dice - 1), True) * dice
        last = (*[False] * (size - dice), *[True] * dice)
        for counted in dict.fromkeys((each, last)):
            tumbling = choice._replace(counted=counted)
            if all(_only_counted_matter(tumbling, s, outline) for s in samples[:3]):
                yield tumbling
    yield choice


def _only_counted_matter(choice: Choice, sample: Sample, outline: Outline) -> bool:
    drawn = 0

    def deal(site: Site, count: int, own: int) -> int:
        nonlocal drawn
        drawn += site in choice.sites
        counts = choice.counted[(drawn - 1) % len(choice.counted)]
        is_kept = counts or site not in choice.sites
        return noise(site, count, sample.salt if is_kept else ~sample.salt)

    return _course(sample.replay(deal), outline) == _course(sample.played, outline)


def _cost(sample: Sample) -> tuple[bool, int]:
    """A short game is quick to shake, but one of a single roll may not budge."""
    events = len(sample.played.draws) + len(sample.played.reads)
    return events < 8, events


def _course(played: Played, outline: Outline) -> object:
    large = [n for n in numbers(text_of(played)) if n > min(outline.sides)]
    return played.shape, large
