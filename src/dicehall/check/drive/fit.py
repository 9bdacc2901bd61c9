"""Of the ways in which a program might be played, find the one that it follows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, tee
from typing import NamedTuple

from dicehall.check.drive import faces, prompts
from dicehall.check.drive.dice import Dice
from dicehall.check.drive.follow import follow
from dicehall.check.drive.habits import Habits
from dicehall.check.drive.played import Played
from dicehall.check.drive.questions import Asked, Sorter
from dicehall.check.drive.script import Script
from dicehall.check.run.runner import Runner


class Trial(NamedTuple):
    habits: Habits
    games: list[tuple[Script, Played]]

    @property
    def followed(self) -> list[Script]:
        return [script for script, played in self.games if played.follows(script)]

    @property
    def is_perfect(self) -> bool:
        return len(self.followed) == len(self.games)

    @property
    def is_guessed(self) -> bool:
        return any(played.guessed for _, played in self.games)

    @property
    def all_start(self) -> bool:
        return all(played.departure(script) != 0 for script, played in self.games)

    @property
    def settings(self) -> list[int]:
        """The places in the opening at which the checker made up a number."""
        first = len(self.habits.dialogue.hints.first)
        opening = self.games[0][1].reads[: len(self.habits.opening)]
        return [
            place
            for place, read in enumerate(opening)
            if place >= first and read.is_invented and str(read.answer).isdigit()
        ]

    @property
    def proven(self) -> frozenset[str]:
        """The options whose keys were seen to work."""
        asks = (ask for script in self.followed for ask in script.asks)
        return frozenset(ask.answer for ask in asks if ask.options)

    @property
    def closing(self) -> frozenset[str]:
        """The questions that came after the games that it followed."""
        return self.habits.closing | frozenset(
            prompts.signature(read.said)
            for script, played in self.games
            if played.follows(script)
            for read in played.reads
            if read.at == played.left_at and prompts.is_yes_or_no(read.said)
        )

    @property
    def rematches(self) -> tuple[Script, ...]:
        return tuple(
            script
            for script, played in self.games
            if script.finished and played.left_at and played.follows(script)
        )

    @property
    def rank(self) -> tuple[float, int, float]:
        reach = [
            1 if at is None else at / (len(script.events) + 1)
            for script, played in self.games
            for at in [played.departure(script)]
        ]
        share = len(self.followed) / len(self.games)
        return share, -len(self.settings), sum(reach) / len(reach)


def attempt(runner: Runner, habits: Habits) -> Trial:
    """Once a program has hung, each further try would only add to the wait."""
    games = [
        (probe, Played() if runner.hung else follow(runner, habits, probe))
        for probe in habits.outline.probes(habits.freedoms, habits.top)
    ]
    return Trial(habits, games)


def fit(
    runner: Runner, sorter: Sorter, start: Habits, other_dice: Iterable[Dice]
) -> Trial:
    """A view that is not the likeliest must follow more probes to their end.

    Otherwise a search would explain a program's faults away.
    """

    def freest(habits: Habits, asked: Asked) -> Trial:
        every = habits.outline.freedoms
        trials = (attempt(runner, sorter.sorted(habits, asked, f)) for f in every)
        return _best(trials)

    def keyed(habits: Habits, asked: Asked) -> Trial:
        ways = sorter.keyings(habits, asked)
        best = freest(next(ways), asked)
        if best.habits.labelled:
            if best.proven.issuperset(chain(*habits.outline.choices)):
                return best
            # A spelling that brings on a strange prompt has been refused.
            spelt = (freest(way, asked) for way in ways)
            taken = (t for t in spelt if best.is_guessed or not t.is_guessed)
            best = _best(chain([best], taken))
            return improved(best, _swapped(best.habits), asked)
        return improved(best, ways, asked)

    def improved(best: Trial, others: Iterable[Habits], asked: Asked) -> Trial:
        return _surest(chain([best], (freest(other, asked) for other in others)))

    def closed(prompt: str) -> Trial:
        others = {p: read for p, read in likeliest.items() if p != prompt}
        return keyed(replace(start, closing=frozenset([prompt])), others)

    likeliest, *views = sorter.views()
    best = first = keyed(start, likeliest)
    if best.habits.outline.may_draw_ahead and best.habits.outline.choices:
        best = improved(best, [replace(best.habits, draws_ahead=True)], likeliest)
    best = _surest(chain([best], (keyed(start, view) for view in views)))
    best = _surest(chain([best], map(closed, sorter.endings(likeliest))))
    best = _surest(chain([best], _with_settings(runner, best)))
    habits = best.habits
    others, afresh = tee(other_dice)
    trials = (attempt(runner, replace(habits, dice=dice)) for dice in others)
    best = _surest(chain([best], trials))
    if not best.is_perfect and habits is not first.habits:
        # What was found with the wrong dice may itself be wrong.
        trials = (attempt(runner, replace(first.habits, dice=dice)) for dice in afresh)
        best = next((trial for trial in trials if trial.is_perfect), best)
    if best.is_perfect or runner.hung:
        return best
    return _renumbered(runner, best.habits) or best


def _renumbered(runner: Runner, habits: Habits) -> Trial | None:
    """With its faces in another order. Short games follow by chance, so all must."""
    for dice in faces.renumbered(habits.dice, habits.outline):
        for freedoms in habits.outline.freedoms:
            same = replace(habits, freedoms=freedoms)
            other = replace(same, dice=dice)
            probes = other.outline.probes(freedoms, other.top)
            # With fewer faces, the probes may merely have lost a fault.
            if _follows(runner, other, probes) and not _follows(runner, same, probes):
                return attempt(runner, other)
    return None


def _follows(runner: Runner, habits: Habits, probes: Iterable[Script]) -> bool:
    return all(follow(runner, habits, probe).follows(probe) for probe in probes)


def with_answer(habits: Habits, place: int, answer: str) -> Habits:
    opening = list(habits.opening)
    opening[place] = opening[place][0], answer
    return replace(habits, opening=tuple(opening))


def _with_settings(runner: Runner, trial: Trial) -> Iterator[Trial]:
    for place in trial.settings:
        for number in (*trial.habits.outline.constants[:6], 1):
            yield attempt(runner, with_answer(trial.habits, place, str(number)))


def _swapped(habits: Habits) -> Iterator[Habits]:
    """With the keys of one question the other way round."""
    for options in habits.outline.choices:
        questions = {
            prompt: dict(zip(keys, reversed(list(keys.values())), strict=True))
            for prompt, keys in habits.questions.items()
            if keys.keys() == set(options)
        }
        yield replace(
            habits, questions={**habits.questions, **questions}, swapped=options
        )


def _best(trials: Iterator[Trial]) -> Trial:
    best = next(trials)
    while best.rank[:2] != (1, 0) and (trial := next(trials, None)):
        best = trial if trial.rank > best.rank else best
    return best


def _surest(trials: Iterator[Trial]) -> Trial:
    best = next(trials)
    while not best.is_perfect and (trial := next(trials, None)):
        # One probe may be followed by chance, while another no longer even starts.
        is_surer = trial.rank[0] > best.rank[0] and trial.all_start >= best.all_start
        best = trial if is_surer else best
    return best
