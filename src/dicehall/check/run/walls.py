"""What stands between somebody's code and this machine: the best that works here."""

import os
import shutil
import subprocess
import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import click

from dicehall.check.run import landlock

PACKAGE = Path(__file__).parents[2]
LIBRARIES = Path(click.__file__).parent.parent

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime")
_SPARE_USERS = range(60_000, 65_000)


class Walls(NamedTuple):
    has_bubblewrap: bool = False
    landlock_version: int = 0  # If Landlock stands in for bubblewrap.
    is_demoted: bool = False  # From root to a spare user.
    problem: str = ""  # Why nothing better works.

    @property
    def is_sealed(self) -> bool:
        return self.has_bubblewrap or self.landlock_version > 0

    @property
    def warning(self) -> str:
        if self.is_sealed:
            return ""
        return "Nothing here can seal programs off, so they run " + (
            "as a spare user: they can reach the network, and any file open to all."
            if self.is_demoted
            else "with your rights: they can reach your files and the network."
        )

    def around(
        self, command: Sequence[str], tool: str, scratch: Path | None
    ) -> list[str]:
        layers = []
        if self.has_bubblewrap:
            layers += _bubblewrap(tool, scratch, self.is_demoted)
        if self.is_demoted:
            layers += _demotion(user_of(scratch))
        if self.landlock_version:
            layers += _landlock(tool, scratch, self.landlock_version)
        return [*layers, *command]


@cache
def best() -> Walls:
    """A wall can be installed and yet forbidden, so each is tried."""
    if sys.platform != "linux":
        return Walls(problem="bubblewrap and Landlock need Linux.")
    kinds, problems = {}, {}
    if shutil.which("bwrap"):
        kinds["bubblewrap"] = Walls(has_bubblewrap=True)
    else:
        problems["bubblewrap"] = "bubblewrap is not installed."
    if version := landlock.version():
        kinds["Landlock"] = Walls(landlock_version=version)
    else:
        problems["Landlock"] = "This kernel has no Landlock."
    kinds["nothing"] = Walls()
    demotions = (True, False) if os.geteuid() == 0 else (False,)
    test = ["/bin/sh", "-c", 'test -x "$0" -a -r "$1"', sys.executable, __file__]
    for name, is_demoted in product(kinds, demotions):  # The strongest first.
        walls = kinds[name]._replace(is_demoted=is_demoted)
        with suppress(OSError):
            tried = subprocess.run(
                walls.around(test, sys.executable, None), capture_output=True
            )
            if tried.returncode == 0:
                return walls._replace(problem=" ".join(problems.values()))
            if walls.is_sealed:
                problems[name] = tried.stderr.decode(errors="replace").strip()
    return Walls(problem=" ".join(problems.values()))


def user_of(scratch: Path | None) -> int:
    """One for each program, so that programs cannot reach one another."""
    return _SPARE_USERS[zlib.crc32(os.fsencode(scratch or "")) % len(_SPARE_USERS)]


def _demotion(user: int) -> list[str]:
    setpriv = str(shutil.which("setpriv", path=os.defpath))
    identity = [f"--reuid={user}", f"--regid={user}", "--clear-groups"]
    return [setpriv, *identity, "--inh-caps=-all", "--no-new-privs"]


def _landlock(tool: str, scratch: Path | None, version: int) -> list[str]:
    launcher = [sys.executable, "-I", "-S", "-B", landlock.__file__]
    return [*launcher, *map(str, (version, scratch or "", *_readable(tool))), "--"]


def _bubblewrap(tool: str, scratch: Path | None, is_demoted: bool) -> list[str]:
    """No network, no home folder, and to read only the system and its tools."""
    command = [str(shutil.which("bwrap")), "--cap-drop", "ALL"]
    if is_demoted:  # A new user namespace would have no spare user in it.
        command += [f"--unshare-{kind}" for kind in ("ipc", "pid", "net", "uts")]
        command += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    else:
        command += ["--unshare-all"]
    command += ["--die-with-parent", "--proc", "/proc", "--dev", "/dev"]
    for path in _readable(tool):
        command += _mount("--ro-bind", path)
    command += _mount("--bind", scratch) if scratch else []
    for folder in ("/proc", "/dev", "/"):
        command += ["--remount-ro", folder]
    return command


def _readable(tool: str) -> list[Path]:
    homes = {sys.prefix, sys.base_prefix, str(Path(tool).resolve().parent.parent)}
    parts = ("bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg")
    paths = (
        *map(Path, (*_SYSTEM, *_SETTINGS)),
        *Path("/etc").glob("java*"),
        *(Path(home, part) for home in homes for part in parts),
        LIBRARIES,
        PACKAGE,
    )
    return [p for p in paths if not str(p).startswith("/usr/") and os.path.exists(p)]


def _mount(kind: str, path: Path) -> list[str]:
    """Left to itself, bubblewrap closes the folders above to other users."""
    above = [word for folder in path.parents[-2::-1] for word in ("--dir", str(folder))]
    return [*above, kind, str(path), str(path)]
