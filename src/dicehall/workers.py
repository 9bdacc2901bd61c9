"""The one pool of worker processes: for a class, the Check page and the Odds page."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing.connection import Connection, wait
from multiprocessing.queues import SimpleQueue
from typing import TypeVar

Result = TypeVar("Result")


class Pool:
    """Its workers end with this process, however that ends, after a `last_act`."""

    def __init__(
        self, jobs: int, *, serves: bool, last_act: Callable[[], None] | None = None
    ) -> None:
        self._jobs, self._serves, self._last_act = jobs, serves, last_act
        self._open()

    def submit(self, work: Callable[[], Result]) -> Future[Result]:
        """If the workers were killed, it hires others."""
        try:
            return self._executor.submit(_afresh, work)
        except BrokenExecutor:
            self._open()
            return self._executor.submit(_afresh, work)

    def close(self, *, at_once: bool = False) -> None:
        """It must wait: a pool that is still closing can fail as Python exits."""
        if at_once:
            self._dismissal.send(None)
        self._executor.shutdown(wait=True, cancel_futures=True)

    def renew(self) -> None:
        """Cut off whatever is being done. Later work gets new workers."""
        self._dismissal.send(None)
        self._executor.shutdown(wait=False, cancel_futures=True)
        self._open()

    def _open(self) -> None:
        # A server has threads, so its workers must not be forked from it.
        context = multiprocessing.get_context("spawn" if self._serves else None)
        every = cores()
        seats: SimpleQueue[list[int]] = context.SimpleQueue()
        for job in range(self._jobs):
            # If every core is needed, two workers must not settle on the same one.
            seats.put([every[job % len(every)]] if self._jobs >= len(every) else [])
        notice, self._dismissal = context.Pipe(duplex=False)
        given = seats, self._serves, notice, self._last_act
        self._executor = ProcessPoolExecutor(self._jobs, context, _start, given)


def cores() -> list[int]:
    if sys.platform == "linux":
        return sorted(os.sched_getaffinity(0))
    return list(range(min(os.cpu_count() or 1, 61)))  # The most that Windows allows.


def within(seconds: float, steps: Iterator[Result]) -> tuple[list[Result], bool]:
    """For a worker: the steps made in time, and whether it is still at the next."""
    made: list[Result] = []
    troubles: list[Exception] = []

    def work() -> None:
        try:
            made.extend(steps)
        except Exception as trouble:
            troubles.append(trouble)

    (thread := threading.Thread(target=work, daemon=True)).start()
    thread.join(seconds)
    is_late = thread.is_alive()
    if troubles:
        raise troubles[0]
    return made[:], is_late


def _afresh(work: Callable[[], Result]) -> Result:
    """A check leaves its games in cycles, which Python is slow to look for."""
    gc.collect()
    return work()


def _start(
    seats: "SimpleQueue[list[int]]",
    serves: bool,
    notice: Connection,
    last_act: Callable[[], None] | None,
) -> None:
    # A worker ignores Ctrl-C, so that it cleans up after the program that it has.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_end, args=(notice, last_act), daemon=True).start()
    if (core := seats.get()) and sys.platform == "linux":
        os.sched_setaffinity(0, core)
    if serves and hasattr(os, "nice"):
        os.nice(5)  # The games on this server come first.


def _end(notice: Connection, last_act: Callable[[], None] | None) -> None:
    """A parent that is killed outright can give no notice."""
    parent = multiprocessing.parent_process()
    assert parent
    wait([notice, parent.sentinel])
    if last_act:
        last_act()
    os._exit(1)
