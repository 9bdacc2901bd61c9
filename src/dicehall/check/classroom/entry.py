"""One row of the results, and the finding of its program among a student's files."""

import os
import re
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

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
    r"|nbproject|gradle)([\W_\d].*)?"
)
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
        return languages.read(dict(self.files), self.files[0][0])


def digest(*parts: bytes) -> str:
    """For telling like code. hashlib would add a sixth to a check's memory."""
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
        written = {
            n: f
            for n, f in sources.items()
            if not any(map(_BUILD_OUTPUT.fullmatch, n.split("/")[:-1]))
        }
        self._data: dict[str, bytes] = {}
        self._unread: dict[str, str] = {}
        self.sources = written or sources
        for name, file in (
            self.sources.items() if len(self.sources) <= MAX_SOURCES else ()
        ):
            limit = MAX_NOTEBOOK_BYTES if file.suffix == ".ipynb" else MAX_SOURCE_BYTES
            try:
                self._data[name] = file.read(limit)
            except ValueError as problem:
                self._unread[name] = str(problem)
        self.project = Project(self._data)
        unread = [n for n, f in sent.items() if is_code(f) and n not in self._data]
        names = [] if self._data else [n.encode(errors="replace") for n in unread]
        self.digest = digest(*sorted(self._data.values()), *names)

    def chosen(self, root: Path, where: Path, student: str, wanted: str = "") -> Entry:
        """The one program here; or the one that is wanted by name."""
        found = self.project.games(self.project.entries()) + list(self._unread)
        named = [
            n
            for n in self.sources
            if wanted in (n, PurePosixPath(n).name, PurePosixPath(n).stem)
        ]
        found = named or found
        if wanted and not named:
            problem = f"There is no program called {wanted}"
        elif len(self.sources) > MAX_SOURCES:
            problem = f"It has more than the limit of {MAX_SOURCES} source files"
        elif len(found) == 1:
            return self.entry(
                found[0], root.joinpath(*self.sent[found[0]].parts), student
            )
        elif other := [f for f in self.sent.values() if is_code(f) and not found]:
            problem = unsupported(other[0].suffix)
        else:
            names = found or [
                PurePosixPath(n).name for n in self.sent if n[-1:] not in "/"
            ]
            problem = "There are several programs" if found else "No program was found"
            problem += f" ({', '.join(names[:5])})" if names else ""
        return Entry(str(where), student, problem=f"{problem}.", work=self.digest)

    def entry(self, name: str, path: Path, student: str) -> Entry:
        try:
            if name in self._unread:
                raise ValueError(self._unread[name])
            parts = self.project.program(name)
            # A package keeps its own folder, since its modules import it by name.
            folders = [os.path.dirname(p.removesuffix("/__init__.py")) for p in parts]
            top = os.path.commonpath(folders).replace(os.sep, "/")
            files = tuple(
                (p.removeprefix(top).lstrip("/"), self._data[p]) for p in parts
            )
            entry = Entry(str(path), student, files, work=self.digest)
            _require_size(entry.source)
        except ValueError as problem:
            return Entry(str(path), student, problem=f"It {problem}.", work=self.digest)
        return entry


def unsupported(suffix: str) -> str:
    kind = f"is a {suffix} file" if suffix else "has no file ending"
    return f"It {kind}; only Python, C, C++ and Java can be checked"


def _require_size(source: Source) -> None:
    for text in source.texts.values():
        lines = text.splitlines()
        if len(lines) > MAX_LINES or max(map(len, lines), default=0) > MAX_LINE_LENGTH:
            limit = f"{MAX_LINES:,} lines of {MAX_LINE_LENGTH:,} letters"
            raise ValueError(f"passes the limit of {limit}")
    if sum(map(len, source.texts.values())) > MAX_PROGRAM_BYTES:
        raise ValueError(
            f"is larger than the limit of {MAX_PROGRAM_BYTES:,} bytes in all"
        )
