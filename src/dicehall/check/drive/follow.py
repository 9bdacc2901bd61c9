"""Play a script on a program whose habits are known."""

from collections.abc import Sequence
from itertools import cycle

from dicehall.check.drive import keys, prompts
from dicehall.check.drive.dice import Die, Site
from dicehall.check.drive.habits import Habits
from dicehall.check.drive.keys import Keys
from dicehall.check.drive.played import STRANGE, Draw, Event, Played, Recorder
from dicehall.check.drive.script import ASK, DIE, Ask, Script
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import Run

MAX_IDLE_READS = 20


def follow(runner: Runner, habits: Habits, script: Script) -> Played:
    follower = Follower(habits, script)
    return follower.finish(runner.play(follower))


class Follower(Recorder):
    """Deals a script's dice and types its answers, in any order."""

    def __init__(self, habits: Habits, script: Script) -> None:
        super().__init__(habits.outline, habits.dice.typed)
        self._habits, self._script = habits, script
        # One more roll, so that a transcript can show a roll too many.
        spare = script.rolls[-1].faces if script.finished and script.rolls else ()
        self._faces: Sequence[int] = [*script.faces, *spare]
        self._counted = cycle(habits.dice.counted)
        self._ahead: list[Draw] = []
        self._leaving: list[str] | None = None  # The prompts since the game ended.
        self._key = ""
        self._idle_reads = 0  # Since it last took a die, or an answer of the script's.

    def finish(self, run: Run) -> Played:
        self.played.run = run
        if self._script.quits and self._next() == "" and not (run.ended or run.broke):
            self._note(ASK, run)
        return self.played

    def take(self, run: Run, site: Site, own: int) -> int | None:
        die = self._die_at(site)
        if die is None or not next(self._counted):
            value = self.noise(site, self._habits.luck)
            self.played.idle.append(Draw(site, value, len(run.text)))
            return value
        if self._leaving is not None and not self._script.quits:
            return None  # Another game has begun.
        dealt = len(self.played.faces) + len(self._ahead)
        is_ahead = self._is_ahead()
        face = self._faces[dealt] if dealt < len(self._faces) else None
        face = face or (1 if is_ahead and len(self.played.draws) <= dealt else None)
        if face not in die.faces:
            self._note(DIE if dealt >= len(self._script.faces) else STRANGE, run)
            return None
        draw = Draw(site, die.value(die.faces.index(face)), len(run.text))
        if is_ahead:
            self._ahead.append(draw)
        else:
            self._count(draw, run)
        return draw.value

    def answer(self, run: Run, said: str) -> str | None:
        habits, reads = self._habits, self.played.reads
        if len(reads) < len(habits.opening):
            return habits.opening[len(reads)][1]
        prompt = prompts.signature(said)
        if self._leaving is not None:
            return self._leave(said)
        self._idle_reads += 1
        if self._idle_reads > MAX_IDLE_READS:
            return None
        if prompt in habits.questions and not self._opens_another_game(said):
            return self._choose(run, said, habits.questions[prompt])
        if prompt in habits.routine:
            # It may be the game's own question after all.
            self.played.guessed |= (
                habits.routine[prompt].isdigit() and self._is_number_due()
            )
            return habits.routine[prompt]
        return self._answer_new(run, said, prompt)

    def _answer_new(self, run: Run, said: str, prompt: str) -> str | None:
        """A pause, an aside, what follows the game, or its question in other words."""
        habits, played, due = self._habits, self.played, self._next()
        is_over = self._is_over()
        is_bare = not prompts.keys(said) and not said.rpartition("\n")[2]
        is_offer = (
            prompts.offers_another_game(said)
            or prompt in habits.closing
            or self._opens_another_game(said)
            or any(prompt == first for first, _ in habits.opening)
        )
        is_pause = prompts.is_pause(said) or (is_bare and due != ASK)
        if is_pause and not (is_offer or self._was_refused()):
            played.waits.append(len(played.timeline))
            return ""
        like = None if is_over else habits.question_like(said)
        if not is_offer and self._is_aside(said, is_over or like is not None):
            played.guessed = True
            return prompts.yes_key(said)
        if like is None and (is_over or is_offer):
            self._leaving = [self._last_question()]
            played.left_at = None if self._script.quits else len(run.text)
            return self._leave(said)
        if like is not None:
            known = (prompts.are_surely_alike(prompt, p) for p in habits.questions)
            played.guessed |= not any(known)
        if like is not None or due == ASK or self._has_just_asked():
            return self._choose(run, said, like)
        self._note(STRANGE, run, said)
        return None

    def _opens_another_game(self, said: str) -> bool:
        """As "Your pot, or 0 to quit" does, where that is all that a game asks."""
        script = self._script
        if not (self._is_over() and script.numbers):
            return False
        return ASK not in script.events[1:] and bool(prompts.stopping_keys(said))

    def _is_aside(self, said: str, is_explained: bool) -> bool:
        """Whether it is a yes or no of the program's own, such as "Are you sure?"."""
        if self._was_refused() or not prompts.is_yes_or_no(said):
            return False
        if prompts.confirms(said) and self._has_just_asked():
            return not (self._script.quits and self._next() == "")
        is_labelled = any(keys.labelled(said, one) for one in self.outline.choices)
        return not (is_explained or is_labelled)

    def _choose(self, run: Run, said: str, known: Keys | None) -> str | None:
        """The next answer or, past the last, the one that keeps a game going."""
        asks, answers = self._script.asks, self.played.answers
        if self._habits.draws_ahead and not self._ahead:
            self._note(DIE, run)  # It should keep to one order.
        was_refused, is_due = self._was_refused(), self._next() == ASK
        self._note(ASK, run, said)
        if len(answers) < len(asks):
            ask = asks[len(answers)]
            self._idle_reads = 0 if is_due else self._idle_reads
        elif known and self._script.finished:
            ask = Ask(tuple(known), next(iter(known)))
        else:
            return None
        if known is None:
            known = keys.labelled(said, ask.options) if ask.options else {}
            is_clear = (
                known or was_refused or (not ask.options and prompts.is_open(said))
            )
            self.played.guessed |= not is_clear
        answers.append(ask.answer)
        self._key = known.get(ask.answer, ask.answer)
        if ask.answer in ask.options and ask.answer not in known:
            self._key = self._habits.key(ask.answer) or ask.answer
            self.played.guessed |= bool(known)  # It is asking something else.
        if ask.options[:1] == (ask.answer,):
            for draw in self._ahead:
                self._count(draw, run)
        self._ahead = []
        return self._key

    def _die_at(self, site: Site) -> Die | None:
        """A place that no sample reached is a die if it looks like the known ones."""
        dice = self._habits.dice
        if site in dice.by_site or site in dice.idle:
            return dice.by_site.get(site)
        is_likely = self._next() == DIE or (
            site.size in self.outline.sides and self._next()
        )
        alike = (die for die in dice.by_site.values() if die.size == site.size)
        return next(alike, None) if is_likely else None

    def _is_ahead(self) -> bool:
        has_room = len(self._ahead) < self.outline.dice
        return self._habits.draws_ahead and has_room and self._next() != DIE

    def _count(self, draw: Draw, run: Run) -> None:
        played = self.played
        played.faces += self._faces[len(played.faces) : len(played.faces) + 1]
        played.draws.append(draw)
        self._idle_reads = 0
        self._note(DIE, run)

    def _note(self, kind: str, run: Run, said: str = "") -> None:
        self.played.timeline.append(Event(kind, len(run.text), said))

    def _next(self) -> str:
        """The event that the script has next."""
        done = len(self.played.timeline)
        return self._script.events[done : done + 1]

    def _is_over(self) -> bool:
        return self._script.finished and not self._next()

    def _has_just_asked(self) -> bool:
        return any(event.kind == ASK for event in self.played.timeline[-1:])

    def _is_number_due(self) -> bool:
        done = len(self.played.answers)
        asks = self._script.asks[done : done + 1]
        return self._next() == ASK and bool(asks) and not asks[0].options

    def _was_refused(self) -> bool:
        """Whether the last thing typed was meant to be a bad answer."""
        answers, asks = self.played.answers, self._script.asks
        if not 0 < len(answers) <= len(asks) or not self._has_just_asked():
            return False
        ask = asks[len(answers) - 1]
        return bool(ask.options) and ask.answer not in ask.options

    def _last_question(self) -> str:
        asked = [event.said for event in self.played.timeline if event.kind == ASK]
        return prompts.signature(asked[-1]) if asked else ""

    def _leave(self, said: str) -> str | None:
        assert self._leaving is not None
        key = self._key if self._script.quits else ""
        answer = prompts.leaving(said, key, self._leaving)
        self._leaving.append(prompts.signature(said))
        return answer
