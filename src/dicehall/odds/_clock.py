"""A time limit on one figure, for work that cannot be estimated beforehand.

The library's own functions have none, unless they are called inside `within`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

from dicehall.rules import TooLarge

SECONDS = 8.0

_limit = ContextVar("limit", default=(inf, inf))  # The deadline, and the seconds given.


class TooSlow(TooLarge):
    """Time ran out, which may say more of the computer than of the question."""

    def __str__(self) -> str:
        seconds, remedy = self.args
        return (
            f"Time ran out after {seconds:g} seconds. The computer may be busy: "
            f"try again, or try {remedy}."
        )


@contextmanager
def within(seconds: float = SECONDS) -> Iterator[None]:
    before = _limit.set((monotonic() + seconds, seconds))
    try:
        yield
    finally:
        _limit.reset(before)


def stop_if_late(remedy: str) -> None:
    deadline, seconds = _limit.get()
    if monotonic() > deadline:
        raise TooSlow(seconds, remedy)
