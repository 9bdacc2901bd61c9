"""Play a program blind: get it going, and find which of its draws may be dice."""

from itertools import cycle, groupby
from typing import NamedTuple

from dicehall.check.drive import blame, misdrawn, prompts, sites
from dicehall.check.drive.dialogue import Deal, Dialogue, discover, invented, noisy
from dicehall.check.drive.dice import Dice, Site, likeliest, noise
from dicehall.check.drive.played import Played
from dicehall.check.drive.script import DIE
from dicehall.check.drive.sites import Choice, Sample
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import Ending
from dicehall.check.verdict import Broken, Fail, Finding, OutOfReach
from dicehall.words import spaced

ENOUGH_ROLLS = 5
NO_DIFFERENCE = "What it draws makes no difference to the game."


class Survey(NamedTuple):
    dialogue: Dialogue
    first: Played
    samples: list[Sample]
    strong: set[Site]  # The places whose draws change the game's course,
    weak: set[Site]  # and those that change only its text.
    choices: list[Choice]
    in_vain: Fail | None = None

    @property
    def games(self) -> list[Played]:
        """The samples, with the likeliest draws taken for the dice."""
        return self.choices[0].of(self.samples)

    @property
    def broken(self) -> list[Played]:
        return [sample.played for sample in self.samples if sample.played.run.broke]

    def misdrawn(self, dice: Dice) -> Fail | None:
        outline = self.dialogue.outline
        if outline.rolls_again:
            stale = misdrawn.once(self.games, outline)
            return stale or misdrawn.too_few(self.games, dice, outline)
        sized = {site for site in self.weak if site.size in outline.sides}
        return misdrawn.again(self.samples, self.strong or sized or self._fair(dice))

    def matter(self, dice: Dice) -> bool:
        """Whether anything shows that the game uses these dice."""
        sides = self.dialogue.outline.sides
        is_endless = not any(game.run.ended or game.reads for game in self.games)
        return bool(self.strong or dice.typed or self._fair(dice)) or any(
            die.seen or (is_endless and site.size in sides)
            for site, die in dice.by_site.items()
        )

    def _fair(self, dice: Dice) -> set[Site]:
        sides = self.dialogue.outline.sides
        return self.weak & {s for s, die in dice.by_site.items() if die.is_fair(sides)}


def survey(
    runner: Runner, dialogue: Dialogue, idle: frozenset[Site] = frozenset()
) -> Survey:
    """`idle` has the draws that an earlier try has found to be no dice."""
    outline = dialogue.outline
    dialogue, first = _get_going(runner, dialogue, idle)
    samples = sites.take_samples(runner, dialogue, first)
    broken = [sample.played for sample in samples if sample.played.run.broke]
    if broken and broken[-1].run.ending is not Ending.CRASHED:
        raise breakage(runner, dialogue, broken[-1])
    strong, weak = sites.shake(samples, outline)
    drawn = frozenset(draw.site for sample in samples for draw in sample.played.draws)
    is_idle = not strong and not any(site.size in outline.sides for site in drawn)
    if is_idle and not idle and first.reads:
        return survey(runner, dialogue, drawn)  # Pauses may have passed for dice.
    choices = sites.choices(samples, strong, weak, outline)
    has_dice = strong or any(site.size in outline.sides for site in weak)
    is_typed = _asks_for_dice(first) and not (has_dice or dialogue.typed)
    # A prompt may only seem to ask for dice.
    is_ignored = dialogue.typed and not (strong or weak or dialogue.hints.test_mode)
    if not (strong or weak or broken or is_typed or dialogue.typed) and (
        in_vain := misdrawn.in_vain(runner, dialogue, first)
    ):
        return Survey(dialogue, first, samples, strong, weak, choices, in_vain)
    if not choices or is_typed or is_ignored:
        if broken:
            raise breakage(runner, dialogue, broken[0])
        raise blame.cannot_play(first, NO_DIFFERENCE, "")
    return Survey(dialogue, first, samples, strong, weak, choices)


def _get_going(
    runner: Runner, dialogue: Dialogue, idle: frozenset[Site]
) -> tuple[Dialogue, Played]:
    bursts = min(_bursts(probe.events) for probe in dialogue.outline.usual_probes)

    def flow(played: Played) -> float:
        dice = played.only({draw.site for draw in played.draws} - idle, (True,))
        return len(dice.bursts()) / min(bursts, ENOUGH_ROLLS)

    dialogue, first = discover(
        runner, dialogue, lambda dialogue: dialogue.wander(runner, noisy(0)), flow
    )
    is_fatal = first.run.ending is not Ending.CRASHED or len(first.bursts()) < 2
    if first.run.broke and is_fatal:
        raise breakage(runner, dialogue, first)
    if not first.draws:
        raise _no_dice(runner, first)
    return dialogue, first


def go_on(runner: Runner, dialogue: Dialogue, dice: Dice) -> tuple[Dialogue, Played]:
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


def breakage(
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
