"""The runs that a student hands in, made with their own program."""

import random
from typing import NamedTuple

from dicehall.check import functions, prompts, rolls
from dicehall.check.easy_win import EasyWin
from dicehall.check.findings import DoesNotApply
from dicehall.check.pass_or_roll import PassOrRoll
from dicehall.check.player import Player
from dicehall.check.runner import Case
from dicehall.check.stopping import leaving
from dicehall.check.trace import Run
from dicehall.check.turns import ASK, DIE
from dicehall.words import dollars, plural, spaced

RANDOM_ROLLS = 10
MAX_ATTEMPTS = 50


class Row(NamedTuple):
    case: str
    expected: str
    actual: str
    ok: bool | None  # None if it was not run.


class TestRun(NamedTuple):
    rows: list[Row]
    screens: list[tuple[str, str]]  # A title, and a transcript.


def test_run(examiner: EasyWin | PassOrRoll) -> TestRun:
    if isinstance(examiner, PassOrRoll):
        return _test_plan(examiner)
    player, script = examiner.player, rolls.required(examiner.rules)
    run = _play_and_leave(player, player.case([*script, player.loser]), len(script))
    shown = player.shown(run) + [set()] * len(script)
    rows = []
    for faces, money, numbers in zip(
        script, examiner.balances(script), shown, strict=False
    ):
        actual = dollars(money) if money in numbers else "not shown"
        rows.append(Row(spaced(faces), dollars(money), actual, money in numbers))
    return TestRun(rows, [("", run.transcript())])


def random_run(examiner: EasyWin | PassOrRoll) -> str:
    if isinstance(examiner, EasyWin):
        for attempt in range(MAX_ATTEMPTS):  # Under house rules it may go broke early.
            run = _play_and_leave(examiner.player, Case.real(attempt), RANDOM_ROLLS)
            if len(run.draws) >= RANDOM_ROLLS * examiner.rules.dice:
                break
        return run.transcript()
    table = examiner.table
    answers = random.choices([table.roll_key, table.pass_key], [3, 1], k=40)
    return table.runner.play(Case.real(), table.typist(answers)).transcript()


def _play_and_leave(player: Player, case: Case, count: int) -> Run:
    enough = (count + player.unplayed) * player.rules.dice

    def typist(run: Run, said: str) -> str | None:
        if len(run.draws) < enough:
            return player.say_yes(run, said)
        if player.way_out is None:
            return None
        prompt, key = player.way_out
        since = [read for read in run.reads if read.draws >= enough]
        while since and prompts.signature(since[0].said) != prompt:
            del since[0]
        if since or prompts.signature(said) == prompt:
            return leaving(key, since, said)
        return player.say_yes(run, said)

    return player.runner.play(case, typist)


def _test_plan(game: PassOrRoll) -> TestRun:
    every, over = game.every_pass, game.overshoot()
    twos = game.overshoot(*[(2,)] * 3)
    games = {
        "1. Every pass, then forced rolls": game.losing(
            1, game.overshoot(*every), every
        ),
        "2. Rolls only": game.losing(1, twos, [(3,), (2,)]),
        "3. Player 2 reaches the target": game.losing(1, over),
        "4. Player 1 reaches the target": game.losing(0, over),
    }
    rows, screens = [], []
    for title, script in games.items():
        played = game.play(script)
        expected = _summary(script.events, script.states[-1].winner)
        actual = _summary(played.events, game.announced_winner(played))
        rows.append(
            Row(title, expected, actual, played.follows(script) and actual == expected)
        )
        screens.append((f"Row {title}", played.run.transcript()))
    for row in game.rows.plan:
        case = f"{row.number}. {row.description}"
        try:
            actual = functions.outcome(game.rows.call(row))
            rows.append(Row(case, row.wanted, actual, actual == row.wanted))
        except DoesNotApply:
            rows.append(Row(case, row.wanted, "no such Python function", None))
    return TestRun(rows, screens)


def _summary(events: str, winner: int | None) -> str:
    counts = (
        f"{plural(events.count(ASK), 'question')}, {plural(events.count(DIE), 'roll')}"
    )
    return f"{counts}, " + (
        "no winner read" if winner is None else f"player {winner + 1} wins"
    )
