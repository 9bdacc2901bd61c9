"""Learn how to play one program."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, tee

from dicehall.check.drive import blame, faces, prompts, sites
from dicehall.check.drive.dialogue import Dialogue, Hints, invented, noisy
from dicehall.check.drive.dice import Dice, Site, Typed
from dicehall.check.drive.fit import Trial, attempt, fit, with_answer
from dicehall.check.drive.follow import follow
from dicehall.check.drive.habits import Habits
from dicehall.check.drive.played import Played
from dicehall.check.drive.questions import Sorter
from dicehall.check.drive.script import Outline
from dicehall.check.drive.survey import NO_DIFFERENCE, Survey, breakage, go_on, survey
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import Cause
from dicehall.check.verdict import Broken, Finding, OutOfReach, Review
from dicehall.words import harmless, plural

UNLIKELY_NAME = "Zyx"
MAX_FRESH_STARTS = 3


def learn(runner: Runner, outline: Outline, hints: Hints) -> Habits:
    """Raises Broken or OutOfReach if the program cannot be played at all."""
    dialogue = Dialogue(outline, hints)
    if hints.test_mode and (habits := _with_typed_dice(runner, dialogue)):
        return habits
    try:
        return _learn(runner, dialogue)
    except (Broken, OutOfReach):
        may_be_typed = outline.rolls_again and not (hints.test_mode or runner.hung)
        if may_be_typed and (habits := _with_typed_dice(runner, dialogue)):
            return habits
        raise


def _with_typed_dice(runner: Runner, dialogue: Dialogue) -> Habits | None:
    found = []
    for typed in ways_to_type(dialogue.outline, dialogue.hints):
        trial = replace(dialogue, typed=typed).wander(runner, noisy(0))
        if trial.draws and trial.run.broke and trial.run.cause is Cause.PROGRAM:
            raise breakage(runner, dialogue, trial)
        if trial.draws and not runner.hung:
            with suppress(Broken, OutOfReach):
                found.append(_learn(runner, replace(dialogue, typed=typed)))
                if found[-1].fits:
                    return found[-1]
    return next((habits for habits in found if not habits.doubt), None)


def ways_to_type(outline: Outline, hints: Hints) -> Iterator[Typed]:
    dice = outline.dice
    for anywhere in (False, True) if hints.test_mode else (False,):
        yield Typed(0, anywhere=anywhere)
        if dice > 1:
            yield Typed(1, anywhere=anywhere)
            yield from (Typed(dice, mark, anywhere) for mark in (" ", ",", ""))


def _learn(runner: Runner, dialogue: Dialogue) -> Habits:
    outline, found = dialogue.outline, survey(runner, dialogue)
    if found.in_vain:
        return Habits(found.dialogue, Dice(), misdrawn=found.in_vain)
    views = (
        replace(faces.dice_of(choice, found.samples, outline), typed=dialogue.typed)
        for choice in found.choices
    )
    dice = next(views)
    others, again = tee(views)
    trial, going = _fitted(runner, found, dice, others)
    # Some other draw may have passed for a die, and misled every step since.
    sound = islice((d for d in again if d.are_sound(outline.sides)), MAX_FRESH_STARTS)
    while not (trial.is_perfect or runner.hung) and (other := next(sound, None)):
        anew = _fitted(runner, found, other, ())
        if anew[0].rank[0] > trial.rank[0]:
            trial, going = anew
    dialogue = trial.habits.dialogue
    crashes = (breakage(runner, dialogue, played, dice) for played in found.broken)
    habits = replace(
        _with_names(runner, trial),
        proven=trial.proven,
        closing=trial.closing,
        rematches=trial.rematches,
        breakage=next(crashes, None),
        fits=trial.is_perfect,
    )
    if habits.fits:
        return habits
    if misdrawn := found.misdrawn(habits.dice):
        return replace(habits, misdrawn=misdrawn)
    if not trial.followed:
        _require_dice(found, habits)
    return replace(habits, doubt=_doubt(runner, trial, going))


def _fitted(
    runner: Runner, found: Survey, dice: Dice, others: Iterable[Dice]
) -> tuple[Trial, Played]:
    """With the long game from which its prompts were sorted."""
    dialogue, going = go_on(runner, found.dialogue, dice)
    outline, code = dialogue.outline, "\n".join(runner.source.texts.values())
    probe = outline.long_probe(dice.top(outline.sides))
    sorter = Sorter(outline, probe, going, found.games, code)
    return fit(runner, sorter, Habits(dialogue, dice), others), going


def _require_dice(found: Survey, habits: Habits) -> None:
    """With no game followed, what was taken for its dice may be something else."""
    outline = habits.outline
    if not found.matter(habits.dice):
        raise habits.breakage or blame.cannot_play(found.first, NO_DIFFERENCE)
    is_total = habits.dice.are_totals(outline.dice, outline.sides)
    if not (is_total or sites.comes_in_rolls(found.games, outline)):
        wanted = plural(outline.dice, "die", "dice")
        why = f"It does not draw {wanted} for each roll, as it is needed."
        raise habits.breakage or blame.cannot_play(found.first, why, "")


def _with_names(runner: Runner, trial: Trial) -> Habits:
    """A first question asks for a name if it takes one, and then repeats it."""
    habits, (script, before) = trial.habits, trial.games[0]
    names: list[str] = []
    for place, read in enumerate(before.reads[: len(habits.opening)]):
        is_given = read.answer in (*prompts.NAMES, *habits.dialogue.hints.first)
        may_be_name = is_given or prompts.is_open(read.said)
        if len(names) == habits.outline.players or not may_be_name:
            continue
        if read.answer not in prompts.NAMES:
            other = follow(runner, with_answer(habits, place, UNLIKELY_NAME), script)
            is_repeated = UNLIKELY_NAME.lower() in other.run.text.lower()
            if other.shape != before.shape or not is_repeated:
                continue
        if place >= len(habits.dialogue.hints.first):
            habits = with_answer(habits, place, prompts.NAMES[len(names) % 4])
        names.append(habits.opening[place][1])
    is_all = len(names) == habits.outline.players
    return replace(habits, names=tuple(names) if is_all else ())


def _doubt(runner: Runner, trial: Trial, going: Played) -> Finding | None:
    """A fail may not rest on an answer that was made up, and never seen to work."""
    habits, excerpt = trial.habits, going.run.excerpt()
    for place in trial.settings:
        typed = habits.opening[place][1]
        others = (with_answer(habits, place, n) for n in (str(int(typed) + 3), "1"))
        changed = [
            script
            for other in others
            for (script, one), (_, two) in zip(
                trial.games, attempt(runner, other).games, strict=True
            )
            if (one.shape, _sizes(one)) != (two.shape, _sizes(two))
        ]
        is_fair = habits.dice.are_fair(habits.outline.sides)
        if (changed or not is_fair) and not set(changed) & set(trial.followed):
            read = going.reads[place]
            return Review(
                f'The checker made up the answer {typed} to "{_asked(read.said)}".',
                "Give the right answers with --first.",
                going.run.excerpt(end=read.at),
            )
    numbers = [r for r in going.reads if str(r.answer).isdigit()]
    wanted = len(habits.outline.probes(habits.freedoms, habits.top)[0].number_names)
    asked_for = {prompts.signature(read.said) for read in numbers}
    if sum(not keys for keys in habits.questions.values()) < wanted <= len(asked_for):
        why = f'It is unclear whether "{_asked(numbers[-1].said)}" asks for a number.'
        return Review(why, "", excerpt)
    going_on = [read for read in invented(going, habits.dialogue) if read.draws]
    if going_on and all(read.draws == len(going.draws) for read in going_on):
        asked = _asked(going_on[0].said)
        why = f'No answer was found to "{asked}" that plays on.'
        return Review(why, blame.ANSWERS_HINT, excerpt)
    return None


def _asked(said: str) -> str:
    return harmless(prompts.question(said)).strip()[-60:]


def _sizes(played: Played) -> set[Site]:
    return {draw.site for draw in [*played.draws, *played.idle]}
