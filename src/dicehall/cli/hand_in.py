"""`dicehall hand-in`."""

from pathlib import Path
from typing import Any

import click

from dicehall.check.adapter.guesses import Hints
from dicehall.check.classroom import pages
from dicehall.check.classroom.gather import gather
from dicehall.check.run import interrupts
from dicehall.cli import _output
from dicehall.cli._assignment import (
    choose,
    dialogue_options,
    require_walls,
    unsealed_option,
)
from dicehall.cli._options import (
    HAND_IN,
    OutputFile,
    Refusal,
    game_options,
    refuse_to_overwrite,
    warn,
)
from dicehall.words import harmless


@click.command("hand-in")
@click.argument("arguments", metavar="GAME FILE", nargs=-1)
@click.option(
    "-o",
    "--output",
    type=OutputFile(HAND_IN),
    default="hand-in.html",
    show_default=True,
    help="Where to write it.",
)
@click.option("--name", default="", help="For each page, if not the header's Name.")
@game_options
@dialogue_options
@unsealed_option
def command(
    arguments: tuple[str, ...],
    output: Path,
    name: str,
    rules_file: Path | None,
    model_file: Path | None,
    unsealed: bool,
    **dialogue: Any,
) -> None:
    """Make the bundle that a student hands in, ready to print.

    \b
    Example:
      dicehall hand-in easy-win my_game.cpp -o hand-in.html
    """
    assignment, _, paths = choose(arguments, rules_file, model_file)
    if output.suffix.lower() == ".pdf":
        raise Refusal(
            "The hand-in is a web page. For a PDF, write it with "
            f"-o {harmless(output.stem)}.html, open that in a browser, and print it "
            "with Save as PDF."
        )
    if len(paths) != 1:
        raise Refusal("Give one program, after the game.")
    refuse_to_overwrite([output], [*paths, rules_file, model_file])
    [entry] = gather(paths[0], one=True).entries
    if why := entry.problem:
        raise Refusal(f"{harmless(str(paths[0]))}: {why}")
    require_walls(1, unsealed)
    hints = Hints(**dialogue)
    with interrupts.deferred():
        submission, page = pages.hand_in(entry, assignment.game, hints, name)
    _output.write_file(output, page)
    for check in submission.problems:
        warn(f"{check.status}: {' '.join(check.message.splitlines())}")
    for item in submission.style:
        if item.id == "test-lines" and item.status != "pass":
            warn(f"test lines: {item.message}")
    click.echo(f"Wrote {harmless(str(output))}. Open it in a browser, and print it.")
