"""Play Pass or Roll on a program, and read off the order of its questions and dice."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, repeat, takewhile
from typing import NamedTuple

from dicehall.check import draws, prompts
from dicehall.check.dialogue import (
    Dialogue,
    Hints,
    cannot_drive,
    discover,
    require_dice,
)
from dicehall.check.runner import Case, Runner, Typist
from dicehall.check.trace import Read, Run
from dicehall.rules import Move
from dicehall.rules.pass_or_roll import PASS, Rules, State

# What can happen: the game's question, a die, a pause, or a question we do not know.
ASK, DIE, PAUSE, STRANGE = "A", "D", "P", "?"
_ROUTINE = ""  # A prompt that is part of every game, and so tells nothing.

SPARE_DICE = 12
UNLIKELY_NAME = "Zyx"
_PASS_KEYS = {"R": "P", "r": "p", "roll": "pass", "Roll": "Pass", "ROLL": "PASS"}


class Script(NamedTuple):
    """A game by the rules: what to type and roll, and what should then happen."""

    answers: list[str]
    faces: list[int]
    events: str
    states: list[State]  # The state at each event, and then the last.


class Played(NamedTuple):
    run: Run
    events: str
    places: list[int]  # How much output came before each event.
    waits: bool  # Whether it pauses only where a roll should come unasked.

    def follows(self, script: Script) -> bool:
        return self.events.rstrip(STRANGE) == script.events


class Table:
    """Knows how to talk to one program."""

    def __init__(self, runner: Runner, rules: Rules, hints: Hints) -> None:
        self.runner, self.rules, self._hints = runner, rules, hints
        self.roll_key, self.pass_key = "R", "P"
        self.names: list[str] = []
        self._first: list[str] = []
        self._choices: set[str] = set()
        self._routine: dict[str, str | None] = {}
        self._quick_game = Case.listed([1, 1] + [rules.sides] * 2 * rules.target)
        turns = 2 * -(-rules.target // rules.sides) - 1 if rules.passes else 1
        dialogue = Dialogue(_ways_to_roll, hints)
        self.dialogue, self._best = discover(runner, dialogue, min(5, turns))

    def connect(self) -> str:
        require_dice(self.runner, self._best)
        outcome = draws.find_dice(self.runner, self.dialogue.typist(), 1)
        self._learn_prompts()
        self._learn_names()
        draws.add_dice(self.runner, self.passer())
        return outcome

    def script(self, first: Iterable[Move], second: Iterable[Move]) -> Script:
        """Each player makes their moves, and then rolls ones."""
        plans = [chain(moves, repeat((1,))) for moves in (first, second)]
        faces: list[int] = []
        answers, events, states = [], "", []
        state = self.rules.start()
        while not self.rules.is_over(state):
            asked = state.hands[state.turn].passes > 0
            move = next(move for move in plans[state.turn] if asked or move != PASS)
            answers += [self.roll_key if move else self.pass_key] * asked
            faces += move
            events += ASK * asked + DIE * len(move)
            states += [state] * (asked + len(move))
            state = self.rules.apply(state, move)
        return Script(answers, faces, events, [*states, state])

    def typist(self, answers: Sequence[str] = ()) -> Typist:
        """Types these answers to the game's question, and after them rolls."""
        kinds: list[str] = []

        def type_one(run: Run, said: str) -> str | None:
            del kinds[len(run.reads) :]  # It serves one run after another.
            kinds.append(self._kind(said, len(run.draws), run.reads, kinds))
            if len(run.reads) < len(self._first):
                return self._first[len(run.reads)]
            stuck = len(run.reads) > 40 + 3 * len(answers) + 8 * len(run.draws)
            if stuck or kinds[-1] == STRANGE:
                return None
            if kinds[-1] != ASK:
                return self._routine.get(prompts.signature(said), "")
            asked = kinds.count(ASK)
            return answers[asked - 1] if asked <= len(answers) else self.roll_key

        return type_one

    def passer(self) -> Typist:
        return self.typist([self.pass_key] * 2 * self.rules.passes)

    def play(self, answers: Sequence[str], faces: Sequence[int]) -> Played:
        case = Case.listed([*faces, *[self.rules.sides] * SPARE_DICE])
        run = self.runner.play_soundly(case, self.typist(answers))
        kinds: list[str] = []
        for read in run.reads:
            kinds.append(self._kind(read.said, read.draws, run.reads, kinds))
        reads = [(r.draws, k, r.at) for r, k in zip(run.reads, kinds, strict=True) if k]
        dice = [(number, DIE, draw.at) for number, draw in enumerate(run.draws)]
        timeline = sorted(reads + dice, key=lambda event: event[0])
        waits = (DIE + PAUSE) * 2 + DIE in "".join(kind for _, kind, _ in timeline)
        timeline = [event for event in timeline if event[1] != PAUSE]
        events = "".join(kind for _, kind, _ in timeline)
        return Played(run, events, [at for _, _, at in timeline], waits)

    def _kind(self, said: str, drawn: int, reads: list[Read], kinds: list[str]) -> str:
        """What the read is that follows these kinds of read."""
        prompt = prompts.signature(said)
        if len(kinds) < len(self._first) or prompt in self._routine:
            return _ROUTINE
        if prompt in self._choices:
            return ASK
        if prompts.is_pause(said):
            return PAUSE
        again = kinds[-1:] == [ASK] and reads[len(kinds) - 1].draws == drawn
        return ASK if again or prompts.offers_pass_or_roll(said, lines=3) else STRANGE

    def _learn_prompts(self) -> None:
        typist = self.dialogue.typist(4 * self.rules.target + 9)
        run = self.runner.play_soundly(self._quick_game, typist)
        during = list(takewhile(lambda read: not _after_game(run, read), run.reads))
        if self.rules.passes:
            self._learn_keys(during[len(self._hints.first) :])
        choices = [n for n in range(min(12, len(during))) if self._is_choice(run, n)]
        if self.rules.passes and not choices:
            raise cannot_drive(run, "No question was found that offers a pass.")
        self._choices = {prompts.signature(during[n].said) for n in choices}
        start = min(choices, default=sum(read.draws == 0 for read in during))
        self._first = [str(read.answer) for read in during[:start]]
        others = {
            prompts.signature(read.said): read.answer for read in during[start:12]
        }
        for read in run.reads[len(during) :][:2]:
            ending = "" if prompts.is_pause(read.said) else None
            others.setdefault(prompts.signature(read.said), ending)
        self._routine = {p: key for p, key in others.items() if p not in self._choices}

    def _learn_keys(self, reads: list[Read]) -> None:
        for key, _ in Counter(r.answer for r in reads if r.answer).most_common(1):
            said = next(read.said for read in reversed(reads) if read.answer == key)
            others = [other for other in prompts.keys(said) if other != key]
            self.roll_key = key
            self.pass_key = self._hints.no or _PASS_KEYS.get(key) or [*others, "P"][0]

    def _is_choice(self, run: Run, number: int) -> bool:
        """The game's question is the one at which a pass changes what follows."""
        said, answer, _, _ = run.reads[number]
        if answer != self.roll_key or number < len(self._hints.first):
            return False
        if prompts.offers_pass_or_roll(said):
            return True
        asked = [prompts.signature(read.said) for read in run.reads[:12]]
        if self.roll_key.isdigit() and asked.count(asked[number]) == 1:
            return False  # A menu before the game.

        def typist(other: Run, said: str) -> str | None:
            if len(other.reads) == number:
                return self.pass_key
            return self.dialogue.typist(number + 3)(other, said)

        passed = self.runner.play(self._quick_game, typist)
        return passed.shape[0] != run.shape[0][: number + 4]

    def _learn_names(self) -> None:
        """A first question asks for a name if it takes one, and then repeats it."""
        before = self.runner.play(self._quick_game, self.typist())
        slots = []
        for number in range(len(self._first)):
            old, self._first[number] = self._first[number], UNLIKELY_NAME
            run = self.runner.play(self._quick_game, self.typist())
            self._first[number] = old
            if run.shape == before.shape and UNLIKELY_NAME.lower() in run.text.lower():
                slots.append(number)
        for number, name in zip(slots, prompts.NAMES, strict=False):
            if number >= len(self._hints.first):
                self._first[number] = name
            self.names.append(self._first[number])


def _after_game(run: Run, read: Read) -> bool:
    """Whether it comes at the very end, offers another game, or is the menu again."""
    prompt = prompts.signature(read.said)
    first_asked = [r.draws for r in run.reads if prompts.signature(r.said) == prompt][
        :2
    ]
    is_menu = first_asked[0] == 0 and first_asked[-1] > 2
    offers_no = any(key.lower() in ("n", "no") for key in prompts.keys(read.said))
    return read.draws == len(run.draws) or (read.draws > 2 and (is_menu or offers_no))


def _ways_to_roll(said: str) -> list[str]:
    named = prompts.keys(said)
    menu = [key for key in named if key.isdigit() and "roll" in named[key].lower()]
    letters = list(_PASS_KEYS)
    if prompts.offers_pass_or_roll(said) or "r" in map(str.lower, named):
        return [*menu, *letters, *prompts.ways_on(said)]
    if named or prompts.asks_name(said):
        return [*menu, *prompts.ways_on(said), *letters]
    return [*letters, *prompts.ways_on(said)]
