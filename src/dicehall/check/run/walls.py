"""What stands between somebody's code and this machine: the best that works here."""

import os
import shutil
import subprocess
import sys
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import click

PACKAGE = Path(__file__).parents[2]
LIBRARIES = Path(click.__file__).parent.parent

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime")
_SPARE_USERS = range(60_000, 65_000)


class Walls(NamedTuple):
    is_sealed: bool  # By bubblewrap.
    is_demoted: bool  # From root, which no limit on processes binds, to a spare user.
    problem: str = ""  # Why it is not sealed, in bubblewrap's own words.

    @property
    def warning(self) -> str:
        if self.is_sealed or self.is_demoted:
            return ""
        return (
            "bubblewrap is not usable here, so programs run with your rights: "
            "they can reach your files and the network."
        )

    def around(
        self, command: Sequence[str], tool: str, scratch: Path | None
    ) -> list[str]:
        demotion = []
        if self.is_demoted:
            user, setpriv = user_of(scratch), shutil.which("setpriv", path=os.defpath)
            demotion = [
                str(setpriv),
                f"--reuid={user}",
                f"--regid={user}",
                "--clear-groups",
            ]
            demotion += ["--inh-caps=-all", "--no-new-privs"]
        sealing = _bubblewrap(tool, scratch, self.is_demoted) if self.is_sealed else []
        return [*sealing, *demotion, *command]


@cache
def best() -> Walls:
    """bubblewrap can be installed and yet forbidden, so each is tried."""
    if sys.platform != "linux":
        return Walls(False, False, "bubblewrap needs Linux.")
    problem = "bubblewrap is not installed."
    test = ["/bin/sh", "-c", 'test -x "$0" -a -r "$1"', sys.executable, __file__]
    for is_sealed in (True, False) if shutil.which("bwrap") else (False,):
        for is_demoted in (True, False) if os.geteuid() == 0 else (False,):
            walls = Walls(is_sealed, is_demoted, "" if is_sealed else problem)
            try:
                tried = subprocess.run(
                    walls.around(test, sys.executable, None), capture_output=True
                )
            except OSError:
                continue
            if tried.returncode == 0:
                return walls
            if is_sealed:
                problem = tried.stderr.decode(errors="replace").strip()
    return Walls(False, False, problem)


def user_of(scratch: Path | None) -> int:
    """One for each program, so that programs cannot reach one another."""
    return _SPARE_USERS[zlib.crc32(os.fsencode(scratch or "")) % len(_SPARE_USERS)]


def _bubblewrap(tool: str, scratch: Path | None, is_demoted: bool) -> list[str]:
    """No network, no home folder, and to read only the system and its tools."""
    command = [str(shutil.which("bwrap")), "--cap-drop", "ALL"]
    if is_demoted:  # A new user namespace would have no spare user in it.
        command += [f"--unshare-{kind}" for kind in ("ipc", "pid", "net", "uts")]
        command += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    else:
        command += ["--unshare-all"]
    command += ["--die-with-parent", "--proc", "/proc", "--dev", "/dev"]
    command += _readable(tool)
    command += _mount("--bind", scratch) if scratch else []
    for folder in ("/proc", "/dev", "/"):
        command += ["--remount-ro", folder]
    return command


@lru_cache(maxsize=8)
def _readable(tool: str) -> tuple[str, ...]:
    homes = {sys.prefix, sys.base_prefix, str(Path(tool).resolve().parent.parent)}
    parts = ("bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg")
    paths = (
        *map(Path, (*_SYSTEM, *_SETTINGS)),
        *Path("/etc").glob("java*"),
        *(Path(home, part) for home in homes for part in parts),
        LIBRARIES,
        PACKAGE,
    )
    wanted = (p for p in paths if not str(p).startswith("/usr/") and os.path.exists(p))
    return tuple(word for path in wanted for word in _mount("--ro-bind", path))


def _mount(kind: str, path: Path) -> list[str]:
    """Left to itself, bubblewrap closes the folders above to other users."""
    above = [word for folder in path.parents[-2::-1] for word in ("--dir", str(folder))]
    return [*above, kind, str(path), str(path)]
