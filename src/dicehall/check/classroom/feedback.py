"""Each student's own result, in a zip that their course site can take back."""

import io
import os
import re
import zipfile
from pathlib import Path, PurePosixPath

from dicehall.check.classroom import sites
from dicehall.check.classroom.entry import digest
from dicehall.check.classroom.marks import Row
from dicehall.check.classroom.points import EYE_COLUMNS
from dicehall.check.classroom.results import Results
from dicehall.check.classroom.submissions import Submission
from dicehall.check.run import languages
from dicehall.check.style import items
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
    if (
        entry.files
        and languages.language_of(sent_as)
        and not sent_as.endswith(".ipynb")
    ):
        source = entry.source
        mark = "#" if source.language == "Python" else "//"
        remarks = "".join(
            f"{mark} {line}".rstrip(" \\") + "\n" for line in text.splitlines()
        )
        return sent_as, f"{remarks}\n{source.texts[source.entry]}".encode(
            errors="replace"
        )
    is_folder = entry.site == sites.BRIGHTSPACE and not PurePosixPath(sent_as).suffix
    return (f"{sent_as}/feedback.txt" if is_folder else f"{sent_as}.txt"), plain


def _text(results: Results, submission: Submission, row: Row) -> str:
    """Nothing here comes from another student's row, as `same_as` would."""
    titles = results.game.titles | items.TITLES
    out_of = f" out of {row['max_points']}" if row["max_points"] else ""
    lines = [
        f"{results.game.title}: {submission.entry.student}",
        f"Result: {submission.verdict}",
        f"Mark: {row['final']}{out_of}" if row["final"] else "Mark: not yet given",
    ]
    lines += f"Comment: {row['comment']}".split("\n") if row["comment"] else []
    lines += [
        f"Your teacher's ruling: {status}: {titles[column.removeprefix('style-')]}"
        for column, status in row.rulings.items()
        if column.removeprefix("style-") in titles
    ]
    lines += [submission.entry.note] if submission.entry.note else []
    for check in submission.problems:
        lines += ["", f"{check.status}: {titles[check.id]}", *check.message.split("\n")]
        lines += [f"| {line}" for line in check.transcript.splitlines()]
        lines += [f"Hint: {check.hint}"] if check.hint else []
        if command := results.command(submission, check, bare=True):
            lines.append(f"To see it: {command}")
    lines += [
        "",
        *(f"{check.status:8} {titles[check.id]}" for check in submission.checks),
    ]
    style = [item for item in submission.style if item.id not in items.BY_EYE]
    lines += [f"{item.status:8} {titles[item.id]}: {item.message}" for item in style]
    lines += [
        f"{row[c]:8} {titles[c.removeprefix('style-')]}" for c in EYE_COLUMNS if row[c]
    ]
    return "".join(f"{harmless(line)}\n" for line in lines)


def _safe(name: str) -> str:
    return re.sub(r'[/\\*?"<>|]', "_", harmless(name)).lstrip(". ") or "student"
