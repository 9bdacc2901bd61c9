"""Does a program draw new dice for each roll, and as many as a roll has?

No script can test that, so it is seen in games whose dice fall as they will.
"""

import re
import time
from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby
from math import gcd

from dicehall.check.adapter.search import Adapter
from dicehall.check.adapter.trace import Luck, Trace
from dicehall.check.oracle.gate import Basis, Divergence
from dicehall.model.script import ASK, DIE
from dicehall.words import plural

GAMES, ANSWERS, TICKS = 8, 6, 4
_TELLS_A_ROLL = re.compile(r"(?i)\b(rolled|rolls|threw|throws|dice|die)\b\D{0,6}\d")

Faults = Iterator[tuple[str, str, bool]]  # A message, a hint, and whether it is plain.


def fault(adapter: Adapter) -> Divergence | None:
    """Looked for only where the probes went wrong."""
    if adapter.fit.score == 1 or adapter.fit.is_stuck or never_match(adapter):
        return None
    games = [adapter.wander(Luck(strays=number)) for number in range(GAMES)]
    games = [game for game in games if game.draws and not game.run.broke]
    games.sort(key=lambda game: -len(game.timeline))
    for find in (_once, _again, _in_vain, _miscounted) if games else ():
        for cause, hint, plain in find(adapter, games):
            return Divergence(cause, hint, games[0], is_plain=plain, basis=Basis.TABLE)
    return None


def never_match(adapter: Adapter) -> bool:
    """Whether each die of a roll is drawn from one face fewer than the last."""
    dice, sides = adapter.alphabet.dice, max(adapter.alphabet.sides)
    sizes = [draw.site.size for draw in adapter.fit.traces[0].draws[:dice]]
    is_falling = dice > 1 and sizes == list(range(sides, sides - dice, -1))
    return is_falling and adapter.fit.score < 1


def is_controlled(adapter: Adapter) -> bool:
    fit = adapter.fit
    return (fit.score == 1 and not fit.blames) or fit.is_stuck or adapter.controls(fit)


def _once(adapter: Adapter, games: list[Trace]) -> Faults:
    """Roll follows roll, but some die is never drawn again."""
    game = max(games, key=lambda game: (len(game.reads), -len(game.draws)))
    dice = adapter.alphabet.dice
    drawn = Counter(draw.reads for draw in game.draws)  # By the answers before them.
    later = [drawn[count] for count in range(2, len(game.reads) - 1)][-ANSWERS:]
    kept = sum(n for n in Counter(d.site for d in game.draws).values() if n <= dice)
    goes_on = len({read.said for read in game.reads[-ANSWERS:]}) > 2
    is_stale = kept and later == [max(0, dice - kept)] * ANSWERS
    may_be = adapter.alphabet.choices and not adapter.fit.whole_games[1:]
    if is_stale and goes_on and may_be:
        message = "A die is drawn once, outside the loop, and then used for every roll."
        yield message, "A variable keeps its value until it is given a new one.", True


def _again(adapter: Adapter, games: list[Trace]) -> Faults:
    """What should be drawn once is drawn anew at every question."""
    game, alphabet = games[0], adapter.alphabet
    times = len({draw.reads for draw in game.draws if draw.site.size in alphabet.sides})
    if not alphabet.rolls_again and times >= game.events.count(ASK) > ANSWERS:
        message = "The number should be drawn once; yours draws it again every time."
        yield message, "Is the draw inside the loop?", True


def _in_vain(adapter: Adapter, games: list[Trace]) -> Faults:
    """No draw changes a game, and nor does the clock. A lottery may rightly be lost."""
    game, text = games[0], games[0].run.text
    is_told = len(_TELLS_A_ROLL.findall(text)) > ANSWERS
    lengths = {len(trace.script.events) for trace in adapter.fit.traces}
    is_whole = game.run.ended and len(lengths) > 1
    is_same = all(other.run.text == text for other in games)
    if (is_told or is_whole) and is_same and not _matters(adapter, game, 0):
        for tick in range(1, 1 + TICKS):  # A short game may well repeat by chance.
            time.sleep(1.1)  # Its dice may come from a clock that we do not move.
            if adapter.wander(Luck(seconds_later=1009 * tick)).run.text != text:
                return
        message = "Every game goes the same way, whatever random numbers it draws."
        hint = "Is the number used? Is a fraction cut off before it is multiplied?"
        yield message, hint, all(read.is_given for read in game.reads)


def _miscounted(adapter: Adapter, games: list[Trace]) -> Faults:
    """Between two questions it draws dice in other numbers than the model does."""
    dice, game, fit = adapter.alphabet.dice, games[0], adapter.fit
    is_in_step = any(DIE + ASK + DIE in t.events[: t.agreed] for t in fit.traces)
    is_in_step |= any(len(trace.script.rolls) > 1 for trace in fit.whole_games)
    if is_in_step or any(die.is_total for die in adapter.dice):
        return
    right = _burst(trace.script.events for trace in fit.traces)
    own = _burst(
        g.events.rstrip("" if g.run.ended or g.left_at else DIE) for g in games
    )
    needed = f"A roll needs {plural(dice, 'die', 'dice')}"
    if 0 < own < dice:
        has_strays = any(one.dice != one.draws for one in games)
        is_plain = not has_strays and is_controlled(adapter)
        hint = "Does each die get a random number of its own?"
        yield f"{needed}; yours draws only {own}.", hint, is_plain
    elif own > right or own % dice:
        # Dice that tumble, or that are thrown away, are no fault.
        at_once = {len([*same]) for _, same in groupby(d.at for d in game.dice[:-own])}
        matter = (_matters(adapter, game, number) for number in range(own))
        if at_once == {own} or own < 2 * right or ASK + DIE in game.events[1:]:
            message = f"{needed}; yours rolls {'two' if own == 2 else own} dice."
            is_plain = at_once == {own} and all(matter)
            yield message, "Count the draws in a roll.", is_plain


def _burst(games: Iterator[str]) -> int:
    bursts = chain.from_iterable(re.findall(f"{DIE}+", events) for events in games)
    return gcd(*map(len, bursts))


def _matters(adapter: Adapter, game: Trace, number: int) -> bool:
    """Whether one of a game's draws changes what it prints."""
    sites = [draw.site for draw in game.draws[: number + 1]]
    site, nth = sites[-1], sites.count(sites[-1])
    lucks = (game.luck._replace(forced=(site, nth, n)) for n in (0, site.size - 1))
    return any(adapter.wander(luck).run.text != game.run.text for luck in lucks)
