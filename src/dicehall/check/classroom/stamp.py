"""A row's last cell of ours: how it was marked, and what was written in it."""

import base64
import json
import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

PREFIX = "dicehall3/"
MAX_BYTES = 100_000


class Stamp(NamedTuple):
    """Each row has its own, so that rows can be sorted, copied and deleted."""

    game: str = ""
    rules: str | None = None  # As in a Scheme; None if that is not known.
    given: str = ""  # The option that gave those rules.
    worth: Mapping[str, float] = {}  # Points for each check; empty if not known.

    base: str = ""  # Where the command was run, as seen from the marks file.
    site: str = ""
    sent_as: str = ""
    sent: str = ""  # As in an Entry, like the next.
    work: str = ""
    seen: Sequence[str] = ()  # The work of other attempts: earlier, or in doubt.
    program: str | None = None  # A digest of the files that were run.
    essence: str = ""

    found: Mapping[str, str] = {}  # The checker's status for each check's column.
    shares: Mapping[str, float] = {}  # What its failed checks earn, of their points.
    ruled: Mapping[str, str] = {}  # The teacher's.
    written: Mapping[str, str] = {}  # Other cells, by which typing over them is known.

    def __str__(self) -> str:
        """Packed into letters that no spreadsheet changes, with a checksum."""
        packed = zlib.compress(json.dumps(self._asdict()).encode())
        return PREFIX + base64.urlsafe_b64encode(packed).decode()


def read(cell: str) -> Stamp:
    try:
        unpacker = zlib.decompressobj()
        packed = base64.urlsafe_b64decode(cell.removeprefix(PREFIX))
        fields = json.loads(unpacker.decompress(packed, MAX_BYTES))
        if unpacker.eof:
            return Stamp(**fields)
    except (ValueError, TypeError, zlib.error):
        pass
    raise ValueError("is damaged, or from a later dicehall; put it back, or clear it")
