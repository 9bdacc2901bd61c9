"""Read a zip where it lies. Nothing is unpacked, so it can write nowhere."""

import io
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple


class Member(NamedTuple):
    name: str  # A folder's ends with a slash.
    is_guess: bool  # Whether the encoding of its name is unknown.
    read: Callable[[int], bytes]  # Up to a limit, or else a ValueError.


def members(
    source: Path | io.BytesIO, count_bytes: Callable[[int], None]
) -> Iterator[Member]:
    """`count_bytes` is told each size before it is unpacked, and may refuse it."""
    try:
        archive = zipfile.ZipFile(source)
    except Exception as problem:  # zipfile raises many kinds for a damaged file.
        raise ValueError("is damaged, or is not a zip file") from problem

    def read(member: zipfile.ZipInfo, limit: int) -> bytes:
        if member.file_size > limit:
            raise ValueError(f"is larger than the limit of {limit:,} bytes")
        count_bytes(member.file_size)
        # With any other method, zipfile cannot stop part-way through a bomb.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("is packed in an unusual way; unzip it first")
        try:
            with archive.open(member) as file:
                return file.read(limit)
        except Exception as problem:
            raise ValueError("is damaged, or needs a password") from problem

    for member in archive.infolist():
        yield Member(*_name(member), partial(read, member))


def _name(member: zipfile.ZipInfo) -> tuple[str, bool]:
    name = member.filename
    try:  # macOS writes UTF-8 without saying so.
        name = name if member.flag_bits & 0x800 else name.encode("cp437").decode()
    except UnicodeError:
        return name, True
    return unicodedata.normalize("NFC", name), False
