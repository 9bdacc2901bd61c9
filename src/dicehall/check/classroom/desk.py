"""Check what students send from a browser, a few at a time, keeping nothing on disk."""

import re
import secrets
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from dicehall.check.adapter.guesses import Hints
from dicehall.check.classroom import pages, submissions
from dicehall.check.classroom.entry import NO_PROGRAM, UNSUPPORTED, Entry
from dicehall.check.classroom.gather import gather
from dicehall.check.classroom.marks import Marks
from dicehall.check.classroom.points import Points
from dicehall.check.classroom.record import Record
from dicehall.check.classroom.results import Results
from dicehall.check.classroom.scheme import Scheme
from dicehall.check.classroom.submissions import Submission
from dicehall.check.games import Assignment
from dicehall.check.run import sandbox, walls
from dicehall.check.run.trace import printable
from dicehall.check.style import items
from dicehall.words import harmless, listed
from dicehall.workers import Pool, cores

MAX_WAITING, MAX_KEPT = 60, 300
KEPT_SECONDS = 300  # For an answer that nobody has fetched, and for a hand-in.
# A program that hangs takes up a seat, but not a whole core.
SEATS_PER_CORE = 2
WHAT_TO_SEND = "send your Python, C, C++ or Java source files, or a zip of them."
_CONTROLS = {
    "add --test-mode": "turn on the Test mode switch",
    "with --yes, --no and --first": 'under "If the checker cannot tell what to type"',
}

Answer = dict[str, Any]
Sent = Sequence[tuple[str, bytes]]


class _Job(NamedTuple):
    answer: "Future[Answer]"
    since: float


class Desk:
    """Whoever holds a ticket can fetch its answer, and nobody else."""

    def __init__(self, assignment: Assignment, worth: Points) -> None:
        self._assignment, self._worth = assignment, worth
        game = assignment.game
        self.title, self.about, self.plan = game.title, game.about, game.plan()
        self._seats = SEATS_PER_CORE * len(cores())
        self._jobs: dict[str, _Job] = {}
        self._lock = threading.Lock()
        self._pool = Pool(self._seats, serves=True, last_act=sandbox.kill_all)
        for _ in range(self._seats):
            self._pool.submit(partial(_get_ready, assignment))
        threading.Thread(target=self._forget, daemon=True).start()

    def submit(
        self, sent: Sent, wanted: str, hints: dict[str, Any], name: str | None
    ) -> str | None:
        """A ticket, unless too many are waiting. With a name, the job is a hand-in."""
        with self._lock:
            if len(self._waiting()) >= MAX_WAITING or len(self._jobs) >= MAX_KEPT:
                return None
            job = self._assignment, self._worth, sent, wanted, Hints(**hints), name
            answer = self._pool.submit(partial(_answer, *job))
            ticket = secrets.token_urlsafe(18)
            self._jobs[ticket] = _Job(answer, time.monotonic())
            return ticket

    def progress(self, ticket: str) -> Answer | None:
        """A result is given once, and is then forgotten."""
        with self._lock:
            if (job := self._jobs.get(ticket)) is None:
                return None
            if ticket in (waiting := self._waiting()):
                return {"ahead": max(0, waiting.index(ticket) + 1 - self._seats)}
            if job.answer.exception():
                del self._jobs[ticket]
                return {"error": "The checker broke down. Try again."}
            if "page" in job.answer.result():
                return {"hand_in": True}
            return self._jobs.pop(ticket).answer.result()

    def hand_in(self, ticket: str) -> str | None:
        job = self._jobs.get(ticket)
        if job and job.answer.done() and not job.answer.exception():
            return job.answer.result().get("page")
        return None

    def close(self) -> None:
        self._pool.close(at_once=True)

    def _waiting(self) -> list[str]:
        return [ticket for ticket, job in self._jobs.items() if not job.answer.done()]

    def _forget(self) -> None:
        while True:
            time.sleep(10)
            with self._lock:
                for ticket, job in list(self._jobs.items()):
                    if not job.answer.done():
                        self._jobs[ticket] = job._replace(since=time.monotonic())
                    elif time.monotonic() - job.since > KEPT_SECONDS:
                        del self._jobs[ticket]


def _get_ready(assignment: Assignment) -> None:
    assignment.game.plan()
    walls.best()


def _answer(
    assignment: Assignment,
    worth: Points,
    sent: Sent,
    wanted: str,
    hints: Hints,
    name: str | None,
) -> Answer:
    with TemporaryDirectory(prefix="dicehall-") as folder:
        for own, data in sent:
            plain = re.sub(
                r"^\.+|[:*?\"<>|]", "_", re.split(r"[/\\]", harmless(own))[-1]
            )
            Path(folder, plain[-60:] or "_").write_bytes(data)
        [entry] = gather(Path(folder), one=True, wanted=lambda _: wanted).entries
    programs = entry.programs if entry.programs[1:] else ()
    file = "/".join(Path(entry.path).relative_to(folder).parts)
    choice = {"programs": programs, "program": file}
    if refusal := _refusal(entry, file, [own for own, _ in sent]):
        return {"refusal": harmless(refusal), **choice}
    path = entry.files[0][0]
    entry, game = entry._replace(path=path, student=Path(path).stem), assignment.game
    if name is not None:
        name = pages.author(entry) or name
        return {"page": pages.hand_in(entry, game, hints, name, _for_the_page)[1]}
    checked = [_for_the_page(submissions.check(entry, assignment, hints))]
    record = Record(Marks(), game, Scheme(worth), checked)
    warnings = [warning] if (warning := walls.best().warning) else []
    results = Results(game, [game.name], record, [], warnings)
    texts = entry.source.texts
    is_alone = len(texts) == 1 and not (entry.data or programs)
    return {
        "result": results.as_json()["submissions"][0],
        "titles": game.titles | items.TITLES,
        "sources": [[file, printable(text)] for file, text in texts.items()],
        "text": texts[entry.source.entry] if is_alone else None,
        "games": {check.id: check.game for check in checked[0].problems},
        "warnings": warnings,
        **choice,
    }


def _for_the_page(submission: Submission) -> Submission:
    """With the page's controls in its hints, in place of the command's options."""

    def reworded(hint: str) -> str:
        return re.sub("|".join(_CONTROLS), lambda found: _CONTROLS[found[0]], hint)

    checks = [replace(check, hint=reworded(check.hint)) for check in submission.checks]
    return replace(submission, checks=checks)


def _refusal(entry: Entry, file: str, names: list[str]) -> str:
    """Why there is nothing to check, with the name of the file that is the cause."""
    sent = listed(names, 3)
    is_binary = entry.files and "\0" in entry.source.texts[entry.source.entry]
    is_other = entry.problem.startswith(NO_PROGRAM) or UNSUPPORTED in entry.problem
    if is_binary or is_other:
        return f"There is no program to check in {file or sent}: {WHAT_TO_SEND}"
    if entry.programs[1:] and not file:
        return f"There are several programs in {sent}. Choose the one to check."
    return entry.problem and f"{file or sent}: {entry.problem}"
