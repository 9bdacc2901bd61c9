"""Put Python's dice in the checker's hands, and make pauses and screens harmless."""

import itertools
import os
import random
import sys
import time
import types
from collections.abc import Callable
from typing import Any

from .channel import Channel

_UNIT = 2**53
_SCREEN_COMMANDS = ("cls", "clear", "pause", "color", "title", "chcp")


def rig_random(channel: Channel) -> None:
    """Every method of `random` and `secrets` comes down to `_randbelow` or `random`."""
    kinds: tuple[Any, ...] = (random.SystemRandom, random.Random)
    for kind in kinds:

        def below(self: Any, n: int, own: Any = kind._randbelow) -> int:
            return channel.draw(n - 1, own(self, n))

        def unit(self: Any, own: Any = kind.random) -> float:
            return _fraction(channel, own(self))

        kind._randbelow, kind.random = below, unit

    def choice(self: Any, items: Any, own: Any = random.Random.choice) -> Any:
        if all(str(item).isdecimal() for item in items[:200]):
            items = sorted(items, key=int)  # So that the nth choice is the nth face.
        return own(self, items)

    kinds[1].choice = choice
    kinds[1].seed = _reporting(channel, random.Random.seed)
    for name in ("random", "choice", "seed"):
        setattr(random, name, getattr(vars(random)["_inst"], name))


def rig_numpy(channel: Channel) -> Callable[[], None]:
    """Returns what a forked process must call to get dice of its own."""
    import numpy
    import numpy.ma  # Or numpy.unique would load it in every case.

    def each(values: Any, change: Callable[[Any], Any]) -> Any:
        if not isinstance(values, numpy.ndarray):
            return type(values)(change(values))
        for place in range(values.size):
            values.flat[place] = change(values.flat[place])
        return values

    def whole(own: Any) -> Any:
        def draw(
            self: Any, low: int, high: Any = None, *more: Any, **named: Any
        ) -> Any:
            values = own(self, low, high, *more, **named)
            low, high = (0, low) if high is None else (low, high)
            highest = int(high - low) - (not named.get("endpoint"))
            return each(values, lambda v: low + channel.draw(highest, int(v - low)))

        return draw

    def unit(own: Any) -> Any:
        return lambda *given, **named: each(
            own(*given, **named), lambda value: _fraction(channel, value)
        )

    def uniform(self: Any, low: float = 0, high: float = 1, size: Any = None) -> Any:
        return low + (high - low) * self.random(size)

    def rigged(kind: Any, integers: str, fractions: str) -> Any:
        methods = {
            integers: whole(getattr(kind, integers)),
            fractions: unit(getattr(kind, fractions)),
            "uniform": uniform,
        }
        return type(kind.__name__, (kind,), methods)

    module: Any = numpy.random
    module.RandomState = rigged(module.RandomState, "randint", "random_sample")
    module.Generator = rigged(module.Generator, "integers", "random")
    shared = module.RandomState()
    for name in module.__all__:
        if hasattr(shared, name):
            setattr(module, name, getattr(shared, name))
    module.seed = _reporting(channel, shared.seed)
    module.default_rng = _reporting(
        channel, lambda seed=None: module.Generator(module.PCG64(seed))
    )
    return lambda: shared.seed()


def calm(channel: Channel, source: str) -> None:
    def nothing(*arguments: Any, **named: Any) -> int:
        return 0

    def key() -> bytes:
        return channel.ask()[:1] or b"\r"

    vars(time)["sleep"] = vars(os)["system"] = nothing
    vars(os)["get_terminal_size"] = lambda *_: os.terminal_size((80, 24))
    for name in ("time", "monotonic", "perf_counter"):
        vars(time)[name] = _hurried(getattr(time, name))
    if "subprocess" in source:
        import subprocess

        for name in ("run", "call", "check_call"):
            vars(subprocess)[name] = _unless_screen_command(getattr(subprocess, name))
    windows_only: dict[str, dict[str, Any]] = {
        "winsound": {"Beep": nothing, "MessageBeep": nothing, "PlaySound": nothing},
        "msvcrt": {"getch": key, "getwch": lambda: key().decode(), "kbhit": lambda: 1},
    }
    for name, functions in windows_only.items():
        if name in source:
            module = sys.modules.setdefault(name, types.ModuleType(name))
            vars(module).update(functions)


def _fraction(channel: Channel, own: float) -> float:
    return channel.draw(_UNIT - 1, int(own * _UNIT)) / _UNIT


def _reporting(channel: Channel, seed: Any) -> Any:
    def reported(*arguments: Any, **named: Any) -> Any:
        channel.tell("s")
        return seed(*arguments, **named)

    return reported


def _hurried(clock: Callable[[], float]) -> Callable[[], float]:
    """A program that waits by watching the clock sees it race."""
    calls = itertools.count()
    return lambda: clock() + next(calls) // 1000


def _unless_screen_command(own: Any) -> Any:
    def run(command: Any, *more: Any, **named: Any) -> Any:
        words = command.split() if isinstance(command, str) else command
        return 0 if words[0] in _SCREEN_COMMANDS else own(command, *more, **named)

    return run
