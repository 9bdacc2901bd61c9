"""Keep a scratch folder as it was built, so that one game cannot change the next."""

import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from dicehall.check.run.source import Source

_UNTOUCHED = 1_000_000_000  # A time long past, so that any write shows.


class Original:
    def __init__(self, scratch: Path, source: Source) -> None:
        """Adds the data to what has been built. A folder's name ends with a slash."""
        data = dict(source.data)
        self._scratch = scratch
        _write(scratch, data)
        self._tops = set(os.listdir(scratch))
        # Data may lie in a package, and a program may write beside its modules.
        inner = [name for name in source.texts if "/" in name]
        self._kept = self._tops & {name.partition("/")[0] for name in (*data, *inner)}
        self._contents: dict[str, bytes] = {}
        for top in self._kept:
            for path in (scratch / top, *(scratch / top).rglob("*")):
                name = path.relative_to(scratch).as_posix()
                if path.is_dir():
                    self._contents[f"{name}/"] = b""
                else:
                    self._contents[name] = path.read_bytes()
        _mark(scratch, self._contents)

    def is_changed(self) -> bool:
        try:
            times = {os.lstat(self._scratch / name).st_mtime for name in self._contents}
            return bool(times - {_UNTOUCHED} or self._added())
        except OSError:
            return True

    def restore(self) -> None:
        """Raises OSError if the program has made that impossible."""
        for name in self._added() | self._kept:
            with suppress(OSError):
                os.unlink(self._scratch / name)
            shutil.rmtree(self._scratch / name, ignore_errors=True)
        # Written elsewhere and moved in, so that no link of the program's is followed.
        with TemporaryDirectory(prefix="dicehall-") as fresh:
            _write(Path(fresh), self._contents)
            _mark(Path(fresh), self._contents)
            for name in self._kept:
                os.replace(Path(fresh, name), self._scratch / name)

    def _added(self) -> set[str]:
        return set(os.listdir(self._scratch)) - self._tops


def _write(folder: Path, contents: Mapping[str, bytes]) -> None:
    for name, content in contents.items():
        path = folder / name
        with suppress(FileExistsError, NotADirectoryError):  # What is there stays.
            path.parent.mkdir(parents=True, exist_ok=True)
            if name.endswith("/"):
                path.mkdir()
            else:
                with path.open("xb") as file:
                    file.write(content)


def _mark(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        (folder / name).chmod(0o777)  # The program may run as a spare user.
        os.utime(folder / name, (_UNTOUCHED, _UNTOUCHED))
