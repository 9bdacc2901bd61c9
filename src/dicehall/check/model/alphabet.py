"""All that the adapter knows of a game: what may be drawn and asked, and probes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from dicehall.model.script import Ask, Freedoms, Options, Script

# No model asks it, but a program may.
ANOTHER_GAME = Ask(("again", "quit"), "again", name="another game")
WANDER_ANSWERS = 24


@dataclass(frozen=True)
class Alphabet:
    dice: int  # Every roll is a multiple of this many.
    sides: tuple[int, ...]
    # A few games that try each choice, with no face above a top one. The first is long.
    probes: Callable[[Freedoms, int], Sequence[Script]]
    choices: tuple[Options, ...] = ()
    ways_out: frozenset[Options] = frozenset()  # The choices that offer to leave.
    numbers: range = range(0)  # What may be typed when it asks for a number.
    rolls_again: bool = True
    freedoms: tuple[Freedoms, ...] = (frozenset(),)
    # The same moves, under other freedoms.
    replayed: Callable[[Script, Freedoms], Script] = lambda script, freedoms: script
    outcomes: frozenset[str] = frozenset()
    constants: tuple[int, ...] = ()  # Worth typing if a program asks for a setting.
    players: int = 0
    names: frozenset[Options] = frozenset()  # Those of the faces of each pick.
    keys: Mapping[str, str] = field(default_factory=dict)  # Those that the rules fix.
    anyone_may_start: bool = False
    may_draw_ahead: bool = True

    @property
    def has_secret(self) -> bool:
        """Whether its one draw is a number to be guessed."""
        return not self.rolls_again and self.numbers == range(1, max(self.sides) + 1)

    @property
    def may_count_from_0(self) -> bool:
        """A coin, a wheel or a digit may. The usual die may not, nor a secret."""
        return 6 not in self.sides and not self.has_secret

    @cached_property
    def wandering(self) -> Script:
        """Answers alone, which keep a game going whatever its dice show."""
        probes = [self.probes(one, max(self.sides))[0] for one in self.freedoms]
        usual = max(([a for a in p.asks if not a.options] for p in probes), key=len)
        span = self.numbers[:100]
        others = [Ask((), str(n)) for n in Random(0).sample(span, len(span))]
        going = [Ask(options, options[0]) for options in self.choices]
        return Script((*usual, *others, *going * WANDER_ANSWERS), finished=False)
