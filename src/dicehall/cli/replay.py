"""`dicehall replay`."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from dicehall import saves
from dicehall.cli._game import say_review
from dicehall.cli._options import Refusal, blame, json_option, plain_option, warn
from dicehall.play._replay import replay
from dicehall.play._screen import Console
from dicehall.records import Record

save_argument = click.argument(
    "file", type=click.Path(dir_okay=False, path_type=Path), required=False
)


@click.command("replay")
@save_argument
@click.option("--review", is_flag=True, help="Say what was luck and what was choice.")
@json_option
@plain_option
def command(file: Path | None, review: bool, as_json: bool, plain: bool) -> None:
    """Show a saved game.

    \b
    Examples:
      dicehall replay              the latest game
      dicehall replay game.jsonl --review
    """
    path = file or latest_save(unfinished=False)
    with blame(str(path)):
        record = saves.read(path)
    mention_torn_line(path, record)
    if not as_json:
        screen = Console(plain)
        replay(screen, record)
        if review:
            say_review(screen, record)
        return
    summary = record.summary()
    if review:
        from dicehall.odds import _coach

        with blame():
            summary["review"] = _coach.review(record).figures
    click.echo(json.dumps(summary))


def latest_save(unfinished: bool) -> Path:
    for path in saves.newest_first():
        try:
            if not (unfinished and saves.read(path).finished):
                return path
        except ValueError as problem:
            warn(f"passing over {path}: {problem}.")
    kind = "unfinished" if unfinished else "saved"
    raise Refusal(f"There is no {kind} game. Name a file, or start one: dicehall play")


def played_games() -> Iterator[tuple[Path, bool, str]]:
    """Each save with a move in it, newest first: whether it is over, and its line."""
    for path in saves.newest_first():
        with suppress(ValueError, OSError):
            record = saves.read(path)
            date = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
            line = f"{date}  {record.setup.rules.title}: {record.label()}"
            if record.moves:
                yield path, record.finished, line


def mention_torn_line(path: Path, record: Record) -> None:
    if record.torn_line:
        warn(f"{path}: line {record.torn_line} was cut short, so that move is dropped.")
