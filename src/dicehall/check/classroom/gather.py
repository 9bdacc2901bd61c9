"""Work out who sent what: one student's program, or a whole class."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from dicehall.check.classroom import attempts, sites
from dicehall.check.classroom.entry import (
    MAX_SOURCES,
    OWN_NAME,
    Entry,
    Work,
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
        tree = Tree(path, wanted)
    except ValueError as problem:
        return Gathered([Entry(str(path), path.stem, problem=f"It {problem}.")], [], [])
    return Gathered(_entries(tree, one), tree.left_out, tree.notices)


def _alone(path: Path, given: Sequence[Path]) -> Entry:
    """One file, with those beside it that it needs."""
    file = File.on_disk(path, (path.name,))
    site, named = sites.recognise(sorted({p.name for p in (path, *given)}), str)
    site = site if path.name in named else ""
    sent = named.get(path.name, Sent("", _stem(path.name)))
    if not is_source(file):
        entry = Entry(str(path), sent.student, problem=f"{unsupported(path.suffix)}.")
        return attempts.sent_by(entry, site, sent, path.name)
    work = Work({path.name: file})
    if work.project.may_need_others(path.name):
        beside = _beside(path.resolve().parent)
        work = beside if path.name in beside.project.names else work
    entry = work.entry(path.name, path, sent.student)
    return attempts.sent_by(entry._replace(work=entry.program), site, sent, path.name)


@lru_cache(maxsize=1)
def _beside(folder: Path) -> Work:
    """Folders within it count too, unless that makes it too much to look through."""
    for depth in (3, 1):
        with suppress(ValueError):
            found = [f for f in Lister(depth, 5000).files_in(folder) if is_source(f)]
            if len(found) <= MAX_SOURCES:
                return Work({"/".join(file.parts): file for file in found})
    return Work({})


def _entries(tree: Tree, one: bool) -> list[Entry]:
    everything = tree.files
    while True:
        site, named = (
            ("", {}) if one else sites.recognise(list(tree.tops), tree.text_of)
        )
        if site:
            rest = [name for name in tree.tops if name not in named]
            return attempts.entries(tree, site, named) + _by_name(tree, rest)
        if not tree.unwrap():
            break
    if not one and (tree.is_classroom or not _is_one_program(tree)):
        nobody = Entry(str(tree.root), tree.root.stem, problem="No program was found.")
        return _by_name(tree, tree.tops, with_ids=tree.is_classroom) or [nobody]
    tree.left_out = []
    name = tree.folder.resolve().name
    student = _stem(name) if name.lower().endswith(".zip") else name
    # From one folder up, so that a package keeps its name.
    own, depth = (everything, 0) if one else (tree.files, max(0, tree.depth - 1))
    return [tree.entry(tree.named(own, depth), tree.folder, student)]


def _is_one_program(tree: Tree) -> bool:
    """Whether there is one program here, and nothing of another student's."""
    others = [name for name in tree.tops if not tree.is_paper(name)]
    if any(map(PROJECT_FILE.fullmatch, tree.tops)) or len(others) < 2:
        return True
    if sum(map(is_source, tree.files)) > MAX_SOURCES:
        return False
    project = Work({"/".join(f.parts[tree.depth :]): f for f in tree.files}).project
    entries = project.games(project.entries()) if tree.is_project else project.entries()
    if len(entries) != 1:
        return False
    parts, top = project.program(entries[0]), entries[0].partition("/")[0]
    own = {name.partition("/")[0] for name in [*parts, *project.tests]}
    strange = [
        name
        for name in others
        if name not in own and not name.casefold().startswith(_stem(top).casefold())
        if not OWN_NAME.fullmatch(name) or _is_loose_source(tree, name)
    ]
    is_in_place = top == entries[0] or len(own) > 1 or OWN_NAME.fullmatch(top)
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
    elif (strange or len(parts) > 1) and not tree.is_project:
        tree.notices.append(
            f"{tree.root} was read as one program, which starts in {entries[0]}. "
            "If it is a class, give each student's file as a path of its own."
        )
    return is_one


def _by_name(tree: Tree, names: Collection[str], with_ids: bool = False) -> list[Entry]:
    """A student for each folder, program or document, by its name."""
    loose = {name for name in names if _is_loose_source(tree, name)}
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


def _is_loose_source(tree: Tree, name: str) -> bool:
    return is_source(tree.tops[name][0]) and not tree.is_folder(name)


def _stem(name: str) -> str:
    return re.sub(r"\.(\w{1,5}|c\+\+)$", "", languages.plain_name(name))
