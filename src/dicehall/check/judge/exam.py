"""One program's examination: its habits, the games played on it, and its checks."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from dicehall.check.drive import blame, prompts
from dicehall.check.drive.dialogue import Hints
from dicehall.check.drive.follow import follow
from dicehall.check.drive.habits import Habits
from dicehall.check.drive.learn import learn
from dicehall.check.drive.played import STRANGE, Played
from dicehall.check.drive.script import ASK, DIE, Outline, Script
from dicehall.check.judge import meaning, telling
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import Ending
from dicehall.check.verdict import (
    FAIL,
    PASS,
    Broken,
    Check,
    Fail,
    Finding,
    OutOfReach,
    Review,
    Untried,
)

RUNS = "runs"
IN_THE_WAY = "Not tried: an earlier problem stands in the way."
SAME_FAULT = "Not tried: an earlier fault would show again."

_SECOND_GAME = re.compile(r"(?i)\b(game|round|match|hand)[ #:]*(2|two)\b")

Known = TypeVar("Known")


class Criterion(NamedTuple):
    """One check. It returns its message if it passes, and else raises a Finding."""

    id: str
    title: str
    check: Callable[["Exam"], str]
    points: float = 1
    needs: tuple[str, ...] = ()


class Exam:
    def __init__(
        self,
        runner: Runner,
        outline: Outline,
        hints: Hints,
        habits: Habits | None = None,
    ) -> None:
        self.runner, self.outline, self.hints = runner, outline, hints
        self._habits = habits
        self.trouble: Finding | None = None  # What the check `runs` will report.
        self._halted = False
        self._checks: dict[str, Check] = {}
        self._games: dict[Script, Played] = {}
        self._known: dict[object, Any] = {}
        if habits is None:
            try:
                self._habits = learn(runner, outline, hints)
            except (Broken, OutOfReach) as trouble:
                self.trouble = trouble

    @property
    def habits(self) -> Habits:
        if self._habits is None or self._halted:
            raise Untried(IN_THE_WAY)
        return self._habits

    @property
    def is_playable(self) -> bool:
        return self._habits is not None and not self._halted

    def with_habits(self, habits: Habits) -> "Exam":
        """The same program, played another way."""
        other = Exam(self.runner, self.outline, self.hints, habits)
        other._checks = self._checks
        return other

    def judge(self, criteria: Sequence[Criterion]) -> list[Check]:
        """`runs` is listed first, but is settled last: any game may crash."""
        titles = {criterion.id: criterion.title for criterion in criteria}
        for criterion in sorted(criteria, key=lambda criterion: criterion.id == RUNS):
            self._checks[criterion.id] = self._attempt(criterion, titles)
        return [self._checks[id] for id in titles]

    def runs(self) -> str:
        if trouble := self.trouble or self.habits.breakage:
            raise trouble
        if self.runner.built.caveat:
            raise Review(self.runner.built.caveat)
        return "It ran every case."

    def passed(self, *ids: str) -> bool:
        """Whether these checks did; or, with no ids, all so far."""
        checks = [self._checks[id] for id in ids or self._checks]
        return all(check.status == PASS or not check.applies for check in checks)

    @contextmanager
    def unless_explained_by(self, *ids: str) -> Iterator[None]:
        """One fault should cost one check."""
        try:
            yield
        except (Fail, Review) as finding:
            if type(finding) not in (Fail, Review) or self.passed(*ids):
                raise
            raise Untried(SAME_FAULT) from None

    def once(self, work: Callable[["Exam"], Known]) -> Known:
        """What several checks need to know is worked out for the first of them."""
        if work not in self._known:
            self._known[work] = work(self)
        known: Known = self._known[work]
        return known

    def attempt(self, script: Script) -> Played:
        """Play a script, however it ends."""
        habits = self.habits
        if not habits.can_be_dealt:
            raise Untried("Not tried: the dice must be right first.")
        if script not in self._games:
            self._games[script] = follow(self.runner, habits, script)
        return self._games[script]

    def play(self, script: Script) -> Played:
        """Play a script in which a crash or an endless loop needs explaining."""
        played = self.attempt(script)
        if played.run.broke:
            raise self.breakage(script, played)
        return played

    def breakage(self, script: Script, played: Played) -> Finding:
        self._halted |= played.run.ending is Ending.LOOPED
        # A prompt that was never met in learning got an answer that was never tried.
        is_guess = played.guessed or not (self.habits.labelled or self.habits.fits)
        guesses = [read for read in played.reads[-1:] if is_guess]
        if played.left_at is not None:
            guesses = [
                r for r in played.reads if r.at >= played.left_at and r.is_invented
            ]
        dice, typed = self._to_repeat(script, played, len(played.timeline))
        return blame.breakage(self.runner.source, played, guesses, dice, typed)

    def departure(self, script: Script) -> int | None:
        """Where it leaves the script, if that can be held against it."""
        played, habits = self.play(script), self.habits
        at = played.departure(script)
        if at is None:
            return None
        if isinstance(habits.breakage, Broken) and not habits.fits:
            raise Untried(IN_THE_WAY)  # A crash may have hidden its keys or freedoms.
        excerpt = played.run.excerpt(end=played.place(at + 1))
        if played.guessed or played.events[at : at + 1] == STRANGE:
            raise Review("It asked something unexpected in mid-game.", "", excerpt)
        used = {a.answer for a in script.asks if a.answer in a.options}
        if not habits.labelled and (unproven := sorted(used - habits.proven)):
            message = f'No key was seen to work for "{unproven[-1]}".'
            raise Review(message, blame.ANSWERS_HINT, excerpt)
        opens_with_number = script.events.startswith(ASK) and not script.asks[0].options
        if at == 1 and played.events.startswith(ASK * 2) and opens_with_number:
            name, typed = script.asks[0].name, script.numbers[0]
            if int(typed) < prompts.least_allowed(played.between(-1, 1)):
                message = f"It has a limit of its own, and refuses the {name} {typed}."
                raise Review(message, "See whether you allow that limit.", excerpt)
        if at == len(script.events) and self._starts_again(script):
            message = (
                "It seems to start another game, with no offer that could be read."
            )
            raise Review(message, "", excerpt)
        return at

    def require_true_labels(self, scripts: Sequence[Script]) -> None:
        if self.habits.swapped:
            first, *_, second = self.habits.swapped
            message = (
                f'Its keys are swapped: the prompt gives "{self.habits.key(second)}" '
                f'for "{first}", but that key does "{second}".'
            )
            script, event = next(
                (script, event)
                for script in scripts
                for event, ask in script.timed_asks
                if ask.options == self.habits.swapped
            )
            hint = "Compare the prompt with the test of the answer."
            raise self.fail(message, hint, script, event + 1)

    def fail(
        self, message: str, hint: str, script: Script, event: int | None = None
    ) -> Fail:
        """With the game up to and including an event, or else the whole of it."""
        played = self.attempt(script)
        count = len(played.timeline) if event is None else event + 1
        while played.events[count - 1 : count + 1] == DIE * 2 and (
            played.events.count(DIE, 0, count) % self.outline.dice
        ):
            count += 1
        end = played.place(count) if count < len(played.timeline) else None
        excerpt = played.run.excerpt(end=end)
        return Fail(message, hint, excerpt, *self._to_repeat(script, played, count))

    def _to_repeat(
        self, script: Script, played: Played, events: int
    ) -> tuple[str, str]:
        moves = played.moves(script, events, self.outline)
        return telling.as_lists(*moves, self.outline)

    def _starts_again(self, script: Script) -> bool:
        """Whether it names a second game, or ends alike when given the same again."""
        if script.quits or not script.events:
            return False
        size = len(script.events)
        asks = self.attempt(script).events[size:].partition(DIE)[0][:1]
        own = script.events.startswith(ASK)
        between = tuple(script.asks[:1]) if asks and not own else ()
        thrice = Script((*script.steps, *between) * 3, finished=False)
        played, step = self.attempt(thrice), size + len(between)
        ending, second = (played.between(n + size - 1, n + size) for n in (0, step))
        earlier = played.between(-1, size - 1)
        said = Script(script.steps[-3:]).outcomes
        is_new = set(re.findall(r"[a-z]+", ending)) - set(
            re.findall(r"[a-z]+", earlier)
        )
        is_final = meaning.is_final(ending) if said else bool(is_new)
        # A tally, or the number of the round, may differ.
        is_alike = re.split(r"-?\d+", ending) == re.split(r"-?\d+", second)
        is_named = bool(said and _SECOND_GAME.search(ending))
        return is_final and (is_named or (is_alike and played.follows(thrice)))

    def _attempt(self, criterion: Criterion, titles: dict[str, str]) -> Check:
        id = criterion.id
        try:
            for need in criterion.needs:
                if not self.passed(need):
                    raise Untried(f'Not tried: it depends on "{titles[need]}".')
            return Check(id, PASS, criterion.check(self))
        except (Broken, OutOfReach) as trouble:
            if id != RUNS:
                self.trouble = self.trouble or trouble
                self._halted |= isinstance(trouble, OutOfReach)
                return Untried(IN_THE_WAY).of(id)
            check = trouble.of(id)
        except Finding as finding:
            check = finding.of(id)
        doubt = self._habits and self._habits.doubt
        if doubt and check.status == FAIL:
            why = f"{doubt.message}\nThat may be why: {check.message}"
            return replace(doubt.of(id), message=why)
        return check
