"""Work out who sent what: one student's program, or a whole class."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from dicehall import files
from dicehall.check.classroom import sites
from dicehall.check.classroom.entry import (
    MAX_SOURCES,
    OWN_NAME,
    Entry,
    Work,
    is_code,
    is_source,
    unsupported,
)
from dicehall.check.classroom.listing import File, Lister
from dicehall.check.classroom.sites import Sent
from dicehall.check.run import languages

MAX_RECEIPT_BYTES = 100_000

_DOCUMENT = re.compile(r"|\.(pdf|docx?|odt|rtf|pages|txt|png|jpe?g|rar|7z|gz)")
_COURSE_PAPER = re.compile(
    r"(?i)readme|assignment|instruct|notes?\b|rubric|report|handout|syllabus|grade"
    r"|roster|write-?up|marking|output|makefile|cmakelists|requirements|license"
)
_PROJECT_FILE = re.compile(r"(?i).*\.(sln|vcxproj)")

# Given a student's id, name and path: the name of the file that is their program.
Wanted = Callable[[Entry], str]


class Gathered(NamedTuple):
    entries: list[Entry]
    left_out: list[str]  # Files that seem to be nobody's work.
    notices: list[str]


def gather(
    path: Path, one: bool = False, wanted: Wanted = lambda entry: ""
) -> Gathered:
    """With `one`, all that is under the path is one student's."""
    if not path.is_dir() and path.suffix.lower() != ".zip":
        return Gathered([_alone(path)], [], [])
    lister = Lister()
    try:
        found = lister.files_in(path)
    except ValueError as problem:
        return Gathered([Entry(str(path), path.stem, problem=f"It {problem}.")], [], [])
    reader = _Reader(path, lister, found, wanted)
    entries = reader.entries(one)
    return Gathered(entries, reader.left_out, reader.notices + lister.notices)


def _alone(path: Path) -> Entry:
    """One file, with those beside it that it needs."""
    file = File.on_disk(path, (path.name,))
    _, named = sites.recognise([path.name], str)
    sent = named.get(path.name, Sent("", _stem(path.name)))
    if not is_source(file):
        return Entry(str(path), sent.student, problem=f"{unsupported(path.suffix)}.")
    work = Work({path.name: file})
    if work.project.may_need_others(path.name):
        beside = _beside(path.resolve().parent)
        work = beside if path.name in beside.project.names else work
    return work.entry(path.name, path, sent.student)._replace(
        id=sent.id, late=sent.late
    )


@lru_cache(maxsize=1)
def _beside(folder: Path) -> Work:
    """Folders within it count too, unless that makes it too much to look through."""
    for depth in (3, 1):
        with suppress(ValueError):
            found = [f for f in Lister(depth, 5000).files_in(folder) if is_source(f)]
            if len(found) <= MAX_SOURCES:
                return Work({"/".join(file.parts): file for file in found})
    return Work({})


class _Reader:
    def __init__(
        self, root: Path, lister: Lister, found: list[File], wanted: Wanted
    ) -> None:
        self._root, self._lister, self._wanted = root, lister, wanted
        self._found, self._depth = found, 0
        self.left_out: list[str] = []
        self.notices: list[str] = []

    def entries(self, one: bool) -> list[Entry]:
        everything = self._found
        while True:
            tops = self._by_top()
            site, named = (
                ("", {}) if one else sites.recognise(list(tops), self._receipt)
            )
            if site:
                return self._from_site(site, named, tops)
            if not self._unwrap():
                break
        where = self._root.joinpath(
            *self._found[0].parts[: self._depth] if self._found else ()
        )
        is_classroom = where.name.endswith("-submissions")
        if one or (not is_classroom and self._is_one_program(tops)):
            self.left_out = []
            name = where.resolve().name
            # From one folder up, so that a package keeps its name.
            depth = max(0, self._depth - 1)
            own = everything if one else self._found
            return [
                self._choose(
                    self._named(own, 0 if one else depth),
                    where,
                    _stem(name) if name.lower().endswith(".zip") else name,
                )
            ]
        return self._from_names(tops, is_classroom)

    def _by_top(self) -> dict[str, list[File]]:
        tops = defaultdict(list)
        for file in self._found:
            tops[file.parts[self._depth]].append(file)
        tops.pop("", None)
        return dict(sorted(tops.items(), key=lambda top: (top[0].casefold(), top[0])))

    def _is_folder(self, sent: list[File]) -> bool:
        return any(len(file.parts) > self._depth + 1 for file in sent)

    def _is_paper(self, name: str, sent: list[File]) -> bool:
        """Whether it lies loose, and is neither work nor named after a student."""
        if self._is_folder(sent) or is_code(sent[0]) or sent[0].suffix == ".zip":
            return False
        return not _DOCUMENT.fullmatch(sent[0].suffix) or bool(
            _COURSE_PAPER.search(name)
        )

    def _unwrap(self) -> bool:
        """Go down through a folder that only wraps the rest, as in many zips."""
        tops = self._by_top()
        papers = [name for name, sent in tops.items() if self._is_paper(name, sent)]
        rest = [sent for name, sent in tops.items() if name not in papers]
        inside = [f for sent in rest for f in sent if any(f.parts[self._depth + 1 :])]
        is_last = (
            self._root.joinpath(*self._found[0].parts[: self._depth]).name.endswith(
                "-submissions"
            )
            if self._found
            else True
        )
        if (
            len(rest) != 1
            or not inside
            or is_last
            or any(map(_PROJECT_FILE.fullmatch, papers))
        ):
            return False
        self.left_out += papers
        self._found, self._depth = inside, self._depth + 1
        return True

    def _is_one_program(self, tops: dict[str, list[File]]) -> bool:
        """Whether there is one program here, and nothing of another student's."""
        if any(map(_PROJECT_FILE.fullmatch, tops)):
            return True
        others = {n: s for n, s in tops.items() if not self._is_paper(n, s)}
        if len(others) < 2:
            return True
        if sum(map(is_source, self._found)) > MAX_SOURCES:
            return False
        work = Work(self._named(self._found, self._depth, opened=False))
        entries = work.project.entries()
        is_project = any(
            parts == self._found[0].parts[: self._depth]
            for parts in self._lister.projects
        )
        entries = work.project.games(entries) if is_project else entries
        if len(entries) != 1:
            return False
        parts = work.project.program(entries[0])
        own = {name.partition("/")[0] for name in [*parts, *work.project.tests]}
        top = entries[0].partition("/")[0]
        strange = [
            name
            for name, sent in others.items()
            if name not in own and not name.casefold().startswith(_stem(top).casefold())
            if not OWN_NAME.fullmatch(name)
            or any(is_source(f) and not self._is_folder(sent) for f in sent)
        ]
        is_in_place = "/" not in entries[0] or len(own) > 1 or OWN_NAME.fullmatch(top)
        has_documents_only = not any(
            self._is_folder(tops[n]) or is_code(tops[n][0]) or n.endswith(".zip")
            for n in strange
        )
        is_plain = is_project or (
            has_documents_only and (OWN_NAME.fullmatch(top) or len(parts) > 1)
        )
        is_one = bool(is_in_place and (not strange or is_plain))
        if is_one and (strange or len(parts) > 1) and not is_project:
            self.notices.append(
                f"{self._root} was read as one program, which starts in {entries[0]}. "
                "If it is a class, give each student's file as a path of its own."
            )
        elif not is_one:
            self.notices.append(
                f"{self._root} was read as a class, though it holds only one program. "
                "If it is all one student's, add --one."
            )
        return is_one

    def _from_names(
        self, tops: dict[str, list[File]], with_ids: bool = False
    ) -> list[Entry]:
        """A student for each folder, program or document, by its name."""
        loose = {
            n: s[0]
            for n, s in tops.items()
            if is_source(s[0]) and not self._is_folder(s)
        }
        headers = {name for name in loose if languages.is_header(name)}
        coders = tuple(_stem(name).casefold() for name in loose)
        entries, seen = [], set[str]()
        for name, sent in tops.items():
            is_folder, is_work = (
                self._is_folder(sent),
                is_code(sent[0]) or sent[0].suffix == ".zip",
            )
            student = name if is_folder else _stem(name)
            own = re.split(r"[\W_]+(?=[^\W_]+$)", student.casefold())[0]
            is_extra = not (is_folder or is_work) and (
                student.casefold() in (*coders, *seen) or own in coders
            )
            if self._is_paper(name, sent) or is_extra or name in headers:
                self.left_out.append(name)
                continue
            seen.add(student.casefold())
            where = self._root.joinpath(*sent[0].parts[: self._depth + 1])
            named = self._named(sent, self._depth + is_folder)
            entries.append(
                self._choose(named, where, student, name if with_ids else "")
            )
        return entries or [
            Entry(str(self._root), self._root.stem, problem="No program was found.")
        ]

    def _from_site(
        self, site: str, named: sites.Names, tops: dict[str, list[File]]
    ) -> list[Entry]:
        by_student = defaultdict(list)
        for name in tops:
            if name in named:
                by_student[named[name].id or named[name].student].append(name)
        entries = [
            self._latest(site, names, named, tops) for names in by_student.values()
        ]
        rest = {name: sent for name, sent in tops.items() if name not in named}
        if any(not self._is_paper(name, sent) for name, sent in rest.items()):
            return entries + self._from_names(rest)
        self.left_out += rest
        return entries

    def _latest(
        self,
        site: str,
        names: list[str],
        named: sites.Names,
        tops: dict[str, list[File]],
    ) -> Entry:
        """Of several attempts, the latest that holds a program."""
        names = sorted(names, key=lambda name: named[name].attempt)
        attempts: dict[object, dict[str, File]] = defaultdict(dict)
        note = ""
        for name in names:
            sent = named[name]
            own = attempts[sent.when]
            original = sent.original or name
            if (
                site == sites.CANVAS
                and (first := re.sub(r"-\d+(?=\.\w+$)", "", original)) != original
            ):
                others = [named[n].original for n in names]
                # Canvas numbers a name that has been sent before.
                if first in own or first not in others and not original[:1].isdigit():
                    note = (
                        f"Of several copies of {first}, the latest was checked."
                        if first in own
                        else note
                    )
                    own = {
                        n: f for n, f in own.items() if not n.startswith(f"{first}/")
                    }
                    attempts[sent.when], original = own, first
            if self._is_folder(tops[name]):
                own.update(self._named(tops[name], self._depth + 1))
            else:
                own.update(self._opened(original, tops[name][0]))
        with_code = [
            when for when, own in attempts.items() if any(map(is_code, own.values()))
        ]
        when = (with_code or list(attempts))[-1]
        if len(attempts) > 1:
            which = (
                "the latest"
                if when == list(attempts)[-1]
                else "the latest with a program"
            )
            note = f"Of {len(attempts)} attempts, {which} was checked ({when})."
        last = [name for name in names if named[name].when == when][-1]
        sent = named[last]
        where = self._root.joinpath(*tops[last][0].parts[: self._depth + 1])
        entry = self._choose(attempts[when], where, sent.student, sent.id)
        inner = Path(entry.path).relative_to(self._root).parts[self._depth :]
        late = any(named[name].late for name in names)
        return entry._replace(late=late, note=note, site=site, sent_as=inner[0])

    def _named(
        self, sent: Iterable[File], depth: int, opened: bool = True
    ) -> dict[str, File]:
        named: dict[str, File] = {}
        for file in sent:
            name = "/".join(file.parts[depth:])
            named |= self._opened(name, file) if opened else {name: file}
        return named

    def _opened(self, name: str, file: File) -> dict[str, File]:
        """A zip that cannot be opened stands for a program that cannot be read."""
        try:
            inside = self._lister.opened(file)
        except ValueError as problem:
            return {name: file._replace(problem=f"Its zip {problem}.")}
        return {"/".join([name, *one.parts[len(file.parts) :]]): one for one in inside}

    def _choose(
        self, sent: dict[str, File], where: Path, student: str, id: str = ""
    ) -> Entry:
        row = Entry(str(where), student, id=id)
        for file in sent.values():
            if file.problem:
                return row._replace(problem=file.problem)
        return (
            Work(sent)
            .chosen(self._root, where, student, self._wanted(row))
            ._replace(id=id)
        )

    def _receipt(self, name: str) -> str:
        for file in self._found:
            if file.parts[self._depth :] == (name,):
                with suppress(ValueError):
                    return files.decode(file.read(MAX_RECEIPT_BYTES))
        return ""


def _stem(name: str) -> str:
    return re.sub(r"\.(\w{1,5}|c\+\+)$", "", languages.plain_name(name))
