"""The checks of the stake, the starting money and going broke."""

from dataclasses import replace

from dicehall.check.adapter import prompts
from dicehall.check.games.easy_win import model
from dicehall.check.games.easy_win.purse import MAX_LIFE, Drain, Purse, Spell
from dicehall.check.oracle.gate import Divergence
from dicehall.check.verdict import DoesNotApply, Review, Untried
from dicehall.words import dollars, plural, spaced

_BROKE_HINT = "What must be true of the money before each roll?"


def stake(drain: Drain) -> str:
    purse, spell, track, is_single = drain
    lasts = is_single or spell.lasted == purse.life(purse.rules.bankroll)
    if not lasts and (track.step != -purse.loss if track else not spell.lasted):
        raise _wrong_stake(drain)
    return f"A losing roll costs {dollars((purse if track else drain.own).loss)}."


def starting_money(drain: Drain) -> str:
    purse, spell, track, is_single = drain
    right, lasted = purse.rules.bankroll, spell.lasted
    if is_single or (lasted is None and not track):
        purse = drain.own
    life = purse.life(right)
    is_counted = is_single or (lasted == life and purse.loss == 1)
    if is_counted or (track and track.start == right):
        return f"It starts with {dollars(right)}."
    if track and lasted in (None, drain.own.life(track.start)):
        yours = f"yours starts with {dollars(track.start)}"
    elif lasted == life:
        return f"Its money lasts as {dollars(right)} should."
    else:
        yours = f"yours lasts {plural(lasted or 0, 'losing roll')}, not {life}"
    message = f"The starting money should be {dollars(right)}; {yours}."
    hint = "Look at the money's first value, and at what happens before the loop."
    raise purse.divergence(message, hint, spell, roll=0 if "starts" in yours else None)


def going_broke(drain: Drain) -> str:
    if drain.purse.loss <= 0:
        raise DoesNotApply("No roll loses money under these rules.")
    if drain.is_single:
        message = "It should play until the money is gone; yours ends after one roll."
        hint = "Put the roll in a loop, and ask each time whether to go on."
        raise drain.purse.divergence(message, hint, drain.spell)
    purse, spell = drain.own, drain.spell
    start, lasted = purse.rules.bankroll, spell.lasted
    life = purse.life(start)
    if purse.loss <= 0:
        raise Untried("Not tried: its money never falls.")
    if life > MAX_LIFE:
        raise Review(f"Going broke takes over {MAX_LIFE:,} rolls, so was not seen.")
    if lasted is None and life >= len(spell.trace.script.rolls):
        spell = purse.play([purse.loser] * (life + 2))
        lasted = spell.lasted
    left = dollars(start - min(life, lasted or life) * purse.loss)
    if lasted is None or lasted > life:
        message = f"It should stop when the money is gone; yours plays on at {left}."
        # A roll that is drawn ahead, and never used, changes nothing.
        best = model.by_gain(purse.rules)[0]
        other = purse.play([*[purse.loser] * life, best, purse.loser]).trace
        found = purse.divergence(message, _BROKE_HINT, spell, life)
        raise replace(found, is_plain=other.run.text != spell.trace.run.text)
    if lasted < life:
        message = f"It should play until the money is gone; yours stops on {left}."
        hint = "What is the least money that still pays for a roll?"
        raise purse.divergence(message, hint, spell)
    _require_end(purse, spell, left)
    _small_change(purse)
    return f"It stops after {plural(life, 'losing roll')}."


def _wrong_stake(drain: Drain) -> Divergence | Review:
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
    return purse.divergence(message, hint, spell, roll=2 if track else None)


def _require_end(purse: Purse, spell: Spell, left: str) -> None:
    """It may ask once more, but not for ever."""
    trace = spell.trace
    if trace.run.ended or len(trace.reads) - trace.dice[-1].reads < 5:
        return
    *_, read, _ = trace.reads
    if len(prompts.keys(read.said)) > 2 or str(read.answer).isdigit():
        message = f"At {left} it rolls no more, but stays in its menu."
        raise Review(message, "", trace.run.excerpt())
    message = f"It should stop when the money is gone; yours asks for ever at {left}."
    raise purse.divergence(message, "What ends the loop when the money is gone?", spell)


def _small_change(purse: Purse) -> None:
    """A prize can leave less than the stake, which must end the game too."""
    rules = purse.rules
    rolls = model.by_gain(rules) if purse.loss > 1 else []
    for faces in {model.gain(rules, r) % purse.loss: r for r in rolls}.values():
        money = rules.bankroll + model.gain(rules, faces)
        if (life := purse.life(money)) > MAX_LIFE:
            continue
        spell = purse.play([faces, *[purse.loser] * (life + 3)])
        if money in spell.shown[0] and spell.lasted in (None, life + 2):
            left = dollars(money - life * purse.loss)
            message = f"It should stop below the stake; yours plays on at {left}."
            raise purse.divergence(message, _BROKE_HINT, spell, roll=life + 1)
