"""Run a Python program once for each game: python start.py FILE [LIBRARY...]"""

from __future__ import annotations
import __future__

import atexit
import builtins
import gc
import os
import sys
import types

from dicehall.check.run.rig.python import blame, patches
from dicehall.check.run.rig.python.channel import Channel

TYPE_CHECKING = False  # To keep the rig small; __init__.py says why.
if TYPE_CHECKING:
    import signal
    from typing import Any, NoReturn

    from dicehall.check.run.rig.python.caller import Caller
else:
    import _signal as signal  # Without the enums that `signal` wraps this in.

HAS_TIMER = hasattr(signal, "setitimer")  # It counts processor time, not the clock's.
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
        try:
            __import__(name)
        except Exception:
            continue
    sys.argv[:] = [file]
    # An IDE puts the project's folder on the path, as well as the file's own.
    folders = os.path.relpath(file).split(os.sep)[:-1]
    sys.path[:0] = [
        os.path.abspath(os.path.join(".", *folders[:n]))
        for n in range(len(folders), -1, -1)
    ]
    sys.setrecursionlimit(MAX_DEPTH)
    program = sys.modules["__main__"] = types.ModuleType("__main__")
    program.__file__, program.__package__ = file, ".".join(folders)
    if file.lower().endswith(".ipynb"):
        vars(builtins)["display"] = patches.display
    watch_for_loops(channel)
    gc.freeze()  # Or each fork would copy the pages that the collector visits.
    while (call := channel.next_game()) is not None:
        if call:  # Only now, since it is slow to load and seldom wanted.
            from dicehall.check.run.rig.python.caller import Caller
        if "DICEHALL_ONCE" in os.environ or os.fork() == 0:
            reseed()
            play(channel, code, vars(program), Caller(channel, call) if call else None)
        _, status, usage = os.wait3(0)
        used = int(1000 * (usage.ru_utime + usage.ru_stime))
        channel.tell(f"end {status & 0x7F} {used}")
        channel.send()


def watch_for_loops(channel: Channel) -> None:
    def tick(number: int, frame: Any) -> None:
        channel.quiet_ticks += 1
        if channel.quiet_ticks > MAX_QUIET_TICKS:
            frames = []
            while frame:
                frames.append((frame, frame.f_lineno))
                frame = frame.f_back
            channel.end(f"loop {blame.where(frames[::-1])}")

    if HAS_TIMER:
        signal.signal(signal.SIGPROF, tick)


def play(
    channel: Channel, code: types.CodeType, names: dict[str, Any], caller: Caller | None
) -> NoReturn:
    if HAS_TIMER:
        signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)
    if caller:
        caller.watch(names)
    channel.playing = True
    try:
        exec(code, names)
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            print(leaving.code)
    except BaseException as error:
        if not caller:
            channel.end(blame.crash_report(error))
    if caller:
        caller.call(names, [])
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    channel.end()


if __name__ == "__main__":
    # Keep this module alive once the program has taken its name.
    sys.modules["dicehall_rig"] = sys.modules["__main__"]
    serve(*sys.argv[1:])
