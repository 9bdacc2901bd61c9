"""One row of the results, and the finding of its program among a student's files."""

import os
import re
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from dicehall.check.classroom import belongings
from dicehall.check.classroom.listing import File
from dicehall.check.classroom.who import Person
from dicehall.check.run import languages
from dicehall.check.run.languages import Project
from dicehall.check.run.source import Source
from dicehall.words import harmless

MAX_SOURCES = 200
MAX_SOURCE_BYTES, MAX_NOTEBOOK_BYTES, MAX_PROGRAM_BYTES = 200_000, 10_000_000, 1_000_000
# Lexers slow down badly on text that is nothing like a program.
MAX_LINES, MAX_LINE_LENGTH = 5000, 4000

# What one student calls their own files and folders; nobody is called so.
OWN_NAME = re.compile(
    r"(?i)(.*[\W_])?(main|game|dice|program|source|app|runs?|screen ?shots?|tests?|plan"
    r"|src|include|lib|bin|out|build|target|dist|docs?|images?|assets|resources"
    r"|data|nbproject|gradle)([\W_\d].*)?"
)
NO_PROGRAM = "No program was found"
UNSUPPORTED = "only Python, C, C++ and Java can be checked"
_OTHER_CODE = re.compile(r"\.(js|ts|cs|rb|go|rs|kt|swift|php|m|r|lua|sb3|vb)")
_BUILD_OUTPUT = re.compile(r"(?i)bin|out|build|target|dist")


class Entry(NamedTuple):
    """A program, or the reason that there is none."""

    path: str
    student: str
    files: tuple[tuple[str, bytes], ...] = ()  # The one that starts it comes first.
    problem: str = ""
    id: str = ""  # The course site's.
    late: bool = False
    note: str = ""  # How it was chosen, if there was a choice.
    site: str = ""
    sent_as: str = ""  # Its name in the download.
    sent: str = ""  # A later attempt's sorts later. Empty if the site does not say.
    work: str = ""  # A digest of all the code that was sent, if there was any.
    rivals: tuple["Entry", ...] = ()  # Attempts, of which the latest is not known.
    data: tuple[tuple[str, bytes], ...] = ()  # What it may open. No digest counts it.
    caveat: str = ""  # Why it may miss one of those.
    programs: tuple[str, ...] = ()  # All that were sent, by the names that choose them.

    @property
    def program(self) -> str:
        return digest(*(data for _, data in self.files))

    @property
    def person(self) -> Person:
        return Person(
            self.id, harmless(self.student), harmless(self.path), self.program
        )

    @property
    def source(self) -> Source:
        source = languages.read(dict(self.files), self.files[0][0])
        return source._replace(data=self.data, caveat=self.caveat)


def digest(*parts: bytes) -> str:
    """For telling like code. Marks files hold these, so it must not change."""
    data = b"\0".join(parts)
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}" if any(parts) else ""


def is_source(file: File) -> bool:
    return languages.language_of(file.parts[-1]) is not None


def is_code(file: File) -> bool:
    return is_source(file) or bool(_OTHER_CODE.fullmatch(file.suffix))


class Work:
    """One student's files, by their names from the student's own folder."""

    def __init__(self, sent: Mapping[str, File]) -> None:
        self.sent = sent
        sources = {name: file for name, file in sent.items() if is_source(file)}
        written = {n: file for n, file in sources.items() if not _is_built(n)}
        self._sources = written or sources
        self._is_too_many = len(self._sources) > MAX_SOURCES
        self._data: dict[str, bytes] = {}
        self._unread: dict[str, str] = {}  # Why each could not be read.
        for name, file in () if self._is_too_many else self._sources.items():
            limit = MAX_NOTEBOOK_BYTES if file.suffix == ".ipynb" else MAX_SOURCE_BYTES
            try:
                self._data[name] = file.read(limit)
            except ValueError as problem:
                self._unread[name] = str(problem)
        self.project = Project(self._data)
        # Where no code can be read, its names are all that tells attempts apart.
        names = [n.encode(errors="replace") for n, f in sent.items() if is_code(f)]
        self._digest = digest(*(sorted(self._data.values()) or names))

    def chosen(self, row: Entry, root: Path, wanted: str) -> Entry:
        """The row, with the one program here, or the one that is wanted by name."""
        games = self.project.games()
        row = row._replace(work=self._digest, programs=(*games, *self._unread))
        named = [
            n
            for n in self._sources
            if f"/{n}".endswith(f"/{wanted}") or wanted == PurePosixPath(n).stem
        ]
        likely = named or [*self.project.likeliest(), *self._unread]
        found = [wanted] if wanted in named else likely
        if wanted and not named:
            problem = f"There is no program called {wanted}"
        elif self._is_too_many:
            problem = f"It has more than the limit of {MAX_SOURCES} source files"
        elif len(found) > 1:
            problem = f"There are several programs ({', '.join(found[:5])})"
        elif found:
            [name] = found
            if not named and len(games) > 1:
                row = row._replace(note=f"Of several programs, {name} was checked.")
            path = root.joinpath(*self.sent[name].parts)
            return self.entry(row._replace(path=str(path)), name)
        elif other := list(filter(is_code, self.sent.values())):
            problem = unsupported(other[0].suffix)
        else:
            names = [PurePosixPath(n).name for n in self.sent if n[-1:] not in "/"]
            problem = f"{NO_PROGRAM} ({', '.join(names[:5])})" if names else NO_PROGRAM
        return row._replace(problem=f"{problem}.")

    def data_named_by(self, name: str) -> list[str]:
        others = (n for n, file in self.sent.items() if not is_code(file))
        return belongings.named(others, self.project.code(name))

    def entry(self, row: Entry, name: str) -> Entry:
        """The row, with the program that starts in this file."""
        try:
            if name in self._unread:
                raise ValueError(self._unread[name])
            entry = self._packed(row, name)
            _require_size(entry.source)
        except ValueError as problem:
            return row._replace(problem=f"It {problem}.")
        return entry

    def _packed(self, row: Entry, name: str) -> Entry:
        """With the data in the program's folder, and any other that it names."""
        parts, code = self.project.program(name), self.project.code(name)
        wanted = self.data_named_by(name)
        near = [n for n in self.sent if n.startswith(_top(parts))]
        others = [n for n in near if n and not is_code(self.sent[n])]
        offered = wanted + others if belongings.uses_files(code) else []
        data = belongings.carried({n: self.sent[n] for n in offered})
        top = _top([*parts, *data])
        inside = {n.removeprefix(top): data[n] for n in data if n != top}
        return row._replace(
            files=tuple((p.removeprefix(top), self._data[p]) for p in parts),
            data=tuple(belongings.placed(inside, name.removeprefix(top)).items()),
            caveat=harmless(belongings.doubt(wanted, data, code)),
        )


def _is_built(name: str) -> bool:
    return any(map(_BUILD_OUTPUT.fullmatch, name.split("/")[:-1]))


def _top(names: list[str]) -> str:
    """The folder of them all. A package keeps its own, since it is imported by name."""
    shared = os.path.commonprefix([n.removesuffix("/__init__.py") for n in names])
    return shared[: shared.rfind("/") + 1]


def unsupported(suffix: str) -> str:
    kind = f"is a {suffix} file" if suffix else "has no file ending"
    return f"It {kind}; {UNSUPPORTED}"


def _require_size(source: Source) -> None:
    if not "".join(source.texts.values()).strip():
        raise ValueError("is empty. Save the program in its editor, and try again")
    for name, text in source.texts.items():
        lines = text.splitlines()
        if len(lines) > MAX_LINES or max(map(len, lines), default=0) > MAX_LINE_LENGTH:
            limit = f"{MAX_LINES:,} lines of {MAX_LINE_LENGTH:,} letters"
            part = "" if name == source.entry else f", in {harmless(name)}"
            raise ValueError(f"is over the limit of {limit}{part}")
    if sum(map(len, source.texts.values())) > MAX_PROGRAM_BYTES:
        raise ValueError(
            f"is larger than the limit of {MAX_PROGRAM_BYTES:,} bytes in all"
        )
