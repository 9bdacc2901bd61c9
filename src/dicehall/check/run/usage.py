"""What a program takes in all. The kernel limits only each process and each file."""

import os
import re
from contextlib import suppress
from pathlib import Path

MAX_MEMORY_MB = 512
MAX_PROCESSES = 64  # Threads count too.
MAX_DISK_MB, MAX_FILES = 64, 2000
_MAX_THREADS = MAX_PROCESSES + 2  # Two are bubblewrap's own.


def excess(process: int, scratch: Path) -> str:
    """The limit that it has passed, if any."""
    found = _threads(process)
    if len(found) > _MAX_THREADS:
        return f"{MAX_PROCESSES} processes"
    statuses = b"".join(_read(f"{member}/status") for member in set(found.values()))
    memory = sum(map(int, re.findall(rb"Rss(?:Anon|Shmem):\s*(\d+)", statuses)))
    if memory > MAX_MEMORY_MB << 10:
        return f"{MAX_MEMORY_MB} MB of memory"
    return excess_on_disk(scratch)


def _threads(process: int) -> dict[int, int]:
    """Its own and its descendants', each with its process. It stops past the limit."""
    found, family = {}, [process]
    for member in family:
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{member}/task"):
                found[int(thread)] = member
                family += map(int, _read(f"{member}/task/{thread}/children").split())
        if len(found) > _MAX_THREADS:
            break
    return found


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


def _read(name: str) -> bytes:
    """Nothing, if the process has just ended."""
    with suppress(OSError), open(f"/proc/{name}", "rb", buffering=0) as file:
        return file.readall()
    return b""
