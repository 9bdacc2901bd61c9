"""Put Ctrl-C and SIGTERM off until a safe moment.

Raised just anywhere, KeyboardInterrupt can leave a lock of `threading` half released.
"""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_received: list[int] = []


@contextmanager
def deferred() -> Iterator[None]:
    """Within the block, only `heed` raises KeyboardInterrupt; and then its end."""
    usual = {
        number: signal.signal(number, lambda number, frame: _received.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        try:
            heed()
        finally:
            _received.clear()


def is_pending() -> bool:
    return bool(_received)


def heed() -> None:
    if _received:
        raise KeyboardInterrupt
