"""A game with listed dice, as --dice and --type ask for."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from dicehall.check.adapter.dice import Die, Site
from dicehall.check.adapter.guesses import Aside, Key, Question, Role
from dicehall.check.adapter.player import Player
from dicehall.check.adapter.roles import Guess
from dicehall.check.adapter.search import Adapter
from dicehall.check.adapter.trace import Luck
from dicehall.check.oracle import conformance, gate
from dicehall.check.run.trace import Run, printable
from dicehall.model.script import DIE, Roll, Script

A_DAY = 86_400
MAX_ANSWERS = 2000


class Person(Player):
    """Deals the listed faces. It gives the listed answers, and then asks a person."""

    def __init__(
        self,
        adapter: Adapter,
        faces: Sequence[int],
        answers: Sequence[str],
        show: Callable[[str], None],
        read: Callable[[], str | None],
    ) -> None:
        sides = max(adapter.alphabet.sides)
        script = Script(tuple(Roll((face,), sides) for face in faces), finished=False)
        super().__init__(adapter.givens, adapter.table.copy(), script, Luck())
        self._adapter, self._show, self._read = adapter, show, read
        self._answers, self._is_typed_for = deque(answers), bool(answers)
        self._shown = 0
        self._known = {d.site: d.die for game in adapter.games for d in game.draws}
        self._rolls_first = adapter.fit.traces[0].script.events.startswith(DIE)

    def play(self) -> str:
        """Returns why it stopped early, if it did."""
        trace = self.trace
        run = trace.run = self._adapter.runner.play(self, wait=A_DAY)
        self._show(printable(run.text[self._shown :][:10_000]))
        if run.broke:
            breakage = conformance.breakage(self._adapter, trace)
            raise gate.judge(self._adapter, replace(breakage, is_mended=None))
        dice = [die for die in self._adapter.dice if not die.is_total]
        for face in (f for f in trace.faces if any(f not in die.faces for die in dice)):
            return f"Its dice cannot show {face}, so it got the nearest face."
        if run.ended:
            return "" if trace.dice else "It drew none of these dice."
        if trace.reads and trace.reads[-1].answer is None:
            return "There are no more answers, so it stops here."
        return "The list of dice has run out, so it stops here."

    def _die(self, site: Site) -> Die | None:
        return self._known[site] if site in self._known else super()._die(site)

    def _answer(self, run: Run, said: str, role: Guess) -> Key | None:
        self._show(printable(run.text[self._shown :]))
        self._shown = len(run.text)
        is_aside = self._is_typed_for and isinstance(role, Aside)
        if not (self._answers or is_aside or role is Role.DICE):
            line = self._read()
            return None if line is None else Key(line, is_given=True)
        key = self._listed(run, said, role) if len(run.typed) < MAX_ANSWERS else None
        self._show(f"{key.text}\n" if key else "")
        return key and Key(key.text, is_given=True)

    def _listed(self, run: Run, said: str, role: Guess) -> Key | None:
        """An option goes in as its key. Any other answer is typed as it stands."""
        answers = self._answers
        if role is Role.DICE:
            return self._type_dice(run, said)
        if isinstance(role, Aside):
            return self._aside(role)
        if isinstance(role, Question) and role.options:
            if self._rolls_first and not self.trace.draws:
                return self._key(role, role.options[0], said)
            if answers[0] in role.options:
                return self._key(role, answers.popleft(), said)
        if any(answers[0] in options for options in self._alphabet.choices):
            return self._leave(run, said)
        return Key(answers.popleft())
