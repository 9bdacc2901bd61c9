"""Answer questions about the odds in a process of their own.

There a costly question cannot stall a game, and can be cut off. It also keeps
Matplotlib, which is not safe across threads, on a single one.
"""

import base64
import importlib
import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from multiprocessing.connection import Connection
from typing import Any

from werkzeug.exceptions import TooManyRequests, UnprocessableEntity

from dicehall import house_rules
from dicehall.house_rules import Rules
from dicehall.odds._explain import add_costly, explain_easy_win, explain_pass_or_roll
from dicehall.odds._figures import Chart, MoneyFan, WinMap
from dicehall.odds._money import is_too_large
from dicehall.rules import easy_win
from dicehall.words import dollars, percent, whole_percent

MAX_ROLLS = 10_000
MAX_SECONDS, MAX_LOADING_SECONDS = 10, 60
FIGURE_SECONDS = 3  # Two figures and the chart must fit in the time.
MAX_WAITING = 4
MAX_WORK = 10**9
PHONE = (6.8, 7.2)

Answer = dict[str, Any]


class OddsDesk:
    def __init__(self) -> None:
        self._queue = threading.Semaphore(MAX_WAITING)
        self._turn = threading.Lock()
        self.ask = lru_cache(maxsize=32)(self._ask)  # A whole class asks the same.
        self._hire()

    def _hire(self) -> None:
        fresh = multiprocessing.get_context("spawn")
        self._line, theirs = fresh.Pipe()
        self._worker = fresh.Process(target=_work, args=(theirs,), daemon=True)
        self._worker.start()
        theirs.close()

    def _ask(
        self, rules: Rules, rolls: int, narrow: bool, quick: bool = False
    ) -> Answer:
        if not 1 <= rolls <= MAX_ROLLS:
            raise ValueError(f"The number of rolls must be from 1 to {MAX_ROLLS:,}.")
        if not self._queue.acquire(blocking=False):
            raise TooManyRequests("Others are asking for odds. Try again in a moment.")
        try:
            with self._turn:
                answer = self._exchange((rules, rolls, narrow, quick))
        finally:
            self._queue.release()
        if "error" in answer:
            raise ValueError(answer["error"])
        return answer

    def _exchange(self, question: object) -> Answer:
        with suppress(OSError, EOFError):
            self._line.send(question)
            has_begun = self._line.poll(MAX_LOADING_SECONDS) and self._line.recv()
            if has_begun and self._line.poll(MAX_SECONDS):
                answer: Answer = self._line.recv()
                return answer
        self._worker.kill()
        self._hire()
        raise UnprocessableEntity("That takes too long here. Try: dicehall odds")


def _work(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, OSError):  # The server has gone.
        while True:
            question = line.recv()
            # Loading is not the question's time: at first Matplotlib lists every font.
            importlib.import_module("dicehall.odds._charts")
            line.send(True)
            try:
                line.send(_answer(*question))
            except ValueError as problem:
                line.send({"error": str(problem)})


def _answer(rules: Rules, rolls: int, narrow: bool, quick: bool) -> Answer:
    """A quick answer has only the cheap figures, and no chart."""
    from dicehall.odds._charts import SLIDE, draw  # In the worker alone.

    chart: Chart | None
    warnings = house_rules.warnings(rules)
    if isinstance(rules, easy_win.Rules):
        fan = _longest_fan(rules, rolls)
        figures, table, sentences = explain_easy_win(rules)
        if not quick:
            sentences += add_costly(
                figures, rules, lambda: fan.history[-1], seconds=FIGURE_SECONDS
            )
        chart = fan if figures["percentiles"] else None
        if chart and fan.rolls < rolls:
            warnings.append("with prizes this large, fewer rolls can be charted")
        answer = _easy_win(chart, figures, "…" if quick else "missing")
    else:
        chart = WinMap(rules, (rules.passes, rules.passes))
        figures, table, sentences = explain_pass_or_roll(rules, (0, 0), chart.passes)
        answer = _pass_or_roll(chart, figures)
    if chart and not quick:
        picture = base64.b64encode(draw(chart, "png", PHONE if narrow else SLIDE))
        answer["chart"] = f"data:image/png;base64,{picture.decode()}"
    missing = figures.get("missing", [])
    return answer | {
        "table": table,
        "sentences": [sentence for sentence in sentences if sentence not in missing],
        "warnings": [f"Note: {warning}." for warning in warnings] + missing,
    }


def _longest_fan(rules: easy_win.Rules, rolls: int) -> MoneyFan:
    while rolls > 1 and is_too_large(rules, rolls, MAX_WORK):
        rolls //= 2
    return MoneyFan(rules, rolls)


def _easy_win(chart: MoneyFan | None, figures: dict[str, Any], absent: str) -> Answer:
    numbers = [["Rolls", "Broke", "Mean", "5%", "25%", "Median", "75%", "95%"]]
    history = chart.history if chart else []
    for money in history[:: -max(1, len(history) // 10)][::-1]:
        row = [f"{money.rolls:,}", percent(money.broke), f"${money.mean:.2f}"]
        numbers.append([*row, *map(dollars, money.percentiles.values())])
    broke, ahead = (
        absent if figures[key] is None else percent(figures[key])
        for key in ("broke_ever", "ahead")
    )
    headlines = [
        ("Player's edge", percent(Fraction(figures["edge"]))),
        ("Ever broke", broke),
        (f"Ahead after {chart.rolls:,}" if chart else "Ahead", ahead),
    ]
    return {"headlines": headlines, "numbers": numbers}


def _pass_or_roll(chart: WinMap, figures: dict[str, Any]) -> Answer:
    totals = range(0, chart.rules.target, -(-chart.rules.target // 25))
    numbers = [["You \\ they", *map(str, totals)]]
    for mine in totals:
        numbers.append(
            [str(mine), *(f"{whole_percent(chart.chances[mine, t])}%" for t in totals)]
        )
    win = Fraction(figures["win"])
    headlines = [
        ("Starter wins", percent(win)),
        ("Second wins", percent(1 - win)),
        ("Turns in a game", f"{figures['mean_turns']:.1f}"),
    ]
    return {"headlines": headlines, "numbers": numbers}
