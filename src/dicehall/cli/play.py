"""`dicehall play`, and the opening menu."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from dicehall.cli import _game
from dicehall.cli._options import (
    OutputFile,
    Whole,
    blame,
    coach_option,
    load_rules,
    model_option,
    options,
    plain_option,
    rules_option,
    seed_option,
)
from dicehall.dice import parse_list
from dicehall.model import MODELS
from dicehall.play import _questions
from dicehall.play._screen import Console
from dicehall.records import MAX_MOVES, Setup
from dicehall.words import COMPUTER, clean_names

MENU = {
    "Easy Win": "easy-win",
    "Pass or Roll, for two players": "pass-or-roll",
    "Pass or Roll against the computer": "pass-or-roll --computer",
}

dice_option = click.option(
    "--dice", metavar="LIST", help="Take the faces from this list."
)
model_options = options(dice_option, seed_option, plain_option)
game_options = options(
    click.option("--test", is_flag=True, help="Test mode: you type the dice."),
    dice_option,
    seed_option,
    rules_option,
    coach_option,
    click.option("--save", type=OutputFile(), help="Save the game in this new file."),
    click.option("--no-save", is_flag=True, help="Do not save the game."),
    plain_option,
)


class Games(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # As they were added, so our own two come first.


@click.group("play", cls=Games, invoke_without_command=True, no_args_is_help=True)
@model_option
@model_options
@click.pass_context
def command(ctx: click.Context, /, model_file: Path | None, **given: Any) -> None:
    """Play Easy Win or Pass or Roll; or a game that is only a model.

    \b
    Examples:
      dicehall play easy-win
      dicehall play pass-or-roll --players Joe,Sue
      dicehall play --model my_game.py
    """
    is_given = given != {"dice": None, "seed": None, "plain": False}
    if ctx.invoked_subcommand and (model_file or is_given):
        raise click.UsageError("Give options after GAME; or --model, with no GAME.")
    if not (ctx.invoked_subcommand or model_file):
        raise click.UsageError("Name a game, or give --model.")
    if model_file:
        _play_model(model_file, **given)


@command.command("easy-win")
@click.option(
    "--rolls",
    type=Whole(1, MAX_MOVES),
    metavar="N",
    help="Play up to N rolls without asking.",
)
@game_options
def play_easy_win(rolls: int | None, plain: bool, **given: Any) -> None:
    """Pay $1, roll three dice, and win on a match.

    \b
    Examples:
      dicehall play easy-win --test
      dicehall play easy-win --dice "1 1 1, 2 2 2"
      dicehall play easy-win --seed 7 --rolls 10
    """
    setup = _setup("easy-win", **given)
    _game.start(Console(plain), setup, given["save"], given["no_save"], rolls)


@command.command("pass-or-roll")
@click.option("--players", metavar="A,B", help="The two names, the starter first.")
@click.option("--computer", is_flag=True, help="The computer is player 2.")
@game_options
def play_pass_or_roll(
    players: str | None, computer: bool, plain: bool, **given: Any
) -> None:
    """Take turns with one die; the first to reach 21 loses.

    \b
    Examples:
      dicehall play pass-or-roll --players Joe,Sue
      dicehall play pass-or-roll --computer --coach
      dicehall play pass-or-roll --dice "6 1 6 1 6 1 3"
    """
    setup = _setup("pass-or-roll", **given)
    screen = Console(plain)
    with suppress(EOFError):
        names = _names(screen, players, computer)
        setup = setup._replace(players=names, computer=names[1] if computer else None)
        _game.start(screen, setup, given["save"], given["no_save"])


def _play_model(path: Path, dice: str | None, seed: int | None, plain: bool) -> None:
    from dicehall.cli import _models

    if dice is not None and seed is not None:
        raise click.UsageError("Use only one of --dice and --seed.")
    _models.play(path, Console(plain), dice, seed)


for _name, _path in MODELS.items():
    _help = f"Play the model of {_name}. It is not saved."
    command.command(_name, help=_help)(model_options(partial(_play_model, _path)))


def menu(ctx: click.Context) -> None:
    from dicehall.cli import replay, resume  # A game started by name needs neither.

    unfinished = (game for game in replay.played_games() if not game[1])
    path, _, line = next(unfinished, (None, False, ""))
    choices = [*MENU, f"Continue: {line}"] if path else list(MENU)
    with suppress(EOFError):
        chosen = choices[_questions.choose(Console(), "dicehall", choices)]
        if path and chosen not in MENU:
            resume.go_on(path)
            return
        with command.make_context("play", MENU[chosen].split(), parent=ctx) as game:
            command.invoke(game)


def _setup(
    game: str,
    rules_file: Path | None,
    test: bool,
    dice: str | None,
    seed: int | None,
    coach: bool,
    save: Path | None,
    no_save: bool,
) -> Setup:
    if test + (dice is not None) + (seed is not None) > 1:
        raise click.UsageError("Use only one of --test, --dice and --seed.")
    if save and no_save:
        raise click.UsageError("Use only one of --save and --no-save.")
    rules = load_rules(game, rules_file)
    with blame("--dice"):
        listed = None if dice is None else parse_list(dice, rules.dice, rules.sides)
    return Setup(rules, coach=coach, test=test, seed=seed, listed=listed)


def _names(screen: Console, players: str | None, computer: bool) -> tuple[str, ...]:
    if players is not None:
        names = players.split(",")
        with blame("--players"):
            return clean_names(
                [*names, COMPUTER] if computer and len(names) == 1 else names
            )
    if screen.interactive:
        return _questions.ask_names(screen, seated=[COMPUTER] if computer else [])
    return "1", COMPUTER if computer else "2"
