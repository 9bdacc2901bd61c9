"""Run a Python program once for each game: python start.py FILE [LIBRARY...]"""

import __future__

import atexit
import gc
import json
import os
import signal
import sys
import types
from contextlib import suppress
from typing import Any, NoReturn

from dicehall.check.run.rig.python import blame, patches
from dicehall.check.run.rig.python.channel import Channel

TICK_SECONDS, MAX_QUIET_TICKS = 0.1, 20
MAX_DEPTH = 20_000  # A game that calls itself for each roll must last a long game.


def serve(file: str, *libraries: str) -> None:
    file = os.path.abspath(file)
    with open(file, encoding="utf-8") as text:
        # Python 3.14 leaves annotations unread, and they do nothing in a game.
        lazy = __future__.annotations.compiler_flag
        code = compile(text.read(), file, "exec", lazy, dont_inherit=True)
    channel = Channel()
    reseed = patches.rig_numpy(channel) if "numpy" in libraries else lambda: None
    patches.rig_random(channel)
    patches.calm(channel, libraries)
    for name in libraries:  # Once here, not once a game.
        with suppress(Exception):
            __import__(name)
    sys.argv[:] = [file]
    # An IDE puts the project's folder on the path, as well as the file's own.
    folders = os.path.relpath(file).split(os.sep)[:-1]
    sys.path[:0] = [
        os.path.abspath(os.path.join(".", *folders[:n]))
        for n in range(len(folders), -1, -1)
    ]
    sys.setrecursionlimit(MAX_DEPTH)
    gc.freeze()  # Or each fork would copy the pages that the collector visits.
    while (call := channel.next_game()) is not None:
        if "DICEHALL_ONCE" in os.environ or os.fork() == 0:
            reseed()
            play(channel, code, call)
        _, status, usage = os.wait3(0)
        used = int(1000 * (usage.ru_utime + usage.ru_stime))
        channel.tell(f"end {status & 0x7F} {used}")
        channel.send()


def play(channel: Channel, code: types.CodeType, call: bytes) -> NoReturn:
    def tick(number: int, frame: Any) -> None:
        channel.quiet_ticks += 1
        if channel.quiet_ticks > MAX_QUIET_TICKS:
            frames = []
            while frame:
                frames.append((frame, frame.f_lineno))
                frame = frame.f_back
            channel.end(f"loop {blame.where(frames[::-1])}")

    if hasattr(signal, "setitimer"):  # It counts processor time, not the clock's.
        signal.signal(signal.SIGPROF, tick)
        signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)
    program = sys.modules["__main__"] = types.ModuleType("__main__")
    program.__file__ = code.co_filename
    program.__package__ = ".".join(os.path.relpath(code.co_filename).split(os.sep)[:-1])
    caller = Caller(channel, program, *json.loads(call)) if call else None
    channel.playing = True
    try:
        exec(code, vars(program))
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            print(leaving.code)
    except BaseException as error:
        if not caller:
            channel.end(blame.crash_report(error))
    if caller:
        caller.call(vars(program), [])
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    channel.end()


class Caller:
    """Calls one function at the moment when the program itself first would.

    By then all that the function needs is set up, with or without a __name__ guard.
    An early call is made at the program's first step after defining it.
    """

    def __init__(
        self,
        channel: Channel,
        program: types.ModuleType,
        name: str,
        arguments: list[object],
        early: bool,
    ) -> None:
        self._channel, self._program = channel, vars(program)
        self._name, self._arguments, self._early = name, arguments, early
        sys.setprofile(self._watch)

    def _watch(self, frame: types.FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if event == "call" and code.co_name == self._name:
            given = code.co_varnames[: code.co_argcount]
            types = [type(frame.f_locals[name]).__name__ for name in given]
            self.call(frame.f_globals, types)
        elif self._early and event.endswith("call") and self._name in self._program:
            self.call(self._program, [])

    def call(self, names: dict[str, Any], own_types: list[str]) -> NoReturn:
        sys.setprofile(None)
        function = names.get(self._name)
        if not _takes(function, len(self._arguments)):
            self._channel.end()
        assert function
        self._channel.tell(f"call {json.dumps(own_types)}")
        try:
            value = function(*self._arguments)
        except SystemExit:
            self._channel.end()
        except BaseException as error:
            self._channel.end(blame.crash_report(error))
        self._channel.end(f"return {json.dumps(value, default=repr, skipkeys=True)}")


def _takes(function: object, count: int) -> bool:
    if not isinstance(function, types.FunctionType):
        return False
    most = function.__code__.co_argcount
    return most - len(function.__defaults__ or ()) <= count <= most


if __name__ == "__main__":
    # Keep this module alive once the program has taken its name.
    sys.modules["dicehall_rig"] = sys.modules["__main__"]
    serve(*sys.argv[1:])
