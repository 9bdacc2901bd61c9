"""Which draws are dice, and whether they are drawn anew for every roll."""

import random
from collections import Counter

from dicehall.check.dialogue import cannot_drive
from dicehall.check.findings import Fail, OutOfReach
from dicehall.check.runner import Case, Runner, Typist
from dicehall.check.trace import ENDED, Run, numbers
from dicehall.words import plural

MAX_SITES = 40
MAX_TUMBLES = 20
SHAKES = 6
FRESH = "Each roll gets new dice."


def find_dice(runner: Runner, typist: Typist, dice: int) -> str:
    """Tell the runner which draws are dice: those that come `dice` to a roll."""
    strong, weak, sized = _sort_sites(runner, typist)
    for sites in strong, strong + weak, sized:
        runner.sites = sites
        if sites and _comes_in_rolls(_without_tumbling(runner, typist, dice), dice):
            return FRESH
    runner.sites = strong + weak
    run = _longest(runner, typist)
    if runner.sites and _drawn_once(run, dice):
        raise Fail(
            "A die is drawn once, outside the loop, and then used for every roll.",
            "A variable keeps its value until it is given a new one.",
            run.excerpt(lines=12),
        )
    wanted = plural(dice, "die", "dice")
    raise cannot_drive(run, f"It did not go on drawing {wanted} for each roll.")


def add_dice(runner: Runner, typist: Typist) -> None:
    """Add the dice that are drawn only when the program is played another way."""
    if not all(runner.counted):
        return  # The draws of another place would put the count out of step.
    known, runner.sites = runner.sites, []
    strong, _, _ = _sort_sites(runner, typist)
    runner.sites = list(dict.fromkeys(known + strong))


def _sort_sites(
    runner: Runner, typist: Typist
) -> tuple[list[int], list[int], list[int]]:
    """Shake each place that draws, alone, and see what changes.

    Returns those that change the game's course or its large numbers, such as the
    money; those that change only other output; and, of both, those of a die's size.
    A pause or a throw-away draw changes nothing.
    """

    still = [runner.play_soundly(Case(salt=salt), typist) for salt in range(SHAKES)]
    sizes = {draw.site: draw.highest + 1 for run in still for draw in run.draws}
    if len(sizes) > MAX_SITES:
        raise OutOfReach("It draws random numbers in too many places to follow.")
    strong: list[int] = []
    weak: list[int] = []
    for site in sizes:
        changed_text = False
        for salt, before in enumerate(still):
            after = runner.play_soundly(Case(salt=salt, shaken=site), typist)
            changed_text |= after.text != before.text
            if _course(runner, after) != _course(runner, before):
                strong.append(site)
                break
        else:
            weak += [site] if changed_text else []
    return strong, weak, [site for site in strong + weak if sizes[site] == runner.sides]


def _course(runner: Runner, run: Run) -> object:
    large = [number for number in numbers(run.text) if number > runner.sides]
    return len(run.reads), len(run.draws), large


def _without_tumbling(runner: Runner, typist: Typist, dice: int) -> Run:
    """If every roll makes too many draws, find by changing each which ones count."""
    run = _longest(runner, typist)
    size, *others = run.bursts() or [0]
    if set(others) != {size} or not dice < size <= MAX_TUMBLES * dice:
        return run
    faces = random.Random(0).choices(range(1, runner.sides + 1), k=size * 20)
    before = _course(runner, runner.play_soundly(Case.listed(faces), typist))
    counted = []
    for place in range(size):
        changed = faces.copy()
        changed[place::size] = [face % runner.sides + 1 for face in faces[place::size]]
        after = _course(runner, runner.play_soundly(Case.listed(changed), typist))
        counted.append(after != before)
    if sum(counted) == dice:
        runner.counted = counted
    return _longest(runner, typist)


def _longest(runner: Runner, typist: Typist) -> Run:
    runs = [runner.play_soundly(Case(salt=salt), typist) for salt in range(3)]
    return max(runs, key=lambda run: len(run.draws))


def _comes_in_rolls(run: Run, dice: int) -> bool:
    """Whole rolls, each followed by some output; not a store of dice for later."""
    bursts = run.bursts()
    if len(run.draws) < 2 * dice:  # Under some rules, a whole game.
        return bursts == [dice] and run.ending == ENDED and len(run.reads) < 4
    if set(bursts) == {dice}:
        return True
    # It may ask before each die, or never ask at all.
    evenly = len(bursts) == 1 or bursts[0] == 1 and (dice == 1 or set(bursts) == {1})
    return evenly and len(run.draws) % dice == 0 and all(run.after_each_roll(dice)[:-1])


def _drawn_once(run: Run, dice: int) -> bool:
    """Whether a roll is made up only by counting dice that were never drawn again."""
    later = run.bursts()[1:]
    if not later:
        rounds = {read.said for read in run.reads if read.draws == len(run.draws)}
        return len(run.draws) == dice and len(rounds) > 2
    once = sum(count == 1 for count in Counter(d.site for d in run.draws).values())
    return once > 0 and len(later) > 3 and set(later[1:]) == {dice - once}
