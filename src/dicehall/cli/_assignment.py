"""What the checker's commands share: the game, or a model, and what to type."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from dicehall import files, house_rules
from dicehall.check import games
from dicehall.check.classroom import points
from dicehall.check.classroom.marks import MAX_HINT_LENGTH
from dicehall.check.games import Assignment
from dicehall.check.games.game import Game
from dicehall.check.run import walls
from dicehall.cli import _models
from dicehall.cli._options import Refusal, blame, load_rules, options, warn
from dicehall.words import harmless


class Chosen(NamedTuple):
    assignment: Assignment
    options: list[str]  # What chooses it again on a command line.
    paths: list[Path]  # The arguments that follow the game.


def _one_line(text: str) -> str:
    if text != harmless(text)[:MAX_HINT_LENGTH]:
        raise click.BadParameter(f"Give one line, of up to {MAX_HINT_LENGTH} letters.")
    return text


_line_option = partial(click.option, metavar="TEXT", type=_one_line)
dialogue_options = options(
    _line_option("--yes", help="What to type to roll."),
    _line_option("--no", help="What to type to stop, pass or hold."),
    _line_option(
        "--first",
        multiple=True,
        help="What to type before the game. Repeat it for each line.",
    ),
    click.option("--test-mode", is_flag=True, help="Type the dice at its prompts."),
)
unsealed_option = click.option(
    "--unsealed",
    is_flag=True,
    envvar="DICEHALL_UNSEALED",
    help="Run others' programs even where nothing can seal them off.",
)


def choose(
    arguments: tuple[str, ...], rules_file: Path | None, model_file: Path | None
) -> Chosen:
    """GAME is the first argument, unless a model takes its place."""
    name = files.slug(arguments[0]) if arguments else ""
    if model_file and name in games.NAMES and not Path(arguments[0]).exists():
        raise Refusal(f"--model takes the place of the game; leave out {name}.")
    if not model_file and name not in games.NAMES:
        wrong = f", not {harmless(arguments[0])!r}" if arguments else ""
        raise Refusal(
            f"First name the game: {', '.join(games.NAMES)}{wrong}. "
            "For one of your own, use --model FILE."
        )
    if rules_file and (model_file or name not in house_rules.GAMES):
        raise Refusal(
            f"--rules is for {' and '.join(house_rules.GAMES)}. To change another "
            "game, edit what `dicehall model GAME` prints, and give that to --model."
        )
    exists = click.Path(exists=True, path_type=Path)
    rest = arguments if model_file else arguments[1:]
    paths = [Path(str(exists.convert(path, None, None))) for path in rest]
    if model_file:
        return Chosen(_load_model(model_file), [f"--model={model_file}"], paths)
    if rules_file:
        assignment = Assignment(name, load_rules(name, rules_file))
        return Chosen(assignment, [name, "--rules", str(rules_file)], paths)
    return Chosen(games.built_in(name), [name], paths)


def load_points(path: Path | None, game: Game) -> points.Points:
    with blame(str(path)):
        return points.load(path, game) if path else points.default(game)


def require_walls(programs: int, unsealed: bool) -> list[str]:
    """Refuses a class that nothing seals off. Returns warnings, for the reports."""
    best = walls.best()
    if programs > 1 and not (best.is_sealed or unsealed):
        raise Refusal(
            "Nothing here can seal programs off, so any of them could read or "
            f"delete your files. {harmless(best.problem)}\n"
            "Use Linux with bubblewrap or Landlock; WSL 2 or a virtual machine will "
            "do. Or, in an account that holds nothing of value, add --unsealed."
        )
    if best.is_sealed:
        return []
    warn(best.warning)
    # One program under a spare user is an autograder's, whose student cannot help it.
    return [] if programs == 1 and best.is_demoted else [best.warning]


def _load_model(path: Path) -> Assignment:
    with blame(str(path)):
        name, text = _models.read(path)
        assignment = Assignment(name, model=text)
        assignment.game.try_out()
    return assignment
