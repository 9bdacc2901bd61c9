"""`dicehall simulate`."""

from contextlib import suppress
from pathlib import Path

import click

from dicehall.cli import INTERRUPTED, _output
from dicehall.cli._options import (
    Whole,
    blame,
    game_argument,
    json_option,
    load_rules,
    rules_option,
    seed_option,
)
from dicehall.odds import _simulate, easy_win, pass_or_roll
from dicehall.odds._money import MAX_ROLLS
from dicehall.rules.easy_win import Rules as EasyWinRules
from dicehall.words import percent, plural

DEFAULT_ROLLS = 1000


@click.command("simulate")
@game_argument
@click.option(
    "--games",
    type=Whole(1, _simulate.MAX_GAMES),
    default=100_000,
    show_default=True,
    metavar="N",
    help="How many games to play.",
)
@click.option(
    "--rolls",
    type=Whole(1, MAX_ROLLS),
    metavar="N",
    help=f"Stop each game of Easy Win after N rolls ({DEFAULT_ROLLS:,}).",
)
@seed_option
@rules_option
@json_option
def command(
    game: str,
    games: int,
    rolls: int | None,
    seed: int | None,
    rules_file: Path | None,
    as_json: bool,
) -> None:
    """Play many games, and compare with the exact odds.

    \b
    Examples:
      dicehall simulate easy-win --games 100000 --rolls 100
      dicehall simulate pass-or-roll --games 1000000 --seed 1
    """
    rules = load_rules(game, rules_file)
    if isinstance(rules, EasyWinRules):
        rolls = rolls or DEFAULT_ROLLS
        event = f"the player went broke within {plural(rolls, 'roll')}"
        with blame():
            exact = easy_win.broke_within(rules, rolls=rolls)
        play = _simulate.easy_win_games(rules, rolls, seed)
    elif rolls:
        raise click.UsageError("--rolls is for Easy Win: Pass or Roll ends by itself.")
    else:
        event = "the starter won"
        exact = float(pass_or_roll.chances(rules).win)
        play = _simulate.pass_or_roll_games(rules, seed)

    counted = (0, 0)
    with suppress(KeyboardInterrupt), _output.progress("Playing", games) as show:
        for counted in _simulate.in_chunks(play, games):
            show(counted[1])
    hits, played = counted
    if played:
        _report(event, hits, played, exact, as_json)
    if played < games:
        click.echo(f"Stopped after {played:,} of {games:,} games.", err=True)
        raise SystemExit(INTERRUPTED)


def _report(event: str, hits: int, games: int, exact: float, as_json: bool) -> None:
    low, high = _simulate.interval(hits, games)
    figures = {"estimate": hits / games, "low": low, "high": high, "exact": exact}
    if as_json:
        _output.print_json({"games": games, **figures})
        return
    verdict = "inside the interval, as it is about 19 times in 20"
    if not low <= exact <= high:
        verdict = "outside the interval, as it is about 1 time in 20"
    _output.print_paragraph(f"In {hits:,} of {plural(games, 'game')} {event}.\n")
    between = f"{percent(low, 3)} to {percent(high, 3)}"
    row = (percent(hits / games, 3), between, percent(exact, 3))
    _output.print_table([("Estimate", "95% interval", "Exact"), row], left=0)
    _output.print_paragraph(f"\nThe exact answer is {verdict}.")
