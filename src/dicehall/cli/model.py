"""`dicehall model`."""

import click

from dicehall.check.games import built_in
from dicehall.model import MODELS


@click.command("model")
@click.argument("game", type=click.Choice(list(MODELS)))
def command(game: str) -> None:
    """Print a game's model, to change and give to --model.

    \b
    Example:
      dicehall model pig > my_pig.py
      dicehall check --model my_pig.py class.zip
    """
    click.echo(built_in(game).model, nl=False)
