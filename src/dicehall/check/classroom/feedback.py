"""Each student's own result, in a zip that their course site can take back."""

import io
import json
import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from textwrap import indent

from dicehall.check.classroom import points, sites
from dicehall.check.classroom.entry import digest
from dicehall.check.classroom.marks import Row
from dicehall.check.classroom.points import NOT_APPLICABLE, STYLE
from dicehall.check.classroom.results import Results
from dicehall.check.classroom.sheets import number
from dicehall.check.classroom.submissions import Submission, hint_for_student
from dicehall.check.run import languages
from dicehall.check.run.source import Source
from dicehall.check.style import items
from dicehall.check.verdict import SKIPPED
from dicehall.words import harmless

MARK = b"Feedback from dicehall"  # By which a later run knows that it may replace it.


def as_zip(results: Results, path: Path) -> bytes:
    """A student who was not checked keeps what they have in the zip at this path."""
    pairs = list(zip(results.submissions, results.record.own, strict=True))
    earlier = {} if all(one.is_checked for one, _ in pairs) else _earlier(path)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = MARK
        taken: set[str] = set()
        for submission, row in pairs:
            # A name may be a namesake's too, so each file says whose row it is from.
            owner = digest(row.person.path.encode(errors="replace"))
            name, content = _file(submission, _text(results, submission, row))
            if not submission.is_checked:
                kept = earlier.get(owner) or earlier.get(name)
                if not kept and row.stamp.work:
                    continue
                name, content = kept or (name, content)
            stem, suffix = os.path.splitext(name)
            copies = 1
            while name.casefold() in taken:
                copies += 1
                name = f"{stem} ({copies}){suffix}"
            taken.add(name.casefold())
            archive.writestr(name, content)
            archive.getinfo(name).comment = owner.encode()
    return data.getvalue()


def _earlier(path: Path) -> dict[str, tuple[str, bytes]]:
    """Each file's name and content, by its owner; or by its name, if it says none."""
    if not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        return {
            file.comment.decode() or file.filename: (file.filename, archive.read(file))
            for file in archive.infolist()
        }


def _file(submission: Submission, text: str) -> tuple[str, bytes]:
    """Canvas and Brightspace show a file under the name of the student's own."""
    entry, plain = submission.entry, text.encode(errors="replace")
    sent_as, student = _safe(entry.sent_as), _safe(entry.student)
    if entry.site == sites.MOODLE and entry.id:
        return f"{student}_{entry.id}_assignsubmission_file_/feedback.txt", plain
    if entry.site not in (sites.CANVAS, sites.BRIGHTSPACE):
        return f"{student}.txt", plain
    if sent_as.lower().endswith(".zip"):
        inner = io.BytesIO()
        with zipfile.ZipFile(inner, "w") as archive:
            archive.writestr("feedback.txt", plain)
        return sent_as, inner.getvalue()
    if entry.files and sent_as.lower().endswith(".ipynb"):
        return sent_as, _notebook(entry.files[0][1], text)
    if entry.files and languages.language_of(sent_as):
        return sent_as, _commented(entry.source, text).encode(errors="replace")
    is_folder = entry.site == sites.BRIGHTSPACE and not PurePosixPath(sent_as).suffix
    return (f"{sent_as}/feedback.txt" if is_folder else f"{sent_as}.txt"), plain


def _commented(source: Source, text: str) -> str:
    """A backslash must not join two lines, nor start one of Java's escapes."""
    mark = "#" if source.language == "Python" else "//"
    if source.language == "Java":
        text = re.sub(r"\\+(?=u)", r"\g<0>\g<0>", text)
    remarks = (f"{mark} {line}".rstrip(" \\") + "\n" for line in text.splitlines())
    return f"{''.join(remarks)}\n{source.texts[source.entry]}"


def _notebook(own: bytes, text: str) -> bytes:
    """Indented, the result is a block of plain text in Markdown."""
    cell = {"cell_type": "markdown", "metadata": {}, "source": indent(text, " " * 4)}
    try:
        notebook = json.loads(own)
        cell |= {"id": "dicehall-feedback"} if notebook["nbformat_minor"] > 4 else {}
        notebook["cells"].insert(0, cell)
    except (ValueError, LookupError, TypeError, AttributeError):
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4}
        notebook["nbformat_minor"] = 5 if "id" in cell else 4
    return json.dumps(notebook, indent=1).encode()


def _text(results: Results, submission: Submission, row: Row) -> str:
    """Nothing here comes from another student's row, as `same_as` would."""
    out_of = f" of {row['max_points']}" if row["max_points"] else ""
    lines = [
        f"{results.game.title}: {submission.entry.student}",
        f"Result: {submission.verdict}",
        f"Mark: {row['final']}{out_of}" if row["final"] else "Mark: not yet given",
    ]
    lines += f"Comment: {row['comment']}".split("\n") if row["comment"] else []
    lines += [submission.entry.note] if submission.entry.note else []
    lines += ["", *_sums(results, submission, row)]
    for check in submission.problems:
        title = results.game.titles[check.id]
        lines += ["", f"{check.status}: {title}", *check.message.split("\n")]
        lines += [f"| {line}" for line in check.transcript.splitlines()]
        lines += [f"Hint: {hint}"] if (hint := hint_for_student(check)) else []
        if command := results.command(submission, check, bare=True):
            lines.append(f"To see it: {command}")
    return "".join(f"{harmless(line)}\n" for line in lines)


def _sums(results: Results, submission: Submission, row: Row) -> Iterator[str]:
    """A line for each thing that is marked. Their points add up to the mark."""
    titles, worth = results.game.titles | items.TITLES, results.record.worth
    marks, total = results.marks(submission), 0.0
    said = {
        STYLE + one.id: f": {one.message}" for one in submission.style if one.message
    }
    for column, status in points.statuses(submission, results.game).items():
        id, mark = column.removeprefix(STYLE), marks.get(column)
        if status == NOT_APPLICABLE or (status == SKIPPED and not worth.get(id)):
            continue
        total += mark.earned if mark else 0
        earned = f"{mark.earned:g}" if mark else "?"
        part = f"{earned} of {worth[id]:g}" if worth.get(id) else ""
        ruled = " (your teacher's ruling)" if column in row.rulings else ""
        yield f"{part:10} {status:8} {titles[id]}{ruled or said.get(column, '')}"
    for id in filter(worth.get, items.BY_EYE):
        total += (given := number(row[STYLE + id]) or 0)
        part = f"{given:g} of {worth[id]:g}"
        yield f"{part:19} {titles[id]}{'' if row[STYLE + id] else ' (not marked)'}"
    if row.final is not None and (change := round(row.final - total, 4)):
        yield f"{change:<+19g} Your teacher's own change to the mark"


def _safe(name: str) -> str:
    return re.sub(r'[/\\*?"<>|]', "_", harmless(name)).lstrip(". ") or "student"
