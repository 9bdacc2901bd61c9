"""`dicehall simulate`."""

from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from dicehall.cli import INTERRUPTED, _models, _output
from dicehall.cli._options import (
    Whole,
    blame,
    game_options,
    json_option,
    load_rules,
    seed_option,
)
from dicehall.dice import dice_after
from dicehall.house_rules import GAMES
from dicehall.model import MODELS
from dicehall.model.source import Model
from dicehall.odds import _simulate, easy_win, pass_or_roll
from dicehall.odds._money import MAX_ROLLS
from dicehall.odds._sampling import Sample
from dicehall.rules.easy_win import Rules as EasyWinRules
from dicehall.words import percent, plural

DEFAULT_ROLLS, DEFAULT_GAMES, MODEL_GAMES = 1000, 100_000, 10_000
GAMES_A_STEP = 100  # Of the progress bar.


@click.command("simulate")
@click.argument(
    "game", type=click.Choice([*GAMES, *MODELS]), required=False, metavar="GAME"
)
@click.option(
    "--games",
    type=Whole(1, _simulate.MAX_GAMES),
    metavar="N",
    help=f"How many to play ({DEFAULT_GAMES:,}; of a model, {MODEL_GAMES:,}).",
)
@click.option(
    "--rolls",
    type=Whole(1, MAX_ROLLS),
    metavar="N",
    help=f"Stop a game of Easy Win, or of a model, after N rolls ({DEFAULT_ROLLS:,}).",
)
@seed_option
@game_options
@json_option
def command(
    game: str | None,
    games: int | None,
    rolls: int | None,
    seed: int | None,
    rules_file: Path | None,
    model_file: Path | None,
    as_json: bool,
) -> None:
    """Play many games, and compare with the exact odds.

    GAME is easy-win, pass-or-roll, or a model such as craps. A model has no
    exact odds here, and its choices are made at random.

    \b
    Examples:
      dicehall simulate easy-win --games 100000 --rolls 100
      dicehall simulate pass-or-roll --games 1000000 --seed 1
      dicehall simulate craps
    """
    if bool(game) == bool(model_file):
        raise click.UsageError("Name a game, or give --model; one of the two.")
    if path := model_file or MODELS.get(str(game)):
        if rules_file:
            raise click.UsageError(f"--rules is for {' and '.join(GAMES)}.")
        _sample(path, games or MODEL_GAMES, rolls or DEFAULT_ROLLS, seed, as_json)
        return
    game, games = str(game), games or DEFAULT_GAMES
    rules = load_rules(game, rules_file)
    exact: float | Fraction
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
        exact = pass_or_roll.chances(rules).win
        play = _simulate.pass_or_roll_games(rules, seed)

    counted = (0, 0)
    with suppress(KeyboardInterrupt), _output.progress("Playing", games) as show:
        for counted in _simulate.in_chunks(play, games):
            show(counted[1])
    hits, played = counted
    if played:
        _report(event, hits, played, exact, as_json)
    _require_all(played, games)


def _sample(
    path: Path, games: int, rolls: int, seed: int | None, as_json: bool
) -> None:
    with blame(str(path)):
        sample = Sample(Model(*_models.read(path)), dice_after(0, seed, None), rolls)
        with suppress(KeyboardInterrupt), _output.progress("Playing", games) as show:
            for number in range(games):
                sample.add_game()
                if number % GAMES_A_STEP == 0:
                    show(number)
    if sample.games and as_json:
        _output.print_json(sample.figures())
    elif sample.games:
        _report_sample(sample.figures(), rolls)
    _require_all(sample.games, games)


def _report_sample(figures: dict[str, Any], rolls: int) -> None:
    how = ", with every choice made at random" if figures["random_choices"] else ""
    _output.print_paragraph(
        f"The last outcome of {plural(figures['games'], 'game')}{how}:\n"
    )
    rows = [
        (outcome, percent(one["share"]), f"{100 * one['margin']:.2f} points")
        for outcome, one in figures["outcomes"].items()
    ]
    _output.print_table([("Outcome", "Share", "95% margin"), *rows])
    if length := figures["mean_length"]:
        _output.print_paragraph(
            f"\nA game that ends has {length:.2f} rolls and answers, on average."
        )
    if figures["unfinished"]:
        _output.print_paragraph(
            f"A game is given up after {plural(rolls, 'roll')}; --rolls changes that."
        )


def _require_all(played: int, games: int) -> None:
    if played < games:
        click.echo(f"Stopped after {played:,} of {games:,} games.", err=True)
        raise SystemExit(INTERRUPTED)


def _report(
    event: str, hits: int, games: int, exact: float | Fraction, as_json: bool
) -> None:
    low, high = _simulate.interval(hits, games)
    figures = {"estimate": hits / games, "low": low, "high": high}
    if as_json:
        _output.print_json({"games": games, **figures, "exact": float(exact)})
        return
    verdict = "inside the interval, as it is about 19 times in 20"
    if not low <= exact <= high:
        verdict = "outside the interval, as it is about 1 time in 20"
    _output.print_paragraph(f"In {hits:,} of {plural(games, 'game')} {event}.\n")
    between = f"{percent(low, 3)} to {percent(high, 3)}"
    row = (percent(hits / games, 3), between, percent(exact, 3))
    _output.print_table([("Estimate", "95% interval", "Exact"), row], left=0)
    _output.print_paragraph(f"\nThe exact answer is {verdict}.")
