"""Let a person play their own program, with dice of their choosing."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from dicehall.check.build import Source
from dicehall.check.dialogue import Hints
from dicehall.check.findings import Fail, Review
from dicehall.check.player import Player
from dicehall.check.runner import Case, Runner
from dicehall.check.trace import ENDED, Run, printable
from dicehall.check.turns import Table
from dicehall.house_rules import Rules
from dicehall.rules import easy_win

A_DAY = 86_400


def demonstrate(
    source: Source,
    rules: Rules,
    hints: Hints,
    faces: Sequence[int],
    show: Callable[[str], None],
    read: Callable[[], str | None],
) -> str:
    """Returns why the program stopped early, if it did."""

    def typist(run: Run, said: str) -> str | None:
        show(printable(said))
        return read()

    with Runner(source, rules.sides) as runner:
        runner.build()
        with suppress(Fail, Review):  # If its dice are not found, every draw is one.
            if isinstance(rules, easy_win.Rules):
                Player(runner, rules, hints).connect()
            else:
                Table(runner, rules, hints).connect()
        run = runner.play(Case.listed(faces), typist, wait=A_DAY)
        show(printable(run.text[run.reads[-1].at if run.reads else 0 :][:10_000]))
        if run.broke:
            raise runner.breakage(run)
    if run.ending == ENDED:
        return "" if run.draws else "It drew none of these dice."
    if run.reads and run.reads[-1].answer is None:
        return "There are no more answers, so it stops here."
    return "The list of dice has run out, so it stops here."
