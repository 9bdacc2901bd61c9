"""A class's results, and their forms for programs: JSON and Gradescope."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from dicehall.check.adapter.guesses import Hints
from dicehall.check.classroom import points
from dicehall.check.classroom.marks import Row
from dicehall.check.classroom.record import Record
from dicehall.check.classroom.sheets import number
from dicehall.check.classroom.submissions import Submission, hint_for_student
from dicehall.check.games.game import Game
from dicehall.check.run import languages
from dicehall.check.style import items
from dicehall.check.verdict import FAIL, PASS, REVIEW, Check
from dicehall.words import command_line


class Mistake(NamedTuple):
    students: int
    title: str
    example: str


class Results(NamedTuple):
    game: Game
    options: list[str]  # What a student must repeat to see a failure: first, the game.
    record: Record
    left_out: list[str]
    warnings: list[str]

    @property
    def submissions(self) -> list[Submission]:
        return self.record.submissions

    @property
    def verdicts(self) -> Counter[str]:
        return Counter(submission.verdict for submission in self.submissions)

    def score(self, submission: Submission) -> points.Score | None:
        found = points.statuses(submission, self.game)
        return points.score(found, self.record.worth, points.shares(submission))

    def marks(self, submission: Submission) -> dict[str, points.Score | None]:
        found = points.statuses(submission, self.game)
        return points.marks(found, self.record.worth, points.shares(submission))

    def untried(self, submission: Submission) -> float:
        return points.untried(points.statuses(submission, self.game), self.record.worth)

    def command(self, submission: Submission, check: Check, bare: bool = False) -> str:
        """How to see a failure for oneself. If `bare`, it names no folder of ours."""
        if check.status != FAIL or not check.dice:
            return ""
        path, start = Path(submission.entry.path), submission.entry.files[0][0]
        depth = start.count("/")  # If it has one, its parts lie around it.
        if len(self.submissions) == 1 and not bare and path.exists():
            file = str(path.parents[depth] if depth else path)
        else:
            file = "." if depth else languages.plain_name(start)
        file = f"./{file}" if file.startswith("-") else file
        game, *options = self.options
        options += _as_options(submission.hints)
        typed = [f"--type={check.typed}"] if check.typed else []
        return command_line("check", game, file, *options, "--dice", check.dice, *typed)

    def commonest_mistakes(self) -> list[Mistake]:
        messages: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for submission in self.submissions:
            for check in submission.problems:
                if check.status == FAIL:
                    messages[check.id][check.message.partition("\n")[0]] += 1
        mistakes = [
            Mistake(said.total(), self.game.titles[id], said.most_common(1)[0][0])
            for id, said in messages.items()
        ]
        return sorted(mistakes, key=lambda mistake: -mistake.students)

    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "submissions": list(map(self._json, self.submissions, self.record.own)),
            "left_out": self.left_out,
            "warnings": self.warnings,
        }

    def as_gradescope(self) -> dict[str, Any]:
        [submission] = self.submissions
        titles = self.game.titles | items.TITLES
        said = {points.STYLE + item.id: [item.message] for item in submission.style}
        said |= {check.id: [check.message] for check in submission.checks}
        for check in submission.problems:
            said[check.id] += check.transcript, hint_for_student(check)
            said[check.id].append(self.command(submission, check))
        found = points.statuses(submission, self.game)
        tests: list[dict[str, Any]] = []
        for id, mark in self.marks(submission).items():
            title = titles[id.removeprefix(points.STYLE)]
            test: dict[str, Any] = {
                "name": title if mark else f"{title} (for review)",
                "output": "\n\n".join(filter(None, said[id])),
                "output_format": "text",
                "visibility": "visible",
            }
            if mark:
                test |= {"score": mark.earned, "max_score": mark.possible}
                test["status"] = "passed" if found[id] == PASS else "failed"
            tests.append(test)
        output = f"Verdict: {submission.verdict}."
        if any(check.status == REVIEW for check in submission.checks):
            output += " What is marked for review is left unscored, for your teacher."
        score = round(sum(test.get("score", 0) for test in tests), 4)
        return gradescope(" ".join([output, *self.warnings]), score, tests)

    def _json(self, submission: Submission, row: Row) -> dict[str, Any]:
        earned, possible = self.score(submission) or (None, None)
        return {
            "path": submission.entry.path,
            "student": submission.entry.student,
            "verdict": submission.verdict,
            "points": earned,
            "max_points": possible,
            "untried_points": self.untried(submission),
            "id": row.person.id,
            "late": bool(row["late"]),
            "same_as": self.record.same_as(row),
            "override": _mark(row["override"]),
            "comment": row["comment"],
            "final": _mark(row["final"]),
            "flag": row["flag"],
            "rulings": row.rulings,
            "note": submission.entry.note,
            "checks": list(self._checks_json(submission)),
            "style": [item._asdict() for item in submission.style],
        }

    def _checks_json(self, submission: Submission) -> Iterator[dict[str, Any]]:
        marks = self.marks(submission)
        for check in submission.checks:
            mark = marks.get(check.id, points.Score(0, 0))
            earned, possible = mark or (None, self.record.worth[check.id])
            yield {
                "id": check.id,
                "status": check.status,
                "points": earned,
                "max_points": possible,
                "message": check.message,
                "hint": check.hint,
                "transcript": check.transcript,
                "file": check.place[0] or None,
                "line": check.place[1] or None,
                "command": self.command(submission, check),
            }


def gradescope(
    output: str, score: float = 0, tests: Sequence[object] = ()
) -> dict[str, Any]:
    return {"score": score, "output": output, "output_format": "text", "tests": tests}


def _as_options(hints: Hints) -> list[str]:
    given = [("yes", hints.yes), ("no", hints.no)]
    given += [("first", text) for text in hints.first]
    options = [f"--{name}={text}" for name, text in given if text is not None]
    return options + (["--test-mode"] if hints.test_mode else [])


def _mark(cell: str) -> float | str | None:
    """A teacher may type a word, such as EX for excused."""
    value = number(cell)
    return (cell.strip() or None) if value is None else value
