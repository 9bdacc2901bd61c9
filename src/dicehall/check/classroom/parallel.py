"""Check a whole class, on every core."""

import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing.context import BaseContext
from multiprocessing.queues import SimpleQueue

from dicehall.check.adapter.guesses import Hints
from dicehall.check.classroom.entry import Entry
from dicehall.check.classroom.submissions import Submission, check
from dicehall.check.games import Assignment
from dicehall.check.run import interrupts, sandbox

# With many more jobs than cores, right programs would run out of time.
MAX_JOBS_PER_CORE = 4


def check_all(
    entries: list[Entry], assignment: Assignment, hints: list[Hints], jobs: int | None
) -> Iterator[tuple[int, Submission]]:
    """Each result as it is ready, with its place in the list."""
    count = len(cores())
    workers = pool(
        min(jobs or count, MAX_JOBS_PER_CORE * count, len(entries)),
        multiprocessing.get_context(),
    )
    finished: queue.SimpleQueue[Future[Submission]] = queue.SimpleQueue()
    try:
        places = {}
        for place, entry in enumerate(entries):
            future = workers.submit(check, entry, assignment, hints[place])
            future.add_done_callback(finished.put)
            places[future] = place
        while places:
            interrupts.heed()
            try:
                future = finished.get(timeout=sandbox.LOOK_SECONDS)
            except queue.Empty:
                continue
            place = places.pop(future)
            try:
                yield place, future.result()
            except BrokenExecutor:  # Something killed a worker: go on without them.
                yield place, check(entries[place], assignment, hints[place])
    finally:
        # It must wait: a pool that is still closing can fail as Python exits.
        workers.shutdown(wait=True, cancel_futures=True)


def pool(jobs: int, context: BaseContext) -> ProcessPoolExecutor:
    every = cores()
    seats: SimpleQueue[list[int]] = context.SimpleQueue()
    for job in range(jobs):
        # If every core is needed, two workers must not settle on the same one.
        seats.put([every[job % len(every)]] if jobs >= len(every) else [])
    return ProcessPoolExecutor(jobs, context, _start_worker, (seats,))


def cores() -> list[int]:
    if sys.platform == "linux":
        return sorted(os.sched_getaffinity(0))
    return list(range(min(os.cpu_count() or 1, 61)))  # The most that Windows allows.


def _start_worker(seats: "SimpleQueue[list[int]]") -> None:
    # A worker ignores Ctrl-C, so that it cleans up after the program that it has.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if (core := seats.get()) and sys.platform == "linux":
        os.sched_setaffinity(0, core)


def _end_with_parent() -> None:
    """A command that is killed outright cannot tell its workers."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    sandbox.kill_all()
    os._exit(1)
