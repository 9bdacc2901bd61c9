"""Run a Python program once for each case: python -m ... FILE [IMPORT...]"""

import gc
import json
import os
import signal
import sys
import types
from contextlib import suppress
from typing import Any, NoReturn

from . import patches
from .channel import Channel

MAX_QUIET_SECONDS = 2


def serve(file: str, *imports: str) -> None:
    with open(file, encoding="utf-8") as text:
        source = text.read()
    code = compile(source, file, "exec", dont_inherit=True)
    channel = Channel()
    reseed = patches.rig_numpy(channel) if "numpy" in imports else lambda: None
    for name in imports:  # Once here, not once a case.
        with suppress(Exception):
            __import__(name)
    patches.rig_random(channel)
    patches.calm(channel, source)
    sys.argv[:] = [file]
    gc.freeze()  # Or each fork would copy the pages that the collector visits.
    while (call := channel.next_case()) is not None:
        if "DICEHALL_ONCE" in os.environ or os.fork() == 0:
            reseed()
            play(channel, code, call)
        _, status, usage = os.wait3(0)
        channel.tell(f"e {status} {int(1000 * (usage.ru_utime + usage.ru_stime))}")
        channel.send()


def play(channel: Channel, code: types.CodeType, call: bytes) -> NoReturn:
    def tick(number: int, frame: Any) -> None:
        channel.quiet_seconds += 1
        if channel.quiet_seconds > MAX_QUIET_SECONDS:
            while frame.f_back and frame.f_code.co_filename != code.co_filename:
                frame = frame.f_back
            channel.end(f"l {frame.f_lineno}")

    if hasattr(signal, "setitimer"):  # It counts processor time, not the clock's.
        signal.signal(signal.SIGPROF, tick)
        signal.setitimer(signal.ITIMER_PROF, 1, 1)
    program = sys.modules["__main__"] = types.ModuleType("__main__")
    program.__file__ = code.co_filename
    caller = Caller(channel, program, call) if call else None
    try:
        with suppress(SystemExit):
            exec(code, vars(program))
        if caller:
            caller.call(None)
    except BaseException as error:
        crash(channel, code.co_filename, error)
    channel.end()


class Caller:
    """Calls one function at the moment when the program itself first would.

    By then all that the function needs is set up, with or without a __name__ guard.
    """

    def __init__(
        self, channel: Channel, program: types.ModuleType, call: bytes
    ) -> None:
        self._channel, self._program = channel, program
        self._name, self._arguments = json.loads(call)
        sys.setprofile(self._watch)

    def _watch(self, frame: types.FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if event == "call" and code.co_name == self._name:
            given = code.co_varnames[: code.co_argcount]
            self.call([type(frame.f_locals[name]).__name__ for name in given])

    def call(self, own_types: list[str] | None) -> NoReturn:
        import inspect

        sys.setprofile(None)
        function: Any = vars(self._program).get(self._name)
        try:
            inspect.signature(function).bind(*self._arguments)
        except (TypeError, ValueError):
            self._channel.end()
        self._channel.tell(f"c {json.dumps(own_types)}")
        try:
            value = function(*self._arguments)
        except BaseException as error:
            crash(self._channel, str(self._program.__file__), error)
        self._channel.end(f"v {json.dumps(value, default=repr, skipkeys=True)}")


def crash(channel: Channel, file: str, error: BaseException) -> NoReturn:
    line, trace = 0, error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == file:
            line = trace.tb_lineno
        trace = trace.tb_next
    message = " ".join(f"{type(error).__name__}: {error}"[:200].split())
    channel.end(f"x {line} {message}")


if __name__ == "__main__":
    # Keep this module alive once the program has taken its name.
    sys.modules["dicehall_rig"] = sys.modules["__main__"]
    serve(*sys.argv[1:])
