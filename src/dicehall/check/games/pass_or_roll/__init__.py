"""Pass or Roll: its checks, and its test plan of 17 rows."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property, partial

from dicehall.check.drive.script import ASK, DIE, Freedoms, Outline, Say, Script, Show
from dicehall.check.games.pass_or_roll import cases, functions
from dicehall.check.games.pass_or_roll.cases import Case, Sitting
from dicehall.check.games.pass_or_roll.model import (
    OPTIONS,
    PASSING,
    ROLLING,
    Scripts,
    with_extra_turn,
)
from dicehall.check.judge import outcomes, players, printed
from dicehall.check.judge.exam import Criterion, Exam
from dicehall.check.judge.game import Game, Marking, Row, TestRun
from dicehall.check.judge.players import Games
from dicehall.check.verdict import Broken, DoesNotApply, Review, Untried
from dicehall.rules.pass_or_roll import Rules
from dicehall.words import plural, spaced

_PAIR_FIRST = "Not tried: play_turn must return its pair first."
# The checks that are lists of cases: an id, a title, the cases, and what a pass says.
_NAMED = (
    (
        "rolls",
        "Adds each roll to its player's total",
        cases.rolls,
        "Rolling only, player 2 goes over and the game ends (rows 2 and 3).",
    ),
    (
        "ends-at-once",
        "Ends as soon as a player loses",
        cases.ends_at_once,
        "When player 1 goes over, player 2 gets no further turn (row 4).",
    ),
    (
        "exact-target",
        "Exactly the target loses",
        cases.exact_target,
        "Exactly the target loses.",
    ),
    (
        "below-target",
        "One below the target plays on",
        cases.below_target,
        "One below the target plays on.",
    ),
    ("pass", "A pass rolls no die", cases.a_pass, "A pass draws no die."),
    (
        "passes",
        "Passes run out, then it rolls unasked",
        cases.passes,
        "The passes run out, and later rolls happen unasked (row 1).",
    ),
    (
        "lower-case",
        "Takes answers in either case",
        cases.other_case,
        "Both cases work (rows 12 to 15).",
    ),
    (
        "bad-answers",
        "Asks again after a bad answer",
        cases.bad_answers,
        "Bad answers get a message, and the question again (rows 16 and 17).",
    ),
    (
        "mixed-games",
        "Plays mixed games by the rules",
        cases.mixed_games,
        "Games of mixed passes and rolls follow the rules.",
    ),
)


class PassOrRoll(Game):
    marking = Marking(("prompt",), prompt="Player NAME (P)ass or (R)oll")

    def __init__(self, rules: Rules) -> None:
        self.rules, self.name, self.title = rules, rules.game, rules.title
        self.about = (
            f"Two players take turns with one die of {rules.sides} sides. Each starts "
            f"with a total of 0 and {plural(rules.passes, 'pass', 'passes')}. On a "
            "turn a player rolls, and adds the face to their total, or spends a pass. "
            "A player with no pass left rolls without being asked. The first whose "
            f"total is {rules.target} or more loses, at once.\n\n"
            "`play_turn(name, total, passes)` returns `(total, passes)`. "
            f"`pass_or_roll(name)` prompts `{self.marking.prompt}? ` and returns a "
            "capital letter."
        )

    @cached_property
    def outline(self) -> Outline:
        return Outline(
            dice=1,
            sides=(self.rules.sides,),
            probes=cache(self._probes),
            choices=(OPTIONS,) if self.rules.passes else (),
            constants=(2, self.rules.target, self.rules.passes),
            players=2,
            keys={ROLLING: "R", PASSING: "P"},
            may_draw_ahead=False,  # The rules say that a pass draws no die.
        )

    def own_criteria(self) -> list[Criterion]:
        def totals(exam: Exam) -> str:
            with exam.unless_explained_by("rolls", "pass", "passes", "mixed-games"):
                return printed.values(
                    exam, self.sample_games(exam), ["total", "passes"]
                )

        def rows(function: str) -> Callable[[Exam], str]:
            return lambda exam: functions.check(exam, self.rules, function)

        return [
            *(
                Criterion(
                    id,
                    title,
                    partial(self._expect, each, passed),
                    points=3 if id == "passes" else 1,
                    needs=("pass",) if id == "passes" else (),
                )
                for id, title, each, passed in _NAMED
            ),
            Criterion("winner", "Announces the right winner", self._winner, 2),
            self.dice_shown(),
            Criterion("totals-shown", "Prints the right totals", totals, 0),
            self.names_shown(),
            Criterion(
                "play-turn", "play_turn follows rows 5 to 11", rows(functions.PLAY_TURN)
            ),
            Criterion(
                "pass-or-roll",
                "pass_or_roll follows rows 12 to 17",
                rows(functions.ASKING),
            ),
        ]

    def runs(self, exam: Exam) -> str:
        try:
            return exam.runs()
        except Broken:
            if exam.runner.built.unstarted or not functions.spoils_the_game(
                exam, self.rules
            ):
                raise
        raise Untried(_PAIR_FIRST)

    def plan(self) -> list[Row]:
        games = [row for row, _ in self._games_of_the_plan()]
        return games + [case.row for case in functions.plan(self.rules)]

    def test_run(self, exam: Exam) -> TestRun:
        rows, screens = [], []
        for row, script in self._games_of_the_plan():
            if not exam.is_playable:
                rows.append(row._replace(actual="it cannot be played"))
                continue
            played = exam.attempt(script)
            labels = printed.labels(exam, [(script, played)])
            size = len(played.timeline)
            seat = players.announced(played.between(size - 1, size), labels)
            winner = "no winner read" if seat is None else f"player {seat + 1} wins"
            actual = _summary(played.events, winner)
            is_right = played.follows(script) and row.expected.endswith(actual)
            rows.append(row._replace(actual=actual, ok=is_right))
            screens.append((f"Row {row.description}", played.run.transcript()))
        for case in functions.plan(self.rules):
            try:
                rows.append(functions.tried(exam, case, functions.called(exam, case)))
            except (DoesNotApply, Review) as why:
                rows.append(case.row._replace(actual=why.message))
        return TestRun(rows, screens)

    def sample_games(self, exam: Exam) -> Games:
        return printed.followed(exam, cases.mixed(exam.once(self._sitting).own)[8:])

    def random_moves(self, exam: Exam) -> Iterator[str]:
        while True:
            yield random.choice([ROLLING, ROLLING, ROLLING, PASSING])

    def prompts(self, exam: Exam) -> list[str]:
        """What pass_or_roll prints for Joe; or else what the game itself asks."""
        try:
            played = functions.called(exam, functions.plan(self.rules)[7])
        except DoesNotApply:
            played = None
        if not (played and played.timeline):
            played = exam.attempt(self.outline.usual_probes[0])
        return [event.said for event in played.timeline if event.kind == ASK][:2]

    def _games_of_the_plan(self) -> list[tuple[Row, Script]]:
        scripts = Scripts(self.rules)
        every, over = scripts.every_pass, scripts.overshoot()
        games = (
            (
                "1. Every pass, then forced rolls",
                "totals stay 0 while the passes last",
                scripts.losing(1, scripts.overshoot(*every), every),
            ),
            (
                "2. Rolls only",
                "each roll is added, and no pass is spent",
                scripts.losing(
                    1,
                    scripts.overshoot(*[(2,)] * 3),
                    [(min(3, self.rules.sides),), (2,)],
                ),
            ),
            (
                "3. Player 2 reaches the target",
                "the game ends at once",
                scripts.losing(1, over),
            ),
            (
                "4. Player 1 reaches the target",
                "player 2 gets no further turn",
                scripts.losing(0, over),
            ),
        )
        rows = []
        for title, meaning, script in games:
            typed = " ".join(ask.answer[0].upper() for ask in script.asks) or "nothing"
            [said] = [step.outcome for step in script.steps if isinstance(step, Say)]
            inputs = f"typing {typed}, dice {spaced(script.faces)}"
            rows.append(
                (
                    Row(title, inputs, f"{meaning}: {_summary(script.events, said)}"),
                    script,
                )
            )
        return rows

    def _probes(self, freedoms: Freedoms, top: int) -> list[Script]:
        scripts = Scripts(replace(self.rules, sides=max(2, top)))
        every = scripts.every_pass
        return [
            scripts.losing(1, scripts.overshoot()),
            scripts.losing(1, scripts.overshoot(*every), every),
            scripts.openings()[0],
        ]

    def _sitting(self, exam: Exam) -> Sitting:
        if not exam.habits.fits and functions.spoils_the_game(exam, self.rules):
            raise Untried(_PAIR_FIRST)
        return cases.sitting(exam, Scripts(self.rules))

    def _expect(
        self, each: Callable[[Sitting], Iterator[Case]], passed: str, exam: Exam
    ) -> str:
        sitting = exam.once(self._sitting)
        for case in each(sitting):
            sitting.expect(case)
        return passed

    def _winner(self, exam: Exam) -> str:
        scripts = exam.once(self._sitting).own.every_ending()
        if not exam.passed("ends-at-once"):
            scripts += [with_extra_turn(script) for script in scripts[::2]]
        for script in scripts:
            exam.play(script)
        games = printed.followed(exam, scripts)
        every = {f"player {number} wins" for number in (1, 2)}
        if {script.steps[-1] for script, _ in games} != set(map(Say, every)):
            raise Untried("Not tried: no game went by the rules to a win for each.")
        wrong = outcomes.mistold(games, printed.labels(exam, games), every)
        if wrong is None:
            return "The player who did not reach the target is announced as the winner."
        loser = 1 + (wrong.outcome == "player 1 wins")
        total = max(
            s.value
            for s in wrong.script.steps
            if isinstance(s, Show) and s.name == "total"
        )
        problem = "The wrong winner is" if wrong.instead else "No winner is"
        message = (
            f"{problem} announced: player {loser} reached {total} and lost, "
            f"so player {3 - loser} has won."
        )
        hint = "Reaching the target is a loss. Whose name is printed?"
        raise exam.fail(message, hint, wrong.script)


def _summary(events: str, ending: str) -> str:
    questions, rolls = events.count(ASK), events.count(DIE)
    return f"{plural(questions, 'question')}, {plural(rolls, 'roll')}, {ending}"
