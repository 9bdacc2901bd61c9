"""The files under one path, as seen from the folder in which the students begin."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from dicehall import files
from dicehall.check.classroom.entry import Entry, Work, is_code, is_source
from dicehall.check.classroom.listing import File, Lister

MAX_RECEIPT_BYTES = 100_000
PROJECT_FILE = re.compile(r"(?i).*\.(sln|vcxproj)")

_DOCUMENT = re.compile(r"|\.(pdf|docx?|odt|rtf|pages|txt|png|jpe?g|rar|7z|gz)")
_COURSE_PAPER = re.compile(
    r"(?i)readme|assignment|instruct|notes?\b|rubric|report|handout|syllabus|grade"
    r"|roster|write-?up|marking|output|makefile|cmakelists|requirements|license"
)

# Given a student's id, name and path: the name of the file that is their program.
Wanted = Callable[[Entry], str]


class Tree:
    def __init__(
        self, root: Path, lister: Lister, wanted: Wanted = lambda row: ""
    ) -> None:
        """Raises ValueError if the path cannot be listed."""
        self.root, self._wanted, self._lister = root, wanted, lister
        self.files, self.depth = lister.files_in(root), 0
        self.tops = self._by_top()  # What lies directly in the folder, by name.
        self.left_out: list[str] = []
        self.notices = lister.notices

    @property
    def folder(self) -> Path:
        return self.root.joinpath(*self._parts)

    @property
    def is_classroom(self) -> bool:
        """Whether GitHub Classroom named the folder."""
        return self.folder.name.endswith("-submissions")

    @property
    def is_project(self) -> bool:
        """Whether an IDE has marked the folder as its own."""
        return self._parts in self._lister.projects

    def is_folder(self, name: str) -> bool:
        return any(len(file.parts) > self.depth + 1 for file in self.tops[name])

    def is_work(self, name: str) -> bool:
        """Whether it is, or may hold, a program."""
        file = self.tops[name][0]
        return self.is_folder(name) or is_code(file) or file.suffix == ".zip"

    def is_loose_source(self, name: str) -> bool:
        return is_source(self.tops[name][0]) and not self.is_folder(name)

    def work(self) -> Work:
        """All that is here, as if it were one student's."""
        return Work({"/".join(file.parts[self.depth :]): file for file in self.files})

    def is_paper(self, name: str) -> bool:
        """Whether it lies loose, and is neither work nor named after a student."""
        is_document = _DOCUMENT.fullmatch(self.tops[name][0].suffix)
        return not (
            self.is_work(name) or is_document and not _COURSE_PAPER.search(name)
        )

    def unwrap(self) -> bool:
        """Go down through a folder that only wraps the rest, as in many zips."""
        papers = list(filter(self.is_paper, self.tops))
        rest = [sent for name, sent in self.tops.items() if name not in papers]
        inside = [f for sent in rest for f in sent if any(f.parts[self.depth + 1 :])]
        is_last = self.is_classroom or any(map(PROJECT_FILE.fullmatch, papers))
        if len(rest) != 1 or not inside or is_last:
            return False
        self.left_out += papers
        self.files, self.depth = inside, self.depth + 1
        self.tops = self._by_top()
        return True

    def text_of(self, name: str) -> str:
        """That of a small file which lies loose, such as a site's receipt."""
        with suppress(ValueError):
            if name in self.tops and not self.is_folder(name):
                return files.decode(self.tops[name][0].read(MAX_RECEIPT_BYTES))
        return ""

    def named(self, sent: Iterable[File], depth: int) -> dict[str, File]:
        """By their names from this depth, with each zip opened."""
        named: dict[str, File] = {}
        for file in sent:
            named |= self.opened("/".join(file.parts[depth:]), file)
        return named

    def opened(self, name: str, file: File) -> dict[str, File]:
        """A zip that cannot be opened stands for a program that cannot be read."""
        try:
            inside = self._lister.opened(file)
        except ValueError as problem:
            return {name: file._replace(problem=f"Its zip {problem}.")}
        return {"/".join([name, *one.parts[len(file.parts) :]]): one for one in inside}

    def entry(
        self, sent: dict[str, File], where: Path, student: str, id: str = ""
    ) -> Entry:
        """The row of a student who sent these files."""
        row = Entry(str(where), student, id=id)
        for file in sent.values():
            if file.problem:
                return row._replace(problem=file.problem)
        return Work(sent).chosen(row, self.root, self._wanted(row))

    @property
    def _parts(self) -> tuple[str, ...]:
        return self.files[0].parts[: self.depth] if self.files else ()

    def _by_top(self) -> dict[str, list[File]]:
        tops = defaultdict(list)
        for file in self.files:
            tops[file.parts[self.depth]].append(file)
        tops.pop("", None)
        return dict(sorted(tops.items(), key=lambda top: (top[0].casefold(), top[0])))
