"""The `dicehall` command. Each subcommand is a module here, loaded when it is used."""

import atexit
import gc
import importlib
import io
import os
import sys
from typing import Any

import click

from dicehall import __version__
from dicehall.files import slug

COMMANDS = (
    "play",
    "resume",
    "replay",
    "serve",
    "rules",
    "odds",
    "simulate",
    "check",
    "hand-in",
    "gradebook",
    "plan",
    "model",
)
INTERRUPTED = 130


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(INTERRUPTED)
        except OSError as problem:
            # Python flushes once more on its way out, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(problem, BrokenPipeError):
                raise click.ClickException(str(problem)) from problem


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 79,
        "token_normalize_func": slug,
    },
)
@click.version_option(__version__, message="dicehall %(version)s")
@click.pass_context
def dicehall(ctx: click.Context) -> None:
    """Play two classroom dice games: Easy Win and Pass or Roll.

    \b
    Examples:
      dicehall                      choose a game from a menu
      dicehall play easy-win
      dicehall play pass-or-roll --players Joe,Sue
    """
    if ctx.invoked_subcommand is not None:
        return
    if sys.stdin and sys.stdin.isatty():
        from dicehall.cli.play import menu

        menu(ctx)
    else:
        click.echo(ctx.get_help())


def main() -> None:
    if sys.stdout is None:  # Started with its output closed.
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Our matrices are small, and on a busy machine NumPy's threads only wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(20_000)  # Loading makes many objects, and next to no garbage.
    atexit.register(gc.freeze)  # Or leaving would search every object for cycles.
    dicehall(prog_name="dicehall")
