"""Two charts, each the shape of a slide. Needs the `plot` extra.

Matplotlib is not safe across threads: draw from one thread in a process.
"""

import io
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from dicehall.odds._figures import Chart, MoneyFan, WinMap
from dicehall.odds._money import Money
from dicehall.words import percent, plural, whole_percent

GREEN, RED = "#17694a", "#b3402e"
STYLE: dict[Any, Any] = {
    "font.size": 16,
    "axes.titlesize": 20,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titlepad": 14,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.constrained_layout.h_pad": 0.15,
    "figure.constrained_layout.w_pad": 0.15,
    "text.parse_math": False,
    "svg.hashsalt": "dicehall",
}
SLIDE = (12.8, 7.2)


@matplotlib.rc_context(STYLE)
def draw(chart: Chart, format: str, size: tuple[float, float] = SLIDE) -> bytes:
    figure = Figure(figsize=size, layout="constrained")
    if isinstance(chart, MoneyFan):
        _money_fan(figure, chart.history)
    else:
        _win_map(figure, chart)
    picture = io.BytesIO()
    figure.savefig(picture, format=format, dpi=125)
    return picture.getvalue()


def _money_fan(figure: Figure, history: list[Money]) -> None:
    top, bottom = figure.subplots(2, sharex=True, height_ratios=(5, 2))
    if len(history) > 60:
        # Odd and even rolls often reach different amounts, which draws as a saw.
        history = [money for money in history[:-1] if money.rolls % 2 == 0] + history[
            -1:
        ]
    rolls = [money.rolls for money in history]
    p5, p25, p50, p75, p95 = zip(
        *(m.percentiles.values() for m in history), strict=True
    )
    top.fill_between(rolls, p5, p95, color="#cfe6db", label="9 players in 10")
    top.fill_between(rolls, p25, p75, color="#8cc3ab", label="The middle half")
    top.plot(rolls, p50, color=GREEN, linewidth=2.5, label="Median")
    top.plot(rolls, [money.mean for money in history], "k--", label="Mean")
    top.set(title=f"Easy Win over {plural(rolls[-1], 'roll')}", ylabel="Money")
    top.set_ylim(bottom=0)
    top.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    top.yaxis.set_major_formatter("${x:,.0f}")
    columns = 4 if figure.get_figwidth() > figure.get_figheight() else 2
    figure.legend(
        frameon=False, reverse=True, loc="outside lower center", ncols=columns
    )

    broke = [money.broke for money in history]
    bottom.fill_between(rolls, broke, color="#f3d9d3")
    bottom.plot(rolls, broke, color=RED, linewidth=2.5)
    bottom.set(xlabel="Rolls", ylabel="Broke", xlim=(0, rolls[-1]))
    bottom.set_ylim(0, min(1, max(0.01, 1.2 * broke[-1])))
    bottom.set_title(
        f"{percent(broke[-1])} are broke by the end", loc="right", size=16, color=RED
    )
    bottom.xaxis.set_major_locator(
        MaxNLocator("auto", integer=True, steps=(1, 2, 5, 10))
    )
    bottom.yaxis.set_major_formatter(PercentFormatter(1))


def _win_map(figure: Figure, chart: WinMap) -> None:
    rules, chances, passes = chart.rules, chart.chances, chart.passes
    axes = figure.subplots()
    image = axes.imshow(
        chances.T, origin="lower", aspect="auto", cmap="BrBG", vmin=0, vmax=1
    )
    if rules.target <= 2 * figure.get_figwidth():
        for total in range(rules.target):
            for other, chance in enumerate(chances[total]):
                ink = "white" if abs(chance - 0.5) > 0.27 else "black"
                label = whole_percent(chance)
                axes.text(total, other, label, ha="center", va="center", size=11, c=ink)
    mine, theirs = (plural(left, "pass", "passes") for left in passes)
    axes.set(
        title="Pass or Roll: your chance to win",
        xlabel=f"Your total (you move, {mine} left)",
        ylabel=f"Their total ({theirs} left)",
    )
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator("auto", integer=True, steps=(1, 2, 5, 10)))
    figure.colorbar(image, format=PercentFormatter(1), pad=0.02)
