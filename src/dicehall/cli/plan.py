"""`dicehall plan`."""

from pathlib import Path

import click

from dicehall.cli._assignment import choose
from dicehall.cli._options import Refusal, game_options

_HEADINGS = ("Description", "Inputs", "Expected")


@click.command("plan")
@click.argument("arguments", metavar="GAME", nargs=-1)
@game_options
def command(
    arguments: tuple[str, ...], rules_file: Path | None, model_file: Path | None
) -> None:
    """Print a game's rules and test plan, as a Markdown handout.

    \b
    Examples:
      dicehall plan easy-win > plan.md
      dicehall plan --model my_pig.py
    """
    assignment, _, paths = choose(arguments, rules_file, model_file)
    if paths:
        raise Refusal("A plan takes no program. Give a file with --rules or --model.")
    game = assignment.game
    rows = [_HEADINGS, ("---",) * 3, *(row[:3] for row in game.plan())]
    table = "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in rows)
    parts = f"# {game.title}", game.about, f"## {game.test_title}", game.test_note
    click.echo("\n\n".join([*filter(None, parts), table]))


def _cell(text: str) -> str:
    return text.replace("|", "\\|")
