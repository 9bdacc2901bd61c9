"""`dicehall check`."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import click

from dicehall.check import points, sandbox, submissions
from dicehall.check.demonstrate import demonstrate
from dicehall.check.dialogue import Hints
from dicehall.check.findings import FAIL, REVIEW, Fail, Review
from dicehall.check.gather import Entry, gather
from dicehall.check.results import Results
from dicehall.check.submissions import Submission
from dicehall.cli import INTERRUPTED, _output, _verdicts
from dicehall.cli._options import (
    OutputFile,
    Refusal,
    Whole,
    blame,
    game_argument,
    json_option,
    load_rules,
    options,
    refuse_to_overwrite,
    rules_option,
    warn,
)
from dicehall.dice import parse_list
from dicehall.house_rules import Rules
from dicehall.words import harmless, plural

GRADESCOPE_FOLDER = "submission"  # All that is in it is one student's.
MAX_JOBS = 256
MAX_ANSWER_LENGTH = 200


def _one_line(ctx: click.Context, param: click.Parameter, given: object) -> object:
    for text in given if isinstance(given, tuple) else [given or ""]:
        if str(text) != harmless(str(text))[:MAX_ANSWER_LENGTH]:
            raise click.BadParameter(
                f"Give one line, of up to {MAX_ANSWER_LENGTH} letters."
            )
    return given


dialogue_options = options(
    click.option(
        "--yes", metavar="TEXT", callback=_one_line, help="What to type to roll."
    ),
    click.option(
        "--no",
        metavar="TEXT",
        callback=_one_line,
        help="What to type to stop, or to pass.",
    ),
    click.option(
        "--first",
        metavar="TEXT",
        multiple=True,
        callback=_one_line,
        help="What to type before the game. Repeat it for each line.",
    ),
)


@click.command("check")
@game_argument
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@rules_option
@click.option(
    "--dice", metavar="LIST", help="Play the program yourself, with these dice."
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
    game: str,
    paths: tuple[Path, ...],
    rules_file: Path | None,
    dice: str | None,
    yes: str | None,
    no: str | None,
    first: tuple[str, ...],
    as_json: bool,
    csv: Path | None,
    report: Path | None,
    gradescope: Path | None,
    points_file: Path | None,
    jobs: int | None,
) -> None:
    """Check Python, C or C++ programs against the rules.

    A path is a program, a folder or a zip. The exit code is 0 if all pass, 1 if
    any fails, and otherwise 3 if any needs review.

    \b
    Examples:
      dicehall check easy-win my_game.cpp
      dicehall check easy-win my_game.cpp --dice "2 2 2"
      dicehall check pass-or-roll class.zip --csv marks.csv
    """
    rules, hints = load_rules(game, rules_file), Hints(yes, no, first)
    with blame(str(points_file)):
        worth = points.load(points_file, game) if points_file else points.default(game)
    refuse_to_overwrite([csv, report, gradescope], [*paths, rules_file, points_file])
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
        raise SystemExit(_play(entries[0], rules, hints, dice))

    done = _check(entries, rules, hints, jobs)
    unfinished = [entry for place, entry in enumerate(entries) if place not in done]
    everyone = [
        done.get(place)
        or submissions.unchecked(entry, rules, "Not checked: interrupted.")
        for place, entry in enumerate(entries)
    ]
    repeated = ["--rules", str(rules_file)] if rules_file else []
    results = Results(game, everyone, worth, repeated + hints.as_options())
    _write(results, rules, csv, report, gradescope)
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


def mention_rights() -> None:
    if not sandbox.is_sealed():
        warn(
            "bubblewrap is not usable here, so programs run with your rights: "
            "they can reach your files and the network."
        )


def _entries(paths: tuple[Path, ...]) -> list[Entry]:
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
    entries: list[Entry], rules: Rules, hints: Hints, jobs: int | None
) -> dict[int, Submission]:
    done = {}
    with suppress(KeyboardInterrupt):
        if len(entries) == 1:
            return {0: submissions.check(entries[0], rules, hints)}
        from dicehall.check.parallel import check_all

        with _output.progress("Checking", len(entries)) as show:
            for place, submission in check_all(entries, rules, hints, jobs):
                done[place] = submission
                show(len(done))
    return done


def _write(
    results: Results,
    rules: Rules,
    csv: Path | None,
    report: Path | None,
    gradescope: Path | None,
) -> None:
    if csv:
        _output.write_file(csv, results.as_csv())
    if gradescope:
        _output.write_file(gradescope, json.dumps(results.as_gradescope(), indent=2))
    if report:
        from dicehall.check import pages

        _output.write_file(report, pages.report(results, rules))


def _play(entry: Entry, rules: Rules, hints: Hints, dice: str) -> int:
    def read() -> str | None:
        line = sys.stdin.buffer.readline(1000).decode(errors="replace")
        answer = harmless(line)
        if not (line and sys.stdin.isatty() and sys.stdout.isatty()):
            click.echo(answer)
        return answer if line else None

    with blame("--dice"):
        faces = parse_list(dice, 1, rules.sides)
    try:
        if entry.problem:
            raise Review(entry.problem)
        source = submissions.source_of(entry)
        ending = demonstrate(
            source, rules, hints, faces, lambda text: click.echo(text, nl=False), read
        )
    except (Fail, Review) as problem:
        click.echo(f"\n{problem.args[0]}", err=True)
        return 1 if isinstance(problem, Fail) else 3
    if ending:
        click.echo(f"\n{ending}", err=True)
    return 0
