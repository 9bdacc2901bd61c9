"""Estimate how a model's games come out, by playing many at random."""

from collections import Counter
from typing import Any

from dicehall.dice import Dice
from dicehall.model.chance import AtRandom
from dicehall.model.script import Say
from dicehall.model.source import Model
from dicehall.odds._simulate import interval

UNFINISHED, UNTOLD = "does not end", "no outcome"


class Sample:
    def __init__(self, model: Model, dice: Dice, rolls: int) -> None:
        self._model, self._dice, self._rolls = model, dice, rolls
        self._endings: Counter[str] = Counter()
        self._moves, self._has_choices = 0, False

    @property
    def games(self) -> int:
        return self._endings.total()

    def add_game(self) -> None:
        script = self._model.perform(AtRandom(self._dice, self._rolls))
        said = (s.outcome for s in reversed(script.steps) if isinstance(s, Say))
        self._has_choices |= bool(script.asks)
        self._moves += len(script.rolls) + len(script.asks) if script.finished else 0
        self._endings[next(said, UNTOLD) if script.finished else UNFINISHED] += 1

    def figures(self) -> dict[str, Any]:
        ended = self.games - self._endings[UNFINISHED]
        return {
            "games": self.games,
            "outcomes": {
                outcome: {"share": share, "margin": max(share - low, high - share)}
                for outcome, count in self._endings.most_common()
                for share in [count / self.games]
                for low, high in [interval(count, self.games)]
            },
            "unfinished": self._endings[UNFINISHED],
            "mean_length": self._moves / ended if ended else None,
            "random_choices": self._has_choices,
        }
