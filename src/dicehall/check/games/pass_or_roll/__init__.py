"""Pass or Roll: its checks, and its test plan of 17 rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial

from dicehall.check.adapter.trace import Trace
from dicehall.check.games.game import Game, Marking, PlanRow, TestRun
from dicehall.check.games.pass_or_roll import cases, functions, model
from dicehall.check.games.pass_or_roll.cases import Sitting
from dicehall.check.games.pass_or_roll.model import OPTIONS, PASSING, ROLLING, Scripts
from dicehall.check.model.alphabet import Alphabet
from dicehall.check.oracle import outcomes, players, seating, values
from dicehall.check.oracle.gate import Divergence
from dicehall.check.suite import Criterion, Exam
from dicehall.check.verdict import Broken, DoesNotApply, Review, Untried
from dicehall.model.script import ASK, DIE, Freedoms, Script
from dicehall.rules.pass_or_roll import Rules
from dicehall.words import plural, spaced

_PAIR_FIRST = "Not tried: play_turn must return its pair first."
# The checks that are lists of cases. Each gives its message if they all hold.
_NAMED = (
    ("rolls", "Adds each roll to its player's total", cases.rolls, 1),
    ("ends-at-once", "Ends as soon as a player loses", cases.ends_at_once, 1),
    ("exact-target", "Exactly the target loses", cases.exact_target, 1),
    ("below-target", "One below the target plays on", cases.below_target, 1),
    ("pass", "A pass rolls no die", cases.a_pass, 1),
    ("passes", "Passes run out, then it rolls unasked", cases.passes, 3),
    ("lower-case", "Takes answers in either case", cases.other_case, 1),
    ("bad-answers", "Asks again after a bad answer", cases.bad_answers, 1),
    ("mixed-games", "Plays mixed games by the rules", cases.mixed_games, 1),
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
    def alphabet(self) -> Alphabet:
        return Alphabet(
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
        def seated(check: Callable[[Sitting], str]) -> Callable[[Exam], str]:
            return lambda exam: check(exam.once(self._sitting))

        turn, asking = (
            partial(functions.check, self.rules, f) for f in functions.NAMES
        )
        return [
            *(Criterion(id, title, seated(check), n) for id, title, check, n in _NAMED),
            Criterion("winner", "Announces the right winner", self._winner, 2),
            self.dice_shown(),
            Criterion("totals-shown", "Prints the right totals", self._totals, 0),
            self.names_shown(),
            Criterion("play-turn", "play_turn follows rows 5 to 11", turn),
            Criterion("pass-or-roll", "pass_or_roll follows rows 12 to 17", asking),
        ]

    def runs(self, exam: Exam) -> str:
        is_broken = isinstance(exam.trouble, Broken) and not exam.runner.built.unstarted
        if is_broken and functions.spoils_the_game(exam, self.rules):
            raise Untried(_PAIR_FIRST)
        return super().runs(exam)

    def plan(self) -> list[PlanRow]:
        games = [row for row, _ in self._games_of_the_plan()]
        return games + [case.row for case in functions.plan(self.rules)]

    def test_run(self, exam: Exam) -> TestRun:
        rows, screens = [], []
        for row, script in self._games_of_the_plan():
            if not exam.is_playable:
                rows.append(row._replace(actual="it cannot be played"))
                continue
            trace = exam.attempt(script)
            labels = seating.labels(exam.adapter, [trace], guess=True)
            seat = players.announced(trace.ending, labels)
            winner = "no winner read" if seat is None else f"player {seat + 1} wins"
            actual = _summary(trace.events, winner)
            is_right = trace.conforms and row.expected.endswith(actual)
            rows.append(row._replace(actual=actual, ok=is_right))
            screens.append((f"Row {row.description}", trace.run.transcript()))
        for case in functions.plan(self.rules):
            try:
                rows.append(functions.tried(exam, case, functions.called(exam, case)))
            except (DoesNotApply, Review) as why:
                rows.append(case.row._replace(actual=why.message))
        return TestRun(rows, screens)

    def sample_games(self, exam: Exam) -> list[Trace]:
        return exam.followed(cases.mixed(exam.once(self._sitting).own)[8:])

    def prompts(self, exam: Exam) -> list[str]:
        """What pass_or_roll prints for Joe; or else what the game itself asks."""
        try:
            trace = functions.called(exam, functions.plan(self.rules)[7])
        except DoesNotApply:
            trace = None
        if not (trace and trace.timeline):
            trace = exam.attempt(self._probes(frozenset(), exam.adapter.top)[0])
        return [event.said for event in trace.timeline if event.kind == ASK][:2]

    def _games_of_the_plan(self) -> list[tuple[PlanRow, Script]]:
        scripts = Scripts(self.rules)
        every, over = scripts.every_pass, scripts.overshoot()
        forced = scripts.losing(1, scripts.overshoot(*every), every)
        small = [(min(3, self.rules.sides),), (2,)]
        rolled = scripts.losing(1, scripts.overshoot(*[(2,)] * 3), small)
        first, second = (scripts.losing(seat, over) for seat in (0, 1))
        games = (
            ("1. Every pass, then forced rolls", "passes add nothing", forced),
            ("2. Rolls only", "each roll is added, and no pass is spent", rolled),
            ("3. Player 2 reaches the target", "the game ends at once", second),
            ("4. Player 1 reaches the target", "player 2 gets no further turn", first),
        )
        rows = []
        for title, meaning, script in games:
            typed = " ".join(ask.answer[0].upper() for ask in script.asks) or "nothing"
            inputs = f"typing {typed}, dice {spaced(script.faces)}"
            expected = f"{meaning}: {_summary(script.events, script.ending)}"
            rows.append((PlanRow(title, inputs, expected), script))
        return rows

    def _probes(self, freedoms: Freedoms, top: int) -> list[Script]:
        scripts = Scripts(replace(self.rules, sides=max(2, top)))
        every, twos = scripts.every_pass, [(2,)] * min(2, self.rules.target // 6)
        return [
            scripts.losing(1, scripts.overshoot(*twos)),
            scripts.losing(1, scripts.overshoot(*every), every),
            scripts.openings()[0],
        ]

    def _sitting(self, exam: Exam) -> Sitting:
        if exam.adapter.fit.score < 1 and functions.spoils_the_game(exam, self.rules):
            raise Untried(_PAIR_FIRST)
        return cases.sitting(exam, self.rules)

    def _totals(self, exam: Exam) -> str:
        with exam.unless_explained_by("rolls", "pass", "passes", "mixed-games"):
            traces = self.sample_games(exam)
            labels = seating.labels(exam.adapter, traces)
            seen = [values.Sighting(one, traces, labels) for one in ("total", "passes")]
            for slip, trace in values.slips(seen):
                raise slip.divergence(trace)
            return values.passed(seen)

    def _winner(self, exam: Exam) -> str:
        scripts = exam.once(self._sitting).own.every_ending()
        if not exam.passed("ends-at-once"):
            scripts += [model.with_extra_turn(script) for script in scripts[::2]]
        traces = [trace for trace in map(exam.play, scripts) if trace.is_whole]
        every = frozenset(f"player {number} wins" for number in (1, 2))
        if {trace.script.ending for trace in traces} != every:
            raise Untried("Not tried: no game went by the rules to a win for each.")
        if not (mistold := outcomes.mistold(exam.adapter, traces, every)):
            return "The player who did not reach the target is announced as the winner."
        wrong = mistold[0]
        loser = 1 + (wrong.outcome == "player 1 wins")
        total = max(s.value for s in wrong.trace.script.shows if s.name == "total")
        problem = "The wrong winner is" if wrong.instead else "No winner is"
        message = (
            f"{problem} announced: player {loser} reached {total} and lost, "
            f"so player {3 - loser} has won."
        )
        hint = "Reaching the target is a loss. Whose name is printed?"
        raise Divergence(message, hint, wrong.trace, is_plain=wrong.is_plain)


def _summary(events: str, ending: str) -> str:
    questions, rolls = events.count(ASK), events.count(DIE)
    return f"{plural(questions, 'question')}, {plural(rolls, 'roll')}, {ending}"
