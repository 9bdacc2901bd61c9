"""`dicehall rules`."""

from pathlib import Path

import click

from dicehall import house_rules
from dicehall.cli._options import game_argument, load_rules, rules_option


@click.command("rules")
@game_argument
@rules_option
def command(game: str, rules_file: Path | None) -> None:
    """Print a game's rules as a file to change.

    \b
    Example:
      dicehall rules easy-win > mine.toml
      dicehall play easy-win --rules mine.toml
    """
    click.echo(house_rules.to_toml(load_rules(game, rules_file)).encode(), nl=False)
