"""`dicehall odds`."""

import csv
import io
import re
from collections.abc import Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import click

from dicehall.cli import _output
from dicehall.cli._options import (
    OutputFile,
    Whole,
    blame,
    json_option,
    load_rules,
    options,
    refuse_to_overwrite,
    rules_option,
)
from dicehall.house_rules import MAX_DOLLARS
from dicehall.odds import _clock, _figures, easy_win
from dicehall.odds._explain import (
    Explanation,
    add_costly,
    explain_easy_win,
    explain_pass_or_roll,
)
from dicehall.odds._money import MAX_ROLLS
from dicehall.rules.easy_win import Rules as EasyWinRules
from dicehall.rules.pass_or_roll import Rules as PassOrRollRules

CHART_ROLLS = 300
PICTURE_FORMATS = ("png", "svg", "pdf")


def _picture(
    ctx: click.Context, param: click.Parameter, path: Path | None
) -> Path | None:
    if path:
        if _format(path) not in PICTURE_FORMATS:
            raise click.BadParameter("The name must end in .png, .svg or .pdf.")
        _output.need_extra("plot", "matplotlib")
    return path


def _pair(
    ctx: click.Context, param: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    if text is None:
        return None
    if found := re.fullmatch(r"\s*(\d{1,9})[\s,]+(\d{1,9})\s*", text):
        return int(found[1]), int(found[2])
    raise click.BadParameter("Give two whole numbers like 2,0, the mover's first.")


output_options = options(
    rules_option,
    json_option,
    click.option(
        "--plot",
        type=OutputFile(),
        callback=_picture,
        help="Draw a chart (png, svg or pdf).",
    ),
    click.option(
        "--csv", "table", type=OutputFile(), help="Write the chart's numbers."
    ),
)


@click.group("odds")
def command() -> None:
    """Work out a game's exact odds.

    \b
    Examples:
      dicehall odds easy-win --rolls 100 --goal 40
      dicehall odds pass-or-roll --totals 15,18 --passes-left 1,0
    """


@command.command("easy-win")
@click.option(
    "--rolls",
    type=Whole(0, MAX_ROLLS),
    metavar="N",
    help="Also the money after N rolls.",
)
@click.option(
    "--goal",
    type=Whole(1, 1000 * MAX_DOLLARS),
    metavar="DOLLARS",
    help="Also the chance to reach this much before going broke.",
)
@output_options
def easy_win_odds(
    rolls: int | None, goal: int | None, rules_file: Path | None, **output: Any
) -> None:
    """The prizes, the edge, and the chance of going broke.

    \b
    Example:
      dicehall odds easy-win --rolls 1000 --plot money.png
    """
    refuse_to_overwrite([output["plot"], output["table"]], [rules_file])
    rules = load_rules("easy-win", rules_file)
    assert isinstance(rules, EasyWinRules)
    with blame():
        money = (
            None if rolls is None else partial(easy_win.money_after, rules, rolls=rolls)
        )
        chart = _figures.MoneyFan(
            rules, CHART_ROLLS if rolls is None else max(1, rolls)
        )
        explanation = explain_easy_win(rules)
        costly = add_costly(explanation.figures, rules, money, goal)
        _show(explanation, costly, chart, **output)


@command.command("pass-or-roll")
@click.option("--totals", callback=_pair, metavar="A,B", help="The two totals.")
@click.option(
    "--passes-left", callback=_pair, metavar="A,B", help="The passes in hand."
)
@output_options
def pass_or_roll_odds(
    totals: tuple[int, int] | None,
    passes_left: tuple[int, int] | None,
    rules_file: Path | None,
    **output: Any,
) -> None:
    """The chance to win, and the best move. The player to move comes first.

    \b
    Example:
      dicehall odds pass-or-roll --totals 15,18 --passes-left 1,0
    """
    refuse_to_overwrite([output["plot"], output["table"]], [rules_file])
    rules = load_rules("pass-or-roll", rules_file)
    assert isinstance(rules, PassOrRollRules)
    passes = passes_left or (rules.passes, rules.passes)
    with blame():
        explanation = explain_pass_or_roll(rules, totals or (0, 0), passes)
        _show(explanation, [], _figures.WinMap(rules, passes), **output)


def _format(picture: Path) -> str:
    return picture.suffix.lower().lstrip(".")


def _show(
    explanation: Explanation,
    costly: Iterable[str],
    chart: _figures.Chart,
    as_json: bool,
    plot: Path | None,
    table: Path | None,
) -> None:
    with _output.even_if_unread():
        if as_json:
            list(costly)  # Working these out is what fills in the figures.
            _output.print_json(explanation.figures)
        else:
            _output.print_table(explanation.table)
            for sentence in chain(explanation.sentences, costly):
                _output.print_paragraph(f"\n{sentence}")
    with _clock.within():
        if table:
            text = io.StringIO()
            csv.writer(text).writerows(chart.rows())
            _output.write_file(table, text.getvalue())
        if plot:
            from dicehall.odds._charts import draw

            _output.write_file(plot, draw(chart, _format(plot)))
