"""Dice that are drawn too seldom, too often or in vain. No script can test those."""

import re
import time
from collections import Counter

from dicehall.check.drive import prompts, sites
from dicehall.check.drive.dialogue import MAX_READS, Dialogue, invented, noisy
from dicehall.check.drive.dice import Dice, Site
from dicehall.check.drive.played import Played
from dicehall.check.drive.script import Outline
from dicehall.check.drive.sites import Choice, Sample
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import numbers
from dicehall.check.verdict import Fail
from dicehall.words import plural

_TELLS_A_ROLL = re.compile(r"(?i)\b(rolled|rolls|threw|throws|dice|die)\b\D{0,6}\d")


def once(games: list[Played], outline: Outline) -> Fail | None:
    """Its rolls are made up only by dice that were never drawn again."""
    game = max(games, key=lambda game: len(game.reads))
    later, dice = game.bursts()[1:], outline.dice
    if later:
        kept = list(Counter(draw.site for draw in game.draws).values()).count(1)
        is_stale = kept and len(later) > 3 and set(later[1:]) == {dice - kept}
    else:
        rounds = {read.said for read in game.reads if read.draws == len(game.draws)}
        is_stale = len(game.draws) == dice and len(rounds) > 2
    if not (is_stale and outline.choices):
        return None
    return _fail(
        "A die is drawn once, outside the loop, and then used for every roll.",
        "A variable keeps its value until it is given a new one.",
        game,
    )


def too_few(games: list[Played], dice: Dice, outline: Outline) -> Fail | None:
    """One large number may make several dice, and a program may ask before each die."""
    is_known = dice.are_sound(outline.sides) and not dice.typed
    if not is_known or sites.comes_in_rolls(games, outline):
        return None
    if {site.size for site in dice.idle} & {site.size for site in dice.by_site}:
        return None  # A die may have been taken for an idle draw.
    is_small = all(site.size in outline.sides for site in dice.by_site)
    is_copied = all(
        max(Counter(numbers(text)).values(), default=0) >= outline.dice
        for game in games
        for text in game.after_each_roll(1)[: None if game.run.ended else -1]
    )
    for game in games:
        bursts = game.bursts()
        is_all = game.run.ended and not any(read.draws for read in game.reads)
        is_steady = len(bursts) > 4 and len(set(bursts[:-1])) == 1
        if not (is_all or is_steady) or not bursts or bursts[0] >= outline.dice:
            continue
        if bursts[0] > 1 or is_copied or (is_all and is_small):
            needed = plural(outline.dice, "die", "dice")
            return _fail(
                f"A roll needs {needed}; yours draws only {bursts[0]}.",
                "Does each die get a random number of its own?",
                game,
            )
    return None


def again(samples: list[Sample], deciding: set[Site]) -> Fail | None:
    """What should be drawn once is drawn anew at every question."""
    for game in Choice(frozenset(deciding)).of(samples):
        reads = game.reads[-MAX_READS // 2 :]
        is_one_question = len({prompts.signature(read.said) for read in reads}) == 1
        if is_one_question and len({read.draws for read in reads}) == MAX_READS // 2:
            return _fail(
                "The number should be drawn once; "
                "yours draws it again for every answer.",
                "Is the draw inside the loop?",
                game,
            )
    return None


def in_vain(runner: Runner, dialogue: Dialogue, game: Played) -> Fail | None:
    """No draw changes this game. It must be a real one, which no clock changes."""
    rolls = game.after_each_roll(dialogue.outline.dice)[:-1]
    is_told = len(rolls) > 4 and all(map(_TELLS_A_ROLL.search, rolls))
    # A silent lottery may rightly be lost every time.
    lengths = {len(probe.events) for probe in dialogue.outline.usual_probes}
    is_whole = game.run.ended and len(lengths) > 1
    if invented(game, dialogue) or not (is_whole or is_told):
        return None
    time.sleep(1.1)  # Its dice may come from a clock that we do not move.
    later = (dialogue.wander(runner, noisy(n), 1009 * n) for n in range(1, 6))
    if any(sites.text_of(other) != sites.text_of(game) for other in later):
        return None
    return _fail(
        "Every game goes the same way, whatever random numbers it draws.",
        "Is the random number used? Is a fraction cut off before it is multiplied?",
        game,
    )


def _fail(message: str, hint: str, game: Played) -> Fail:
    return Fail(message, hint, game.run.excerpt(lines=12))
