"""Work out who sent what: one student's program, or a whole class."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from dicehall.check.classroom import attempts, belongings, sites
from dicehall.check.classroom.entry import (
    MAX_SOURCES,
    NO_PROGRAM,
    OWN_NAME,
    Entry,
    Work,
    is_code,
    is_source,
    unsupported,
)
from dicehall.check.classroom.listing import File, Lister
from dicehall.check.classroom.sites import Sent
from dicehall.check.classroom.tree import PROJECT_FILE, Tree, Wanted
from dicehall.check.run import languages


class Gathered(NamedTuple):
    entries: list[Entry]
    left_out: list[str]  # Files that seem to be nobody's work.
    notices: list[str]


def gather(
    path: Path,
    one: bool = False,
    wanted: Wanted = lambda entry: "",
    given: Sequence[Path] = (),
) -> Gathered:
    """With `one`, all that is under the path is one student's.

    A file is read as a site's only if those that were `given` with it agree.
    """
    if not path.is_dir() and path.suffix.lower() != ".zip":
        return Gathered([_alone(path, given)], [], [])
    try:
        tree = Tree(path, Lister(), wanted)
    except ValueError as problem:
        return Gathered([Entry(str(path), path.stem, problem=f"It {problem}.")], [], [])
    return Gathered(_entries(tree, one), tree.left_out, tree.notices)


def _alone(path: Path, given: Sequence[Path]) -> Entry:
    """One file, with those beside it that it needs."""
    file = File.on_disk(path, (path.name,))
    site, named = sites.recognise(sorted({p.name for p in (path, *given)}))
    site = site if path.name in named else ""
    sent = named.get(path.name, Sent("", _stem(path.name)))
    row = attempts.sent_by(Entry(str(path), sent.student), site, sent, path.name)
    if not is_source(file):
        return row._replace(problem=f"{unsupported(path.suffix)}.")
    work, name = Work({path.name: file}), path.name
    may_need_others = name in work.project.names and (
        work.project.may_need_others(name)
        or belongings.uses_files(work.project.code(name))
    )
    if may_need_others:
        work, name = _in_project(path.resolve().parent / name) or (work, name)
    entry = work.entry(row, name)
    return entry._replace(work=entry.program)


def _in_project(path: Path) -> tuple[Work, str] | None:
    """The sources around a file, and its name among them.

    It gets only data that it names, and none from a folder that may be a class's.
    """
    near = path.parents[: 6 if languages.language_of(path.name) == "Java" else 1]
    above = [
        folder.parent
        for folder in near
        if folder.name.lower() in ("src", "source") or (folder / "../include").is_dir()
    ]
    for home in (*above[:1], path.parent):
        work, is_one = _beside(home, (3, 1) if home == path.parent else (8,))
        name = path.relative_to(home).as_posix()
        if name in work.project.names and (is_one or home == path.parent):
            data = {n: work.sent[n] for n in work.data_named_by(name)}
            if not is_one:
                data = {n: f.withheld() for n, f in data.items() if f.parts[-1]}
            code = {n: work.sent[n] for n in work.project.program(name)}
            return Work(code | data), name
    return None


@lru_cache(maxsize=2)
def _beside(folder: Path, depths: tuple[int, ...]) -> tuple[Work, bool]:
    """What is in it, as deep as is not too much; and whether that is one program."""
    for depth in depths:
        with suppress(ValueError):
            tree = Tree(folder, Lister(depth, 5000))
            if sum(map(is_source, tree.files)) <= MAX_SOURCES:
                work = tree.work()
                is_alone = depth > 1 and len(work.project.games()) == 1
                return work, is_alone and _is_one_program(tree, work)
    return Work({}), False


def _entries(tree: Tree, one: bool) -> list[Entry]:
    everything = tree.files
    while True:
        site, named = sites.recognise(list(tree.tops), tree.text_of)
        if site and not one:
            rest = [name for name in tree.tops if name not in named]
            return attempts.entries(tree, site, named) + _by_name(tree, rest)
        if not tree.unwrap():
            break
    if not one and (tree.is_classroom or not _is_one_program(tree, tree.work())):
        nobody = Entry(str(tree.root), tree.root.stem, problem=f"{NO_PROGRAM}.")
        return _by_name(tree, tree.tops, with_ids=tree.is_classroom) or [nobody]
    tree.left_out = []
    name = tree.folder.resolve().name
    student = _stem(name) if name.lower().endswith(".zip") else name
    return [tree.entry(tree.named(everything, 0), tree.folder, student)]


def _is_one_program(tree: Tree, work: Work) -> bool:
    """Whether there is one program here, and nothing of another student's."""
    others = [name for name in tree.tops if not tree.is_paper(name)]
    if any(map(PROJECT_FILE.fullmatch, tree.tops)) or len(others) < 2:
        return True
    project = work.project
    entries = project.games() if tree.is_project else project.entries()
    if len(entries) != 1:
        return False
    [start] = entries
    parts, top = project.program(start), _top(start)
    own = set(map(_top, [*parts, *project.asides]))
    if top == start and len(parts) > 1:  # It may have a module to spare.
        own |= set(filter(project.is_idle, others))
    data = set(map(_top, work.data_named_by(start)))
    data -= {_top(name) for name, file in work.sent.items() if is_code(file)}
    strange = [  # What may be another student's.
        name
        for name in others
        if name not in own | data
        and not name.casefold().startswith(_stem(top).casefold())
        and (not OWN_NAME.fullmatch(name) or tree.is_loose_source(name))
    ]
    # Otherwise it lies alone in a folder, which may be named after its student.
    is_in_place = top == start or len(own) > 1 or OWN_NAME.fullmatch(top)
    is_plain = tree.is_project or (
        not any(map(tree.is_work, strange))
        and (OWN_NAME.fullmatch(top) or len(parts) > 1)
    )
    is_one = bool(is_in_place and (not strange or is_plain))
    if not is_one:
        tree.notices.append(
            f"{tree.root} was read as a class, though it holds only one program. "
            "If it is all one student's, add --one."
        )
    elif (strange or data or len(parts) > 1) and not tree.is_project:
        tree.notices.append(
            f"{tree.root} was read as one program, which starts in {start}. "
            "If it is a class, give each student's file as a path of its own."
        )
    return is_one


def _by_name(tree: Tree, names: Collection[str], with_ids: bool = False) -> list[Entry]:
    """A student for each folder, program or document, by its name."""
    loose = {name for name in names if tree.is_loose_source(name)}
    coders = {_stem(name).casefold() for name in loose}
    entries, seen = [], set[str]()
    for name in names:
        is_folder = tree.is_folder(name)
        student = name if is_folder else _stem(name)
        key = student.casefold()
        owner = re.split(r"[\W_]+(?=[^\W_]+$)", key)[0]  # As in "ann_notes.txt".
        is_extra = key in coders or key in seen or owner in coders
        if (
            tree.is_paper(name)
            or (is_extra and not tree.is_work(name))
            or (name in loose and languages.is_header(name))
        ):
            tree.left_out.append(name)
            continue
        seen.add(key)
        sent = tree.named(tree.tops[name], tree.depth + is_folder)
        id = name if with_ids else ""
        entries.append(tree.entry(sent, tree.folder / name, student, id))
    return entries


def _top(name: str) -> str:
    return name.partition("/")[0]


def _stem(name: str) -> str:
    return re.sub(r"\.(\w{1,5}|c\+\+)$", "", languages.plain_name(name))
