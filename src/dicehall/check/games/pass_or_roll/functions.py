"""Rows 5 to 17 of the test plan: call a Python program's functions directly."""

from collections.abc import Sequence
from typing import NamedTuple

from dicehall.check.adapter.trace import Luck, Trace
from dicehall.check.games.game import PlanRow
from dicehall.check.games.pass_or_roll.cases import has_error_message
from dicehall.check.games.pass_or_roll.model import OPTIONS
from dicehall.check.oracle.gate import Divergence
from dicehall.check.run.trace import Call, Ending, Run
from dicehall.check.suite import Exam
from dicehall.check.verdict import DoesNotApply, Review, Untried
from dicehall.model.script import ASK, Ask, Roll, Script
from dicehall.rules.pass_or_roll import PASS, Hand, Rules
from dicehall.words import plural

NAMES = PLAY_TURN, ASKING = "play_turn", "pass_or_roll"
_PARAMETERS = {PLAY_TURN: "name, total, passes", ASKING: "name"}
MAX_DRAWS = 50  # In one call.
_TURNS = (
    ("Joe", 5, 3, "P", 0),
    ("Bob", 5, 3, "R", 4),
    ("Joe", 0, 2, "P", 0),
    ("Bob", 0, 2, "R", 4),
    ("Sam", 5, 1, "P", 0),
    ("Tom", 6, 1, "R", 3),
    ("Sue", 5, 0, "", 3),
)
_ANSWERS = ("R", "r", "P", "p", "XP", "XXP")


class FunctionCase(NamedTuple):
    number: int
    call: Call
    typed: str
    die: int
    returns: object

    @property
    def row(self) -> PlanRow:
        arguments = ", ".join(map(repr, self.call.arguments))
        inputs = f"typing {' '.join(self.typed)}" if self.typed else "nothing is asked"
        inputs += f", die {self.die}" if self.die else ""
        expected = _result(self.returns, len(self.typed))
        if errors := self.typed.count("X"):
            expected += f" and {plural(errors, 'error message')}"
        title = f"{self.number}. {self.call.function}({arguments})"
        return PlanRow(title, inputs, expected)


def plan(rules: Rules) -> list[FunctionCase]:
    cases = []
    for number, (name, total, passes, typed, die) in enumerate(_TURNS, start=5):
        die = min(die, rules.sides)
        hand = rules.move_hand(Hand(total, passes), (die,) if die else PASS)
        call = Call(PLAY_TURN, (name, total, passes))
        cases.append(FunctionCase(number, call, typed, die, tuple(hand)))
    for number, typed in enumerate(_ANSWERS, start=12):
        call = Call(ASKING, ("Joe",))
        cases.append(FunctionCase(number, call, typed, 0, typed[-1].upper()))
    return cases


def check(rules: Rules, function: str, exam: Exam) -> str:
    cases = [case for case in plan(rules) if case.call.function == function]
    wrong = []
    for case in cases:
        if not tried(exam, case, trace := called(exam, case)).ok:
            wrong.append((case, trace))
        if trace.run.looped:
            break  # Each row would take as long.
    if not wrong:
        return f"Rows {cases[0].number} to {cases[-1].number} pass."
    known = exam.trouble.place if exam.trouble else None
    if all(trace.run.broke and trace.run.place == known for _, trace in wrong):
        raise Untried("Not tried: it breaks here just as it does in the game.")
    problem, hint = _diagnosis(function, wrong)
    lines = [
        f"Row {row.description}, {row.inputs}: should give {row.expected}; "
        f"yours gives {row.actual}."
        for row in (tried(exam, case, trace) for case, trace in wrong)
    ]
    worst = max((trace for _, trace in wrong), key=lambda trace: trace.run.broke)
    share = (cases.index(case) + 1 - len(wrong)) / len(cases)
    raise Divergence("\n".join([problem, *lines]), hint, worst, share=share)


def called(exam: Exam, case: FunctionCase) -> Trace:
    """With the die that the row asks for, however the function numbers its faces."""
    trace = _called(exam, case, case.die)
    if not case.die or tried(exam, case, trace).ok or _die_in(case, trace) is None:
        return trace
    sides = range(1, max(exam.alphabet.sides) + 1)
    traces = (_called(exam, case, face) for face in sides)
    others = {_die_in(case, one): one for one in traces}
    if not trace.dice and (trace.draws or len(others) > 1):
        raise Review("Its die is drawn in a way that cannot be controlled.")
    return others[case.die] if others.keys() == set(sides) else trace


def _die_in(case: FunctionCase, trace: Trace) -> int | None:
    """What it added to the total."""
    match trace.run.returned, case.call.arguments:
        case [[int(after), _]], (_, int(before), _):
            return after - before
    return None


def _called(exam: Exam, case: FunctionCase, face: int) -> Trace:
    """Where the program itself would call it; or early, if it never gets that far."""
    if exam.runner.source.language != "Python":
        raise DoesNotApply("Skipped: functions are called in Python programs only.")
    asks = [Ask(OPTIONS, letter) for letter in case.typed]
    rolls = [Roll((face or 1,), max(exam.alphabet.sides))] * MAX_DRAWS
    for early in (False, True) if exam.is_playable else (True,):
        luck = Luck(call=case.call._replace(early=early))
        trace = exam.call(Script((*asks, *rolls), finished=False), luck)
        if (run := trace.run).called_at is not None:
            break
    own = run.own_types
    has_other_meaning = own[1:3] not in ([], ["int"] * 2) or {"dict", "list"} & {*own}
    wants_no_name = run.broke and own[:1] not in ([], ["str"])
    if run.called_at is None or has_other_meaning or wants_no_name:
        name = case.call.function
        raise DoesNotApply(f"Skipped: it has no function {name}({_PARAMETERS[name]}).")
    return trace


def tried(exam: Exam, case: FunctionCase, trace: Trace) -> PlanRow:
    run, said = trace.run, [e.said for e in trace.timeline if e.kind == ASK]
    if run.broke:
        crash = exam.runner.source.quote(run.problem, run.place).removesuffix(".")
        actual = "an endless loop" if run.looped else f"a crash ({crash})"
    elif not run.returned:
        actual = "another question" if run.ending is Ending.STOPPED else "an exit"
    else:
        actual = _result(run.returned[0], len(said))
        if case.typed.count("X") and len(said) > 1:
            errors = sum(has_error_message(said[0], again) for again in said[1:])
            actual += f" and {plural(errors, 'error message')}"
    return case.row._replace(actual=actual, ok=actual == case.row.expected)


def spoils_the_game(exam: Exam, rules: Rules) -> bool:
    """Whether play_turn returns something other than its pair, in order."""
    cases = plan(rules)
    try:
        return any(_misshapen(c, _called(exam, c, c.die).run) for c in cases[:2])
    except DoesNotApply:
        return False


def _misshapen(case: FunctionCase, run: Run) -> str:
    for value in run.returned if case.call.function == PLAY_TURN else ():
        if not isinstance(value, list) or len(value) != 2:
            return "play_turn should return two values, not one or none."
        if value[0] != value[1] and tuple(reversed(value)) == case.returns:
            return "play_turn returns its pair swapped."
    return ""


def _diagnosis(
    function: str, wrong: Sequence[tuple[FunctionCase, Trace]]
) -> tuple[str, str]:
    if all(p.run.returned == [None] and not p.timeline for _, p in wrong):
        return f"{function} does nothing yet.", "Write it, with these rows to go by."
    for case, trace in wrong:
        if problem := _misshapen(case, trace.run):
            return problem, "The caller takes the total first, and then the passes."
    return f"{function} breaks the test plan.", "Call it yourself in the same way."


def _result(value: object, asked: int) -> str:
    shown = repr(tuple(value) if isinstance(value, list) else value)[:60]
    return f"{shown} after {plural(asked, 'question')}"
