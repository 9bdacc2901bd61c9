"""Answer questions about the odds in a process of their own.

There a costly question cannot stall a game, and can be cut off. It also keeps
Matplotlib, which is not safe across threads, on a single one.
"""

import base64
import importlib
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from werkzeug.exceptions import TooManyRequests

from dicehall import house_rules, workers
from dicehall.house_rules import Rules
from dicehall.odds._explain import (
    Explanation,
    add_costly,
    explain_easy_win,
    explain_pass_or_roll,
)
from dicehall.odds._figures import Chart, MoneyFan, WinMap
from dicehall.odds._money import is_too_large
from dicehall.rules import easy_win
from dicehall.words import dollars, percent, to_the_cent, whole_percent

MAX_ROLLS = 10_000
MAX_SECONDS, MAX_LOADING_SECONDS = 10, 60
FIGURE_SECONDS = 3  # Two figures and the chart must fit in the time.
MAX_WAITING = 4
MAX_WORK = 3 * 10**8  # At worst, about half a figure's time.
PHONE = (6.8, 7.2)

Answer = dict[str, Any]


class _Late(Exception):
    """Carries the figures that were ready past the cache, which must not keep them."""


class OddsDesk:
    def __init__(self) -> None:
        self._queue = threading.Semaphore(MAX_WAITING)
        self._turn = threading.Lock()
        self._cached = lru_cache(maxsize=32)(self._ask)  # A whole class asks the same.
        self._pool = workers.Pool(1, serves=True)

    def close(self) -> None:
        self._pool.close(at_once=True)

    def ask(
        self, rules: Rules, rolls: int, narrow: bool, quick: bool = False
    ) -> Answer:
        """If time ran out, `late` says so, beside whatever figures were ready."""
        try:
            return self._cached(rules, rolls, narrow, quick)
        except _Late as late:
            return dict(*late.args)

    def _ask(self, rules: Rules, rolls: int, narrow: bool, quick: bool) -> Answer:
        if not 1 <= rolls <= MAX_ROLLS:
            raise ValueError(f"The number of rolls must be from 1 to {MAX_ROLLS:,}.")
        if not self._queue.acquire(blocking=False):
            raise TooManyRequests("Others are asking for odds. Try again in a moment.")
        try:
            with self._turn:
                answer = self._worked_out(rules, rolls, narrow, quick)
        finally:
            self._queue.release()
        if answer["late"]:
            raise _Late(answer)
        return answer

    def _worked_out(self, *question: Any) -> Answer:
        work = self._pool.submit(partial(_work, MAX_SECONDS, *question))
        try:
            answers, is_late = work.result(MAX_LOADING_SECONDS + MAX_SECONDS)
        except (TimeoutError, BrokenExecutor):
            self._pool.renew()
            return {
                "late": "The server's work on the odds broke off before it was done."
            }
        if not is_late:
            return answers[-1]
        self._pool.renew()
        why = f"Time ran out after {MAX_SECONDS} seconds. The server may be busy."
        return dict(*answers[-1:], late=why)


def _work(seconds: float, *question: Any) -> tuple[list[Answer], bool]:
    # Loading is not the question's time: at first Matplotlib lists every font.
    importlib.import_module("dicehall.odds._charts")
    return workers.within(seconds, _answers(*question))


def _answers(rules: Rules, rolls: int, narrow: bool, quick: bool) -> Iterator[Answer]:
    """Ever fuller answers. A quick one has only the cheap figures, and no chart."""
    from dicehall.odds._charts import SLIDE, draw  # In the worker alone.

    chart: Chart | None
    if isinstance(rules, easy_win.Rules):
        fan, told = _longest_fan(rules, rolls), explain_easy_win(rules)
        yield (answer := _easy_win(fan, rolls, told))
        if quick:
            return
        for sentence in add_costly(
            told.figures, rules, lambda: fan.history[-1], seconds=FIGURE_SECONDS
        ):
            told.sentences.append(sentence)
            yield (answer := _easy_win(fan, rolls, told))
        chart = fan if told.figures["percentiles"] else None
    else:
        chart = WinMap(rules, (rules.passes, rules.passes))
        told = explain_pass_or_roll(rules, (0, 0), chart.passes)
        yield (answer := _pass_or_roll(chart, told))
    if chart and not quick:
        picture = base64.b64encode(draw(chart, "png", PHONE if narrow else SLIDE))
        yield answer | {"chart": f"data:image/png;base64,{picture.decode()}"}


def _longest_fan(rules: easy_win.Rules, rolls: int) -> MoneyFan:
    while rolls > 1 and is_too_large(rules, rolls, MAX_WORK):
        rolls //= 2
    return MoneyFan(rules, rolls)


def _easy_win(fan: MoneyFan, rolls: int, told: Explanation) -> Answer:
    figures, missing = told.figures, told.figures["missing"]
    notes = house_rules.warnings(fan.rules)
    history = fan.history if figures["percentiles"] else []
    if history and fan.rolls < rolls:
        notes.append(
            f"with prizes this large, fewer rolls can be charted: {fan.rolls:,} "
            f"of your {rolls:,}"
        )
    numbers = [["Rolls", "Broke", "Mean", "5%", "25%", "Median", "75%", "95%"]]
    for money in history[:: -max(1, len(history) // 10)][::-1]:
        row = [f"{money.rolls:,}", percent(money.broke), to_the_cent(money.mean)]
        numbers.append([*row, *map(dollars, money.percentiles.values())])
    broke, ahead = (
        None if figures[key] is None else percent(figures[key])
        for key in ("broke_ever", "ahead")
    )
    headlines = [
        ("Player's edge", percent(Fraction(figures["edge"]))),
        ("Ever broke", broke),
        (f"Ahead after {fan.rolls:,}" if history else "Ahead", ahead),
    ]
    late = missing if figures["timed_out"] else []
    return {
        "headlines": headlines,
        "numbers": numbers,
        "table": told.table,
        "sentences": [one for one in told.sentences if one not in missing],
        "warnings": [f"Note: {note}." for note in notes] + ([] if late else missing),
        "late": " ".join(late),
    }


def _pass_or_roll(chart: WinMap, told: Explanation) -> Answer:
    totals = range(0, chart.rules.target, -(-chart.rules.target // 25))
    numbers = [["You \\ they", *map(str, totals)]]
    for mine in totals:
        numbers.append(
            [str(mine), *(f"{whole_percent(chart.chances[mine, t])}%" for t in totals)]
        )
    win = Fraction(told.figures["win"])
    headlines = [
        ("Starter wins", percent(win)),
        ("Second wins", percent(1 - win)),
        ("Turns in a game", f"{told.figures['mean_turns']:.1f}"),
    ]
    return {
        "headlines": headlines,
        "numbers": numbers,
        "table": told.table,
        "sentences": told.sentences,
        "warnings": [],
        "late": "",
    }
