"""`dicehall check`."""

import json
import signal
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from dicehall.check.adapter.guesses import Hints
from dicehall.check.classroom import (
    feedback,
    marks,
    points,
    roster,
    scheme,
    submissions,
)
from dicehall.check.classroom.entry import Entry
from dicehall.check.classroom.gather import gather
from dicehall.check.classroom.marks import Marks
from dicehall.check.classroom.record import Record
from dicehall.check.classroom.results import Results, gradescope
from dicehall.check.classroom.roster import Student
from dicehall.check.classroom.submissions import Submission
from dicehall.check.games import Assignment
from dicehall.check.run import interrupts
from dicehall.check.verdict import FAIL, REVIEW
from dicehall.cli import INTERRUPTED, _output, _verdicts
from dicehall.cli._assignment import (
    choose,
    dialogue_options,
    load_points,
    require_walls,
    unsealed_option,
)
from dicehall.cli._options import (
    FEEDBACK,
    GRADESCOPE,
    MARKS,
    REPORT,
    OutputFile,
    Refusal,
    Whole,
    blame,
    game_options,
    json_option,
    points_option,
    refuse_to_overwrite,
)
from dicehall.words import harmless, plural

GRADESCOPE_FOLDER = "submission"  # All that is in it is one student's.
MAX_JOBS = 256
STOPPED = "Not checked: interrupted."


class Options(NamedTuple):
    arguments: tuple[str, ...]
    rules_file: Path | None
    model_file: Path | None
    points_file: Path | None
    dice: str | None
    typed: str | None
    yes: str | None
    no: str | None
    first: tuple[str, ...]
    test_mode: bool
    one: bool
    as_json: bool
    csv: Path | None
    report: Path | None
    feedback: Path | None
    gradescope: Path | None
    jobs: int | None
    remark: bool
    unsealed: bool

    @property
    def outputs(self) -> list[Path | None]:
        return [self.csv, self.report, self.feedback, self.gradescope]


@click.command("check")
@click.argument("arguments", metavar="GAME PATH...", nargs=-1)
@game_options
@click.option(
    "--dice", metavar="LIST", help="Play the program yourself, with these dice."
)
@click.option(
    "--type",
    "typed",
    metavar="LIST",
    help="With --dice: first answers, as roll*3,hold.",
)
@dialogue_options
@click.option("--one", is_flag=True, help="Read each path as one student's work.")
@json_option
@click.option(
    "--csv", type=OutputFile(MARKS), help="Write the marks, or bring them up to date."
)
@click.option("--report", type=OutputFile(REPORT), help="Write a report in HTML.")
@click.option(
    "--feedback",
    type=OutputFile(FEEDBACK),
    help="Write each student's result, in a zip.",
)
@click.option(
    "--gradescope", type=OutputFile(GRADESCOPE), help="Write Gradescope's results.json."
)
@points_option
@click.option(
    "--remark", is_flag=True, help="Change the points, rules or model of the marks."
)
@unsealed_option
@click.option(
    "--jobs",
    type=Whole(1, MAX_JOBS),
    metavar="N",
    help="Check N at a time (all cores).",
)
def command(**given: Any) -> None:
    """Check Python, C, C++ or Java programs against the rules.

    GAME is easy-win, pass-or-roll, craps, pig, guess-the-number, lucky-sevens
    or rock-paper-scissors. A path is a program, a folder or a zip. The exit code is
    0 if all pass, 1 if any fails, and otherwise 3 if any needs review.

    \b
    Examples:
      dicehall check easy-win my_game.cpp
      dicehall check easy-win my_game.cpp --dice "2 2 2"
      dicehall check pass-or-roll class.zip --csv marks.csv
    """
    options = Options(**given)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    inputs = [options.rules_file, options.model_file, options.points_file]
    refuse_to_overwrite(options.outputs, [*map(Path, options.arguments), *inputs])
    try:
        if options.csv:
            _output.lock(options.csv)
        raise SystemExit(_run(options))
    except Exception as problem:
        if options.gradescope:  # Without the file, a student would see nothing at all.
            why = f"The checker could not run. Tell your teacher: {problem}"
            _output.write_file(options.gradescope, json.dumps(gradescope(why)))
        raise


def _run(options: Options) -> int:
    assignment, repeated, paths = choose(
        options.arguments, options.rules_file, options.model_file
    )
    game, dice = assignment.game, options.dice
    usual = Hints(options.yes, options.no, options.first, options.test_mode)
    if not paths:
        raise Refusal("Give a program, a folder or a zip to check.")
    if options.typed is not None and dice is None:
        raise Refusal("--type goes with --dice.")
    if dice is not None and (options.as_json or any(options.outputs)):
        raise Refusal("--dice plays the program, so there are no results to write.")
    if options.remark and not options.csv:
        raise Refusal("--remark goes with --csv.")
    worth = load_points(options.points_file, game) if options.points_file else None
    old, how = _marks(options, assignment, worth)
    one = options.one or bool(
        options.gradescope and paths[0].resolve().name == GRADESCOPE_FOLDER
    )
    students, left_out = _students(paths, one, old)
    if (options.gradescope or dice is not None) and len(students) > 1:
        raise Refusal(f"--dice and --gradescope take one program, not {len(students)}.")
    entries = [student.entry for student in students if student.entry]
    warnings = require_walls(sum(bool(e.files) for e in entries), options.unsealed)
    if dice is not None:
        from dicehall.cli._demonstrate import demonstrate

        return demonstrate(entries[0], game, usual, dice, options.typed)

    hints = [row.hints(usual) for entry, row in students if entry]
    fresh = iter(_check(entries, assignment, hints, options.jobs))
    checked = [next(fresh) if e else roster.recalled(row, game) for e, row in students]
    # The teacher may have saved the marks again while the class was being checked.
    old, how = _marks(options, assignment, worth)
    with blame(str(options.csv)):
        record = Record(old, game, how, checked)
    results = Results(game, repeated, record, left_out, warnings)
    _write(results, options)
    with _output.even_if_unread():
        if options.as_json:
            _output.print_json(results.as_json())
        else:
            _verdicts.show(results)
    _verdicts.tell_of(record)
    if any(one.checks[0].message == STOPPED for one in checked):
        return INTERRUPTED
    return 1 if results.verdicts[FAIL] else 3 if results.verdicts[REVIEW] else 0


def _marks(
    options: Options, assignment: Assignment, worth: points.Points | None
) -> tuple[Marks, scheme.Scheme]:
    option = "--model" if options.model_file else "--rules"
    given = harmless(f"{option} {options.model_file or options.rules_file}")
    with blame(str(options.csv)):
        old = marks.read(options.csv)
        how = scheme.settle(old, assignment, given, worth, options.remark)
        return scheme.adopt(old, how, points.default(assignment.game)), how


def _students(
    paths: list[Path], one: bool, old: Marks
) -> tuple[list[Student], list[str]]:
    by_path, all_left_out, notices = [], [], []
    for path in dict.fromkeys(paths):
        entries, left_out, told = gather(path, one, partial(roster.wanted, old), paths)
        by_path.append(entries)
        all_left_out += left_out
        notices += told
        if left_out:
            count, names = plural(len(left_out), "file"), ", ".join(left_out)
            notices.append(f"Left out {count} beside the programs: {names}")
    students, doubts = roster.students(by_path, old)
    for entry, row in students:
        if note := entry.note if entry else roster.standing(row):
            notices.append(f"{entry.student if entry else row.person.name}: {note}")
    for notice in notices + doubts:
        click.echo(harmless(notice), err=True)
    return students, all_left_out


def _check(
    entries: list[Entry], assignment: Assignment, hints: list[Hints], jobs: int | None
) -> list[Submission]:
    done = {}
    with suppress(KeyboardInterrupt), interrupts.deferred():
        if len(entries) < 2:
            return [submissions.check(e, assignment, hints[0]) for e in entries]
        from dicehall.check.classroom.parallel import check_all

        with _output.progress("Checking", len(entries)) as show:
            for place, submission in check_all(entries, assignment, hints, jobs):
                done[place] = submission
                show(len(done))
    return [
        done.get(place) or submissions.not_checked(entry, assignment.game, STOPPED)
        for place, entry in enumerate(entries)
    ]


def _write(results: Results, options: Options) -> None:
    if options.csv:
        _output.write_file(options.csv, results.record.as_csv())
    if options.gradescope:
        text = json.dumps(results.as_gradescope(), indent=2)
        _output.write_file(options.gradescope, text)
    if options.feedback:
        _output.write_file(options.feedback, feedback.as_zip(results, options.feedback))
    if options.report:
        from dicehall.check.classroom import pages  # Jinja is slow to load.

        _output.write_file(options.report, pages.report(results))
