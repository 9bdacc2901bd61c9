"""The only part of the checker that names a game."""

from functools import cache
from typing import NamedTuple

from dicehall import house_rules
from dicehall.check.games.game import Game
from dicehall.house_rules import Rules
from dicehall.model import MODELS
from dicehall.rules import easy_win

NAMES = (*house_rules.GAMES, *MODELS)


class Assignment(NamedTuple):
    """A game in a form that can be sent to another process: its rules, or its model."""

    name: str
    rules: Rules | None = None
    model: str = ""

    @property
    @cache  # noqa: B019
    def game(self) -> Game:
        """Each is imported only if it is wanted, for a quicker start."""
        if self.rules is None:
            from dicehall.check.games.modelled import Modelled

            return Modelled(self.name, self.model)
        if isinstance(self.rules, easy_win.Rules):
            from dicehall.check.games.easy_win import EasyWin

            return EasyWin(self.rules)
        from dicehall.check.games.pass_or_roll import PassOrRoll

        return PassOrRoll(self.rules)


def built_in(name: str) -> Assignment:
    if name in MODELS:
        return Assignment(name, model=MODELS[name].read_text(encoding="utf-8"))
    return Assignment(name, house_rules.GAMES[name]())
