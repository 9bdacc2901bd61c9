"""The checks of the stake, the starting money, going broke and the money shown."""

import random
import re
from collections.abc import Sequence

from dicehall.check.drive import prompts
from dicehall.check.games.easy_win import model
from dicehall.check.games.easy_win.purse import MAX_LIFE, Drain, Purse, Spell, is_behind
from dicehall.check.judge import slots
from dicehall.check.verdict import DoesNotApply, Finding, Review, Untried
from dicehall.rules import Move
from dicehall.words import dollars, plural, spaced

MIN_AMOUNTS = 10  # Fewer could follow the money by chance.
_PARTING = re.compile(
    r"\b((home|away|leav\w+|finish\w*|end\w*) with|final (money|balance|cash)( is)?)"
    r"\W*#( dollars)?$"
)
_BROKE_HINT = "What must be true of the money before each roll?"
_SHOWN_HINT = "Show the money once both the stake and the prize are in it."


def own_purse(drain: Drain) -> Purse:
    """Go on with the program's own values, so that one fault costs one check."""
    if drain.own is None:
        raise Untried("Not tried: the money could not be followed from roll to roll.")
    return drain.own


def stake(drain: Drain) -> str:
    purse, spell, track, is_single = drain
    life = purse.life(purse.rules.bankroll)
    if is_single:
        own_purse(drain)
    elif spell.lasted != life and (
        track.step != -purse.loss if track else not spell.lasted
    ):
        raise _wrong_stake(drain)
    elif spell.lasted != life and not track:
        raise Untried("Not tried: the money could not be followed from roll to roll.")
    return f"A losing roll costs {dollars(purse.loss)}."


def starting_money(drain: Drain) -> str:
    purse, spell, track, is_single = drain
    right, lasted = purse.rules.bankroll, spell.lasted
    life = purse.life(right)
    if is_single or (lasted is None and not track):
        own_purse(drain)
    if (
        is_single
        or (lasted == life and purse.loss == 1)
        or (track and track.start == right)
    ):
        return f"It starts with {dollars(right)}."
    if track and drain.own and lasted in (None, drain.own.life(track.start)):
        yours = f"yours starts with {dollars(track.start)}"
    elif lasted == life:
        return f"Its money lasts as {dollars(right)} should."
    else:
        yours = f"yours lasts {plural(lasted or 0, 'losing roll')}, not {life}"
    message = f"The starting money should be {dollars(right)}; {yours}."
    hint = "Look at the money's first value, and at what happens before the loop."
    raise purse.fail(message, hint, spell, roll=0 if "starts" in yours else None)


def going_broke(drain: Drain) -> str:
    if drain.purse.loss <= 0:
        raise DoesNotApply("No roll loses money under these rules.")
    if drain.is_single:
        message = "It should play until the money is gone; yours ends after one roll."
        hint = "Put the roll in a loop, and ask each time whether to go on."
        raise drain.purse.fail(message, hint, drain.spell)
    purse, spell = own_purse(drain), drain.spell
    start, lasted = purse.rules.bankroll, spell.lasted
    life = purse.life(start)
    if purse.loss <= 0:
        raise Untried("Not tried: its money never falls.")
    if life > MAX_LIFE:
        raise Review(f"Going broke takes over {MAX_LIFE:,} rolls, so was not seen.")
    if lasted is None and life >= len(spell.script.rolls):
        spell = purse.play([purse.loser] * (life + 2), life)
        lasted = spell.lasted
    left = dollars(start - min(life, lasted or life) * purse.loss)
    if lasted is None or lasted > life:
        message = f"It should stop when the money is gone; yours plays on at {left}."
        raise purse.fail(message, _BROKE_HINT, spell, roll=life)
    if lasted < life:
        message = f"It should play until the money is gone; yours stops on {left}."
        hint = "What is the least money that still pays for a roll?"
        raise purse.fail(message, hint, spell)
    _require_end(purse, spell, left)
    _small_change(purse)
    return f"It stops after {plural(life, 'losing roll')}."


def mixed(rolls: Sequence[Move]) -> list[Move]:
    return random.Random(0).choices(rolls, k=30)


def money_shown(drain: Drain, paid_rightly: Sequence[Move]) -> str:
    purse = own_purse(drain)
    rules = purse.rules
    if drain.is_single or purse.loser not in paid_rightly:
        raise Untried("Not tried: it takes a game of several rolls, rightly paid.")
    required = [faces for faces in model.required(rules) if faces in paid_rightly]
    best = max(paid_rightly, key=lambda faces: model.gain(rules, faces))
    life = purse.life([0, *model.balances(model.script(rules, required))][-1])
    to_the_end = [*required, *[purse.loser] * (life if life <= MAX_LIFE else 2)]
    for rolls in to_the_end, [best, *mixed(paid_rightly)], [best] * 7:
        _follow(purse, rolls)
    _last_line(purse, best)
    amounts = model.balances(model.script(rules, required))
    return f"The test run shows {', '.join(map(dollars, amounts))}."


def _wrong_stake(drain: Drain) -> Finding:
    purse, spell, track, _ = drain
    loser = spaced(purse.loser)
    if track:
        yours = f"yours costs {dollars(-track.step)}"
    elif purse.life(purse.rules.bankroll) <= MAX_LIFE:
        yours = "in yours the money never runs out"
    else:
        return Review("The money could not be read, nor played down to nothing.")
    message = (
        f"The stake is wrong: a losing roll ({loser}) should cost "
        f"{dollars(purse.loss)}; {yours}."
    )
    if track and purse.loss < purse.rules.stake:  # Every roll wins something.
        message = (
            f"The stake or a prize is wrong: {loser} should change the money by "
            f"{dollars(-purse.loss)}, not {dollars(track.step)}."
        )
    hint = "Every roll is paid for first, win or lose, and only a prize adds money."
    return purse.fail(message, hint, spell, roll=2 if track else None)


def _require_end(purse: Purse, spell: Spell, left: str) -> None:
    """It may ask once more, but not for ever."""
    played = purse.exam.play(spell.script)
    last = [read for read in played.reads if read.draws == len(played.draws)]
    if len(last) < 10:
        return
    if len(prompts.keys(last[-1].said)) > 2 or str(last[-1].answer).isdigit():
        message = f"At {left} it rolls no more, but stays in its menu."
        raise Review(message, "", played.run.excerpt())
    message = f"It should stop when the money is gone; yours asks for ever at {left}."
    raise purse.fail(message, "What ends the loop when the money is gone?", spell)


def _small_change(purse: Purse) -> None:
    """A prize can leave less than the stake, which must end the game too."""
    rules = purse.rules
    rolls = model.by_gain(rules) if purse.loss > 1 else []
    for faces in {model.gain(rules, r) % purse.loss: r for r in rolls}.values():
        money = rules.bankroll + model.gain(rules, faces)
        if (life := purse.life(money)) > MAX_LIFE:
            continue
        spell = purse.play([faces, *[purse.loser] * (life + 3)], life + 1)
        if money in spell.shown[0] and spell.lasted in (None, life + 2):
            left = dollars(money - life * purse.loss)
            message = f"It should stop below the stake; yours plays on at {left}."
            raise purse.fail(message, _BROKE_HINT, spell, roll=life + 1)


def _follow(purse: Purse, rolls: list[Move]) -> None:
    balances = model.balances(model.script(purse.rules, rolls))
    spell = purse.play(rolls[: len(balances)])
    if not any(spell.shown):
        raise Review("No numbers could be read in its output.")
    for roll, money in enumerate(balances[:-1]):  # It need not show the last $0.
        is_ending = roll == len(spell.shown) - 1 and not purse.exam.passed(
            "stops-when-broke"
        )
        if is_ending and money <= 2 * purse.rules.stake:
            return
        if roll == len(spell.shown):
            message = f"It stops unasked, with {dollars(balances[roll - 1])} in hand."
            hint = "Only the player, or running out of money, ends the game."
            raise purse.fail(message, hint, spell)
        if money not in spell.shown[roll]:
            message = (
                f"The money shown is not the money held: after roll {roll + 1} "
                f"({spaced(rolls[roll])}) it should show {dollars(money)}."
            )
            raise purse.fail(message, _SHOWN_HINT, spell, roll)
    # A roll counter would follow the money if it only ever rose.
    if len(set(balances)) > MIN_AMOUNTS and balances != sorted(balances):
        rows = zip(balances[:-1], spell.shown, strict=False)
        offsets = set.intersection(*({n - money for n in row} for money, row in rows))
        # The profit follows the money too, and so does what the next stake leaves.
        if wrong := offsets - {0, -purse.rules.bankroll, -purse.rules.stake}:
            raise Review(
                f"It shows the money, but also an amount off by {dollars(min(wrong))}.",
                "See whether a player would take that for the money.",
                purse.fail("", "", spell, roll=1).args[2],
            )


def _last_line(purse: Purse, best: Move) -> None:
    """An amount on leaving that follows the money must be the money."""
    rules, exam = purse.rules, purse.exam
    endings, unplayed = [], [best] if is_behind(exam, rules) else []
    for wins, losses in (1, 3), (2, 2), (3, 5), (5, 4):
        rolls = [best] * wins + [purse.loser] * losses
        script = model.script(rules, rolls + unplayed, stop=True)
        played = exam.attempt(script)
        if not (script.quits and played.follows(script)):
            return
        text = played.run.text[played.place(len(script.events) - 1) :]
        endings.append(((model.balances(script)[len(rolls) - 1], script), text, 0))
    for slot, readings in slots.follow(endings, []).items():
        points = [(money, number) for number, (money, _) in readings]
        if len(set(points)) < len(endings) or len({money for money, _ in points}) < 3:
            continue
        (x, y), (x2, y2) = min(points), max(points)
        is_even = all((n - y) * (x2 - x) == (m - x) * (y2 - y) for m, n in points)
        profits = [money - rules.bankroll for money, _ in points]
        is_right = [number for _, number in points] in (
            *([money * cents for money, _ in points] for cents in (1, 100)),
            *(profits, list(map(abs, profits))),
        )
        is_final = re.search(r"leav|final|left|have|away|home", slot.clause)
        if (
            (is_even or _PARTING.search(slot.clause))
            and not is_right
            and "%" not in slot.clause
            and (y != y2 or is_final and "$#" in slot.clause)
        ):
            number, (money, script) = readings[0]
            message = (
                f"The money shown is not the money held: on leaving with "
                f"{dollars(money)}, it prints {number}."
            )
            fail = exam.fail(message, "Print the money as it stands.", script)
            is_also_right = all(str(money) in text for (money, _), text, _ in endings)
            raise Review(*fail.args[:3]) if is_also_right or y == y2 else fail
