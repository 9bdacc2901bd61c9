"""List the files in a folder or a zip, less the clutter.

A zip is read where it lies. Nothing is unpacked, so it can write nowhere.
"""

import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from dicehall import files

MAX_FILES = 50_000
MAX_DEPTH = 12
MAX_NOTICES = 20
MAX_INNER_ZIP_BYTES = 100_000_000
MAX_UNZIPPED_BYTES = 1_000_000_000

_CLUTTER = re.compile(
    r"(?i)\..*|__macosx|__pycache__|debug|release|x64|x86|obj|ipch|venv|node_modules"
    r"|site-packages|cmake-build.*|cmakefiles|(stdafx|pch)\.cpp|thumbs\.db|desktop\.ini"
)
_IDE_MARK = re.compile(r"\.(idea|project|vs)|.*\.iml|pom\.xml|build\.gradle")

Parts = tuple[str, ...]


class File(NamedTuple):
    """A folder is listed too, with an empty last part, so that an empty one counts."""

    parts: Parts
    read: Callable[[int], bytes]  # Up to a limit, or else a ValueError.
    problem: str = ""

    @classmethod
    def on_disk(cls, path: Path, parts: Parts) -> "File":
        return cls(parts, partial(files.read_bytes, path))

    def withheld(self) -> "File":
        return self._replace(read=_not_plain)

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.parts[-1])[1].lower()


class Lister:
    """Holds the limits for one path that the user gave."""

    def __init__(self, depth: int = MAX_DEPTH, most: int = 0) -> None:
        self._depth, self._most = depth, most or MAX_FILES
        self._files = self._unzipped = 0
        self.projects: set[Parts] = set()  # Those that an IDE has marked as its own.
        self.notices: list[str] = []

    def files_in(self, path: Path) -> list[File]:
        listing = self._in_folder if path.is_dir() else self._in_zip
        return list(listing(path, ()))

    def opened(self, file: File) -> list[File]:
        """The file itself or, if it is a zip, what is in it."""
        if file.suffix != ".zip":
            return [file]
        data = io.BytesIO(file.read(MAX_INNER_ZIP_BYTES))
        return list(self._in_zip(data, file.parts))

    def _in_folder(self, folder: Path, parts: Parts) -> Iterator[File]:
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                self._count()
                inner = (*parts, path.name)
                self._note(inner, bool(re.search("[\udc80-\udcff]", path.name)))
                if _CLUTTER.fullmatch(path.name):
                    continue
                if path.is_symlink() or not (path.is_file() or path.is_dir()):
                    # A link could show a teacher's files.
                    yield File(inner, _not_plain)
                elif path.is_file():
                    yield File.on_disk(path, inner)
                elif len(inner) < self._depth:
                    yield File((*inner, ""), _not_plain)
                    yield from self._in_folder(path, inner)

    def _in_zip(self, source: Path | io.BytesIO, parts: Parts) -> Iterator[File]:
        try:
            archive = ZipFile(source)
        except Exception as problem:  # zipfile raises many kinds for a damaged file.
            raise ValueError("is damaged, or is not a zip file") from problem
        for member in archive.infolist():
            self._count()
            name, is_guess = _name_of(member)
            inner = [p for p in re.split(r"[/\\]", name) if p.strip(".")]
            self._note((*parts, *inner), is_guess)
            kept = list(takewhile(lambda part: not _CLUTTER.fullmatch(part), inner))
            if kept and (name.endswith("/") or kept != inner):
                yield File((*parts, *kept, ""), _not_plain)
            elif kept:
                yield File((*parts, *kept), partial(self._unzip, archive, member))

    def _unzip(self, archive: ZipFile, member: ZipInfo, limit: int) -> bytes:
        if member.file_size > limit:
            raise ValueError(f"is larger than the limit of {limit:,} bytes")
        self._unzipped += member.file_size
        if self._unzipped > MAX_UNZIPPED_BYTES:
            raise ValueError(f"takes the zip past {MAX_UNZIPPED_BYTES:,} bytes")
        # With any other method, zipfile cannot stop part-way through a bomb.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("is packed in an unusual way; unzip it first")
        try:
            with archive.open(member) as file:
                return file.read(limit)
        except Exception as problem:
            raise ValueError("is damaged, or needs a password") from problem

    def _note(self, parts: Parts, is_guess: bool) -> None:
        self.projects |= {
            parts[:n] for n, p in enumerate(parts) if _IDE_MARK.fullmatch(p)
        }
        if is_guess and len(self.notices) < MAX_NOTICES:
            self.notices.append(
                f"The name {'/'.join(parts)} is in an unknown encoding, "
                "so its letters may be wrong."
            )

    def _count(self) -> None:
        self._files += 1
        if self._files > self._most:
            raise ValueError(f"holds more than the limit of {self._most:,} files")


def _name_of(member: ZipInfo) -> tuple[str, bool]:
    """And whether its encoding is only a guess."""
    name = member.filename
    try:  # macOS writes UTF-8 without saying so.
        name = name if member.flag_bits & 0x800 else name.encode("cp437").decode()
    except UnicodeError:
        return name, True
    return unicodedata.normalize("NFC", name), False


def _not_plain(limit: int) -> bytes:
    raise ValueError("is a link or a device, not a plain file")
