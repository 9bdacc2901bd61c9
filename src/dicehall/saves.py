"""Saved games on disk: where they live, and writing them a move at a time."""

import errno
import os
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path

from dicehall import files, records
from dicehall.records import Record, Setup
from dicehall.rules import Move

KEPT = 100
# An automatic save, or a note of where a named one is.
_AUTOMATIC = f"auto-{'[0-9]' * 8}-{'[0-9]' * 6}-{'[0-9a-f]' * 6}.*"


class Save:
    """Appends moves to one file. If the disk fails it warns once, and gives up."""

    def __init__(self, setup: Setup, warn: Callable[[str], None]) -> None:
        self.path: Path | None = None
        self.failed = False
        self._setup, self._warn = setup, warn
        self._file: FileIO | None = None
        self._encoding = "utf-8"
        self._moves = 0

    def create(self, path: Path) -> None:
        """Start a new save. Otherwise the first move starts an automatic one."""
        self.path = path
        try:
            if path.is_file() and path.stat().st_size:
                raise FileExistsError
            self._file = _open_alone(path, "a")
            if os.fstat(self._file.fileno()).st_size:
                raise FileExistsError  # Another game got there first.
        except FileExistsError:
            self.close()
            raise ValueError(
                "exists already; resume it, or choose a new name"
            ) from None
        except OSError as problem:
            self._give_up(problem)
        self._write(records.first_line(self._setup))

    @classmethod
    def reopen(cls, path: Path, warn: Callable[[str], None]) -> tuple[Record, "Save"]:
        """Go on with a save. A damaged or finished one is refused, untouched."""
        file = problem = None
        try:
            file = _open_alone(path, "r+")
        except OSError as error:
            problem = error
        try:
            # On Windows, only whoever holds the lock can read.
            readable = os.dup(file.fileno()) if file else path
            data = files.read_bytes(readable, records.MAX_BYTES)
            text, encoding = decoded(data)
            record = records.parse(text)
            if record.finished:
                raise ValueError("this game is over; `dicehall replay` can show it")
        except ValueError:
            if file:
                file.close()
            raise
        save = cls(record.setup, warn)
        save.path, save._file, save._moves = path, file, len(record.moves)
        save._encoding = encoding
        if problem:
            save._give_up(problem)
        save._end_last_line(data, torn=record.torn_line is not None)
        return record, save

    def append(self, move: Move) -> None:
        if self.path is None and not self.failed:
            try:
                self.create(_new_automatic(".jsonl"))
            except OSError as problem:
                self._give_up(problem)
        self._moves += 1
        if self._moves > records.MAX_MOVES:
            self._give_up(OSError(errno.EFBIG, "a save holds no more moves"))
        self._write(records.move_line(move))

    def close(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()
            self._file = None

    def _end_last_line(self, data: bytes, torn: bool) -> None:
        if not self._file:
            return
        breaks = [end.encode(self._encoding) for end in "\r\n"]
        whole_lines = max(data.rfind(end) + len(end) for end in breaks)
        whole_letters = len(data.rstrip(b"\x1a")) // len(breaks[0]) * len(breaks[0])
        keep = whole_lines if torn else whole_letters
        try:
            if keep < len(data):
                self._file.truncate(keep)
            self._file.seek(keep)
        except OSError as problem:
            self._give_up(problem)
        if keep > whole_lines:
            self._write("\n")

    def _write(self, line: str) -> None:
        """Unbuffered: once this returns, killing the process cannot lose the line."""
        data = line.encode(self._encoding)
        try:
            while self._file and data:
                data = data[self._file.write(data) :]
        except OSError as problem:
            self._give_up(problem)

    def _give_up(self, problem: OSError) -> None:
        if not self.failed:
            where = self.path or problem.filename
            self._warn(f"cannot save to {where} ({problem.strerror}). Play goes on.")
        self.failed = True
        self.close()


def read(path: Path) -> Record:
    return parse(files.read_bytes(path, records.MAX_BYTES))


def parse(data: bytes) -> Record:
    return records.parse(decoded(data)[0])


def decoded(data: bytes) -> tuple[str, str]:
    """A save's text, and the encoding in which to add to it."""
    is_wide = b"\0" in data
    # A write that was cut short can end in half a letter.
    text, encoding = files.decoded(data[: len(data) & ~1] if is_wide else data)
    if encoding in ("utf_16", "utf_32"):  # These would write a second byte order mark.
        encoding += "_be" if data[0] in b"\0\xfe" else "_le"
    return text, encoding


def folder() -> Path:
    import platformdirs  # Not needed before the first prompt.

    return platformdirs.user_state_path("dicehall", appauthor=False)


def remember(path: Path) -> None:
    """Note where a named save is, so that it can be found as the latest game."""
    with suppress(OSError):
        _new_automatic(".path").write_bytes(os.fsencode(path.resolve()))


def newest_first() -> list[Path]:
    found = {}
    for entry in folder().glob(_AUTOMATIC):
        with suppress(OSError):
            noted = entry.suffix == ".path"
            path = Path(os.fsdecode(entry.read_bytes())) if noted else entry
            if path.is_file():
                found[path] = path.stat().st_mtime_ns
    return sorted(found, key=found.__getitem__, reverse=True)


def _new_automatic(suffix: str) -> Path:
    """A new name in the state folder, after making room by dropping the oldest."""
    folder().mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        ours = folder().glob(_AUTOMATIC.replace(".*", suffix))
        for old in sorted(ours, key=os.path.getmtime, reverse=True)[KEPT - 1 :]:
            with suppress(ValueError):  # A game in progress keeps its save.
                _open_alone(old, "r+").close()
                old.unlink()
    stamp = time.strftime("%Y%m%d-%H%M%S")
    return folder() / f"auto-{stamp}-{os.urandom(3).hex()}{suffix}"


def _open_alone(path: Path, mode: str) -> FileIO:
    """Open and lock. The system drops the lock however the process ends."""
    from filelock import lock_descriptor  # Not needed before the first prompt.

    with ExitStack() as undo:
        file = undo.enter_context(FileIO(path, mode))
        if not lock_descriptor(file.fileno(), blocking=False):
            raise ValueError("is open in another game; leave that one first")
        undo.pop_all()
    return file
