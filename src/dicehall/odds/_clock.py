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

_deadline = ContextVar("deadline", default=inf)


@contextmanager
def within(seconds: float = SECONDS) -> Iterator[None]:
    before = _deadline.set(monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(before)


def stop_if_late(refusal: TooLarge) -> None:
    if monotonic() > _deadline.get():
        raise refusal
