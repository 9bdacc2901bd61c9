"""Find out what to type, by trying: the right answers keep dice flowing."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from dicehall.check.drive import keys, prompts
from dicehall.check.drive.dice import Site, Typed, noise
from dicehall.check.drive.played import Draw, Played, Read, Recorder
from dicehall.check.drive.script import ASK, Outline
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import Ending, Run

MAX_READS = 24
MAX_DRAWS = 600
MAX_TRIES = 150
A_NUMBER, A_NAME = "\0number", "\0name"  # Answers that differ from read to read.
_USUAL = ("y", "Y", "yes", "", "1", "Yes", "YES", "r", "R", "s", "S", "j", "o", "2")

# Given a site, how often it has drawn, and its own draw: a value, or None to stop.
Deal = Callable[[Site, int, int], int | None]


class Hints(NamedTuple):
    """What the user says: --yes, --no, --first and --test-mode."""

    yes: str | None = None
    no: str | None = None
    first: tuple[str, ...] = ()
    test_mode: bool = False

    def as_options(self) -> list[str]:
        given = [("yes", self.yes), ("no", self.no)]
        given += [("first", text) for text in self.first]
        options = [f"--{name}={text}" for name, text in given if text is not None]
        return options + (["--test-mode"] if self.test_mode else [])


@dataclass(frozen=True)
class Dialogue:
    """An answer for each prompt. One that has not been seen gets its likeliest."""

    outline: Outline
    hints: Hints
    typed: Typed | None = None
    answers: Mapping[str, str] = field(default_factory=dict)

    def options(self, said: str, drawn: int) -> list[str]:
        """Answers that might keep a game going, the likeliest first."""
        outline = self.outline
        settings = list(map(str, outline.constants))
        if prompts.is_pause(said) or (prompts.asks_for_seed(said) and not drawn):
            return ["", *_USUAL]
        if prompts.asks_name(said):
            return [A_NAME, *_USUAL]
        if outline.players and prompts.asks_who_starts(said):
            return [*prompts.keys(said), "1", prompts.NAMES[0], *_USUAL]
        is_early = not drawn and not any(
            outline.probes(freedoms, max(outline.sides))[0].events.startswith(ASK)
            for freedoms in outline.freedoms
        )
        words = re.findall(r"\w+", prompts.question(said).lower())
        is_choice = any(set(options) <= set(words) for options in outline.choices)
        if outline.numbers and prompts.is_open(said) and not (is_early or is_choice):
            return [A_NUMBER, *prompts.keys(said), *_USUAL]
        if self.hints.yes is not None:
            return [self.hints.yes, *([] if drawn else [*settings, *_USUAL])]
        bound = [first for first, *_ in _labelled_keys(said, outline)]
        stopping = prompts.stopping_keys(said)
        named = [key for key in prompts.keys(said) if key not in stopping]
        named.sort(key=lambda key: key != "" and key.lower() not in prompts.YES)
        firsts = [options[0] for options in outline.choices] or ["roll"]
        fixed = [outline.keys[first] for first in firsts if first in outline.keys]
        bound += [key for key in named if key.upper() in fixed]
        usual = [*fixed, *_USUAL[:3], *settings, *_USUAL[3:], *firsts, "play", "start"]
        offered = [word for word, then in pairwise(words) if then == "or"]
        return list(dict.fromkeys([*bound, *named, *usual, *offered, *stopping]))

    def changed(self, prompt: str, answer: str) -> "Dialogue":
        return replace(self, answers={**self.answers, prompt: answer})

    def wander(
        self,
        runner: Runner,
        deal: Deal,
        seconds_later: int = 0,
        numbers: Sequence[str] = (),
    ) -> Played:
        """Play on for a while, with no script."""
        wanderer = _Wanderer(self, deal, numbers or self.outline.usual_numbers)
        wanderer.played.run = runner.play(wanderer, seconds_later)
        return wanderer.played


def noisy(salt: int, shaken: Site | None = None, shake: int = 0) -> Deal:
    def deal(site: Site, count: int, own: int) -> int:
        return noise(site, count, salt + 1000 * shake if site == shaken else salt)

    return deal


class _Wanderer(Recorder):
    def __init__(self, dialogue: Dialogue, deal: Deal, numbers: Sequence[str]) -> None:
        super().__init__(dialogue.outline, dialogue.typed)
        self._dialogue, self._deal, self._listed = dialogue, deal, numbers
        self._answers = dict(dialogue.answers)
        self._names = self._numbers = 0

    def take(self, run: Run, site: Site, own: int) -> int | None:
        self.counts[site] += 1
        value = self._deal(site, self.counts[site], own)
        if value is None or len(self.played.draws) == MAX_DRAWS:
            return None
        self.played.draws.append(Draw(site, value, len(run.text)))
        return value

    def answer(self, run: Run, said: str) -> str | None:
        reads, first = len(self.played.reads), self._dialogue.hints.first
        if reads < len(first):
            return first[reads]
        span = self.outline.numbers[:100]
        if reads >= MAX_READS + min(self._numbers, len(span)):
            return None
        prompt = prompts.signature(said)
        if prompt not in self._answers:
            drawn = len(self.played.draws)
            self._answers[prompt] = self._dialogue.options(said, drawn)[0]
        if self._answers[prompt] == A_NAME:
            self._names += 1
            return prompts.NAMES[(self._names - 1) % len(prompts.NAMES)]
        if self._answers[prompt] == A_NUMBER:  # Each in turn, in leaps.
            self._numbers += 1
            if self._numbers <= len(self._listed):
                return self._listed[self._numbers - 1]
            leap = next(
                n for n in range(len(span) // 3 + 1, 999) if gcd(n, len(span)) == 1
            )
            return str(span[self._numbers * leap % len(span)])
        return self._answers[prompt]


def discover(
    runner: Runner,
    dialogue: Dialogue,
    play: Callable[[Dialogue], Played],
    flow: Callable[[Played], float],
) -> tuple[Dialogue, Played]:
    """Change one answer at a time, keeping each change that gets further.

    `flow` is the share of the wanted dice that a game drew.
    """

    def progress(played: Played) -> tuple[float, bool, int]:
        # A new prompt is a step only past the last dice. Before, it may be a scolding.
        share = min(1, flow(played))
        last = (r for r in played.reads if r.draws == len(played.draws) or not share)
        seen = {prompts.signature(read.said) for read in last} - {""}
        return share, not played.run.broke, len(seen)

    best = play(dialogue)
    tried: set[tuple[str, str]] = set()
    loops = int(best.run.ending is Ending.LOOPED)
    while progress(best)[:2] < (1, True) and len(tried) < MAX_TRIES and loops < 2:
        reads = best.reads[len(dialogue.hints.first) :]
        if best.run.broke:
            reads = invented(best, dialogue)
        changes = (
            (prompts.signature(read.said), answer)
            for read in reads
            if read.answer not in prompts.NAMES or not best.draws
            for answer in dialogue.options(read.said, read.draws)
            if answer != read.answer and not _gives_up(best, read, answer, dialogue)
        )
        change = next((change for change in changes if change not in tried), None)
        if change is None:
            break
        tried.add(change)
        other = dialogue.changed(*change)
        played = play(other)
        loops += played.run.ending is Ending.LOOPED
        if progress(played) > progress(best):
            dialogue, best = other, played
    return dialogue, best


def _gives_up(played: Played, read: Read, answer: str, dialogue: Dialogue) -> bool:
    """A game that rolls and goes on is not mended by the key for holding or leaving."""
    is_going = read.draws and played.run.ending is Ending.STOPPED
    return bool(is_going) and any(
        answer.lower() in map(str.lower, others)
        for _, *others in _labelled_keys(read.said, dialogue.outline)
    )


def _labelled_keys(said: str, outline: Outline) -> list[list[str]]:
    """Each spelling of the keys that a prompt gives, in the order of their options."""
    return [
        [spelling[option] for option in options]
        for options in outline.choices
        if (labels := keys.labelled(said, options))
        for spelling in keys.spellings(labels)
    ]


def invented(played: Played, dialogue: Dialogue) -> list[Read]:
    """The reads whose answer came from neither the prompt, the rules nor the user."""
    hints, outline = dialogue.hints, dialogue.outline
    given = {hints.yes, *outline.keys.values()}
    return [
        read
        for read in played.reads[len(hints.first) :]
        if read.is_invented
        and read.answer not in given
        and not any(
            read.answer in keys.labelled(read.said, o).values() for o in outline.choices
        )
        and not (
            dialogue.answers.get(prompts.signature(read.said), A_NUMBER) == A_NUMBER
            and dialogue.options(read.said, read.draws)[0] == A_NUMBER
        )
    ]
