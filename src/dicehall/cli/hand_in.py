"""`dicehall hand-in`."""

from pathlib import Path

import click

from dicehall.check import pages
from dicehall.check.dialogue import Hints
from dicehall.check.gather import gather
from dicehall.cli import _output
from dicehall.cli._options import (
    OutputFile,
    Refusal,
    game_argument,
    load_rules,
    refuse_to_overwrite,
    rules_option,
    warn,
)
from dicehall.cli.check import dialogue_options, mention_rights
from dicehall.words import harmless


@click.command("hand-in")
@game_argument
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    type=OutputFile(),
    default="hand-in.html",
    show_default=True,
    help="Where to write it.",
)
@rules_option
@dialogue_options
def command(
    game: str,
    file: Path,
    output: Path,
    rules_file: Path | None,
    yes: str | None,
    no: str | None,
    first: tuple[str, ...],
) -> None:
    """Make the bundle that a student hands in, ready to print.

    \b
    Example:
      dicehall hand-in easy-win my_game.cpp -o hand-in.html
    """
    rules = load_rules(game, rules_file)
    refuse_to_overwrite([output], [file, rules_file])
    [entry, *others], _ = gather(file)
    if entry.problem or others:
        raise Refusal(f"{harmless(str(file))}: {entry.problem or 'Give one program.'}")
    mention_rights()
    submission, page = pages.hand_in(entry, rules, Hints(yes, no, first))
    _output.write_file(output, page)
    for check in submission.problems:
        warn(f"{check.status}: {' '.join(check.message.splitlines())}")
    click.echo(f"Wrote {harmless(str(output))}. Open it in a browser, and print it.")
