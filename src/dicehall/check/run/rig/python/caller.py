"""Call one function of a Python program, and report what it returns."""

import json
import sys
import types
from functools import cache
from typing import Any, NoReturn

from dicehall.check.run.rig.python import blame
from dicehall.check.run.rig.python.channel import Channel


class Caller:
    """Calls one function at the moment when the program itself first would.

    By then all that the function needs is set up, with or without a __name__ guard.
    An early call is made at the program's first step after defining it.
    """

    def __init__(self, channel: Channel, call: bytes) -> None:
        self._channel = channel
        name, self._arguments, self._early = json.loads(call)
        self._name = _plain(name)

    def watch(self, program: dict[str, Any]) -> None:
        self._program = program
        sys.setprofile(self._step)

    def _step(self, frame: types.FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if event == "call" and _plain(code.co_name) == self._name:
            given = code.co_varnames[: code.co_argcount]
            own_types = [type(frame.f_locals[name]).__name__ for name in given]
            self.call(frame.f_globals, own_types)
        elif self._early and event.endswith("call") and self._found_in(self._program):
            self.call(self._program, [])

    def _found_in(self, names: dict[str, Any]) -> types.FunctionType | None:
        alike = (value for name, value in names.items() if _plain(name) == self._name)
        return next((f for f in alike if isinstance(f, types.FunctionType)), None)

    def call(self, names: dict[str, Any], own_types: list[str]) -> NoReturn:
        sys.setprofile(None)
        function = self._found_in(names)
        if not (function and _takes(function, len(self._arguments))):
            self._channel.end()
        self._channel.tell(f"call {json.dumps(own_types)}")
        try:
            value = function(*self._arguments)
        except SystemExit:
            self._channel.end()
        except BaseException as error:
            self._channel.end(blame.crash_report(error))
        self._channel.end(f"return {json.dumps(value, default=repr, skipkeys=True)}")


@cache
def _plain(name: str) -> str:
    """The same for one_name, One_name and oneName."""
    return name.replace("_", "").lower()


def _takes(function: types.FunctionType, count: int) -> bool:
    most = function.__code__.co_argcount
    return most - len(function.__defaults__ or ()) <= count <= most
