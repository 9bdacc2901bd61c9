"""The Python rig's line to the checker."""

import io
import os
import sys
from collections import Counter
from itertools import islice
from types import FrameType
from typing import Any, NoReturn

NOISE, LISTED, REAL = range(3)
_NOT_THE_PROGRAM = ("random", "secrets", "numpy", __package__)
_sites: dict[tuple[int, ...], int] = {}


class _Output(io.BufferedWriter):
    """Goes out when the checker must see it, however often the program flushes."""

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass


class _Input(io.RawIOBase):
    def __init__(self, channel: "Channel") -> None:
        self._channel = channel

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        line = self._channel.ask()[: len(buffer) - 1] + b"\n"
        buffer[: len(line)] = line
        return len(line)


class Channel:
    def __init__(self) -> None:
        self._orders = io.BufferedReader(io.FileIO(os.dup(0)))
        self._output = _Output(io.FileIO(os.dup(1), "w"), 1 << 16)
        self._mark = os.environ.pop("DICEHALL_MARK").encode()
        self._text = sys.stdout = sys.stderr = io.TextIOWrapper(
            self._output, "utf-8", "replace", "\n", write_through=True
        )
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Input(self)), "utf-8")
        self._counts: Counter[int] = Counter()
        self._drawn = self.quiet_seconds = 0
        self._mode = -1

    def next_case(self) -> bytes | None:
        """Take a case's orders, and return the call that it asks for, if any."""
        line = self._orders.readline()
        if not line:
            return None
        numbers, _, call = line.partition(b"\t")
        values = list(map(int, numbers.split()))
        self._mode, self._sides, self._salt, self._shaken, self._limit, n = values[:6]
        self._sites, self._faces = values[6 : 6 + n], values[7 + n :]
        return call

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
            os._exit(0)

    def ask(self) -> bytes:
        self.quiet_seconds = 0
        self.tell("r")
        self.send()
        reply = self._orders.readline()
        if not reply.startswith(b"="):
            os._exit(0)
        return reply[1:].rstrip(b"\r\n")

    def draw(self, highest: int, own: int) -> int:
        """A number from 0 to `highest`, in place of the program's own."""
        if self._mode < 0:
            return own  # A library is loading.
        site = _site()
        is_die = not self._sites or site in self._sites
        if is_die and self._drawn == self._limit:
            self.end("o")
        if self._mode == REAL:
            value = own
        elif self._mode == LISTED and is_die:
            value = _value_for(self._faces[self._drawn] - 1, self._sides, highest)
        else:
            self._counts[site] += 1
            salt = self._salt if site != self._shaken else ~self._salt
            value = _scrambled(site, self._counts[site], salt) % (highest + 1)
        if is_die:
            self._drawn += 1
            self.quiet_seconds = 0
            self.tell(f"d {site} {highest} {value}")
        return value


def _site() -> int:
    """Two frames, since one helper function may draw both dice and pauses."""
    frame: Any = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(
        _NOT_THE_PROGRAM
    ):
        frame = frame.f_back
    outer = frame.f_back or frame
    key = id(frame.f_code), frame.f_lasti, id(outer.f_code), outer.f_lasti
    if key not in _sites:
        _sites[key] = hash((_position(frame), _position(outer))) % 2**31 + 1
    return _sites[key]


def _position(frame: FrameType) -> tuple[int, int]:
    """A line and column. The instruction shifts once Python has specialised a call."""
    positions = frame.f_code.co_positions()
    _, line, _, column = next(islice(positions, frame.f_lasti // 2, None))
    return line or 0, column or 0


def _value_for(index: int, sides: int, highest: int) -> int:
    """A value that gives this face by remainder and by scaling alike."""
    if highest < 2 * sides * sides:
        return index % (highest + 1)
    middle = highest // (2 * sides) * (2 * index + 1)
    return middle - middle % sides + index


def _scrambled(*parts: int) -> int:
    value = 0
    for part in (*parts, 0):
        value = (value + part) * 0x9E3779B97F4A7C15 % 2**64
        value ^= value >> 29
    return value
