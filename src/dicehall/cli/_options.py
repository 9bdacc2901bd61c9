"""Options and errors that several commands share."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from dicehall import house_rules
from dicehall.dice import MAX_SEED
from dicehall.words import harmless

_SOURCE = re.compile(r"(?i)\.(pyw?|ipynb|c|cc|cpp|cxx|c\+\+|h|hh|hpp|java)(\.txt)?$")

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class Refusal(click.ClickException):
    """Bad input, told without the usage lines, which would not help."""

    exit_code = 2


class Whole(click.IntRange):
    name = "whole number"


class OutputFile(click.Path):
    """A file to write. What would stop that is reported before the work, not after."""

    def __init__(self) -> None:
        super().__init__(dir_okay=False, writable=True, readable=False, path_type=Path)

    def convert(self, *arguments: Any, **named: Any) -> Any:
        path = Path(str(super().convert(*arguments, **named)))
        if not path.parent.is_dir():
            raise click.BadParameter(f"There is no folder {str(path.parent)!r}.")
        if path.is_file() and any(
            _SOURCE.search(p.name) for p in (path, path.resolve())
        ):
            raise click.BadParameter(
                f"{str(path)!r} is a program, and would be overwritten. "
                "Give a name for the output first."
            )
        if path.is_file() or not path.exists():
            import tempfile

            try:
                tempfile.TemporaryFile(dir=path.resolve().parent).close()
            except OSError as problem:
                raise click.BadParameter(
                    f"Nothing can be written beside {str(path)!r}: {problem.strerror}."
                ) from problem
        return path


game_argument = click.argument("game", type=click.Choice(list(house_rules.GAMES)))
rules_option = click.option(
    "--rules",
    "rules_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Use the house rules in this file.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option(
    "--seed",
    type=Whole(0, MAX_SEED),
    metavar="N",
    help="The same N gives the same dice.",
)
coach_option = click.option("--coach", is_flag=True, help="Show the odds as you play.")
plain_option = click.option(
    "--plain", is_flag=True, help="Words only, for screen readers."
)


def options(*decorators: Decorator) -> Decorator:
    """Several options as one."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


game_options = options(
    rules_option,
    click.option(
        "--model",
        "model_file",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Use the game in this Python file, which is run. Leave GAME out.",
    ),
)
points_option = click.option(
    "--points",
    "points_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Points for each check, in TOML.",
)


@contextmanager
def blame(culprit: str = "") -> Iterator[None]:
    """Report a ValueError as bad input: in this option or file, if one is named."""
    try:
        yield
    except ValueError as problem:
        raise Refusal(
            f"{harmless(culprit)}: {problem}" if culprit else str(problem)
        ) from problem


def warn(text: str) -> None:
    click.echo(f"Warning: {harmless(text)}", err=True)


def refuse_to_overwrite(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    """A file in an input folder is an input too, unless an earlier run wrote it."""

    def identity(path: Path) -> object:
        return path.stat()[1:3] if path.is_file() else path.resolve()

    taken = {identity(path) for path in inputs if path}
    for path in filter(None, outputs):
        name = harmless(str(path))
        if identity(path) in taken:
            raise Refusal(f"{name} is named twice, and would be overwritten.")
        taken.add(identity(path))
        is_sent = path.suffix.lower() == ".zip" or taken & set(path.resolve().parents)
        if path.is_file() and is_sent and not _is_ours(path):
            raise Refusal(
                f"{name} may be a submission, and would be overwritten. "
                "Give another name."
            )


def _is_ours(path: Path) -> bool:
    size = path.stat().st_size
    with path.open("rb") as file:
        start = file.read(20_000)
        file.seek(max(0, size - 100))
        ends = start.replace(b"\0", b"") + file.read()
    marks = rb"verdict\W+points|output_format|default-src 'none'; style|from dicehall$"
    return not size or bool(re.search(marks, ends))


def load_rules(game: str, path: Path | None) -> house_rules.Rules:
    if path is None:
        return house_rules.GAMES[game]()
    with blame():
        rules = house_rules.load(path, game)
    for warning in house_rules.warnings(rules):
        warn(f"{path}: {warning}.")
    if path.is_file() and path.stat().st_size == 0:
        warn(f"{path} is empty, so the standard rules apply.")
    return rules
