"""Printing and writing files, for the commands that are not games."""

import hashlib
import importlib.util
import json
import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from dicehall import saves
from dicehall.cli._options import Refusal, warn
from dicehall.play._screen import MAX_WIDTH

MIN_WIDTH = 30


def _width() -> int:
    return max(MIN_WIDTH, min(MAX_WIDTH, shutil.get_terminal_size().columns))


def print_json(figures: object) -> None:
    click.echo(json.dumps(figures, indent=2))


def print_paragraph(text: str, indent: str = "") -> None:
    for line in text.split("\n"):
        lines = textwrap.wrap(
            line, _width() - len(indent), break_long_words=False, break_on_hyphens=False
        )
        click.echo(textwrap.indent("\n".join(lines), indent))


def print_table(rows: Sequence[Sequence[str]], left: int = 1) -> None:
    """The first row is the heading; all but the first `left` columns hold numbers."""
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(
        box=SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
    )
    for column, heading in enumerate(rows[0]):
        table.add_column(
            heading, justify="left" if column < left else "right", overflow="fold"
        )
    for row in rows[1:]:
        table.add_row(*map(Text, row))  # As Text, a cell is never read as markup.
    console = Console(width=_width(), highlight=False)
    with console.capture() as drawn:  # On a closed pipe, rich itself would exit.
        console.print(table)
    words = {word for row in rows for cell in row for word in cell.split()}
    if _width() == MAX_WIDTH or words <= set(click.unstyle(drawn.get()).split()):
        click.echo(drawn.get(), nl=False, color=True)
        return
    for first, *cells in rows[1:]:  # Too narrow for columns of whole words.
        print_paragraph(first)
        pairs = zip(rows[0][1:], cells, strict=False)
        print_paragraph("; ".join(f"{h}: {c}" for h, c in pairs if c), indent="  ")


@contextmanager
def progress(doing: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Yields a way to move it."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # With no thread to refresh it, the process stays safe to fork.
    with Progress(
        console=Console(stderr=True), transient=True, auto_refresh=False
    ) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.update(task, completed=done, refresh=True)


@contextmanager
def even_if_unread() -> Iterator[None]:
    """A reader that stops early, as `head` does, must not change the exit code."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def write_file(path: Path, content: str | bytes) -> None:
    """Whole or not at all: a full disk or Ctrl-C leaves the old file as it was."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    real = path.resolve()
    draft = real.with_name(f".dicehall-{os.getpid()}.part")
    try:
        if path.exists() and not path.is_file():  # A pipe or a device.
            path.write_bytes(data)
            return
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as problem:
        raise Refusal(f"Cannot write {path}: {problem.strerror}.") from problem
    finally:
        with suppress(OSError):
            draft.unlink()


def lock(path: Path) -> None:
    """Have the file until the command ends. The lock lies away from its folder."""
    import filelock  # Slow to load.

    name = hashlib.sha256(os.fsencode(path.resolve()).lower()).hexdigest()
    held = filelock.FileLock(saves.folder() / "locks" / name)
    try:
        with suppress(filelock.Timeout):
            held.acquire(blocking=False)
        if not held.is_locked:
            warn(f"Another run is using {path}. Waiting for it to end.")
            held.acquire()
    except OSError as problem:
        raise Refusal(
            f"Cannot lock {path}: {problem}. Make that writable."
        ) from problem
    click.get_current_context().call_on_close(held.release)


def need_extra(extra: str, *modules: str) -> None:
    if not all(map(importlib.util.find_spec, modules)):
        raise Refusal(
            f"This needs the {extra} extra. In the dicehall folder, run: "
            f'pip install ".[{extra}]"'
        )
