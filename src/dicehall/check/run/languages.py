"""Which language a file is in, and the text that it holds."""

import importlib.util
from collections.abc import Mapping
from contextlib import suppress

from dicehall import files
from dicehall.check.run import c, python
from dicehall.check.run.source import Language, Source, suffix

MODULES: dict[str, Language] = {"Python": python, "C": c, "C++": c}
_BY_SUFFIX = {".py": "Python", ".pyw": "Python", ".c": "C"} | dict.fromkeys(
    (".C", ".cpp", ".cc", ".cxx", ".c++"), "C++"
)


def language_of(name: str) -> str | None:
    return _BY_SUFFIX.get(suffix(name)) or _BY_SUFFIX.get(suffix(name).lower())


def read(sent: Mapping[str, bytes], entry: str) -> Source:
    language = language_of(entry)
    assert language
    decoded = {name: _text(data, language) for name, data in sent.items()}
    texts = {name: text for name, (text, _) in decoded.items()}
    return Source(language, texts, entry, any(g for _, g in decoded.values()))


def _text(data: bytes, language: str) -> tuple[str, bool]:
    if language == "Python" and b"\0" not in data:
        with suppress(SyntaxError, ValueError, LookupError):
            return importlib.util.decode_source(data).rstrip("\x1a"), False
    text, encoding = files.decoded(data)
    return text, not encoding.startswith(("utf", "ascii"))
