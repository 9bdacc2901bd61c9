"""Work out who sent what, and find each student's one program."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from dicehall.check.classroom.listing import File, Lister
from dicehall.check.run import languages
from dicehall.check.run.source import Source

MAX_CANDIDATES = 20
MAX_SOURCE_BYTES = 200_000
# Lexers slow down badly on text that is nothing like a program.
MAX_LINES, MAX_LINE_LENGTH = 5000, 4000

_OTHER_CODE = re.compile(
    r"\.(java|js|ts|cs|rb|go|rs|kt|swift|php|m|r|lua|ipynb|sb3|vb)"
)
_DOCUMENT = re.compile(r"|\.(pdf|docx?|odt|rtf|pages|txt|png|jpe?g|rar|7z|gz)")
_COURSE_PAPER = re.compile(
    r"(?i)readme|assignment|instruct|notes?\b|rubric|report|handout|syllabus|grade"
    r"|roster|write-?up|marking|output|makefile|cmakelists|requirements|license"
)
# How Canvas, Moodle and Blackboard name what a student sent.
_EXPORTED = re.compile(
    r"(?i)(.+?)_(?:late_)?(\d{3,})_\d{3,}_"
    r"|(.+?)_(\d+)_assignsubmission_"
    r"|.+?_(.+?)_attempt_\d{4}-"
)


class Entry(NamedTuple):
    """One row of the results: a program, or the reason that there is none."""

    path: str
    student: str
    data: bytes = b""
    problem: str = ""

    @property
    def source(self) -> Source:
        name = Path(self.path).name
        return languages.read({name: self.data}, name)


def gather(path: Path) -> tuple[list[Entry], list[str]]:
    """The entries under a path, and the files there that seem to be nobody's work."""
    lister = Lister()
    if not path.is_dir() and path.suffix.lower() != ".zip":
        return [_read(File.on_disk(path, ()), path, _student(path.name))], []
    try:
        found = lister.files_in(path)
    except ValueError as problem:
        return [Entry(str(path), path.stem, problem=f"It {problem}.")], []
    depth, found = _unwrapped(found)
    loose = [file for file in found if len(file.parts) == depth + 1]
    code = [file for file in found if _is_code(file) or file.suffix == ".zip"]
    is_project = any(file.suffix in (".sln", ".vcxproj") for file in loose)
    is_alone = len(code) < 2 and len(loose) == len(found)
    if is_project or (
        is_alone and not any(_EXPORTED.match(f.parts[-1]) for f in loose)
    ):
        return [_choose(lister, path, found, depth)], []

    by_owner, left_out = defaultdict(list), []
    coders = {_first_word(file.parts[depth]) for file in code}
    for file in found:
        name = file.parts[depth]
        if exported := _EXPORTED.match(name):
            by_owner["_".join(filter(None, exported.groups()))].append(file)
        elif len(file.parts) > depth + 1 or _is_code(file) or file.suffix == ".zip":
            by_owner[name].append(file)
        elif _is_paper(file, depth) or _first_word(name) in coders:
            left_out.append(name)
        else:
            by_owner[_student(name)].append(file)
    entries = [
        _choose(lister, path, by_owner[owner], depth + 1)
        for owner in sorted(by_owner, key=lambda owner: (owner.casefold(), owner))
    ]
    return entries, left_out


def _choose(lister: Lister, root: Path, sent: list[File], depth: int) -> Entry:
    """The one program among all that a student sent."""
    where = root.joinpath(*sent[0].parts[:depth]) if sent else root
    student = _student(where.name)
    try:
        opened = [inner for file in sent for inner in lister.opened(file)]
    except ValueError as problem:
        return Entry(str(where), student, problem=f"Its zip {problem}.")
    programs = [file for file in opened if languages.language_of(file.parts[-1])]
    programs = programs or [file for file in opened if _is_code(file)]
    if len(programs) <= MAX_CANDIDATES:
        copies = [_read(file, root.joinpath(*file.parts), student) for file in programs]
        if len({(Path(copy.path).name, copy.data) for copy in copies}) == 1:
            return copies[0]
    names = [file.parts[-1] for file in programs or opened if file.parts[-1]]
    why = "There are several programs" if programs else "No program was found"
    listed = f" ({', '.join(names[:5])})" if names else ""
    return Entry(str(where), student, problem=f"{why}{listed}.")


def _read(file: File, path: Path, student: str) -> Entry:
    try:
        if not languages.language_of(path.name):
            kind = f"is a {path.suffix} file" if path.suffix else "has no file ending"
            raise ValueError(f"{kind}; only Python, C and C++ can be checked")
        data = file.read(MAX_SOURCE_BYTES)
        lines = Entry(str(path), student, data).source.texts[path.name].splitlines()
        if len(lines) > MAX_LINES or max(map(len, lines), default=0) > MAX_LINE_LENGTH:
            raise ValueError(
                f"passes the limit of {MAX_LINES:,} lines "
                f"of {MAX_LINE_LENGTH:,} letters"
            )
        return Entry(str(path), student, data)
    except ValueError as problem:
        return Entry(str(path), student, problem=f"It {problem}.")


def _unwrapped(found: list[File]) -> tuple[int, list[File]]:
    """Go down through folders that only wrap the rest, as at the top of many zips."""
    depth = 0
    while True:
        names = [file.parts[depth] for file in found if not _is_paper(file, depth)]
        inside = [file for file in found if any(file.parts[depth + 1 :])]
        if len(set(names)) != 1 or not inside or _EXPORTED.match(names[0]):
            return depth, found
        depth, found = depth + 1, inside


def _is_paper(file: File, depth: int) -> bool:
    """Whether it lies loose, and is neither work nor named after a student."""
    if len(file.parts) > depth + 1 or _is_code(file) or file.suffix == ".zip":
        return False
    name = file.parts[-1]
    is_personal = _DOCUMENT.fullmatch(file.suffix) and not _COURSE_PAPER.search(name)
    return not (is_personal or _EXPORTED.match(name))


def _is_code(file: File) -> bool:
    return bool(
        languages.language_of(file.parts[-1]) or _OTHER_CODE.fullmatch(file.suffix)
    )


def _student(name: str) -> str:
    if exported := _EXPORTED.match(name):
        return next(filter(None, exported.groups()))
    return re.sub(r"\.(\w{1,4}|c\+\+)$", "", name)


def _first_word(name: str) -> str:
    return re.split(r"[\W_]+", name.casefold())[0]
