"""What a program says of a prize that it pays rightly."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import and_
from typing import NamedTuple

from dicehall.check.games.easy_win.purse import Purse
from dicehall.check.run.trace import numbers
from dicehall.rules import Move
from dicehall.rules.easy_win import Prize, Rules
from dicehall.words import dollars, spaced

TIMES = 3
_AMOUNT = re.compile(r"\$ ?\d[\d,]*|\d[\d,]*(?=(?:\.00?)? dollars?)")
_NO_PRIZE = re.compile(
    r"(?im)(?:^|[.!\d\]])\W*(?:sorry\W+)?(no (?:win|prize|match)|nothing|you los[et])"
    r"(?: this time)? *(?=[.!]|$)"
)


class Kind(NamedTuple):
    """Rolls with one prize: the first of them, and the text after each."""

    prize: Prize | None
    faces: Move
    texts: list[str]

    @property
    def amounts(self) -> Counter[int]:
        """Those that it prints every time."""
        each = (numbers(" ".join(_AMOUNT.findall(text))) for text in self.texts)
        return reduce(and_, map(Counter, each))


Faults = Iterator[tuple[Kind, str, str]]  # Each with its message and its hint.


def require_truth(purse: Purse, paid_rightly: list[Move]) -> None:
    rules, by_prize = purse.rules, defaultdict(list)
    for faces in paid_rightly:
        by_prize[rules.prize_for(faces)].append(faces)
    prizes = [prize for prize in [*rules.prizes, None] if prize in by_prize]
    rolls = [
        by_prize[prize][n * (len(by_prize[prize]) - 1) // (TIMES - 1)]
        for n in range(TIMES)
        for prize in prizes
    ]
    spell = purse.play(rolls)
    texts = purse.exam.play(spell.script).after_each_roll(rules.dice)[: len(rolls)]
    if None not in by_prize or len(texts) < len(rolls):
        return
    kinds = [Kind(p, rolls[n], texts[n :: len(prizes)]) for n, p in enumerate(prizes)]
    *wins, loss = kinds
    for kind, message, hint in *_misstated(wins, loss, rules), *_denied(wins, loss):
        raise purse.fail(message, hint, spell, kinds.index(kind))


def _misstated(wins: list[Kind], loss: Kind, rules: Rules) -> Faults:
    """If it tells one prize's amount, another's must not come with a false one."""
    told = [(win, win.prize, win.amounts - loss.amounts) for win in wins if win.prize]
    if not any(prize.pays in own for _, prize, own in told):
        return
    for win, prize, own in told:
        if own and not {prize.pays, rules.gain(prize)} & set(numbers(win.texts[0])):
            message = (
                f"The prize shown is not the prize paid: {spaced(win.faces)} wins "
                f"{dollars(prize.pays)}; yours prints {dollars(min(own))}."
            )
            yield win, message, "Print the very amount that you add."


def _denied(wins: list[Kind], loss: Kind) -> Faults:
    """Its words for a loss come with one prize. With all, they would be a reminder."""
    [words, *others] = map(_NO_PRIZE.findall, loss.texts)
    saying = [w for w in wins if all(_NO_PRIZE.findall(t) == words for t in w.texts)]
    if words and others.count(words) == len(others) and saying != wins:
        for win in saying:
            message = f'{spaced(win.faces)} wins a prize, but yours says "{words[0]}".'
            yield win, message, "Which tests lead to that message?"
