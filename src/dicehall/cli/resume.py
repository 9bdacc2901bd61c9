"""`dicehall resume`."""

from contextlib import suppress
from pathlib import Path

import click

from dicehall.cli import _game, replay
from dicehall.cli._options import Refusal, blame, coach_option, plain_option, warn
from dicehall.cli.replay import (
    latest_save,
    mention_torn_line,
    played_games,
    save_argument,
)
from dicehall.play import _questions
from dicehall.play._screen import Console
from dicehall.saves import Save
from dicehall.words import command_line, plural


@click.command("resume")
@save_argument
@click.option("--list", "listing", is_flag=True, help="Choose from the saved games.")
@coach_option
@plain_option
def command(file: Path | None, listing: bool, coach: bool, plain: bool) -> None:
    """Go on with a saved game.

    \b
    Examples:
      dicehall resume              the latest unfinished game
      dicehall resume --list
      dicehall resume game.jsonl
    """
    if listing and file:
        raise click.UsageError("Give a file or --list, not both.")
    if listing:
        _offer_saves(coach, plain)
    else:
        go_on(file or latest_save(unfinished=True), coach, plain, named=bool(file))


def _offer_saves(coach: bool, plain: bool) -> None:
    screen, games = Console(plain), list(played_games())
    if not games:
        raise Refusal("There is no saved game. Start one: dicehall play")
    if not screen.interactive:
        for path, finished, line in games:
            screen.say(line)
            print(" ", command_line("replay" if finished else "resume", path))
        return
    with suppress(EOFError):
        place = _questions.choose(screen, "Saved games", [line for *_, line in games])
        path, finished, _ = games[place]
        if finished:
            click.get_current_context().invoke(replay.command, file=path, plain=plain)
        else:
            go_on(path, coach, plain, named=True)


def go_on(
    path: Path, coach: bool = False, plain: bool = False, named: bool = False
) -> None:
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
    _game.go_on(screen, record, save, named=named)
