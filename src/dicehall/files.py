"""Text files as people really save them."""

import codecs
import difflib
import os
import re
from collections.abc import Collection
from typing import Any

from dicehall.words import harmless

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as problem:
        raise ValueError(f"cannot be read ({problem.strerror})") from problem
    if len(data) > limit:
        raise ValueError(f"is larger than the limit of {limit:,} bytes")
    return data


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if data[:2].count(0) == 1:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    # An incremental decoder holds back a last letter that was cut in half.
    decoder = codecs.getincrementaldecoder(encoding_of(data))("replace")
    text = decoder.decode(data).lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib  # Not needed to start a standard game.

    text = text.replace("\xa0", " ")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("has too many brackets to be read") from None
    except ValueError as problem:
        number = re.search(r"line (\d+)", str(problem))
        line = text.split("\n")[int(number[1]) - 1] if number else ""
        raise ValueError(
            f"is not valid TOML: {problem}: {harmless(line).strip()[:60]}\n"
            'Write each setting once, as key = 3 or key = "text" with plain quotes'
        ) from problem


def slug(name: str) -> str:
    """`Easy Win`, `easy_win` and `easy-win` are one name."""
    return re.sub(r"[\s_-]+", "-", name.strip().lower())


def known_keys(table: dict[str, Any], known: Collection[str]) -> dict[str, Any]:
    """The table with its keys in standard spelling. Refuses any other key."""
    clean = {}
    for written, value in table.items():
        key = slug(written)
        if key not in known:
            close = difflib.get_close_matches(key, known, n=1)
            hint = f"did you mean '{close[0]}'?" if close else ""
            hint = hint or f"the keys are {', '.join(known)}"
            raise ValueError(f"unknown key {written[:40]!r}; {hint}")
        if key in clean:
            raise ValueError(f"'{key}' is given twice; keep one")
        clean[key] = value
    return clean
