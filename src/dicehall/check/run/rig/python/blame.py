"""Where a Python program crashed, and whether anything else may be the cause."""

from __future__ import annotations

import os
import sys
from types import FrameType, ModuleType

TYPE_CHECKING = False  # To keep the rig small; __init__.py says why.
if TYPE_CHECKING:
    from typing import Any

_HOME = os.getcwd() + os.sep
_RIG = os.path.dirname(__file__) + os.sep
# What fails inside these depends on the machine, or on the sandbox.
_SYSTEM = (
    "os locale getpass subprocess socket ctypes platform shutil tty webbrowser "
    "zoneinfo threading multiprocessing concurrent urllib termios"
)


def really(own: Any, /, *given: Any, **named: Any) -> Any:
    """Call the real thing with what the program gave. What it refuses is no fault
    of the rig's, as any other error inside a stand-in is."""
    return own(*given, **named)


def where(frames: list[tuple[FrameType, int]]) -> str:
    """The innermost line that is the program's own."""
    for frame, line in reversed(frames):
        if frame.f_code.co_filename.startswith(_HOME):
            file = frame.f_code.co_filename.removeprefix(_HOME)
            return f"{file.replace(os.sep, '/')}:{line}"
    return ":0"


def crash_report(error: BaseException) -> str:
    frames, trace = [], error.__traceback__
    while trace:
        frames.append((trace.tb_frame, trace.tb_lineno))
        trace = trace.tb_next
    problem = " ".join(f"{type(error).__name__}: {error}"[:200].split())
    return f"crash {_cause(error, [f for f, _ in frames])}\t{where(frames)}\t{problem}"


def _cause(error: BaseException, frames: list[FrameType]) -> str:
    if isinstance(error, RecursionError):
        return "value"
    ours = [f for f in frames if f.f_code.co_filename.startswith((_HOME, _RIG))]
    innermost = ours[-1].f_code
    if innermost.co_filename.startswith(_RIG) and innermost is not really.__code__:
        return "rig"
    frame = [f for f in frames if not f.f_code.co_filename.startswith(_RIG)][-1]
    package = frame.f_globals.get("__name__", "").partition(".")[0]
    if (
        isinstance(error, ImportError | OSError | MemoryError)
        or {package, type(error).__module__} & set(_SYSTEM.split())
        or _is_from_elsewhere(error)
    ):
        return "machine"
    is_typed = frame.f_code.co_filename == "<string>"  # As in eval(input()).
    if isinstance(error, TypeError | AttributeError | NameError) and not is_typed:
        return "program"
    return "value"


def _is_from_elsewhere(error: BaseException) -> bool:
    """A library may have the name on Windows or in a later Python; but not a typo."""
    if not isinstance(error, AttributeError):
        return False
    owner = error.obj
    if not isinstance(owner, ModuleType):
        return any(owner is stream for stream in (sys.stdin, sys.stdout))
    if str(getattr(owner, "__file__", "")).startswith(_HOME):
        return False
    import difflib

    name = str(error.name).lower()
    is_typo = difflib.get_close_matches(name, dir(owner), cutoff=0.8)
    return owner.__name__ in _SYSTEM.split() or not is_typo
