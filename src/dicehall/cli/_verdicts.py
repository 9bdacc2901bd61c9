"""What `dicehall check` prints for people."""

import click

from dicehall.check.classroom.record import Record
from dicehall.check.classroom.results import Results
from dicehall.check.classroom.submissions import Submission
from dicehall.check.style import items
from dicehall.check.verdict import FAIL, PASS, REVIEW, SKIPPED
from dicehall.cli._options import warn
from dicehall.cli._output import print_paragraph, print_table
from dicehall.play._screen import wants_colour
from dicehall.words import harmless, listed, plural

_COLOURS = {PASS: "green", FAIL: "red", REVIEW: "yellow"}
_INDENT = " " * 9


def show(results: Results) -> None:
    if len(results.submissions) == 1:
        _show_one(results, *results.submissions)
    else:
        _show_class(results)


def tell_of(record: Record) -> None:
    """What the teacher must know of the marks, on standard error."""
    for row in record.rows:
        if row["flag"]:
            warn(f"{row['student']}: {row['flag']}")
        untried = [id for id, status in row.statuses.items() if status == SKIPPED]
        is_open = row["verdict"] == REVIEW and not (row.is_in_doubt or row["override"])
        if row.rulings and is_open:
            warn(
                f"{row['student']} is for review until you rule on what could not be "
                f"tried: {', '.join(untried)}."
            )
    if record.may_be_remarked:
        click.echo(f"Marked afresh: {plural(record.moved, 'final')} moved.", err=True)
    if left := [one.entry.student for one in record.submissions if not one.is_checked]:
        names = listed(left, 10)
        warn(f"{len(left)} not checked; any marks of theirs are as they were: {names}")


def _show_one(results: Results, submission: Submission) -> None:
    titles = results.game.titles
    untried = 0
    for check in submission.checks:
        if check.status == SKIPPED and check.applies:
            untried += 1
            continue
        _headline(check.status, titles[check.id])
        if check.status != PASS or "sample" in check.message:
            print_paragraph(check.message, _INDENT)
        for line in check.transcript.splitlines():
            click.echo(f"{_INDENT}| {line}")
        if check.hint:
            print_paragraph(f"Hint: {check.hint}", _INDENT)
        if command := results.command(submission, check):
            click.echo(f"{_INDENT}To see it for yourself:\n{_INDENT}{command}")
    if untried:
        points = results.untried(submission)
        worth = "1 point" if points == 1 else f"{points:g} points"
        count = plural(untried, "check")
        _headline(SKIPPED, f"{count}, worth {worth}, until that is settled")
    if submission.style:
        click.echo("\nMarking items, which do not change the verdict:")
    for item in submission.style:
        _headline(item.status, items.TITLES[item.id])
        if item.status != PASS:
            where = f" See line {listed(item.lines, 12)}." if item.lines else ""
            print_paragraph(item.message + where, _INDENT)
    click.echo(f"\n{harmless(submission.entry.path)}: {_painted(submission.verdict)}")


def _show_class(results: Results) -> None:
    rows = [("Student", "Verdict", "Points", "First problem")]
    for submission in results.submissions:
        score = results.score(submission)
        problem = submission.problems[0].message if submission.problems else ""
        points = f"{score.earned:g}/{score.possible:g}" if score else "-"
        name = harmless(submission.entry.student)
        rows.append((name, submission.verdict, points, problem.partition("\n")[0]))
    print_table(rows, left=4)
    passed, failed, doubtful = (results.verdicts[v] for v in (PASS, FAIL, REVIEW))
    click.echo(f"\n{passed} pass, {failed} fail, {doubtful} for review.")
    if mistakes := results.commonest_mistakes():
        click.echo("\nCommonest mistakes:")
    for mistake in mistakes[:5]:
        click.echo(f"  {plural(mistake.students, 'student')} failed: {mistake.title}")
        print_paragraph(f"For example: {mistake.example}", "    ")


def _headline(status: str, title: str) -> None:
    click.echo(f"{_painted(status)}{_INDENT[len(status) :]}{title}")


def _painted(status: str) -> str:
    return click.style(status, fg=_COLOURS.get(status)) if wants_colour() else status
