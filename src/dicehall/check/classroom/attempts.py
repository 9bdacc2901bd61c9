"""A course site's download: a row for each student, from their latest attempt."""

import re
from collections import defaultdict
from pathlib import Path

from dicehall.check.classroom import sites
from dicehall.check.classroom.entry import Entry, is_code
from dicehall.check.classroom.listing import File
from dicehall.check.classroom.tree import Tree


def entries(tree: Tree, site: str, named: sites.Names) -> list[Entry]:
    by_student: dict[str, dict[str, sites.Sent]] = defaultdict(dict)
    for name in tree.tops:
        if sent := named.get(name):
            by_student[sent.id or sent.student][name] = sent
    return [_latest(tree, site, own) for own in by_student.values()]


def _latest(tree: Tree, site: str, named: sites.Names) -> Entry:
    """Of several attempts, the latest that holds a program."""
    names = sorted(named, key=lambda name: named[name].attempt)
    originals = {sent.original for sent in named.values()}
    attempts: dict[object, dict[str, File]] = defaultdict(dict)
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
    times = list(attempts)
    with_code = [when for when in times if any(map(is_code, attempts[when].values()))]
    when = (with_code or times)[-1]
    if len(times) > 1:
        which = "the latest" if when == times[-1] else "the latest with a program"
        note = f"Of {len(times)} attempts, {which} was checked ({when})."
    last = [name for name in names if named[name].when == when][-1]
    sent = named[last]
    entry = tree.entry(attempts[when], tree.folder / last, sent.student, sent.id)
    sent_as = Path(entry.path).relative_to(tree.folder).parts[0]
    late = any(one.late for one in named.values())
    return entry._replace(late=late, note=note, site=site, sent_as=sent_as)
