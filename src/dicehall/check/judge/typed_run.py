"""Make the test run on a copy of a program whose test lines are uncommented."""

from dataclasses import replace

from dicehall.check.drive.dice import Dice, plain
from dicehall.check.drive.learn import ways_to_type
from dicehall.check.drive.played import typed_site
from dicehall.check.judge.exam import Exam
from dicehall.check.judge.game import Game, TestRun
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import Cause
from dicehall.check.verdict import Review


def of(game: Game, exam: Exam, copy: Runner, supplied: TestRun) -> TestRun:
    """It must come out as the run did whose dice were supplied."""
    site, hints = typed_site(game.outline), exam.hints._replace(test_mode=True)
    dice = Dice({site: plain(site.size, site.size)})
    probe, why = game.outline.usual_probes[-1], ""
    for typed in ways_to_type(game.outline, hints):
        habits = replace(exam.habits, dice=replace(dice, typed=typed), fits=True)
        typing = Exam(copy, game.outline, hints, habits)
        played = typing.attempt(probe)
        is_ours = played.draws and played.run.cause is Cause.VALUE  # Another may suit.
        if played.run.broke and not (why or is_ours):
            why = (
                f"It breaks: {copy.source.quote(played.run.problem, played.run.place)}"
            )
        if copy.hung:
            break
        if played.draws and not played.run.broke:
            run = game.test_run(typing)
            results = [row.ok for row in run.rows]
            if any(results) and results == [row.ok for row in supplied.rows]:
                return run
    raise Review(why or "It does not ask for the dice, or does not use what is typed.")
