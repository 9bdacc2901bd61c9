"""Put Python's dice in the checker's hands, and make pauses and screens harmless.

Each stand-in takes and refuses what the real thing does. Where it can, it asks the
real thing first, through `really`.
"""

from __future__ import annotations

import itertools
import operator
import os
import random
import sys
import time
import types

from dicehall.check.run.rig.python.blame import really
from dicehall.check.run.rig.python.channel import Channel

TYPE_CHECKING = False  # To keep the rig small; __init__.py says why.
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from typing import Any

_UNIT = 2**53
_LONGEST_SLEEP = 2**63 / 1e9  # Python counts in nanoseconds.
_SCREEN_COMMANDS = ("cls", "clear", "pause", "color", "title", "chcp")


def rig_random(channel: Channel) -> None:
    """Every method of `random` and `secrets` comes down to `_randbelow` or `random`."""

    def below(own: Any) -> Any:
        def draw(self: Any, n: int) -> int:
            value = really(own, self, n)
            return channel.draw(n - 1, value)

        return draw

    def unit(own: Any) -> Any:
        return lambda self: _fraction(channel, own(self))

    def shuffle(self: Any, x: Any) -> None:
        """A die's faces are turned by one draw. All else falls alike in each game."""
        is_numbers = isinstance(x, list) and all(type(n) is int for n in x)
        if is_numbers and len(x) > 3 and sorted(x) == list(range(1, len(x) + 1)):
            faces, turn = sorted(x), self._randbelow(len(x))
            x[:] = faces[turn:] + faces[:turn]
        else:
            really(own_shuffle, types.SimpleNamespace(_randbelow=lambda n: n // 2), x)

    own_shuffle = random.Random.shuffle
    kinds: tuple[Any, ...] = (random.SystemRandom, random.Random)
    for kind in kinds:
        kind._randbelow, kind.random = below(kind._randbelow), unit(kind.random)
    kinds[1].shuffle = shuffle
    kinds[1].seed = _reporting(channel, random.Random.seed)
    for name in ("random", "shuffle", "seed"):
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

    def bounds(
        low: Any, high: Any = None, size: Any = 0, dtype: Any = 0, endpoint: Any = False
    ) -> tuple[Any, Any, bool]:
        return (0, low, bool(endpoint)) if high is None else (low, high, bool(endpoint))

    def whole(own: Any) -> Any:
        def draw(self: Any, *given: Any, **named: Any) -> Any:
            values = really(own, self, *given, **named)
            low, high, has_end = bounds(*given, **named)
            if numpy.ndim(low) or numpy.ndim(high):
                return values
            low, highest = int(low), int(high) - int(low) - (not has_end)
            return each(values, lambda v: low + channel.draw(highest, int(v) - low))

        return draw

    def unit(own: Any) -> Any:
        return lambda *given, **named: each(
            really(own, *given, **named), lambda value: _fraction(channel, value)
        )

    def spread(own: Any) -> Any:
        def uniform(self: Any, low: Any = 0, high: Any = 1, size: Any = None) -> Any:
            values = really(own, self, low, high, size)
            low, high = numpy.asarray(low, float), numpy.asarray(high, float)
            drawn = low + (high - low) * self.random(numpy.shape(values))
            return drawn if isinstance(values, numpy.ndarray) else float(drawn)

        return uniform

    def rigged(kind: Any, integers: str, fractions: str) -> Any:
        methods = {
            integers: whole(getattr(kind, integers)),
            fractions: unit(getattr(kind, fractions)),
            "uniform": spread(kind.uniform),
        }
        return type(kind.__name__, (kind,), methods)

    def default_rng(seed: Any = None) -> Any:
        channel.tell("seed")
        made = really(own_default_rng, seed)
        return made if made is seed else module.Generator(made.bit_generator)

    module: Any = numpy.random
    own_default_rng = module.default_rng
    module.RandomState = rigged(module.RandomState, "randint", "random_sample")
    module.Generator = rigged(module.Generator, "integers", "random")
    shared = module.RandomState()
    for name in module.__all__:
        if hasattr(shared, name):
            setattr(module, name, getattr(shared, name))
    _put(module, seed=_reporting(channel, shared.seed))
    module.default_rng = default_rng
    return lambda: shared.seed()


def calm(channel: Channel, libraries: Collection[str]) -> None:
    """Supply what is harmless, where this machine differs from the student's."""

    def sleep(seconds: Any, /) -> None:
        if not isinstance(seconds, float):
            seconds = really(operator.index, seconds)
        if not 0 <= seconds < _LONGEST_SLEEP:
            really(own_sleep, seconds)

    def system(command: Any) -> int:
        really(os.fspath, command)
        return 0

    def leave(status: Any) -> None:
        really(operator.index, status)
        channel.end()

    def setlocale(category: Any, locale: Any = None) -> str:
        really(operator.index, category)
        return "C"

    def key() -> bytes:
        return channel.ask("read")[:1] or b"\r"

    def letter() -> str:
        return key().decode(errors="replace")

    own_sleep = time.sleep
    _put(time, sleep=sleep)
    for name in ("time", "monotonic", "perf_counter"):
        _put(time, **{name: _hurried(getattr(time, name), channel)})
    _put(
        os,
        system=system,
        startfile=_Anything(),
        getlogin=lambda: os.environ["USER"],
        get_terminal_size=lambda fd=1, /: os.terminal_size((80, 24)),
        _exit=leave,
    )
    if "subprocess" in libraries:
        import subprocess

        for name in ("run", "call", "check_call"):
            vars(subprocess)[name] = _unless_screen_command(getattr(subprocess, name))
    keys = {"getch": key, "getche": key, "getwch": letter, "getwche": letter}
    screen = {"clear_output": lambda wait=False: None, "display": display}
    stand_ins: dict[str, dict[str, Any]] = {
        "locale": {"setlocale": setlocale},
        "ctypes": {"windll": _Anything()},
        "winsound": {"__getattr__": _Anything().__getattr__},
        "IPython": {"display": types.SimpleNamespace(**screen)},
        "IPython.display": screen,
        "msvcrt": keys | {"kbhit": lambda: 1},
    }
    for name in stand_ins.keys() & set(libraries):
        if name in ("locale", "ctypes"):
            __import__(name)
        module = sys.modules.setdefault(name, types.ModuleType(name))
        vars(module).update(stand_ins[name])


def display(*things: Any, **options: Any) -> None:
    print(*things, sep="\n")


class _Anything(int):
    """Windows' own library: it has every function, and each does nothing."""

    def __getattr__(self, name: str) -> _Anything:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **named: Any) -> int:
        return 1


def _put(module: types.ModuleType, **stand_ins: Any) -> None:
    """Like a built-in function, each gains no `self` when a class holds it."""
    vars(module).update({name: staticmethod(one) for name, one in stand_ins.items()})


def _fraction(channel: Channel, own: float) -> float:
    return channel.draw(_UNIT - 1, int(own * _UNIT)) / _UNIT


def _reporting(channel: Channel, seed: Any) -> Any:
    def reported(*arguments: Any, **named: Any) -> Any:
        channel.tell("seed")
        return really(seed, *arguments, **named)

    return reported


def _hurried(clock: Callable[[], float], channel: Channel) -> Callable[[], float]:
    """A program that waits by watching the clock sees it race."""
    calls = itertools.count()
    return lambda: clock() + channel.seconds_later + next(calls) // 1000


def _unless_screen_command(own: Any) -> Any:
    def run(args: Any, *more: Any, **named: Any) -> Any:
        if set(str(args).lower().replace("'", " ").split()) & set(_SCREEN_COMMANDS):
            args, named["shell"] = "exit", True
        return really(own, args, *more, **named)

    return run
