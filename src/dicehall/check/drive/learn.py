"""Learn how to play one program."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, groupby

from dicehall.check.drive import blame, faces, prompts, sites
from dicehall.check.drive.dialogue import (
    Deal,
    Dialogue,
    Hints,
    discover,
    invented,
    noisy,
)
from dicehall.check.drive.dice import Dice, Site, Typed, likeliest, noise
from dicehall.check.drive.fit import Trial, attempt, fit, with_answer
from dicehall.check.drive.follow import follow
from dicehall.check.drive.habits import Habits
from dicehall.check.drive.played import Played
from dicehall.check.drive.questions import Sorter
from dicehall.check.drive.script import DIE, Outline
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import Cause, Ending
from dicehall.check.verdict import Broken, Finding, OutOfReach, Review
from dicehall.words import harmless, plural, spaced

ENOUGH_ROLLS = 5
NO_DIFFERENCE = "What it draws makes no difference to the game."
UNLIKELY_NAME = "Zyx"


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
            raise _breakage(runner, dialogue, trial)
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


def _learn(
    runner: Runner, dialogue: Dialogue, idle: frozenset[Site] = frozenset()
) -> Habits:
    """`idle` has the draws that an earlier try has found to be no dice."""

    def flow(played: Played) -> float:
        dice = played.only({draw.site for draw in played.draws} - idle, (True,))
        return len(dice.bursts()) / min(bursts, ENOUGH_ROLLS)

    outline = dialogue.outline
    bursts = min(_bursts(probe.events) for probe in outline.usual_probes)
    dialogue, first = discover(
        runner,
        dialogue,
        lambda dialogue: dialogue.wander(runner, noisy(0)),
        flow,
    )
    is_fatal = first.run.ending is not Ending.CRASHED or len(first.bursts()) < 2
    if first.run.broke and is_fatal:
        raise _breakage(runner, dialogue, first)
    if not first.draws:
        raise _no_dice(runner, first)
    samples = sites.take_samples(runner, dialogue, first)
    broken = [sample.played for sample in samples if sample.played.run.broke]
    if broken and broken[-1].run.ending is not Ending.CRASHED:
        raise _breakage(runner, dialogue, broken[-1])
    strong, weak = sites.shake(samples, outline)
    drawn = frozenset(draw.site for sample in samples for draw in sample.played.draws)
    is_idle = not strong and not any(site.size in outline.sides for site in drawn)
    if is_idle and not idle and first.reads:
        return _learn(runner, dialogue, drawn)  # Pauses may have passed for dice.
    choices = sites.choices(samples, strong, weak, outline)
    if not choices or (not strong and _asks_for_dice(first) and not dialogue.typed):
        if broken:
            raise _breakage(runner, dialogue, broken[0])
        raise blame.cannot_play(first, NO_DIFFERENCE, "")

    dice_views = (
        replace(faces.dice_of(choice, samples, outline), typed=dialogue.typed)
        for choice in choices
    )
    dice, games = next(dice_views), choices[0].of(samples)
    dialogue, going = _go_on(runner, dialogue, dice)
    sorter = Sorter(
        outline,
        outline.long_probe(dice.top(outline.sides)),
        going,
        games,
        "\n".join(runner.source.texts.values()),
    )
    trial = fit(runner, sorter, Habits(dialogue, dice), dice_views)
    habits = replace(
        _with_names(runner, trial),
        proven=trial.proven,
        closing=trial.habits.closing | trial.closing,
        rematches=trial.rematches,
    )
    if broken:
        habits = replace(habits, breakage=_breakage(runner, dialogue, broken[0], dice))
    if trial.is_perfect:
        return replace(habits, fits=True)
    fair = {s for s, die in habits.dice.by_site.items() if die.is_fair(outline.sides)}
    sized = {site for site in weak if site.size in outline.sides}
    misdrawn = (
        sites.drawn_once(games, outline)
        if outline.rolls_again
        else sites.drawn_again(samples, strong or sized or weak & fair)
    )
    if misdrawn:
        return replace(habits, misdrawn=misdrawn.run.excerpt(lines=12))
    is_endless = not any(game.run.ended or game.reads for game in games)
    matter = strong or any(
        die.seen or site in weak & fair or (is_endless and site.size in outline.sides)
        for site, die in habits.dice.by_site.items()
    )
    if not (matter or habits.dice.typed or trial.followed):
        raise habits.breakage or blame.cannot_play(first, NO_DIFFERENCE)
    is_total = all(
        die.is_total(outline.dice, outline.sides)
        for die in habits.dice.by_site.values()
    )
    if not (trial.followed or is_total or sites.comes_in_rolls(games, outline)):
        wanted = plural(outline.dice, "die", "dice")
        why = f"It does not draw {wanted} for each roll, as it is needed."
        raise habits.breakage or blame.cannot_play(first, why, "")
    return replace(habits, doubt=_doubt(runner, trial, going))


def _go_on(runner: Runner, dialogue: Dialogue, dice: Dice) -> tuple[Dialogue, Played]:
    """Deal a long game's dice, and mend any answer that stops it on the way."""
    outline = dialogue.outline
    probe = outline.long_probe(dice.top(outline.sides))
    listed = probe.faces

    def deal() -> Deal:
        faces, counted = iter(listed), cycle(dice.counted)

        def next_value(site: Site, count: int, own: int) -> int | None:
            if site in dice.idle or not next(counted):
                return noise(site, count, 0)
            die, face = dice.by_site.get(site), next(faces, None)
            if face is None or die is None or face not in die.faces:
                return face and noise(site, count, 0)
            return die.value(die.faces.index(face))

        return next_value

    def play(dialogue: Dialogue) -> Played:
        played = dialogue.wander(runner, deal(), numbers=probe.numbers)
        drawn = {draw.site for draw in played.draws} - dice.idle
        return played.only(drawn, dice.counted)

    enough = min(len(listed), ENOUGH_ROLLS * outline.dice)
    return discover(runner, dialogue, play, lambda played: len(played.draws) / enough)


def _with_names(runner: Runner, trial: Trial) -> Habits:
    """A first question asks for a name if it takes one, and then repeats it."""
    habits, (script, before) = trial.habits, trial.games[0]
    names: list[str] = []
    for place, read in enumerate(before.reads[: len(habits.opening)]):
        if (
            len(names) == habits.outline.players
            or not prompts.is_open(read.said)
            and (
                read.answer not in prompts.NAMES
                and read.answer not in habits.dialogue.hints.first
            )
        ):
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
        is_fair = all(
            d.is_fair(habits.outline.sides) for d in habits.dice.by_site.values()
        )
        if (changed or not is_fair) and not set(changed) & set(trial.followed):
            read = going.reads[place]
            return Review(
                f'The checker made up the answer {typed} to "{_asked(read.said)}".',
                "Give the right answers with --first.",
                going.run.excerpt(end=read.at),
            )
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


def _bursts(events: str) -> int:
    return max(1, sum(kind == DIE for kind, _ in groupby(events)))


def _asks_for_dice(played: Played) -> bool:
    return any(prompts.asks_for_dice(read.said) for read in played.reads)


def _no_dice(runner: Runner, played: Played) -> Finding:
    if runner.built.unstarted and not played.reads:
        hint = "Add a last line that calls it: main()"
        return Broken(runner.built.unstarted, hint, played.run.excerpt())
    why = "No dice were drawn in a way that can be controlled."
    if played.run.ended and not any(read.is_invented for read in played.reads):
        hint = "If it does not roll yet, that is the next thing to write."
        return OutOfReach(why, hint, played.run.excerpt())
    return blame.cannot_play(played, why)


def _breakage(
    runner: Runner, dialogue: Dialogue, played: Played, dice: Dice | None = None
) -> Finding:
    """Before the dice are known, the likeliest formula gives the faces to show."""
    sides = max(dialogue.outline.sides)
    known = dice.by_site if dice else {}
    rolled = [
        (known.get(d.site) or likeliest(d.site.size, sides)).face(d.value)
        for d in played.draws
        if d.site in known or not dice
    ]
    listed = spaced([max(1, min(sides, face)) for face in rolled]) or "1"
    # Its habits are unknown, so every line that was typed must be given.
    typed = "" if dice else ",".join(answer for _, answer in played.run.typed)
    guesses = invented(played, dialogue)
    return blame.breakage(runner.source, played, guesses, listed, typed)
