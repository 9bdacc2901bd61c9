"""Check a whole class, on every core."""

import queue
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from functools import partial

from dicehall.check.adapter.guesses import Hints
from dicehall.check.classroom.entry import Entry
from dicehall.check.classroom.submissions import Submission, check
from dicehall.check.games import Assignment
from dicehall.check.run import interrupts, sandbox
from dicehall.workers import Pool, cores

# With many more jobs than cores, right programs would run out of time.
MAX_JOBS_PER_CORE = 4


def check_all(
    entries: list[Entry], assignment: Assignment, hints: list[Hints], jobs: int | None
) -> Iterator[tuple[int, Submission]]:
    """Each result as it is ready, with its place in the list."""
    count = len(cores())
    jobs = min(jobs or count, MAX_JOBS_PER_CORE * count, len(entries))
    workers = Pool(jobs, serves=False, last_act=sandbox.kill_all)
    finished: queue.SimpleQueue[Future[Submission]] = queue.SimpleQueue()
    try:
        places = {}
        for place, entry in enumerate(entries):
            future = workers.submit(partial(check, entry, assignment, hints[place]))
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
        workers.close()
