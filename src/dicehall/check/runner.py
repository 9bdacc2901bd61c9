"""The checker's end of the line to a rig. rig/__init__.py describes the messages."""

import json
import os
import shutil
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dicehall.check import build, sandbox, trace
from dicehall.check.build import Source
from dicehall.check.findings import Broken, OutOfReach
from dicehall.check.rig.channel import LISTED, NOISE, REAL
from dicehall.check.trace import Draw, Read, Run
from dicehall.words import spaced

MAX_WAIT_SECONDS = 7
MAX_DRAWS = 600
MAX_OUTPUT_BYTES = 2_000_000
# Processor time for a whole check: so much, and a little more for each case.
BUDGET_MILLISECONDS, PER_CASE_MILLISECONDS = 4000, 20

# Given the run so far and the output since the last read: a line, or None to stop.
Typist = Callable[[Run, str], str | None]


class Case(NamedTuple):
    mode: int = NOISE
    faces: Sequence[int] = ()
    sides: int = 0  # Unless the dice have as many as the rules say.
    salt: int = 0
    shaken: int = 0
    call: tuple[str, Sequence[object]] | None = None

    @classmethod
    def listed(cls, faces: Sequence[int]) -> "Case":
        return cls(LISTED, faces)

    @classmethod
    def real(cls, seconds_later: int = 0) -> "Case":
        return cls(REAL, salt=seconds_later)


class Runner:
    """Holds a built program in a scratch folder, and plays cases on it."""

    def __init__(self, source: Source, sides: int) -> None:
        self.source, self.sides = source, sides
        self.sites: list[int] = []  # The draws that are dice; if empty, all are.
        # Whether each draw of a roll counts: those of a tumbling die are for show.
        self.counted = [True]
        self.hung = False
        self._fork = hasattr(os, "fork") and not os.environ.get("DICEHALL_NO_FORK")
        self._mark = f"\x01{os.urandom(8).hex()}".encode()
        self._process: sandbox.Process | None = None
        self._budget = BUDGET_MILLISECONDS

    def __enter__(self) -> "Runner":
        self._undo = ExitStack()
        folder = TemporaryDirectory(prefix="dicehall-", ignore_cleanup_errors=True)
        self._scratch = Path(self._undo.enter_context(folder)).resolve()
        self._undo.callback(self._stop)
        return self

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    def build(self) -> None:
        self._command = build.build(self.source, self._scratch)
        self._own_files = set(os.listdir(self._scratch))
        self._undo.enter_context(sandbox.on_one_core())

    def play(self, case: Case, typist: Typist, wait: float = MAX_WAIT_SECONDS) -> Run:
        """Play a case, however it ends."""
        if self._budget < 0:
            raise OutOfReach("It is too slow to check. Does it pause by counting?")
        self._budget += PER_CASE_MILLISECONDS
        run = Run(faces=tuple(case.faces))
        process = self._process or self._start()
        with sandbox.deadline(process, self._scratch, wait) as late:
            self._write(self._orders(case))
            alive = self._follow(run, typist)
        if not alive or late.is_set():
            self._stop()
        self._tidy()
        self.hung |= late.is_set() or run.ending == trace.LOOPED
        if late.is_set():
            raise OutOfReach(
                f"One game took over {wait} seconds. It may be waiting for something "
                "other than a line of input, or this machine may be very busy."
            )
        if self._fork and not alive and not run.broke:
            raise OutOfReach(
                f"The checker lost its hold on it.\n{run.excerpt(lines=2)}"
            )
        return run

    def play_soundly(self, case: Case, typist: Typist) -> Run:
        """Play a case in which a crash or an endless loop is the program's fault."""
        run = self.play(case, typist)
        if run.broke:
            raise self.breakage(run)
        return run

    def breakage(self, run: Run) -> Exception:
        line = self.source.quote(run.line)
        problem = f"{run.problem}, {line}" if line else f"{run.problem}."
        if run.problem.startswith(("ModuleNotFound", "FileNotFound", "Permission")):
            return OutOfReach(f"It needs something that is not here: {problem}")
        if run.ending == trace.CRASHED:
            message, hint = f"It crashes: {problem}", "Check each value used there."
        else:
            message = f"It loops for ever, {problem}"
            hint = "What must change for that loop to end, and does it ever change?"
        faces = run.faces or [draw.value % self.sides + 1 for draw in run.draws]
        dice = spaced(faces[: len(run.draws)]) or "1"
        return Broken(message, hint, run.excerpt(), dice)

    def _start(self) -> sandbox.Process:
        once = {} if self._fork else {"DICEHALL_ONCE": "1"}
        self._process = sandbox.start(
            self._command, self._scratch, DICEHALL_MARK=self._mark.decode(), **once
        )
        return self._process

    def _stop(self) -> None:
        if self._process:
            sandbox.close(self._process, self._scratch)
        self._process = None

    def _write(self, line: str) -> None:
        assert self._process and self._process.stdin
        with suppress(OSError):  # If it has died, the next read will say so.
            self._process.stdin.write(line.encode(errors="replace") + b"\n")

    def _orders(self, case: Case) -> str:
        sites = [] if case.call else self.sites
        faces = case.faces
        if not all(self.counted) and not case.call:
            spread = iter(faces)
            pattern = self.counted * (len(faces) // sum(self.counted))
            faces = [next(spread) if counts else 1 for counts in pattern]
        limit = len(faces) if case.mode == LISTED else MAX_DRAWS
        numbers = [case.mode, case.sides or self.sides, case.salt, case.shaken, limit]
        numbers += [len(sites), *sites, len(faces), *faces]
        call = f"\t{json.dumps(case.call)}" if case.call else ""
        return " ".join(map(str, numbers)) + call

    def _reports(self) -> Iterator[tuple[bytes, str]]:
        """Each report, with the output before it. A flood ends in a report `f`."""
        assert self._process and self._process.stdout
        unread, size = b"", 0
        while size < MAX_OUTPUT_BYTES:
            more = self._process.stdout.read(1 << 16)
            if not more:
                yield unread, ""
                return
            size += len(more)
            unread += more
            start = 0
            while (mark := unread.find(self._mark, start)) >= 0:
                if (end := unread.find(b"\n", mark)) < 0:
                    break
                report = unread[mark + len(self._mark) : end]
                yield unread[start:mark], report.decode(errors="replace")
                start = end + 1
            unread = unread[start:]
        yield unread, "f"

    def _follow(self, run: Run, typist: Typist) -> bool:
        """Fill in the run. Returns whether the rig is ready for another case."""
        counted = cycle(self.counted)
        for output, report in self._reports():
            if output:
                run.text += trace.without_escapes(output.decode(errors="replace"))
            kind, detail = report[:1], report[2:]
            if kind == "d":
                if next(counted):
                    site, highest, value = map(int, detail.split())
                    run.draws.append(Draw(site, highest, value, len(run.text)))
            elif kind == "r":
                said = run.text[run.reads[-1].at if run.reads else 0 :]
                answer = typist(run, said)
                run.reads.append(Read(said, answer, len(run.text), len(run.draws)))
                run.ending = trace.STOPPED if answer is None else run.ending
                self._write("!" if answer is None else f"={answer}")
            elif kind == "e":
                status, milliseconds = map(int, detail.split())
                self._budget -= 0 if run.broke else milliseconds
                self._note_signal(run, status & 0x7F)
                return True
            else:
                self._note(run, kind, detail)
        return False

    def _note(self, run: Run, kind: str, detail: str) -> None:
        if kind == "s":
            run.seeds += 1
        elif kind == "o":
            run.ending = trace.STOPPED
        elif kind == "f":
            run.ending, run.problem = trace.FLOODED, "printing without end"
        elif kind == "c":
            run.called_at = len(run.text), len(run.reads)
            run.own_types = json.loads(detail)
        elif kind == "v":
            run.returned = [json.loads(detail)]
        elif kind in ("x", "l"):
            number, _, rest = detail.partition(" ")
            if self.source.language == "Python":
                run.ending, run.line = trace.CRASHED, int(number)
                run.problem = trace.printable(rest)
            else:
                run.line = build.line_of(rest.split(), self._scratch)
                self._note_signal(run, int(number))
            if kind == "l":
                run.ending, run.problem = trace.LOOPED, "without asking or rolling"

    def _note_signal(self, run: Run, number: int) -> None:
        if number and number in (signal.SIGKILL, signal.SIGXCPU):
            raise OutOfReach("It was stopped for using too much time or memory.")
        if number:
            run.ending, run.problem = trace.CRASHED, str(signal.strsignal(number))

    def _tidy(self) -> None:
        """A score file from one case must not change the next."""
        for name in set(os.listdir(self._scratch)) - self._own_files:
            with suppress(OSError):
                os.unlink(self._scratch / name)
            shutil.rmtree(self._scratch / name, ignore_errors=True)
