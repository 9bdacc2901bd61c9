"""The one player: it follows a script on a program, under a table of guesses.

It deals the next face whenever a die is drawn, and gives the next answer whenever
one of the model's questions is asked. Whether they came in the right order is for
the oracle to say.
"""

import re
from collections import Counter, defaultdict, deque
from functools import partial
from typing import Any

from dicehall.check.adapter import dice, keys, prompts, roles
from dicehall.check.adapter.dice import Die, Site, noise
from dicehall.check.adapter.guesses import Aside, Key, Question, Role, Typing
from dicehall.check.adapter.keys import Givens
from dicehall.check.adapter.table import (
    EARLY,
    SERIES,
    TYPED,
    Candidates,
    Kind,
    Row,
    Table,
)
from dicehall.check.adapter.trace import (
    OTHER,
    STRANGE,
    Draw,
    Event,
    Luck,
    Read,
    Trace,
    Use,
)
from dicehall.check.model.alphabet import ANOTHER_GAME
from dicehall.check.run.trace import Run
from dicehall.model.script import ASK, DIE, Ask, Options, Roll, Script

MAX_ASIDES, MAX_STRAYS = 12, 3000  # In a row, with no event between them.
_WORD = re.compile(r"[^\W\d]+")


class Player:
    def __init__(self, givens: Givens, table: Table, script: Script, luck: Luck):
        self._givens, self._table, self._script = givens, table, script
        self._alphabet, self._hints, _ = givens
        self.trace, self._luck = Trace(script, luck), luck
        ways = partial(roles.for_typing, self._alphabet, self._hints)
        self._typing: Typing | None = self._guess(TYPED, ways)
        self._sides = [roll.sides for roll in script.rolls for _ in roll.faces]
        self._asks: dict[Options, deque[Ask]] = defaultdict(deque)
        for ask in script.asks:
            self._asks[ask.options].append(ask)
        self._counts: Counter[Site] = Counter()
        self._early: list[int] = []  # Faces drawn for a roll that is not yet asked for.
        self._first: dict[str, str] = {}  # What the user said to type, by prompt.
        self._labels: dict[Options, str] = {}  # The last prompt that named its keys.
        self._asked = ""
        self._began = self._names = self._asides = self._strays = 0
        self._is_leaving = self._was_asked_late = False

    def draw(self, run: Run, place: int, size: int, own: int) -> int | None:
        site, luck, trace = Site(place, size), self._luck, self.trace
        self._counts[site] += 1
        self._strays += 1
        die = None if self._typing or self._is_waiting(run) else self._die(site)
        if self._strays > MAX_STRAYS:
            self._note(STRANGE, run)
            return None
        if die and not self._deal(run, self._alphabet.dice if die.is_total else 1):
            return None
        value = noise(place, self._counts[site], luck.strays) % size
        if luck.is_own or luck.forced[:2] == (site, self._counts[site]):
            value = own if luck.is_own else luck.forced[2]
        elif die and not luck.free_dice:
            dealt = [*trace.faces[-self._alphabet.dice :], *self._early]
            face = sum(dealt) if die.is_total else dealt[-1]
            value = die.value(face, size, noise(len(trace.draws), face, luck.values))
        trace.draws.append(Draw(site, value, len(run.text), len(trace.reads), die))
        return value

    def read(self, run: Run, said: str) -> str | None:
        events, (role, row) = len(self.trace.timeline), self._role(said)
        self._asides, self._strays = self._asides + 1, 0
        key = self._answer(run, said, role)
        text, is_given = (key.text, key.is_given) if key else (None, True)
        read = Read(said, text, len(run.text), events, role, row, is_given)
        self.trace.reads.append(read)
        return text

    @property
    def _due(self) -> Roll | Ask | None:
        moves, done = self._script.moves, len(self.trace.timeline)
        return moves[done] if done < len(moves) else None

    @property
    def _is_opening(self) -> bool:
        return len(self.trace.timeline) == self._began

    @property
    def _is_over(self) -> bool:
        return self._script.finished and self._due is None

    def _is_waiting(self, run: Run) -> bool:
        """Whether the function that it is to call has not been reached yet."""
        return self._luck.call is not None and run.called_at is None

    def _guess(self, row: Row, candidates: Candidates) -> Any:
        if row not in self.trace.used:
            guess = self._table.guess(row, candidates)
            self.trace.used[row] = Use(guess, candidates, len(self.trace.timeline))
        return self.trace.used[row].guess

    def _note(self, kind: str, run: Run, said: str = "") -> None:
        self.trace.timeline.append(Event(kind, len(run.text), said))
        self._asides = self._strays = 0

    def _die(self, site: Site) -> Die | None:
        alphabet, size = self._alphabet, site.size
        is_due = isinstance(self._due, Roll) or self._is_early()
        coming = self._sides[len(self.trace.faces) :][:1]
        kinds = [*(coming if is_due else []), size, *coming, max(alphabet.sides)]
        sides = next(sides for sides in kinds if sides in alphabet.sides)
        is_likely = is_due or size in alphabet.sides or self._luck.free_dice > 0
        both = [Role.USUAL, Role.STRAY] if is_likely else [Role.STRAY, Role.USUAL]
        guess = self._guess(Row(Kind.PLACE, site), lambda: both)
        if guess is Role.USUAL:
            candidates = partial(dice.for_range, size, sides, alphabet.dice)
            guess = self._guess(Row(Kind.RANGE, (size, sides)), candidates)
        return guess if isinstance(guess, Die) else None

    def _is_early(self) -> bool:
        due, alphabet = self._due, self._alphabet
        may_be = isinstance(due, Ask) and bool(due.options) and due != ANOTHER_GAME
        has_room = alphabet.may_draw_ahead and len(self._early) < alphabet.dice
        return may_be and has_room and self._guess(EARLY, lambda: (False, True))

    def _deal(self, run: Run, count: int) -> bool:
        """Take the next faces, unless the game must stop here."""
        script, trace = self._script, self.trace
        if self._has_ended(run):
            return False
        for _ in range(count):
            dealt = len(trace.faces) + len(self._early)
            face = [*script.faces[dealt : dealt + 1], self._luck.spare][0]
            trace.given.append((len(trace.timeline), face))
            if self._is_early():
                self._early.append(face)
                continue
            self._note(DIE, run)
            # One roll more, so that a transcript can show a roll too many.
            most = len(script.faces) + (self._alphabet.dice if script.finished else 0)
            if dealt >= (self._luck.free_dice or most):
                return False
            trace.faces.append(face)
        return True

    def _has_ended(self, run: Run) -> bool:
        """A game that follows unasked counts only if new words ended the last."""
        trace, quits = self.trace, self._script.quits
        if self._is_leaving or quits or not self._is_over:
            return self._is_leaving and not quits
        last = trace.place(len(trace.timeline) - 1)
        earlier = _WORD.findall(run.text, trace.place(0), last)
        is_told = not set(_WORD.findall(run.text, last)).issubset(earlier)
        if self._guess(SERIES, lambda: (False, True)) and is_told:
            trace.left_at = len(run.text)
        return trace.left_at is not None

    def _role(self, said: str) -> tuple[roles.Guess, Row | None]:
        trace, first = self.trace, self._luck.first or self._hints.first
        row, due = Row(Kind.PROMPT, prompts.signature(said)), self._due
        if len(trace.reads) < len(first):
            self._first[row.about] = first[len(trace.reads)]
            return Aside(first[len(trace.reads)], True), None
        if self._typing and len(trace.faces) % self._alphabet.dice:
            return Role.DICE, None
        if row.about in self._first and (self._began or due == ANOTHER_GAME):
            return Aside(self._first[row.about], True, is_anytime=False), None
        if row not in trace.used:
            # Once it has left the script, what is due says nothing of a prompt.
            events = "".join(event.kind for event in trace.timeline)
            is_known = self._script.events.startswith(events) and due != ANOTHER_GAME
            due = due if is_known else None
        met = roles.Prompt(said, due, self._is_opening, bool(self._typing), self._asked)
        candidates = partial(roles.for_prompt, self._alphabet, self._hints, met)
        return self._guess(row, candidates), row

    def _answer(self, run: Run, said: str, role: roles.Guess) -> Key | None:
        if self._asides > MAX_ASIDES:
            self._note(STRANGE, run, said)
            return None
        if role is Role.DICE:
            return self._type_dice(run, said)
        if self._is_leaving and not isinstance(role, Question):
            return self._leave(run, said)
        if isinstance(role, Aside) and (role.is_anytime or self._is_opening):
            return self._aside(role)
        if self._due == ANOTHER_GAME:
            return self._accept(run, said, role)
        if isinstance(role, Question):
            return None if self._has_ended(run) else self._choose(run, said, role)
        return self._leave(run, said)

    def _aside(self, aside: Aside) -> Key:
        self._names += 1 if aside.text == roles.A_NAME else 0
        name = prompts.NAMES[(self._names - 1) % len(prompts.NAMES)]
        return Key(aside.text.replace(roles.A_NAME, name), aside.is_given)

    def _type_dice(self, run: Run, said: str) -> Key | None:
        trace, sides, typed = self.trace, max(self._alphabet.sides), []
        size, die = self._alphabet.dice, Die(sides, dice.counted(1, sides))
        is_whole = not len(trace.faces) % size and prompts.asks_for_several(said)
        to_a_line, separator = self._typing or Typing(0)
        for _ in range(to_a_line or (size if is_whole else 1)):
            if not self._deal(run, 1):
                return None
            face = [*trace.faces[-1:], *self._early][-1]
            at = len(run.text), len(trace.reads)
            trace.draws.append(Draw(Site(0, sides), face - 1, *at, die))
            typed.append(str(face))
        return Key(separator.join(typed), prompts.asks_for_dice(said))

    def _choose(self, run: Run, said: str, question: Question) -> Key | None:
        trace, due, options = self.trace, self._due, question.options
        if options and (self._is_waiting(run) or self._is_extra(options)):
            trace.give(options[0] if self._is_over else None)
            return self._key(question, options[0], said)
        is_other = isinstance(due, Ask) and due.options != options
        self._note(OTHER if is_other else ASK, run, said)
        self._asked, early, self._early = said, self._early, []
        if not self._asks[options]:
            return None
        trace.give(answer := self._asks[options].popleft().answer)
        # Early faces are rolled only if this very answer asks for a roll.
        if early and self._script.rolls_at_once(len(trace.timeline)):
            trace.timeline += [Event(DIE, len(run.text))] * len(early)
            trace.faces += early
        if answer not in options:
            return Key(answer, is_given=True)
        return self._key(question, answer, said)

    def _is_extra(self, options: Options) -> bool:
        """Any program may ask before its first roll, and once more at its end."""
        if self._is_opening and not self._luck.call:
            return isinstance(self._due, Roll)
        is_late = self._is_over and not (self._script.quits or self._was_asked_late)
        self._was_asked_late |= is_late
        return is_late and options in self._alphabet.ways_out

    def _key(self, question: Question, option: str, said: str) -> Key:
        options = question.options
        if question.is_swapped:
            option = options[1 - options.index(option)]
        # A prompt that names no keys, as after a bad answer, has those of the last.
        if keys.labelled(said, options) or len(prompts.keys(said)) > 1:
            self._labels[options] = said
        said = self._labels.get(options, said)
        row = Row(Kind.KEY, (options, option, keys.labelled(said, options).get(option)))
        candidates = partial(keys.for_option, self._givens, said, options, option)
        key: Key = self._guess(row, candidates)
        return key

    def _accept(self, run: Run, said: str, role: roles.Guess) -> Key:
        """Take up the offer of another game, or what opened the first."""
        self._note(ASK, run, said)
        self._began, self._names = len(self.trace.timeline), 0
        if isinstance(role, Aside):
            return self._aside(role)
        key = self._key(Question(ANOTHER_GAME.options), ANOTHER_GAME.answer, said)
        self.trace.give(key.text)
        return key

    def _leave(self, run: Run, said: str) -> Key | None:
        """A player who has said no must see the program end."""
        has_quit = self._is_over and self._script.quits
        if not (self._is_leaving or has_quit):
            self.trace.left_at = len(run.text)
        self._is_leaving = True
        answer = prompts.leaving(said) if self._asides < MAX_ASIDES // 2 else None
        if answer is None and has_quit:
            self._note(STRANGE, run, said)
        self.trace.give(answer or None)
        return None if answer is None else Key(answer, answer in prompts.keys(said))
