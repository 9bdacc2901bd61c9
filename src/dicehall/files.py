"""Text files as people really save them."""

import codecs
import locale
import os
import re
from collections.abc import Collection
from typing import Any

from dicehall.words import harmless

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# What other scripts look like in cp1252: rare signs, or accents with no plain letter.
_NOT_WESTERN = re.compile(
    r"[^\0-~\xa0¡£§©ª«®°±²´·º»¼-ÿŒœŠšŽžŸ€‘’“”„–—…•™]|[¼-ÿ]{4}"
    r"|(?<![a-zA-Z¼-ÿ])[¡£§©ª®°²´·º¼-ÿ]{2,}(?![a-zA-Z¼-ÿ])"
    r"|(?<!\w)[‘“„–—•™][A-z¼-ÿŒœŠšŽžŸ](?![\w '’”“])|\w[“„•™]\w|[ŠŽšžŸ][^ a-zé]"
)


def read_bytes(path: str | os.PathLike[str] | int, limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as problem:
        raise ValueError(f"cannot be read ({problem.strerror})") from problem
    if len(data) > limit:
        raise ValueError(f"is larger than the limit of {limit:,} bytes")
    return data


def decoded(data: bytes) -> tuple[str, str]:
    """The text, with plain line ends; and the name of its encoding."""
    from charset_normalizer import from_bytes  # Not needed to start a standard game.

    # Latin-1 takes any bytes and no text is too odd, so there is always a match.
    narrow = ["utf_8", _code_page(), "latin_1"]
    wide = _WIDE if b"\0" in data else []
    matches = from_bytes(
        data, cp_isolation=narrow + wide, threshold=99, preemptive_behaviour=False
    )
    match, encoding = matches[0], matches[0].encoding
    if encoding not in wide:  # Of those that fit, the first: a guess could garble it.
        fits = {
            _name(e): match for match in matches for e in match.could_be_from_charset
        }
        encoding = next(name for name in narrow if _name(name) in fits)
        match = fits[_name(encoding)]
    text = str(match).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return text.rstrip("\x1a"), encoding


def is_sure(text: str, encoding: str) -> bool:
    """Whether text that `decoded` gave can be written back with no fear of garbage."""
    if encoding == "cp1252":  # Nearly any bytes fit it.
        return not _NOT_WESTERN.search(text)
    return encoding != "latin_1"


def _code_page() -> str:
    """This machine's own, in which its programs save text; or else the commonest."""
    own = _name(locale.getencoding())
    return "cp1252" if own in ("utf-8", "ascii", "iso8859-1") else own


def _name(encoding: str) -> str:
    return codecs.lookup(encoding).name


def decode(data: bytes) -> str:
    return decoded(data)[0]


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
            import difflib  # Not needed to start a standard game.

            close = difflib.get_close_matches(key, known, n=1)
            hint = f"did you mean '{close[0]}'?" if close else ""
            hint = hint or f"the keys are {', '.join(known)}"
            raise ValueError(f"unknown key {written[:40]!r}; {hint}")
        if key in clean:
            raise ValueError(f"'{key}' is given twice; keep one")
        clean[key] = value
    return clean
