"""Options and errors that several commands share."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import click

from dicehall import house_rules
from dicehall.dice import MAX_SEED
from dicehall.words import THOUSANDS, harmless

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class Refusal(click.ClickException):
    """Bad input, told without the usage lines, which would not help."""

    exit_code = 2


class Whole(click.IntRange):
    name = "whole number"

    def convert(self, value: Any, *arguments: Any, **named: Any) -> Any:
        if re.fullmatch(THOUSANDS, str(value).strip()):
            value = re.sub("[, ]", "", value)
        return super().convert(value, *arguments, **named)


class Kind(NamedTuple):
    """What an output is, and the pattern by which the ends of such a file are known."""

    name: str
    pattern: bytes

    def describes(self, path: Path) -> bool:
        with path.open("rb") as file:
            start = file.read(20_000)
            file.seek(max(0, path.stat().st_size - 100))
            ends = start.replace(b"\0", b"") + file.read()  # As UTF-16 has them.
        return bool(re.match(self.pattern, ends, re.DOTALL))


_PAGE = rb"<!doctype html>.{0,300}default-src 'none'; style[^<]*<title>[^<]*"
MARKS = Kind(
    "a marks file",
    rb"(?i)(\W*sep=.)?\W*(?=[^\n]*\bverdict\b)(?=[^\n]*\bpoints\b)[^\n]*\bpath\b",
)
REPORT = Kind("a class report", _PAGE + rb": class report</title>")
HAND_IN = Kind("a hand-in", _PAGE + rb"(?<!: class report)</title>")
FEEDBACK = Kind("a zip of feedback", rb"PK.*Feedback from dicehall$")
GRADESCOPE = Kind("Gradescope's results", rb'\{\s*"score": ?[\d.]+,\s*"output":')


def refuse_other_kind(path: Path, kind: str, is_kind: Callable[[Path], bool]) -> None:
    """An output replaces only an empty file, or one of its own kind."""
    try:
        if not (path.is_file() and path.stat().st_size) or is_kind(path):
            return
    except (OSError, ValueError):
        pass  # What cannot be read is not known to be of that kind.
    raise Refusal(
        f"Cannot write {harmless(str(path))}: it is not {kind}, and may be a "
        "submission or your own work. It is left as it is; name another file."
    )


class OutputFile(click.Path):
    """A file to write. What would stop that is reported before the work, not after."""

    def __init__(self, kind: Kind | None = None) -> None:
        self._kind = kind
        super().__init__(dir_okay=False, writable=True, readable=False, path_type=Path)

    def convert(self, *arguments: Any, **named: Any) -> Any:
        path = Path(str(super().convert(*arguments, **named)))
        if not path.parent.is_dir():
            raise click.BadParameter(f"There is no folder {str(path.parent)!r}.")
        if path.is_file():
            self._require_replaceable(path)
        if path.is_file() or not path.exists():
            import tempfile

            try:
                tempfile.TemporaryFile(dir=path.resolve().parent).close()
            except OSError as problem:
                raise click.BadParameter(
                    f"Nothing can be written beside {str(path)!r}: {problem.strerror}."
                ) from problem
        return path

    def _require_replaceable(self, path: Path) -> None:
        from dicehall.check.run.languages import language_of

        if language_of(path.name) or language_of(path.resolve().name):
            raise click.BadParameter(
                f"{str(path)!r} is a program, and would be overwritten. "
                "Give a name for the output first."
            )
        if self._kind is MARKS:  # Reading the marks tells more than a pattern.
            return
        if os.access(path, os.R_OK) and MARKS.describes(path):
            raise click.BadParameter(
                f"{str(path)!r} is a marks file, and would be overwritten. "
                "Give another name."
            )
        if self._kind:
            refuse_other_kind(path, self._kind.name, self._kind.describes)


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


model_option = click.option(
    "--model",
    "model_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Use the game in this Python file, which is run. Leave GAME out.",
)
game_options = options(rules_option, model_option)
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
    """No output may be an input, or another output."""

    def identity(path: Path) -> object:
        return path.stat()[1:3] if path.is_file() else path.resolve()

    taken = {identity(path) for path in inputs if path}
    for path in filter(None, outputs):
        name = harmless(str(path))
        if identity(path) in taken:
            raise Refusal(f"{name} is named twice, and would be overwritten.")
        taken.add(identity(path))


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
