"""Rows 5 to 17 of the test plan: call a Python program's functions directly."""

from collections.abc import Sequence
from typing import NamedTuple

from dicehall.check.drive import blame, prompts
from dicehall.check.drive.dialogue import MAX_DRAWS, MAX_READS
from dicehall.check.drive.dice import Site, likeliest
from dicehall.check.drive.played import Draw, Event, Played, Recorder
from dicehall.check.drive.script import ASK
from dicehall.check.games.pass_or_roll.cases import has_error_message
from dicehall.check.judge.exam import Exam
from dicehall.check.judge.game import Row
from dicehall.check.run.trace import Call, Ending, Run
from dicehall.check.verdict import DoesNotApply, Fail, Review, Untried
from dicehall.rules.pass_or_roll import PASS, Hand, Rules
from dicehall.words import plural

PLAY_TURN, ASKING = "play_turn", "pass_or_roll"
_PARAMETERS = {PLAY_TURN: "name, total, passes", ASKING: "name"}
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
    def row(self) -> Row:
        arguments = ", ".join(map(repr, self.call.arguments))
        inputs = [
            f"typing {' '.join(self.typed)}" if self.typed else "nothing is asked"
        ]
        inputs += [f"die {self.die}"] if self.die else []
        expected = _result(self.returns, len(self.typed))
        if errors := self.typed.count("X"):
            expected += f" and {plural(errors, 'error message')}"
        return Row(
            f"{self.number}. {self.call.function}({arguments})",
            ", ".join(inputs),
            expected,
        )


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


def check(exam: Exam, rules: Rules, function: str) -> str:
    cases = [case for case in plan(rules) if case.call.function == function]
    results = []
    for case in cases:
        results.append((case, called(exam, case)))
        if results[-1][1].run.ending is Ending.LOOPED:
            break  # Each row would take as long.
    wrong = [
        (case, played) for case, played in results if not tried(exam, case, played).ok
    ]
    if not wrong:
        return f"Rows {cases[0].number} to {cases[-1].number} pass."
    source = exam.runner.source
    breaks = [blame.breakage(source, p, [], "") for _, p in wrong if p.run.broke]
    known = exam.trouble.message if exam.trouble else ""
    if [one.message for one in breaks] == [known] * len(wrong):
        raise Untried("Not tried: it breaks here just as it does in the game.")
    for one in breaks:
        if isinstance(one, Review):
            raise Review(one.message)
    problem, hint = _diagnosis(function, wrong)
    lines = [
        f"Row {row.description}, {row.inputs}: should give {row.expected}; "
        f"yours gives {row.actual}."
        for row in (tried(exam, case, played) for case, played in wrong)
    ]
    run = wrong[0][1].run
    raise Fail(
        "\n".join([problem, *lines]), hint, run.excerpt(start=run.called_at or 0)
    )


def called(exam: Exam, case: FunctionCase) -> Played:
    """With the die that the row asks for, however the function numbers its faces."""
    played = _called(exam, case, case.die)
    if not case.die or tried(exam, case, played).ok or _die_in(case, played) is None:
        return played
    sides = range(1, max(exam.outline.sides) + 1)
    others = {
        _die_in(case, one): one for face in sides for one in [_called(exam, case, face)]
    }
    if others.keys() == set(sides) and played.draws:
        return others[case.die]
    if len(others) > 1 and others.keys() <= set(sides) and not played.draws:
        raise Review("Its die is drawn in a way that cannot be controlled.")
    return played


def _die_in(case: FunctionCase, played: Played) -> int | None:
    """What it added to the total."""
    match played.run.returned, case.call.arguments:
        case [[int(after), _]], (_, int(before), _):
            return after - before
    return None


def _called(exam: Exam, case: FunctionCase, face: int) -> Played:
    """Where the program itself would call it; or early, if it never gets that far."""
    if exam.runner.source.language != "Python":
        raise DoesNotApply("Skipped: functions are called in Python programs only.")
    for early in (False, True) if exam.is_playable else (True,):
        caller = _Caller(exam, case._replace(die=face))
        run = exam.runner.play(caller, call=case.call._replace(early=early))
        if run.called_at is not None:
            break
    own = run.own_types
    has_other_meaning = own[1:3] not in ([], ["int", "int"]) or own[:1] in (
        ["dict"],
        ["list"],
    )
    wants_no_name = run.broke and own[:1] not in ([], ["str"])
    if run.called_at is None or has_other_meaning or wants_no_name:
        name = case.call.function
        raise DoesNotApply(f"Skipped: it has no function {name}({_PARAMETERS[name]}).")
    caller.played.run = run
    return caller.played


def tried(exam: Exam, case: FunctionCase, played: Played) -> Row:
    run, said = played.run, [event.said for event in played.timeline]
    if run.broke:
        crash = exam.runner.source.quote(run.problem, run.place).removesuffix(".")
        actual = (
            f"a crash ({crash})" if run.ending is Ending.CRASHED else "an endless loop"
        )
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


class _Caller(Recorder):
    def __init__(self, exam: Exam, case: FunctionCase) -> None:
        self._habits = exam.habits if exam.is_playable else None
        super().__init__(
            exam.outline, self._habits.dice.typed if self._habits else None
        )
        self._case = case

    def take(self, run: Run, site: Site, own: int) -> int | None:
        """The function is called from another place, so its dice are known by size."""
        known = self._habits.dice.by_site.values() if self._habits else ()
        usual = likeliest(site.size, max(self.outline.sides))
        die = next((die for die in known if die.size == site.size), usual)
        face = self._case.die or 1
        value = die.value(die.faces.index(face) if face in die.faces else 0)
        self.played.draws.append(Draw(site, value, len(run.text)))
        return value if len(self.played.draws) < MAX_DRAWS else None

    def answer(self, run: Run, said: str) -> str | None:
        reads, asked = len(self.played.reads), self.played.timeline
        opening = self._habits.opening if self._habits else ()
        if reads > MAX_READS:
            return None
        if run.called_at is None:
            return opening[reads][1] if reads < len(opening) else "R"
        if prompts.is_pause(said):
            return ""
        asked.append(
            Event(
                ASK,
                len(run.text),
                run.text[max(run.called_at, len(run.text) - len(said)) :],
            )
        )
        return self._case.typed[len(asked) - 1 :][:1] or None


def _misshapen(case: FunctionCase, run: Run) -> str:
    for value in run.returned if case.call.function == PLAY_TURN else ():
        if not isinstance(value, list) or len(value) != 2:
            return "play_turn should return two values, not one or none."
        if value[0] != value[1] and tuple(reversed(value)) == case.returns:
            return "play_turn returns its pair swapped."
    return ""


def _diagnosis(
    function: str, wrong: Sequence[tuple[FunctionCase, Played]]
) -> tuple[str, str]:
    if all(p.run.returned == [None] and not (p.timeline or p.draws) for _, p in wrong):
        return (
            f"{function} does nothing yet.",
            "Write it, with these rows as your guide.",
        )
    for case, played in wrong:
        if problem := _misshapen(case, played.run):
            return problem, "The caller takes the total first, and then the passes."
    return f"{function} breaks the test plan.", "Call it yourself in the same way."


def _result(value: object, asked: int) -> str:
    shown = repr(tuple(value) if isinstance(value, list) else value)[:60]
    return f"{shown} after {plural(asked, 'question')}"
