"""Sort a program's prompts: the opening, the game's own questions, and the routine."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice, pairwise, takewhile, zip_longest

from dicehall.check.drive import keys, prompts
from dicehall.check.drive.dialogue import MAX_READS
from dicehall.check.drive.habits import Habits
from dicehall.check.drive.keys import Keys
from dicehall.check.drive.played import Played, Read
from dicehall.check.drive.script import ASK, DIE, Freedoms, Options, Outline, Script

MAX_GUESSES = 120

Asked = dict[str, Read]  # A read for each prompt.


class Sorter:
    """Works from one game, in which it was given a long probe's dice and went on."""

    def __init__(
        self,
        outline: Outline,
        probe: Script,
        going: Played,
        samples: list[Played],
        code: str,
    ) -> None:
        self._outline = outline
        # A word of the program's own is one that it compares with, or prints.
        compared = re.findall(r"""(?<=["'])\w{1,12}(?=["'])|(?<=[=!]= )-?\d+""", code)
        self._words = list(dict.fromkeys(compared + re.findall(r"\w+", going.run.text)))
        # As in "bet, roll, go on?", a yes may lead back to the start of a round.
        kinds = [ask.options for ask in probe.asks]
        in_rounds = any(a and a != b == kinds[0] for a, b in pairwise(kinds))
        reads = _first_game(going.reads)
        asks_later = ASK in probe.events.partition(DIE)[2]
        if in_rounds or (asks_later and not any(read.draws for read in reads)):
            reads = going.reads
        last = [read for read in reads if read.draws >= len(probe.faces)]
        asks_last = len(probe.events) - len(probe.events.rstrip(ASK))
        during = [read for read in reads if 0 < read.draws < len(probe.faces)]
        if outline.choices and all(
            len(p.asks) > MAX_READS / 2 for p in outline.usual_probes
        ):
            # Such a game cannot end within a sample, which may show more prompts.
            during += [
                read for game in samples[:2] for read in game.reads if read.draws
            ]
        during += last[: 0 if probe.quits and during else asks_last]
        before = probe.steps[: probe.steps.index(probe.rolls[0])]
        is_first = len(Script(before).numbers) == len(probe.numbers)
        self._first = [read for read in going.reads if not read.draws]
        self._during = _by_prompt(during)
        self._times = Counter(prompts.signature(read.said) for read in during)
        self._numbers = (
            _number_prompts([going, *samples], is_first, probe.number_names)
            if outline.numbers
            else {}
        )
        # A bare prompt is known only by what came before it, and is the same question.
        self._asides = {
            prompt
            for prompt, read in list(self._numbers.items())[1:]
            if self._times[prompt] < 2 and "?" in read.said.rpartition("\n")[2]
        }

    def views(self) -> list[Asked]:
        """Which prompts may be the game's questions, the likeliest view first."""
        views = [view | self._numbers for view in self._choice_views()]
        # What is asked first may be a name or a setting; and later, an aside.
        firsts = list(self._numbers)[:-1][:2]
        for count in range(1, len(firsts) + 1):
            views.append({p: r for p, r in views[0].items() if p not in firsts[:count]})
        views.append({p: r for p, r in views[0].items() if p not in self._asides})
        return list({tuple(view): view for view in views}.values())

    def endings(self, asked: Asked) -> list[str]:
        """Prompts that may come only after a game, if one ended early. Rarest first."""
        # A bet opens each game, and so closes the one before.
        bets = _by_prompt([r for r in self._first if str(r.answer).isdigit()])
        return [
            prompt
            for prompt in sorted(self._during, key=self._times.__getitem__)
            if (len(prompts.keys(self._during[prompt].said)) > 1 or prompt in bets)
            and {prompt} != set(asked)
            and not any(
                prompts.are_surely_alike(prompt, p) for p in asked if p != prompt
            )
        ][:2]

    def sorted(self, habits: Habits, asked: Asked, freedoms: Freedoms) -> Habits:
        """The habits, with the prompts that are not these questions put in place."""
        first = self._first
        if self._outline.probes(freedoms, habits.top)[0].events.startswith(ASK):
            first = list(takewhile(lambda read: not _is_among(read, habits), first))
        routine = {
            prompt: read.answer
            for prompt, read in (
                _by_prompt(self._first[len(first) :]) | self._during
            ).items()
            if prompt not in asked and prompt not in habits.closing
            if read.answer is not None and not prompts.offers_another_game(read.said)
        }
        opening = [(prompts.signature(read.said), str(read.answer)) for read in first]
        return replace(
            habits, freedoms=freedoms, opening=tuple(opening), routine=routine
        )

    def keyings(self, habits: Habits, asked: Asked) -> Iterator[Habits]:
        """The ways to answer these questions: those that are labelled, or guesses."""
        choosing = {p: read for p, read in asked.items() if p not in self._numbers}
        sets = self._options(choosing)
        given = {p: self._given(habits, choosing[p], sets[p]) for p in choosing}
        labelled = all(given.values())
        ways = [
            given[p][: None if labelled else 1]
            or keys.guesses(read.said, sets[p], str(read.answer), self._words)
            for p, read in choosing.items()
        ]
        questions: dict[str, Keys] = {prompt: {} for prompt in asked}
        if not ways:
            yield replace(habits, questions=questions)
        for way in islice(zip_longest(*ways), MAX_GUESSES):
            questions |= {p: k for p, k in zip(choosing, way, strict=True) if k}
            yield replace(habits, questions=dict(questions), labelled=labelled)

    def _given(self, habits: Habits, read: Read, options: Options) -> list[Keys]:
        hints, fixed = habits.dialogue.hints, self._outline.keys
        labels = keys.labelled(read.said, options)
        named = {key.upper() for key in prompts.keys(read.said)}
        is_usual = len(named) < 2 or named == set(fixed.values())
        if not labels and set(options) <= fixed.keys() and is_usual:
            labels = {option: fixed[option] for option in options}
        pairs = zip(options, (hints.yes, hints.no), strict=False)
        told = {option: key for option, key in pairs if key is not None}
        spellings = keys.spellings({o: labels[o] for o in options}) if labels else []
        if (
            read.answer not in {key for one in spellings for key in one.values()}
            and not told
        ):
            return []  # The labels were misread: another answer was seen to play on.
        if hints.no is not None and len(options) == 2:
            return [{options[0]: str(read.answer)} | told]
        spellings.sort(key=lambda one: one[options[0]] != read.answer)
        own = keys.spellings({option: option for option in options}) if labels else []
        is_worded = set(options) <= set(re.findall(r"\w+", read.said.lower()))
        return [
            {**one, **told}
            for one in spellings + [o for o in own if is_worded and o not in spellings]
        ]

    def _options(self, choosing: Asked) -> dict[str, Options]:
        """Which question each prompt asks: by its labels, or else one that is left."""
        every, found = self._outline.choices, {}
        for number, (prompt, read) in enumerate(choosing.items()):
            usual = every[number % len(every)]
            if labelled := [one for one in every if keys.labelled(read.said, one)]:
                found[prompt] = usual if usual in labelled else labelled[0]
        left = cycle([one for one in every if one not in found.values()] or every)
        return {prompt: found.get(prompt) or next(left) for prompt in choosing}

    def _choice_views(self) -> list[Asked]:
        outline = self._outline
        if not outline.choices:
            return [{}]
        probe = outline.usual_probes[0]
        leading = len(probe.events.partition(DIE)[0])
        later = {ask.options for ask in probe.asks[leading:]}
        once = [a for a in probe.asks[:leading] if a.options and a.options not in later]
        first = [
            r for r in self._first if prompts.signature(r.said) not in self._numbers
        ]
        first = [r for r in first if not prompts.is_pause(r.said)]
        start = _by_prompt(first[-len(once) :] if once else [])
        every = {p: r for p, r in self._during.items() if p not in self._numbers}
        if not any(later):
            return [start]
        for unlikely in (
            prompts.is_pause,
            prompts.asks_name,
            prompts.offers_another_game,
        ):
            every = {p: r for p, r in every.items() if not unlikely(r.said)} or every
        offering = {
            prompt: read
            for prompt, read in every.items()
            if len(prompts.keys(read.said)) > 1
            or any(keys.labelled(read.said, options) for options in outline.choices)
        }
        singles = [{prompt: read} for prompt, read in self._during.items()]
        views = [offering or every or _by_prompt(first[-1:]), every, *singles[:4]]
        return [start | view for view in views]


def _first_game(reads: list[Read]) -> list[Read]:
    """A yes or no that leads straight back to the very first prompt offers another."""
    asked = [prompts.signature(read.said) for read in reads]
    for number, (read, then) in enumerate(pairwise(reads)):
        is_back = asked[number] != asked[number + 1] == asked[0] and not reads[0].draws
        is_rare = asked.count(asked[0]) < len(asked) / 4 or prompts.is_open(then.said)
        if (
            is_back
            and is_rare
            and 0 < read.draws == then.draws
            and len(prompts.keys(read.said)) > 1
        ):
            return reads[:number]
    return reads


def _by_prompt(reads: list[Read]) -> Asked:
    found: Asked = {}
    for read in reads:
        found.setdefault(prompts.signature(read.said), read)
    return found


def _is_among(read: Read, habits: Habits) -> bool:
    is_known = prompts.signature(read.said) in habits.questions
    return is_known or habits.question_like(read.said) is not None


def _number_prompts(games: list[Played], is_first: bool, names: set[str]) -> Asked:
    """Those that come first or come again: one last read may be only a pause.

    With `is_first`, the game wants its numbers only before the first roll.
    """
    found: Asked = {}
    for game in games:
        reads = [
            read
            for read in _first_game(game.reads)
            if not (is_first and read.draws)
            if prompts.is_open(read.said) and str(read.answer).lstrip("-").isdigit()
        ]
        counts = Counter(prompts.signature(read.said) for read in reads)
        for number, (prompt, read) in enumerate(_by_prompt(reads).items()):
            last_line = read.said.lower().rpartition("\n")[2]
            is_due = number < max(1, len(names)) or any(n in last_line for n in names)
            if is_due or counts[prompt] > 1 or read is not game.reads[-1]:
                found.setdefault(prompt, read)
    return found
