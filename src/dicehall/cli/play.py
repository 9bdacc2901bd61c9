"""`dicehall play`, and the opening menu."""

from contextlib import suppress
from pathlib import Path

import click

from dicehall.cli._options import (
    Whole,
    blame,
    load_rules,
    options,
    plain_option,
    rules_option,
    seed_option,
)
from dicehall.dice import Dice, ListedDice, RandomDice, SeededDice, parse_list
from dicehall.house_rules import Rules
from dicehall.play import _questions, easy_win, pass_or_roll
from dicehall.play._screen import Console
from dicehall.play._table import Table
from dicehall.play._typed_dice import TypedDice
from dicehall.rules.easy_win import Rules as EasyWinRules
from dicehall.rules.pass_or_roll import Rules as PassOrRollRules
from dicehall.words import clean_names

MAX_ROLLS = 1_000_000

game_options = options(
    click.option("--test", is_flag=True, help="Test mode: you type the dice."),
    click.option("--dice", metavar="LIST", help="Take the faces from this list."),
    seed_option,
    rules_option,
    plain_option,
)


@click.group("play")
def command() -> None:
    """Play Easy Win or Pass or Roll.

    \b
    Examples:
      dicehall play easy-win
      dicehall play pass-or-roll --players Joe,Sue
    """


@command.command("easy-win")
@click.option(
    "--rolls",
    type=Whole(1, MAX_ROLLS),
    metavar="N",
    help="Play up to N rolls without asking.",
)
@game_options
def play_easy_win(
    rolls: int | None,
    test: bool,
    dice: str | None,
    seed: int | None,
    rules_file: Path | None,
    plain: bool,
) -> None:
    """Pay $1, roll three dice, and win on a match.

    \b
    Examples:
      dicehall play easy-win --test
      dicehall play easy-win --dice "1 1 1, 2 2 2"
      dicehall play easy-win --seed 7 --rolls 10
    """
    screen = Console(plain)
    rules = load_rules("easy-win", rules_file)
    assert isinstance(rules, EasyWinRules)
    source = _dice(screen, test, dice, seed, rules)
    easy_win.main(rules=rules, table=Table(screen, source), rolls=rolls)


@command.command("pass-or-roll")
@click.option("--players", metavar="A,B", help="The two names, the starter first.")
@game_options
def play_pass_or_roll(
    players: str | None,
    test: bool,
    dice: str | None,
    seed: int | None,
    rules_file: Path | None,
    plain: bool,
) -> None:
    """Take turns with one die; the first to reach 21 loses.

    \b
    Examples:
      dicehall play pass-or-roll --players Joe,Sue
      dicehall play pass-or-roll --dice "6 1 6 1 6 1 3"
    """
    screen = Console(plain)
    rules = load_rules("pass-or-roll", rules_file)
    assert isinstance(rules, PassOrRollRules)
    source = _dice(screen, test, dice, seed, rules)
    names: tuple[str, ...] = ("1", "2")
    with suppress(EOFError):
        if players is not None:
            with blame("--players"):
                names = clean_names(players.split(","))
        elif screen.interactive:
            names = _questions.ask_names(screen, 2)
        while True:
            moves: list[tuple[int, ...]] = []
            pass_or_roll.main(
                rules=rules, table=Table(screen, source, moves.append, names)
            )
            state = rules.start()
            for move in moves:
                state = rules.apply(state, move)
            names = names[::-1]
            if not (
                rules.is_over(state) and _questions.wants_rematch(screen, names[0])
            ):
                break


def _dice(
    screen: Console, test: bool, listed: str | None, seed: int | None, rules: Rules
) -> Dice:
    if test + (listed is not None) + (seed is not None) > 1:
        raise click.UsageError("Use only one of --test, --dice and --seed.")
    if listed is not None:
        with blame("--dice"):
            return ListedDice(parse_list(listed, rules.dice, rules.sides))
    if seed is not None:
        return SeededDice(seed)
    return TypedDice(screen) if test else RandomDice()


MENU = {
    "Easy Win": ["easy-win"],
    "Pass or Roll, for two players": ["pass-or-roll"],
}


def menu(ctx: click.Context) -> None:
    with suppress(EOFError):
        chosen = _questions.choose(Console(), list(MENU))
        with command.make_context("play", list(MENU[chosen]), parent=ctx) as game:
            command.invoke(game)
