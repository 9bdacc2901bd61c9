"""Play Easy Win on a program, and read off how long it lasts and what it shows."""

from collections import defaultdict
from collections.abc import Sequence

from dicehall.check import draws, prompts, rolls
from dicehall.check.dialogue import Dialogue, Hints, discover, require_dice
from dicehall.check.findings import Fail
from dicehall.check.runner import Case, Runner
from dicehall.check.trace import ENDED, Run, numbers
from dicehall.rules import Move
from dicehall.rules.easy_win import Rules
from dicehall.words import spaced


class Player:
    """Knows how to talk to one program."""

    def __init__(self, runner: Runner, rules: Rules, hints: Hints) -> None:
        self.runner, self.rules = runner, rules
        self.dialogue = Dialogue(prompts.ways_on, hints)
        self.rolls = rolls.to_try(rules)
        self.best, self.loser = (
            max(self.rolls, key=self.gain),
            min(self.rolls, key=self.gain),
        )
        self.way_out: tuple[str, str] | None = None  # A prompt, and the key that stops.
        self.unplayed = 0  # Rolls that it draws ahead, and never uses.
        self._game_over: str | None = None  # A prompt that comes only after the game.

    def connect(self) -> str:
        rules = self.rules
        enough = max(2, min(5, rules.bankroll // rules.stake))
        self.dialogue, run = discover(self.runner, self.dialogue, enough)
        require_dice(self.runner, run)
        return draws.find_dice(self.runner, self.dialogue.typist(), rules.dice)

    def gain(self, faces: Move) -> int:
        return self.rules.gain(self.rules.prize_for(faces))

    def case(self, script: Sequence[Move]) -> Case:
        return Case.listed([face for faces in script for face in faces])

    def say_yes(self, run: Run, said: str) -> str | None:
        if len(run.reads) > 20 and run.reads[-20].draws == len(run.draws):
            return None
        if self._game_over and run.draws and prompts.signature(said) == self._game_over:
            return None
        return self.dialogue.answer(run, said)

    def play(self, script: Sequence[Move]) -> Run:
        """Say yes until the game ends, or the script does."""
        return self.runner.play_soundly(self.case(script), self.say_yes)

    def drain(self, loser: Move, life: int, length: int) -> Run:
        """Play losing rolls only, and learn two habits that would spoil the count."""
        run = self.play([loser] * length)
        if self.lasted(run) is None and self._finds_restart(run, life):
            run = self.play([loser] * length)
        self.unplayed = 0
        if (lasted := self.lasted(run) or 0) > 1 and loser != self.best:
            other = self.play([*[loser] * (lasted - 1), self.best, loser])
            self.unplayed = int(other.ending == ENDED and other.text == run.text)
        return run

    def lasted(self, run: Run) -> int | None:
        """How many rolls it played; None if it was ready for more."""
        if len(run.draws) == len(run.faces):
            return None
        return len(run.draws) // self.rules.dice - self.unplayed

    def shown(self, run: Run) -> list[set[int]]:
        return [set(numbers(text)) for text in run.after_each_roll(self.rules.dice)]

    def fail(self, message: str, hint: str, run: Run, roll: int | None = None) -> Fail:
        """With the output up to a roll (counted from 0), or else the last of it."""
        dice = self.rules.dice
        used = max(dice, len(run.draws)) if roll is None else (roll + 1) * dice
        end = run.draws[used].at if used < len(run.draws) else None
        listed = (spaced(run.faces[n : n + dice]) for n in range(0, used, dice))
        return Fail(message, hint, run.excerpt(end=end), ", ".join(listed))

    def _finds_restart(self, run: Run, life: int) -> bool:
        """Offering a new game to a broke player is not playing on."""
        game = life * self.rules.dice
        asked = defaultdict(set)
        for read in run.reads:
            asked[prompts.signature(read.said)].add(read.draws)
        for prompt, times in asked.items():
            if (
                life > 1
                and {game, 2 * game} <= times
                and not any(t % game for t in times)
            ):
                self._game_over = prompt
                return True
        return False
