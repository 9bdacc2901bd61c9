"""What a program takes in all. The kernel limits only each process and each file."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

MAX_MEMORY_MB = 512
MAX_PROCESSES = 64  # Threads count too.
MAX_DISK_MB, MAX_FILES = 64, 2000
_MAX_THREADS = MAX_PROCESSES + 2  # Two are bubblewrap's own.


class Family:
    """A program's processes. Make it before the first of them starts.

    Each is examined once, while new, and so stays known wherever it goes afterwards.
    """

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._seen = set(psutil.pids())
        self._members: set[psutil.Process] = set()

    def excess(self, founder: int) -> str:
        """The limit that it has passed, if any."""
        threads = memory = 0
        for member in self._living(founder):
            with suppress(psutil.Error):
                threads += member.num_threads()
                memory += member.memory_info().rss
        if threads > _MAX_THREADS:
            return f"{MAX_PROCESSES} processes"
        if memory > MAX_MEMORY_MB << 20:
            return f"{MAX_MEMORY_MB} MB of memory"
        return excess_on_disk(self._scratch)

    def kill(self, founder: int) -> None:
        """Again and again, since one may start another meanwhile."""
        killed: set[psutil.Process] = set()
        while members := self._living(founder) - killed:
            for member in members:
                with suppress(psutil.Error):
                    member.kill()
            killed |= members

    def _living(self, founder: int) -> set[psutil.Process]:
        present = set(psutil.pids())
        members = {member for member in self._members if member.pid in present}
        for number in present - self._seen:
            with suppress(psutil.Error, OSError):
                if self._belongs(newcomer := psutil.Process(number), founder):
                    members.add(newcomer)
        self._seen, self._members = present, members
        return members

    def _belongs(self, process: psutil.Process, founder: int) -> bool:
        """An orphan that has left the session is still known by the scratch folder."""
        if sys.platform != "win32" and os.getsid(process.pid) == founder:
            return True
        if any(one.pid == founder for one in (process, *process.parents())):
            return True
        return str(self._scratch) in (process.environ().get("HOME"), process.cwd())


def excess_on_disk(scratch: Path) -> str:
    count = size = 0
    for folder, folders, files in os.walk(scratch):
        count += len(folders) + len(files)
        if count > MAX_FILES:
            return f"{MAX_FILES:,} files"
        for name in files:
            with suppress(OSError):
                size += os.lstat(os.path.join(folder, name)).st_size
    return f"{MAX_DISK_MB} MB of files" if size > MAX_DISK_MB << 20 else ""
