"""Rows 5 to 17 of the test plan: call a Python program's functions directly."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dicehall.check import prompts
from dicehall.check.dialogue import Dialogue
from dicehall.check.findings import DoesNotApply, Fail
from dicehall.check.runner import Case, Runner
from dicehall.check.trace import STOPPED, Run
from dicehall.rules.pass_or_roll import PASS, Hand, Rules
from dicehall.words import plural


class Row(NamedTuple):
    number: int
    function: str
    arguments: tuple[object, ...]
    typed: str
    die: int
    expected: object

    @property
    def description(self) -> str:
        parts = [f"{self.function}({', '.join(map(repr, self.arguments))})"]
        parts += [f"typing {' '.join(self.typed)}"] * bool(self.typed)
        return ", ".join(parts + [f"die {self.die}"] * bool(self.die))

    @property
    def wanted(self) -> str:
        return _result(self.expected, len(self.typed))


def plan(rules: Rules) -> list[Row]:
    turns = [
        ("Joe", 5, 3, "P", 0),
        ("Bob", 5, 3, "R", 4),
        ("Joe", 0, 2, "P", 0),
        ("Bob", 0, 2, "R", 4),
        ("Sam", 5, 1, "P", 0),
        ("Tom", 6, 1, "R", 3),
        ("Sue", 5, 0, "", 3),
    ]
    rows = []
    for number, (name, total, passes, typed, die) in enumerate(turns, start=5):
        die = min(die, rules.sides)
        hand = rules.move_hand(Hand(total, passes), (die,) if die else PASS)
        rows.append(
            Row(number, "play_turn", (name, total, passes), typed, die, tuple(hand))
        )
    for number, typed in enumerate(("R", "r", "P", "p", "XP", "XXP"), start=12):
        rows.append(Row(number, "pass_or_roll", ("Joe",), typed, 0, typed[-1].upper()))
    return rows


class Rows:
    def __init__(self, runner: Runner, rules: Rules, dialogue: Dialogue) -> None:
        self._runner, self._dialogue = runner, dialogue
        self.plan = plan(rules)

    def check_pair(self) -> str:
        """Comes before all else, since this fault would spoil every game."""
        hint = "The caller takes the total first, and then the passes."
        for row in self.plan[:2] + self.plan[6:7]:
            run = self.call(row)
            for value in run.returned:
                if not isinstance(value, list) or len(value) != 2:
                    problem = "play_turn should return two values, not one or none."
                    raise self._fail(problem, hint, row, run)
                if value[0] != value[1] and tuple(reversed(value)) == row.expected:
                    problem = "play_turn returns its pair swapped."
                    raise self._fail(problem, hint, row, run)
        return "play_turn returns (total, passes)."

    def check_play_turn(self) -> str:
        return self._check(self.plan[:7], "play_turn breaks the test plan.")

    def check_pass_or_roll(self) -> str:
        return self._check(self.plan[7:], "pass_or_roll breaks the test plan.")

    def call(self, row: Row) -> Run:
        if self._runner.source.language != "Python":
            raise DoesNotApply("Skipped: functions are called in Python programs only.")

        def typist(run: Run, said: str) -> str | None:
            if not run.called_at:
                return self._dialogue.typist()(run, said)
            asked = run.reads[run.called_at[1] :]
            if prompts.is_pause(said) and len(asked) < 9:
                return ""
            typed = sum(read.answer != "" for read in asked)
            return row.typed[typed] if typed < len(row.typed) else None

        case = Case.listed([row.die or 1] * 500)
        run = self._runner.play(
            case._replace(call=(row.function, row.arguments)), typist
        )
        own = run.own_types or []
        other_meaning = own[1:3] not in ([], ["int", "int"]) or own[:1] in (
            ["dict"],
            ["list"],
        )
        if (
            not run.called_at
            or other_meaning
            or (run.broke and own[:1] not in ([], ["str"]))
        ):
            wanted = "name, total, passes" if row.function == "play_turn" else "name"
            raise DoesNotApply(f"Skipped: it has no function {row.function}({wanted}).")
        return run

    def _check(self, rows: Sequence[Row], problem: str) -> str:
        for row in rows:
            run = self.call(row)
            if run.broke:
                raise self._runner.breakage(run)
            if outcome(run) != row.wanted:
                raise self._fail(problem, "Call it yourself in the same way.", row, run)
            if row.typed.startswith("X"):
                require_error_message(run, "X", "1")
        return f"Rows {rows[0].number} to {rows[-1].number} pass."

    def _fail(self, problem: str, hint: str, row: Row, run: Run) -> Fail:
        return Fail(
            f"{problem}\nRow {row.number}: {row.description} should give "
            f"{row.wanted}; yours gives {outcome(run)}.",
            hint,
            run.excerpt(start=run.called_at[0] if run.called_at else 0),
            str(row.die or 1),
        )


def outcome(run: Run) -> str:
    if not (run.returned and run.called_at):
        return "another question" if run.ending == STOPPED else "a crash"
    asked = sum(read.answer != "" for read in run.reads[run.called_at[1] :])
    return _result(run.returned[0], asked)


def _result(value: object, asked: int) -> str:
    shown = repr(tuple(value) if isinstance(value, list) else value)[:60]
    return f"{shown} after {plural(asked, 'question')}"


def require_error_message(run: Run, answer: str, dice: str) -> None:
    """After a bad answer it must say something that the question alone does not."""
    bad = [read.answer for read in run.reads].index(answer)
    before, after = (re.findall(r"\w+", run.reads[n].said) for n in (bad, bad + 1))
    if before[len(before) - len(after) :] == after:
        raise Fail(
            "A bad answer gets no error message before the question comes again.",
            "Tell the player what went wrong.",
            run.excerpt(end=run.reads[bad + 1].at),
            dice,
        )
