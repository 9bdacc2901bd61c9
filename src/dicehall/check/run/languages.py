"""Which files are source, the text that they hold, and the programs that they make."""

import importlib.util
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property
from os.path import commonprefix
from pathlib import PurePosixPath

from dicehall import files
from dicehall.check.run import c, java, notebook, python
from dicehall.check.run.source import Language, Source, Unit

_MODULES: tuple[Language, ...] = (python, c, java)
_LANGUAGES = {s: name for module in _MODULES for s, name in module.SUFFIXES.items()}
MODULES = {name: module for module in _MODULES for name in module.SUFFIXES.values()}

_TEST = re.compile(r"(?i)(^|/)(tests?/|test_|conftest\.|setup\.py)|_test\.\w+$")
_TEST_TOOL = re.compile(
    r"(?m)^\W*(import|from|include)\b.*\b(unittest|pytest|junit|gtest|catch2?)\b"
)
_CHANCE_OR_INPUT = re.compile(r"(?i)rand|secrets|input|\bcin\b|scan")


def language_of(name: str) -> str | None:
    suffix = PurePosixPath(plain_name(name)).suffix
    return _LANGUAGES.get(suffix) or _LANGUAGES.get(suffix.lower())


def is_header(name: str) -> bool:
    return language_of(name) == "C++" and c.is_header(name)


def plain_name(name: str) -> str:
    """Less the ending that Notepad adds, or that a course site demands."""
    inner = re.sub(r"(?i)\.txt$", "", name)
    return inner if PurePosixPath(inner).suffix.lower() in _LANGUAGES else name


def read(sent: Mapping[str, bytes], entry: str) -> Source:
    """Raises ValueError for a notebook that is none."""
    language = language_of(entry)
    assert language
    decoded = {plain_name(name): _text(name, data) for name, data in sent.items()}
    texts = {name: text for name, (text, _) in decoded.items()}
    guessed = any(guessed for _, guessed in decoded.values())
    return Source(language, texts, plain_name(entry), guessed)


class Project:
    """Source files that lie together, and may make one program or several."""

    def __init__(self, sent: Mapping[str, bytes]) -> None:
        self._texts: dict[str, str] = {}
        self._units: dict[str, Unit] = {}
        self._offering = defaultdict(list)
        for name, data in sent.items():
            try:
                self._texts[name] = _text(name, data)[0]
            except ValueError:
                self._texts[name] = ""
            self._units[name] = _module(name).unit(plain_name(name), self._texts[name])
            for offer in self._units[name].offers:
                self._offering[_module(name), offer].append(name)

    def program(self, entry: str) -> list[str]:
        """The entry, and all that it needs: of two alike, the one nearer to it."""
        found = [entry]
        for name in found:
            for need in sorted(self._units[name].needs):
                offering = self._offering.get((_module(entry), need), [])
                near = {n: _shared_folders(n, name) for n in offering}
                found += [
                    n for n in near if near[n] == max(near.values()) and n not in found
                ]
        return found

    @property
    def names(self) -> list[str]:
        return list(self._units)

    def may_need_others(self, name: str) -> bool:
        return name in self._units and bool(self._units[name].needs - {""})

    @cached_property
    def tests(self) -> set[str]:
        found = {
            n
            for n, text in self._texts.items()
            if _TEST.search(n) or _TEST_TOOL.search(text)
        }
        return set() if found == self._texts.keys() else found

    def entries(self) -> list[str]:
        """Those that start a program and are part of no other. Else, any such file."""
        names = [name for name in self._units if name not in self.tests]
        starts = [name for name in names if self._units[name].starts] or names
        parts = {name: self.program(name) for name in starts}
        inner = {
            p
            for name in starts
            for p in parts[name][1:]
            if name not in parts.get(p, ())
        }
        return [name for name in starts if name not in inner]

    def games(self, entries: Collection[str]) -> list[str]:
        """Less an IDE's own "Hello World", and copies of one file."""
        texts = {n: "".join(self._texts[p] for p in self.program(n)) for n in entries}
        real = [n for n in entries if _CHANCE_OR_INPUT.search(texts[n])] or entries
        copies = {(PurePosixPath(n).name, texts[n]): n for n in reversed(list(real))}
        return sorted(copies.values())


def _module(name: str) -> Language:
    return MODULES[str(language_of(name))]


def _shared_folders(one: str, other: str) -> tuple[int, bool]:
    folders = [PurePosixPath(name).parent.parts for name in (one, other)]
    return len(commonprefix(folders)), folders[0] == folders[1]


def _text(name: str, data: bytes) -> tuple[str, bool]:
    """The text, and whether its encoding is only a guess."""
    if name.lower().endswith(".ipynb"):
        return notebook.program(files.decode(data)), False
    if language_of(name) == "Python" and b"\0" not in data:
        with suppress(SyntaxError, ValueError, LookupError):
            return importlib.util.decode_source(data).rstrip("\x1a"), False
    text, encoding = files.decoded(data)
    return text, not encoding.startswith("utf")
