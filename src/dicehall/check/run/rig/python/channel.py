"""The Python rig's line to the checker."""

from __future__ import annotations

import io
import os
import sys
import zlib
from itertools import islice
from types import FrameType

TYPE_CHECKING = False  # To keep the rig small; __init__.py says why.
if TYPE_CHECKING:
    from typing import Any, NoReturn

_NOT_THE_PROGRAM = ("random", "secrets", "numpy", __package__)
_sites: dict[tuple[int, ...], int] = {}
_leave = os._exit


class _Output(io.BufferedWriter):
    """Goes out when the checker must see it, however often the program flushes."""

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass


class _Input(io.RawIOBase):
    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        line = self._channel.ask("read")[: len(buffer) - 1] + b"\n"
        buffer[: len(line)] = line
        return len(line)


class Channel:
    def __init__(self) -> None:
        self._orders = io.BufferedReader(io.FileIO(os.dup(0)))
        self._output = _Output(io.FileIO(os.dup(1), "w"), 1 << 16)
        self._mark = os.environ.pop("DICEHALL_MARK").encode()
        self._text = io.TextIOWrapper(
            self._output, "utf-8", "replace", "\n", write_through=True
        )
        typed = io.TextIOWrapper(io.BufferedReader(_Input(self)), "utf-8")
        for name, stream in ("in", typed), ("out", self._text), ("err", self._text):
            vars(sys).update({f"std{name}": stream, f"__std{name}__": stream})
        self.quiet_ticks = self.seconds_later = 0
        self.playing = False  # If not, a library is loading.

    def next_game(self) -> bytes | None:
        """Wait for a game, and return the call that it asks for, if any."""
        if not (line := self._orders.readline()):
            return None
        _, seconds, call = line.split(b" ", 2)
        self.seconds_later = int(seconds)
        return call.strip()

    def tell(self, report: str) -> None:
        if sys.stdout is not self._text:
            sys.stdout.flush()
        self._output.write(self._mark + report.encode("utf-8", "replace") + b"\n")

    def send(self) -> None:
        io.BufferedWriter.flush(self._output)

    def end(self, report: str = "") -> NoReturn:
        """Leave at once: a bare `except` would catch anything gentler."""
        try:
            if report:
                self.tell(report)
            sys.stdout.flush()
        finally:
            self.send()
            _leave(0)

    def ask(self, report: str) -> bytes:
        self.quiet_ticks = 0
        self.tell(report)
        self.send()
        _, answered, reply = self._orders.readline().partition(b" ")
        if not answered:
            _leave(0)
        return reply.rstrip(b"\r\n")

    def draw(self, highest: int, own: int) -> int:
        """A number from 0 to `highest`, in place of the program's own."""
        if not self.playing:
            return own
        return int(self.ask(f"draw {_site()} {highest} {own}"))


def _site() -> int:
    frame: Any = sys._getframe(3)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(
        _NOT_THE_PROGRAM
    ):
        frame = frame.f_back
    outer = frame.f_back or frame
    key = id(frame.f_code), frame.f_lasti, id(outer.f_code), outer.f_lasti
    if key not in _sites:
        _sites[key] = zlib.crc32(f"{_position(frame)} {_position(outer)}".encode())
    return _sites[key]


def _position(frame: FrameType) -> tuple[object, ...]:
    """By line and column. The instruction shifts once Python specialises a call."""
    code = frame.f_code
    _, line, _, column = next(islice(code.co_positions(), frame.f_lasti // 2, None))
    return os.path.basename(code.co_filename), line, column
