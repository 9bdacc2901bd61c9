"""The faults that dealt dice would hide: wrong faces, and a wrong seed."""

import time
from dataclasses import replace
from itertools import pairwise
from math import log

from dicehall.check.adapter import prompts
from dicehall.check.adapter.dice import Die
from dicehall.check.adapter.guesses import Aside
from dicehall.check.adapter.search import Adapter
from dicehall.check.adapter.trace import Luck, Trace
from dicehall.check.oracle import drawing
from dicehall.check.oracle.gate import Basis, Divergence
from dicehall.check.verdict import Review
from dicehall.model.script import Roll, Script
from dicehall.model.telling import either
from dicehall.words import spaced

MAX_GAMES = 14
BEYOND_CHANCE, UNLIKELY = 20, 7  # Evidence, as minus the logarithm of its probability.
OWN_DICE = 60  # In one game with its own.
_NOT_FOLLOWED = (
    "It turns random numbers into faces in a way that the checker cannot "
    "follow, so the dice could not be controlled."
)


def faces(adapter: Adapter) -> str:
    alphabet, game = adapter.alphabet, adapter.wander()
    if drawing.never_match(adapter):
        message = "Each die is drawn from the faces left, so no two ever match."
        hint = "Draw each die by itself, from all the faces."
        raise Divergence(message, hint, game, basis=Basis.TABLE)
    wrong = [die for die in adapter.dice if not die.is_fair][:1]
    is_redrawn = any(_is_thrown_away(adapter, die) for die in wrong)
    if is_redrawn or not drawing.is_controlled(adapter):
        raise Review(_NOT_FOLLOWED)
    for die in wrong:
        # A face that it should not have; or one that it lacks, and so cannot show.
        odd = max(set(die.faces) ^ set(range(1, die.sides + 1)))
        told = f"a die should show 1 to {die.sides}; yours {_range(die, odd)}"
        for names in (one for one in alphabet.names if len(one) == die.sides):
            told = f"it should pick {either(names)}; yours has {len(die.faces)} picks"
        message, dice = f"The range is wrong: {told}.", spaced([odd] * alphabet.dice)
        hint = "Work out the lowest and the highest value that your formula can give."
        if die.is_total:
            message = (
                f"It draws one of {len(die.faces)} numbers, all equally likely. "
                f"The total of {alphabet.dice} dice does not fall like that."
            )
            hint, dice = "Draw each die by itself, and add them.", ""
        is_plain = die.is_seen or game.dice == game.draws or all(adapter.fit.merits)
        found = Divergence(message, hint, game, basis=Basis.TABLE)
        raise replace(found, is_plain=is_plain, dice=dice)
    sides = " or ".join(map(str, alphabet.sides))
    return f"The dice have {sides} faces, as they should."


def _range(die: Die, odd: int) -> str:
    if len(set(die.faces)) < len(die.faces):
        return f"never shows {odd}"
    if die.is_seen or min(die.faces) != 1:
        return f"shows {min(die.faces)} to {max(die.faces)}"
    return f"has {len(die.faces)} faces"


def _is_thrown_away(adapter: Adapter, die: Die) -> bool:
    """Given only a face that it should not have, it draws on and on in silence."""
    asks = adapter.alphabet.wandering.steps
    for face in [face for face in die.faces if not 1 <= face <= die.sides][:1]:
        script = Script((*asks, *[Roll((face,), die.sides)] * 300), finished=False)
        last = adapter.try_out(script).dice[250:]
        return not die.is_total and len({(d.site, d.at, d.reads) for d in last}) == 1
    return False


def seeding(adapter: Adapter) -> str:
    """Let the program use its own dice, at different times of the clock."""
    is_total = any(die.is_total for die in adapter.dice)
    size = 1 if is_total else adapter.alphabet.dice
    evidence = size * log(min(adapter.alphabet.sides))  # In one roll that repeats.

    def play(number: int, first: tuple[str, ...] = ()) -> Trace:
        luck = Luck(free_dice=OWN_DICE, is_own=True, seconds_later=1009 * number)
        return adapter.wander(luck._replace(first=first))

    def rolls(game: Trace) -> list[tuple[int, ...]]:
        values = [draw.value for draw in game.dice]
        return list(zip(*[iter(values)] * size, strict=False))

    games = [first := play(0)]
    if not rolls(first):
        raise Review("It could not be played with its own dice.")
    while len(games) < MAX_GAMES and adapter.alphabet.rolls_again:
        pairs = [a == b for game in games for a, b in pairwise(rolls(game))]
        # The clock may tick once in a game.
        if pairs.count(False) > min(len(games), max(1, len(pairs) // 8)):
            break
        if sum(pairs) * evidence > BEYOND_CHANCE + 6 * pairs.count(False):
            is_reseeded = max(game.run.seeds for game in games) > 1
            cause = "seeded again before" if is_reseeded else "started afresh for"
            message = f"The dice are {cause} each roll, so one roll keeps repeating."
            hint = "Make and seed one generator when the program starts; never copy it."
            longest = max(games, key=lambda game: len(game.draws))
            raise Divergence(message, hint, longest, basis=Basis.TABLE)
        games.append(play(len(games)))
    for number in range(1, 1 + max(MAX_GAMES, int(BEYOND_CHANCE / evidence))):
        if 3 <= number < 3 + UNLIKELY / evidence:
            time.sleep(1.1)  # The seed may come from a clock that we do not move.
        other = play(number)
        if rolls(other)[:1] != rolls(first)[:1]:
            return "Two games with real dice were different."
    opening = [read for read in first.reads[:4] if isinstance(read.role, Aside)]
    for count, read in enumerate(opening):
        typed = (*(str(read.answer) for read in opening[:count]), "4321")
        is_changed = rolls(play(0, typed))[:1] not in ([], rolls(first)[:1])
        if is_changed or prompts.asks_for_seed(read.said):
            raise Review("It asks for its seed, so one answer gives the same dice.")
    cause = "the seed is fixed" if first.run.seeds else "they are never seeded"
    if rolls(first) != rolls(other):
        cause = "they are seeded too late"
    message = f"Every game starts with the same dice, because {cause}."
    hint = "A generator repeats itself unless its seed changes from run to run."
    raise Divergence(message, hint, first, basis=Basis.TABLE)
