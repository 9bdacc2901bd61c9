"""`dicehall check`."""

import json
from contextlib import suppress
from pathlib import Path

import click

from dicehall.check.classroom import points, submissions
from dicehall.check.classroom.gather import Entry, gather
from dicehall.check.classroom.results import Results
from dicehall.check.classroom.submissions import Submission
from dicehall.check.drive.dialogue import Hints
from dicehall.check.games import Assignment
from dicehall.check.verdict import FAIL, REVIEW, Review
from dicehall.cli import INTERRUPTED, _output, _verdicts
from dicehall.cli._assignment import (
    choose,
    dialogue_options,
    game_options,
    mention_rights,
)
from dicehall.cli._options import (
    OutputFile,
    Refusal,
    Whole,
    blame,
    json_option,
    refuse_to_overwrite,
    warn,
)
from dicehall.words import harmless, plural

GRADESCOPE_FOLDER = "submission"  # All that is in it is one student's.
MAX_JOBS = 256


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
@json_option
@click.option("--csv", type=OutputFile(), help="Write a row for each submission.")
@click.option("--report", type=OutputFile(), help="Write a report in HTML.")
@click.option(
    "--gradescope", type=OutputFile(), help="Write Gradescope's results.json."
)
@click.option(
    "--points",
    "points_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Points for each check, in TOML.",
)
@click.option(
    "--jobs",
    type=Whole(1, MAX_JOBS),
    metavar="N",
    help="Check N at a time (all cores).",
)
def command(
    arguments: tuple[str, ...],
    rules_file: Path | None,
    model_file: Path | None,
    dice: str | None,
    typed: str | None,
    yes: str | None,
    no: str | None,
    first: tuple[str, ...],
    test_mode: bool,
    as_json: bool,
    csv: Path | None,
    report: Path | None,
    gradescope: Path | None,
    points_file: Path | None,
    jobs: int | None,
) -> None:
    """Check Python, C or C++ programs against the rules.

    GAME is easy-win, pass-or-roll, craps, pig, guess-the-number or lucky-sevens.
    A path is a program, a folder or a zip. The exit code is 0 if all pass, 1 if
    any fails, and otherwise 3 if any needs review.

    \b
    Examples:
      dicehall check easy-win my_game.cpp
      dicehall check easy-win my_game.cpp --dice "2 2 2"
      dicehall check pass-or-roll class.zip --csv marks.csv
    """
    assignment, repeated, paths = choose(arguments, rules_file, model_file)
    game, hints = assignment.game, Hints(yes, no, first, test_mode)
    if not paths:
        raise Refusal("Give a program, a folder or a zip to check.")
    if typed is not None and dice is None:
        raise Refusal("--type goes with --dice.")
    with blame(str(points_file)):
        worth = points.load(points_file, game) if points_file else points.default(game)
    refuse_to_overwrite(
        [csv, report, gradescope], [*paths, rules_file, model_file, points_file]
    )
    entries = _entries(paths)
    if gradescope and len(entries) > 1 and paths[0].name == GRADESCOPE_FOLDER:
        problem = f"There are several programs ({_some([e.student for e in entries])})."
        entries = [Entry(str(paths[0]), paths[0].name, problem=problem)]
    if (gradescope or dice is not None) and len(entries) > 1:
        raise Refusal(f"--dice and --gradescope take one program, not {len(entries)}.")
    if dice is not None and (as_json or csv or report or gradescope):
        raise Refusal("--dice plays the program, so there are no results to write.")
    mention_rights()
    if dice is not None:
        from dicehall.cli._demonstrate import demonstrate

        raise SystemExit(demonstrate(entries[0], game, hints, dice, typed))

    done = _check(entries, assignment, hints, jobs)
    unfinished = [entry for place, entry in enumerate(entries) if place not in done]
    everyone = [
        done.get(place)
        or submissions.unchecked(entry, game, Review("Not checked: interrupted."))
        for place, entry in enumerate(entries)
    ]
    results = Results(game, everyone, worth, repeated + hints.as_options())
    _write(results, csv, report, gradescope)
    with _output.even_if_unread():
        if as_json:
            _output.print_json(results.as_json())
        else:
            _verdicts.show(results)
    if unfinished:
        names = _some([entry.student for entry in unfinished])
        warn(f"{len(unfinished)} not checked, and marked for review: {names}")
    raise SystemExit(INTERRUPTED if unfinished else exit_code(everyone))


def exit_code(checked: list[Submission]) -> int:
    verdicts = {submission.verdict for submission in checked}
    return 1 if FAIL in verdicts else 3 if REVIEW in verdicts else 0


def _entries(paths: list[Path]) -> list[Entry]:
    entries, left_out = [], []
    for path in dict.fromkeys(paths):
        found, papers = gather(path)
        entries += found
        left_out += papers
    if left_out:
        count = plural(len(left_out), "file")
        click.echo(f"Left out {count} beside the programs: {_some(left_out)}", err=True)
    return entries


def _some(names: list[str]) -> str:
    return harmless(", ".join(names[:10])) + ", ..." * (len(names) > 10)


def _check(
    entries: list[Entry], assignment: Assignment, hints: Hints, jobs: int | None
) -> dict[int, Submission]:
    done = {}
    with suppress(KeyboardInterrupt):
        if len(entries) == 1:
            return {0: submissions.check(entries[0], assignment, hints)}
        from dicehall.check.classroom.parallel import check_all

        with _output.progress("Checking", len(entries)) as show:
            for place, submission in check_all(entries, assignment, hints, jobs):
                done[place] = submission
                show(len(done))
    return done


def _write(
    results: Results,
    csv: Path | None,
    report: Path | None,
    gradescope: Path | None,
) -> None:
    if csv:
        _output.write_file(csv, results.as_csv())
    if gradescope:
        _output.write_file(gradescope, json.dumps(results.as_gradescope(), indent=2))
    if report:
        from dicehall.check.classroom import pages

        _output.write_file(report, pages.report(results))
