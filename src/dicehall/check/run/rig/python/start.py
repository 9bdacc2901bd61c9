"""Run a Python program once for each game: python start.py FILE [LIBRARY...]"""

from __future__ import annotations
import __future__

import atexit
import gc
import os
import signal
import sys
import types
from contextlib import suppress

from dicehall.check.run.rig.python import blame, patches
from dicehall.check.run.rig.python.channel import Channel

TYPE_CHECKING = False  # Importing typing would slow the start of every check.
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from dicehall.check.run.rig.python.caller import Caller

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
        if call:  # Only now, since it is slow to load and seldom wanted.
            from dicehall.check.run.rig.python.caller import Caller
        if "DICEHALL_ONCE" in os.environ or os.fork() == 0:
            reseed()
            play(channel, code, Caller(channel, call) if call else None)
        _, status, usage = os.wait3(0)
        used = int(1000 * (usage.ru_utime + usage.ru_stime))
        channel.tell(f"end {status & 0x7F} {used}")
        channel.send()


def play(channel: Channel, code: types.CodeType, caller: Caller | None) -> NoReturn:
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
    if caller:
        caller.watch(vars(program))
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


if __name__ == "__main__":
    # Keep this module alive once the program has taken its name.
    sys.modules["dicehall_rig"] = sys.modules["__main__"]
    serve(*sys.argv[1:])
