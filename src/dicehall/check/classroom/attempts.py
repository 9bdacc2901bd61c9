"""A course site's download: a row for each student, from their latest attempt."""

import re
from collections import defaultdict
from pathlib import Path

from dicehall.check.classroom import sites
from dicehall.check.classroom.entry import Entry
from dicehall.check.classroom.listing import File
from dicehall.check.classroom.tree import Tree


def entries(tree: Tree, site: str, named: sites.Names) -> list[Entry]:
    by_student: dict[str, dict[str, sites.Sent]] = defaultdict(dict)
    for name in tree.tops:
        if sent := named.get(name):
            by_student[sent.id or sent.student][name] = sent
    return [_student(tree, site, own) for own in by_student.values()]


def _student(tree: Tree, site: str, named: sites.Names) -> Entry:
    names = sorted(named, key=lambda name: named[name].order)
    originals = {sent.original for sent in named.values()}
    attempts: dict[str, dict[str, File]] = defaultdict(dict)
    note = ""
    for name in names:
        own, original = attempts[named[name].when], named[name].original or name
        # Canvas numbers a name that has been sent before.
        first = re.sub(r"-\d+(?=\.\w+$)", "", original)
        if site == sites.CANVAS and first != original:
            if first in own:
                note = f"Of several copies of {first}, the latest was checked."
            if first in own or not (first in originals or original[0].isdigit()):
                original = first
                for inner in [n for n in own if n.startswith(f"{first}/")]:
                    del own[inner]
        if tree.is_folder(name):
            own |= tree.named(tree.tops[name], tree.depth + 1)
        else:
            own |= tree.opened(original, tree.tops[name][0])
    each = []
    for when, own in attempts.items():
        last = [name for name in names if named[name].when == when][-1]
        sent = named[last]._replace(late=any(one.late for one in named.values()))
        entry = tree.entry(own, tree.folder / last, sent.student, sent.id)
        sent_as = Path(entry.path).relative_to(tree.folder).parts[0]
        entry = entry._replace(note=note or entry.note)
        each.append(sent_by(entry, site, sent, sent_as))
    return latest(each)


def sent_by(entry: Entry, site: str, sent: sites.Sent, sent_as: str) -> Entry:
    return entry._replace(
        id=sent.id, late=sent.late, site=site, sent_as=sent_as, sent=sent.order
    )


def latest(attempts: list[Entry]) -> Entry:
    """Of one student's attempts, the latest that holds a program."""
    in_order = sorted(attempts, key=lambda entry: entry.sent)
    # The same work, sent twice, is one attempt.
    *others, last = {e.work: e for e in in_order if e.work}.values() or in_order[-1:]
    last = max([last, *others], key=lambda entry: entry.sent)
    if any(not other.sent or other.sent == last.sent for other in others):
        return in_doubt([*others, last])
    if len(attempts) == 1:
        return last
    which = "the latest" if last is in_order[-1] else "the latest with a program"
    note = f"Of {len(attempts)} attempts, {which} was checked ({last.sent_as})."
    return last._replace(note=note.replace(" ()", ""))


def in_doubt(rivals: list[Entry], *more_paths: str) -> Entry:
    paths = dict.fromkeys([*more_paths, *(rival.path for rival in rivals)])
    problem = (
        f"Which attempt is the latest cannot be told ({'; '.join(paths)}). In the "
        "marks, under attempt, type a part of the path of the one that counts."
    )
    return rivals[-1]._replace(
        files=(), problem=problem, note="", sent="", work="", rivals=tuple(rivals)
    )
