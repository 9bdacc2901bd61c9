"""`dicehall resume`."""

from pathlib import Path

import click

from dicehall.cli import _game
from dicehall.cli._options import blame, coach_option, plain_option, warn
from dicehall.cli.replay import latest_save, mention_torn_line, save_argument
from dicehall.play._screen import Console
from dicehall.saves import Save
from dicehall.words import plural


@click.command("resume")
@save_argument
@coach_option
@plain_option
def command(file: Path | None, coach: bool, plain: bool) -> None:
    """Go on with a saved game.

    \b
    Examples:
      dicehall resume              the latest unfinished game
      dicehall resume game.jsonl
    """
    path = file or latest_save(unfinished=True)
    with blame(str(path)):
        record, save = Save.reopen(path, warn)
    mention_torn_line(path, record)
    setup = record.setup = record.setup._replace(coach=coach or record.setup.coach)
    _game.require_coach(record)
    screen = Console(plain)
    screen.say(f"Resuming after {plural(len(record.moves), 'move')}.")
    if setup.listed and record.faces_drawn >= len(setup.listed):
        screen.say("The list of dice is used up, so the dice are now random.")
    screen.say()
    _game.go_on(screen, record, save, named=file is not None)
