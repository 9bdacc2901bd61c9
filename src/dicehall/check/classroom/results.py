"""A class's results, and their forms for programs: JSON, CSV and Gradescope."""

import csv
import io
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from dicehall.check.classroom import points
from dicehall.check.classroom.submissions import Submission
from dicehall.check.judge.game import Game
from dicehall.check.style import items
from dicehall.check.verdict import FAIL, PASS, REVIEW, Check
from dicehall.words import command_line, harmless


class Mistake(NamedTuple):
    students: int
    title: str
    example: str


class Results(NamedTuple):
    game: Game
    submissions: list[Submission]
    points: points.Points
    options: list[str]  # What a student must repeat to see a failure: first, the game.

    @property
    def verdicts(self) -> Counter[str]:
        return Counter(submission.verdict for submission in self.submissions)

    def score(self, submission: Submission) -> tuple[float, float] | None:
        return points.score(submission, self.game, self.points)

    def untried(self, submission: Submission) -> float:
        return points.untried(submission, self.points)

    def command(self, submission: Submission, check: Check) -> str:
        """How to see a failure for oneself."""
        if check.status != FAIL or not check.dice:
            return ""
        path = Path(submission.entry.path)
        alone = len(self.submissions) == 1 and path.exists()
        file = str(path) if alone else path.name
        file = f"./{file}" if file.startswith("-") else file
        game, *options = self.options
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
            "submissions": list(map(self._json, self.submissions)),
        }

    def as_csv(self) -> bytes:
        """With a BOM, without which Excel misreads accents."""
        rows = list(map(self._row, self.submissions))
        table = [list(rows[0]), *(list(row.values()) for row in rows)]
        text = io.StringIO()
        csv.writer(text).writerows([list(map(_as_text, row)) for row in table])
        return text.getvalue().encode("utf-8-sig")

    def as_gradescope(self) -> dict[str, Any]:
        [submission] = self.submissions
        details = {
            self.game.titles[check.id]: [
                check.transcript,
                check.hint,
                self.command(submission, check),
            ]
            for check in submission.problems
        }
        tests = [
            {
                "name": mark.title + " (for review)" * (mark.status == REVIEW),
                "score": mark.earned,
                "max_score": mark.possible,
                "status": "passed" if mark.status == PASS else "failed",
                "output": "\n\n".join(
                    filter(None, [mark.message, *details.get(mark.title, [])])
                ),
                "output_format": "text",
                "visibility": "visible",
            }
            for mark in points.marks(submission, self.game, self.points)
        ]
        output = f"Verdict: {submission.verdict}."
        if any(check.status == REVIEW for check in submission.checks):
            output += " What is marked for review is left unscored, for your teacher."
        return {"output": output, "output_format": "text", "tests": tests}

    def _row(self, submission: Submission) -> dict[str, str]:
        """Checks that carry no points, and items that go with them, come last."""
        earned, possible = (
            (f"{n:g}" for n in score) if (score := self.score(submission)) else ("", "")
        )
        marked = {item.id: item.status for item in submission.style}
        ids = [id for id in self.game.marking.items if id not in items.BY_EYE]
        style = {f"style-{id}": marked.get(id, "skipped") for id in ids}
        checks = {check.id: check.status for check in submission.checks}
        later = {c.id for c in self.game.criteria if not c.points} | {"style-prompt"}
        return {
            "path": submission.entry.path,
            "student": submission.entry.student,
            "verdict": submission.verdict,
            "points": earned,
            "max_points": possible,
            **{
                id: status for id, status in (checks | style).items() if id not in later
            },
            "problems": " ".join(check.message for check in submission.problems),
            **{id: status for id, status in (checks | style).items() if id in later},
            "untried_points": f"{self.untried(submission):g}",
        }

    def _json(self, submission: Submission) -> dict[str, Any]:
        earned, possible = self.score(submission) or (None, None)
        return {
            "path": submission.entry.path,
            "student": submission.entry.student,
            "verdict": submission.verdict,
            "points": earned,
            "max_points": possible,
            "untried_points": self.untried(submission),
            "checks": [
                {
                    "id": check.id,
                    "status": check.status,
                    "message": check.message,
                    "hint": check.hint,
                    "transcript": check.transcript,
                    "command": self.command(submission, check),
                }
                for check in submission.checks
            ],
            "style": [item._asdict() for item in submission.style],
        }


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    cell = harmless(cell.replace("\n", " "))
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
