"""Play one game to its end, take up the offer of another, and play that too."""

import re
from dataclasses import replace

from dicehall.check.drive import keys, prompts
from dicehall.check.drive.follow import Follower
from dicehall.check.drive.habits import Habits
from dicehall.check.drive.played import Played
from dicehall.check.drive.script import DIE, Script
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import Run

_ONCE_MORE = re.compile(
    r"(?i)\b(again|another|more|new|next|re(match|play|start|venge))\b"
)


def accepting(habits: Habits, said: str) -> list[str]:
    """What may start a like game, if that is what this prompt offers."""
    prompt, asked = prompts.signature(said), prompts.last_lines(said)[0]
    if at_first := [answer for first, answer in habits.opening if first == prompt]:
        return at_first[:1]
    if re.search(r"\$ ?\d", prompts.question(said)):  # A loan, or other stakes.
        return []
    if labels := keys.labelled(said, ("again", "quit")):
        return list(dict.fromkeys(one["again"] for one in keys.spellings(labels)))
    return ["y", "Y", "yes"] if _ONCE_MORE.search(asked) else []


class Rematch:
    """A player. Between the two games it answers only what it has met before."""

    def __init__(self, habits: Habits, first: Script, second: Script, key: str) -> None:
        self._habits, self._key = habits, key
        self._first = self._follower = Follower(habits, first)
        self._second = Follower(replace(habits, opening=()), second)
        self._opening = list(habits.opening)
        self._may_ask_first = second.events.startswith(DIE)
        self.between: list[str] = []  # The offer's answer, and those after it.
        self.unknown = ""  # The prompt at which it had to stop, if any.

    def play(self, runner: Runner) -> tuple[Played, Played]:
        run = runner.play(self)
        return self._first.finish(run), self._second.finish(run)

    def draw(self, run: Run, place: int, size: int, own: int) -> int | None:
        return self._follower.draw(run, place, size, own)

    def read(self, run: Run, said: str) -> str | None:
        if self._follower is self._first:
            answer = self._first.read(run, said)
            if self._first.played.left_at is None:
                return answer
            self._follower = self._second
            self._as_at_first(said)
            self.between.append(self._key)
            return self._key
        if self._second.played.timeline or self._habits.dice.typed:
            return self._second.read(run, said)
        if (answer := self._as_at_first(said)) is not None:
            self.between += [] if prompts.is_pause(said) else [answer]
            return answer
        prompt = prompts.signature(said)
        question = self._habits.questions.get(prompt, self._habits.question_like(said))
        if question and self._may_ask_first:
            self._may_ask_first = False
            self.between.append(next(iter(question.values())))
            return self.between[-1]
        if question is None and not (
            prompts.is_pause(said) or prompt in self._habits.routine
        ):
            self.unknown = said
            return None
        return self._second.read(run, said)

    def _as_at_first(self, said: str) -> str | None:
        """Each answer serves once, so that two players get two names."""
        for place, (prompt, _) in enumerate(self._opening):
            if prompt == prompts.signature(said):
                return self._opening.pop(place)[1]
        return None
