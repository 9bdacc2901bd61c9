"""The checker's end of the line to a rig. rig/README.md describes the messages."""

import json
import os
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from dicehall.check.run import languages, sandbox, trace, usage
from dicehall.check.run.scratch import Original
from dicehall.check.run.source import Source
from dicehall.check.run.trace import Call, Cause, Ending, Run
from dicehall.check.verdict import OutOfReach

MAX_WAIT_SECONDS, MAX_CHECK_SECONDS = 7, 60
MAX_LASTING_SECONDS = 60  # Of processor time, for a process that plays every game.
MAX_OUTPUT_BYTES = 2_000_000
# Processor time for a whole check: so much, and a little more for each game.
BUDGET_MILLISECONDS, PER_GAME_MILLISECONDS = 4000, 20


class Player(Protocol):
    """Gives a program what it asks for, or None to stop it there."""

    def draw(self, run: Run, place: int, size: int, own: int) -> int | None:
        """A number below `size`, in place of the program's own."""

    def read(self, run: Run, said: str) -> str | None:
        """A line, given the output since the last one."""


class Runner:
    """Holds a built program in a scratch folder, and plays games on it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._language = languages.MODULES[source.language]
        self._fork = hasattr(os, "fork") and not os.environ.get("DICEHALL_NO_FORK")
        self._mark = f"\x01{os.urandom(8).hex()}".encode()
        self._process: sandbox.Process | None = None
        self._budget = BUDGET_MILLISECONDS
        self._end = time.monotonic() + MAX_CHECK_SECONDS

    def __enter__(self) -> "Runner":
        with ExitStack() as undo:
            folder = TemporaryDirectory(prefix="dicehall-", ignore_cleanup_errors=True)
            self._scratch = Path(undo.enter_context(folder)).resolve()
            undo.callback(self._stop)
            self.built = self._language.build(self.source, self._scratch)
            self._original = Original(self._scratch, self.source)
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    def warm_up(self) -> sandbox.Process:
        """Start it, if need be. It can load while something else is done."""
        if self._process is None:
            seconds = sandbox.MAX_PROCESSOR_SECONDS
            self._process = sandbox.Process(
                self.built.command,
                self._scratch,
                MAX_LASTING_SECONDS if self.built.is_lasting else seconds,
                DICEHALL_MARK=self._mark.decode(),
                **({} if self._fork else {"DICEHALL_ONCE": "1"}),
            )
        return self._process

    def play(
        self,
        player: Player,
        seconds_later: int = 0,
        call: Call | None = None,
        wait: float = MAX_WAIT_SECONDS,
    ) -> Run:
        """Play one game, however it ends."""
        if self._budget < 0 or time.monotonic() > self._end:
            raise OutOfReach("It is too slow to check. Does it pause by counting?")
        self._budget += PER_GAME_MILLISECONDS
        run = Run()
        process = self.warm_up()
        alive = False
        try:
            with process.watched(wait):
                order = f"play {seconds_later} {json.dumps(call) if call else ''}"
                _write(process, order)
                alive = self._follow(process, run, player)
        finally:
            if not alive or process.is_cut_off:
                self._stop()
        self._tidy(process)
        process.require_within_limits("It")
        if process.is_late:
            raise OutOfReach(
                f"One game took over {wait} seconds. It may be waiting for something "
                "other than a line of input, or this machine may be very busy."
            )
        if self._fork and not alive and not run.broke:
            raise OutOfReach("The checker lost its hold on it.", "", run.excerpt())
        return run

    def _stop(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def _reports(self, process: sandbox.Process) -> Iterator[tuple[bytes, str]]:
        """Each report, with the output before it."""
        unread, size = b"", 0
        while size < MAX_OUTPUT_BYTES:
            more = process.output.read(1 << 16)
            if not more:
                yield unread, ""
                return
            size += len(more)
            unread += more
            while True:
                output, _, rest = unread.partition(self._mark)
                report, is_whole, rest = rest.partition(b"\n")
                if not is_whole:
                    break
                size -= len(self._mark) + len(report)
                unread = rest
                yield output, report.decode(errors="replace")
        yield unread, "flood"

    def _follow(self, process: sandbox.Process, run: Run, player: Player) -> bool:
        """Fill in the run. Returns whether the rig is ready for another game."""
        for output, report in self._reports(process):
            run.text += trace.without_escapes(output.decode(errors="replace"))
            kind, _, detail = report.partition(" ")
            if kind == "draw":
                site, highest, own = map(int, detail.split())
                _reply(process, run, "value", player.draw(run, site, highest + 1, own))
            elif kind == "read":
                said = run.text[run.typed[-1][0] if run.typed else 0 :]
                if (line := player.read(run, said)) is not None:
                    run.typed.append((len(run.text), line))
                _reply(process, run, "type", line)
            elif kind == "end":
                number, milliseconds = map(int, detail.split())
                self._budget -= 0 if run.broke else milliseconds
                if number and not process.is_cut_off:  # `play` names our own kills.
                    _note_signal(run, number)
                return True
            else:
                self._note(run, kind, detail)
        return False

    def _note(self, run: Run, kind: str, detail: str) -> None:
        if kind == "seed":
            run.seeds += 1
        elif kind == "flood":
            run.ending, run.problem = Ending.FLOODED, "printing without end"
        elif kind == "call":
            run.called_at, run.own_types = len(run.text), json.loads(detail)
        elif kind == "return":
            run.returned = [json.loads(detail)]
        elif kind == "loop":
            run.ending, run.problem = Ending.LOOPED, "without asking or rolling"
            run.place = self._language.locate(detail, self.source, self._scratch)
        elif kind == "crash":
            cause, where, problem = detail.split("\t", 2)
            run.ending, run.cause = Ending.CRASHED, Cause(cause)
            run.problem = trace.printable(problem)
            run.place = self._language.locate(where, self.source, self._scratch)

    def _tidy(self, process: sandbox.Process) -> None:
        """A score file from one game must not change the next."""
        if self._original.is_changed():
            process.excess = process.excess or usage.excess_on_disk(self._scratch)
            try:
                self._original.restore()
            except OSError:
                raise OutOfReach("Its files cannot be put back after a game.") from None


def _reply(
    process: sandbox.Process, run: Run, kind: str, reply: int | str | None
) -> None:
    if reply is None:
        run.ending = Ending.STOPPED
    _write(process, "stop" if reply is None else f"{kind} {reply}")


def _write(process: sandbox.Process, line: str) -> None:
    with suppress(OSError):  # It has died, and the next read will say so.
        process.input.write(line.encode(errors="replace") + b"\n")


def _note_signal(run: Run, number: int) -> None:
    if number in (signal.SIGKILL, signal.SIGXCPU):
        raise OutOfReach("It was stopped for using too much time or memory.")
    run.ending, run.problem = Ending.CRASHED, str(signal.strsignal(number))
    run.cause = Cause.MACHINE  # One that the rig does not watch came from outside.
