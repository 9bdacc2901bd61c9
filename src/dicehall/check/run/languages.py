"""Which files are source, the text that they hold, and the programs that they make.

The starting file is chosen here, by `Project`, in three steps:

1. `entries`: the files that start something, less tests and those that another uses.
2. `games`: of those, the ones with chance or input, less copies.
3. `likeliest`: of those, the ones with both; then those with a `__main__` guard.

The last holds only among one student's files, since in a class it would drop students.
"""

import importlib.util
import re
from collections import defaultdict
from collections.abc import Mapping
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

_ASIDE = re.compile(
    r"(?i)(^|/)(tests?/|test_|conftest\.|setup\.py|(module|package)-info\b)|_test\.\w+$"
)
_TEST_TOOL = re.compile(
    r"(?m)^\W*(import|from|include)\b.*\b(unittest|pytest|junit|gtest|catch2?)\b"
)
_CHANCE = re.compile(r"(?i)rand|secrets")
_INPUT = re.compile(r"(?i)input|\bcin\b|scan|stdin|System\.in\b|getch")


def language_of(name: str) -> str | None:
    suffix = PurePosixPath(plain_name(name)).suffix
    return _LANGUAGES.get(suffix) or _LANGUAGES.get(suffix.lower())


def is_header(name: str) -> bool:
    return language_of(name) == "C++" and c.is_header(plain_name(name))


def plain_name(name: str) -> str:
    """Less the ending that Notepad adds, or that a course site demands and numbers."""
    inner = re.sub(r"(?i)(-\d+| ?\(\d+\))?\.txt$", "", name)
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
                # A nearer dice.cpp is no substitute for include/dice.h.
                headers = list(filter(is_header, offering))
                near = _nearest(offering, name) | _nearest(headers, name)
                found += [n for n in offering if n in near and n not in found]
        return found

    @property
    def names(self) -> list[str]:
        return list(self._units)

    def may_need_others(self, name: str) -> bool:
        return name in self._units and bool(self._units[name].needs - {""})

    def code(self, entry: str) -> str:
        return "\n".join(self._texts[name] for name in self.program(entry))

    @cached_property
    def asides(self) -> set[str]:
        """Tests, and files that only describe the project."""
        found = {
            n
            for n, text in self._texts.items()
            if _ASIDE.search(n) or _TEST_TOOL.search(text)
        }
        return set() if found == self._texts.keys() else found

    def entries(self) -> list[str]:
        """Those that start a program and are part of no other. Else, any such file."""
        names = [name for name in self._units if name not in self.asides]
        starts = [name for name in names if self._units[name].starts] or names
        parts = {name: self.program(name) for name in starts}
        inner = {
            p
            for name in starts
            for p in parts[name][1:]
            if name not in parts.get(p, ()) or self._claim(p) < self._claim(name)
        }
        return [name for name in starts if name not in inner]

    def games(self) -> list[str]:
        """Less an IDE's own "Hello World", and copies of one file."""
        code = {name: self.code(name) for name in self.entries()}
        real = [n for n in code if _CHANCE.search(code[n]) or _INPUT.search(code[n])]
        copies = {
            (PurePosixPath(n).name, code[n]): n for n in reversed(real or [*code])
        }
        return sorted(copies.values())

    def likeliest(self) -> list[str]:
        code = {name: self.code(name) for name in self.games()}
        whole = [n for n in code if _CHANCE.search(code[n]) and _INPUT.search(code[n])]
        return [n for n in whole if self._units[n].is_guarded] or whole or list(code)

    def is_idle(self, name: str) -> bool:
        """Whether it only defines things, with no sign of a game."""
        text = self._texts.get(name, "")
        is_game = _CHANCE.search(text) or _INPUT.search(text)
        return bool(text) and not (is_game or self._units[name].starts)

    def _claim(self, name: str) -> tuple[bool, bool]:
        """Of two files that use each other, the one with the greater claim starts."""
        return self._units[name].is_guarded, bool(_INPUT.search(self._texts[name]))


def _module(name: str) -> Language:
    return MODULES[str(language_of(name))]


def _nearest(names: list[str], to: str) -> set[str]:
    shared = {name: _shared_folders(name, to) for name in names}
    return {name for name in names if shared[name] == max(shared.values())}


def _shared_folders(one: str, other: str) -> tuple[int, bool]:
    folders = [PurePosixPath(name).parent.parts for name in (one, other)]
    return len(commonprefix(folders)), folders[0] == folders[1]


def _text(name: str, data: bytes) -> tuple[str, bool]:
    """The text, and whether its encoding is only a guess."""
    if plain_name(name).lower().endswith(".ipynb"):
        return notebook.program(files.decode(data)), False
    if language_of(name) == "Python" and b"\0" not in data:
        with suppress(SyntaxError, ValueError, LookupError):
            return importlib.util.decode_source(data).rstrip("\x1a"), False
    text, encoding = files.decoded(data)
    return text, not encoding.startswith("utf")
