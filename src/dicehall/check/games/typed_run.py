"""Make the test run on a copy of a program whose test lines are uncommented."""

from dicehall.check.games.game import Game, TestRun
from dicehall.check.run.runner import Runner
from dicehall.check.suite import Exam
from dicehall.check.verdict import Review


def of(game: Game, exam: Exam, copy: Runner, supplied: TestRun) -> TestRun:
    """It must come out as the run did whose dice were supplied, right or wrong."""
    typing = Exam(copy, game.alphabet, exam.hints._replace(test_mode=True))
    if typing.trouble and not (typing.is_playable and exam.trouble):
        raise Review(typing.trouble.message)
    if typing.is_typed:
        run = game.test_run(typing)
        if [row.ok for row in run.rows] == [row.ok for row in supplied.rows]:
            return run
    raise Review("It does not ask for the dice, or does not use what is typed.")
