"""What a program takes in all. The kernel limits only each process and each file."""

import os
import re
from contextlib import suppress
from pathlib import Path

MAX_MEMORY_MB = 512
MAX_PROCESSES = 64  # Threads count too.
MAX_DISK_MB, MAX_FILES = 64, 2000


def excess(process: int, scratch: Path) -> str:
    """The limit that it has passed, if any."""
    threads = memory = 0
    family = [process]
    for member in family:
        with suppress(OSError):
            for task in Path(f"/proc/{member}/task").iterdir():
                threads += 1
                family += map(int, (task / "children").read_text().split())
            status = Path(f"/proc/{member}/status").read_text(errors="replace")
            memory += sum(map(int, re.findall(r"Rss(?:Anon|Shmem):\s*(\d+)", status)))
        if threads > MAX_PROCESSES + 2:  # Two are bubblewrap's own.
            return f"{MAX_PROCESSES} processes"
    if memory > MAX_MEMORY_MB << 10:
        return f"{MAX_MEMORY_MB} MB of memory"
    return excess_on_disk(scratch)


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
