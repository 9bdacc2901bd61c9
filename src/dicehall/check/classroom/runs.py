"""The runs that a report or a hand-in shows: short, with typed dice, and real."""

from dicehall.check.adapter.trace import Luck
from dicehall.check.games.game import Game, TestRun
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import shortened
from dicehall.check.suite import Exam
from dicehall.check.verdict import Review
from dicehall.model.script import Script

MAX_DICE, MAX_ATTEMPTS = 5000, 50
MAX_LINES = 60  # Of a short run.


def short(exam: Exam, test_run: TestRun | None) -> str:
    """The test run, if it was made; or a game of a few moves, as far as it goes."""
    if not exam.is_playable:
        return ""
    games = exam.adapter.fit.whole_games or exam.adapter.fit.traces
    game = min(games, key=lambda game: abs(len(game.events) - 8))
    transcript = test_run.screens[0][1] if test_run else game.run.transcript()
    return shortened(transcript, MAX_LINES)


def typed(game: Game, exam: Exam, copy: Runner, supplied: TestRun) -> TestRun:
    """With its test lines uncommented, it must come out alike, right or wrong."""
    typing = Exam(copy, game.alphabet, exam.hints._replace(test_mode=True))
    if typing.trouble and not (typing.is_playable and exam.trouble):
        raise Review(typing.trouble.message)
    if typing.is_typed:
        run = game.test_run(typing)
        if [row.ok for row in run.rows] == [row.ok for row in supplied.rows]:
            return run
    raise Review("It does not ask for the dice, or does not use what is typed.")


def real(game: Game, exam: Exam) -> str:
    """The transcript of a game with the program's own dice."""
    for attempt in range(MAX_ATTEMPTS):  # A game may end before it is long enough.
        script = Script(tuple(game.random_answers()), finished=False)
        luck = Luck(free_dice=MAX_DICE, is_own=True, seconds_later=attempt)
        trace = exam.adapter.try_out(script, luck)
        if len(trace.dice) >= game.least_rolls * game.alphabet.dice:
            break
    return trace.run.transcript()
