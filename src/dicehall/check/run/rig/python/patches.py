"""Put Python's dice in the checker's hands, and make pauses and screens harmless."""

from __future__ import annotations

import itertools
import os
import random
import sys
import time
import types

from dicehall.check.run.rig.python.channel import Channel

TYPE_CHECKING = False  # Importing typing would slow the start of every check.
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from typing import Any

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

    def shuffle(self: Any, x: Any, own: Any = random.Random.shuffle) -> None:
        """A die's faces are turned by one draw. All else falls alike in each game."""
        faces = list(range(1, len(x) + 1))
        if len(x) > 3 and all(type(n) is int for n in x) and sorted(x) == faces:
            turn = self._randbelow(len(x))
            x[:] = faces[turn:] + faces[:turn]
        else:
            own(types.SimpleNamespace(_randbelow=lambda n: n // 2), x)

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

    def whole(own: Any) -> Any:
        def draw(
            self: Any, low: int, high: Any = None, *more: Any, **named: Any
        ) -> Any:
            values = own(self, low, high, *more, **named)
            low, high = (0, low) if high is None else (low, high)
            if numpy.ndim(low) or numpy.ndim(high):
                return values
            highest = int(high - low) - (not named.get("endpoint"))
            return each(values, lambda v: low + channel.draw(highest, int(v - low)))

        return draw

    def unit(own: Any) -> Any:
        return lambda *given, **named: each(
            own(*given, **named), lambda value: _fraction(channel, value)
        )

    def uniform(self: Any, low: float = 0, high: float = 1, size: Any = None) -> Any:
        return numpy.add(low, numpy.subtract(high, low) * self.random(size))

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


def calm(channel: Channel, libraries: Collection[str]) -> None:
    """Supply what is harmless, where this machine differs from the student's."""

    def nothing(*arguments: Any, **named: Any) -> int:
        return 0

    def key() -> bytes:
        return channel.ask("read")[:1] or b"\r"

    def letter() -> str:
        return key().decode(errors="replace")

    vars(time)["sleep"] = nothing
    for name in ("time", "monotonic", "perf_counter"):
        vars(time)[name] = _hurried(getattr(time, name))
    vars(os).update(
        system=nothing,
        startfile=nothing,
        getlogin=lambda: os.environ["USER"],
        get_terminal_size=lambda *_: os.terminal_size((80, 24)),
        _exit=lambda status: channel.end(),
    )
    if "subprocess" in libraries:
        import subprocess

        for name in ("run", "call", "check_call"):
            vars(subprocess)[name] = _unless_screen_command(getattr(subprocess, name))
    keys = {"getch": key, "getche": key, "getwch": letter, "getwche": letter}
    stand_ins: dict[str, dict[str, Any]] = {
        "locale": {"setlocale": lambda *given, **named: "C"},
        "ctypes": {"windll": _Anything()},
        "winsound": {"__getattr__": _Anything().__getattr__},
        "IPython": {},
        "IPython.display": {"clear_output": nothing, "display": print},
        "msvcrt": keys | {"kbhit": lambda: 1},
    }
    for name in stand_ins.keys() & set(libraries):
        if name in ("locale", "ctypes"):
            __import__(name)
        module = sys.modules.setdefault(name, types.ModuleType(name))
        vars(module).update(stand_ins[name])


class _Anything(int):
    """Windows' own library: it has every function, and each does nothing."""

    def __getattr__(self, name: str) -> _Anything:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **named: Any) -> int:
        return 1


def _fraction(channel: Channel, own: float) -> float:
    return channel.draw(_UNIT - 1, int(own * _UNIT)) / _UNIT


def _reporting(channel: Channel, seed: Any) -> Any:
    def reported(*arguments: Any, **named: Any) -> Any:
        channel.tell("seed")
        return seed(*arguments, **named)

    return reported


def _hurried(clock: Callable[[], float]) -> Callable[[], float]:
    """A program that waits by watching the clock sees it race."""
    calls = itertools.count()
    return lambda: clock() + next(calls) // 1000


def _unless_screen_command(own: Any) -> Any:
    def run(args: Any, *more: Any, **named: Any) -> Any:
        if set(str(args).lower().replace("'", " ").split()) & set(_SCREEN_COMMANDS):
            args, named["shell"] = "exit", True
        return own(args, *more, **named)

    return run
