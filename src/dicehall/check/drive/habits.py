"""All that is known of how to play one program."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dicehall.check.drive import prompts
from dicehall.check.drive.dialogue import Dialogue
from dicehall.check.drive.dice import Dice
from dicehall.check.drive.keys import Keys
from dicehall.check.drive.script import Freedoms, Options, Outline, Script
from dicehall.check.verdict import Finding


@dataclass(frozen=True)
class Habits:
    dialogue: Dialogue  # What keeps it going, with no script.
    dice: Dice
    freedoms: Freedoms = frozenset()
    opening: tuple[tuple[str, str], ...] = ()  # Each first prompt, and its answer.
    # By prompt: the game's own questions, and what else it asks along the way.
    questions: Mapping[str, Keys] = field(default_factory=dict)
    routine: Mapping[str, str] = field(default_factory=dict)
    closing: frozenset[str] = frozenset()  # What it asks only once a game is over.
    draws_ahead: bool = False  # Whether it draws a roll before asking for one.
    names: tuple[str, ...] = ()
    labelled: bool = True  # Whether its prompts, the rules or the user gave the keys.
    proven: frozenset[str] = frozenset()  # The options whose keys were seen to work.
    rematches: tuple[Script, ...] = ()  # The probes after which it asks something.
    luck: int = 0  # Changes how its other draws fall, such as a toss.
    # What was found amiss on the way.
    swapped: Options = ()  # The question whose keys do the opposite of their labels.
    misdrawn: Finding | None = None
    breakage: Finding | None = None
    doubt: Finding | None = None  # Why a fail might not be the program's fault.
    fits: bool = False  # Whether it followed every probe.

    @property
    def outline(self) -> Outline:
        return self.dialogue.outline

    @property
    def top(self) -> int:
        """The highest face that a script may hold."""
        return self.dice.top(self.outline.sides)

    @property
    def can_be_dealt(self) -> bool:
        """Whether its dice are near enough to right for a script to mean anything."""
        count, sides, dice = self.outline.dice, self.outline.sides, self.dice
        every = dice.by_site.values()
        is_known = dice.followed and all(d.seen or d.is_fair(sides) for d in every)
        return (
            (self.fits or is_known)
            and self.top >= max(2, min(sides) - 2)
            and not (self.misdrawn or dice.never_match(sides))
            and not any(die.is_total(count, sides) for die in every)
        )

    def key(self, option: str) -> str | None:
        return next((k[option] for k in self.questions.values() if option in k), None)

    def question_like(self, said: str) -> Keys | None:
        """The keys of a known question that differs only in a name or the like."""
        prompt = prompts.signature(said)
        alike = (k for p, k in self.questions.items() if prompts.are_alike(p, prompt))
        return next(filter(None, alike), None)
