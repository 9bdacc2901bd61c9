"""The data files and folders that go with a program, and where it will find them."""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath

from dicehall.check.classroom.listing import File

MAX_FILES, MAX_BYTES = 100, 1_000_000

_USES_FILES = re.compile(
    r"open(_s)?\s*\(|fstream|\bFiles?[A-Z(.]|\bPaths?[(.]|os\.path|Resource"
    r"|\b(read_|load)\w*\(|(dir|glob|walk)\("
)
_STRING = re.compile(r"""(?="([^"\n]*)"|'([^'\n]*)')""")
_NOT_DATA = re.compile(
    r"(?i).*\.(pdf|docx?|od[ts]|xlsx?|html?|png|jpe?g|zip|class|jar|exe|o)"
    r"|.*(\b|_)(marks|grade(s|book)|roster|rubric)(\b|_).*"
)
# The first line of a marks file or of JSON results, whatever the teacher has called it.
_MARKS = re.compile(rb"(?is)(?=.*\bpath\b).*\bverdict\b")


def uses_files(code: str) -> bool:
    return bool(_USES_FILES.search(code))


def named(names: Iterable[str], code: str) -> list[str]:
    """Those that a string in the code names, or whose own folder it names."""
    if not uses_files(code):
        return []
    strings = "/".join(map("".join, _STRING.findall(code)))
    words = {_unnumbered(word) for word in re.split(r"[/\\]", strings)} - {""}
    return [
        name
        for name in names
        if words.intersection(map(_unnumbered, name.split("/")[-2:]))
    ]


def carried(sent: Mapping[str, File]) -> dict[str, bytes]:
    """In order, as many as the limits allow. A folder's name ends with a slash."""
    data, room = {}, MAX_BYTES
    for name, file in list(sent.items())[:MAX_FILES]:
        try:
            content = b"" if name.endswith("/") else file.read(room)
        except ValueError:
            continue
        is_marks = _MARKS.match(content[:2000].replace(b"\0", b""))
        if not (is_marks or _NOT_DATA.fullmatch(file.parts[-1])):
            data[name], room = content, room - len(content)
    return data


def placed(data: Mapping[str, bytes], start: str) -> dict[str, bytes]:
    """Editors run a program from its own folder or from any above, so all are shown."""
    folders = ["".join(f"{p}/" for p in f.parts) for f in PurePosixPath(start).parents]
    return {
        name.removeprefix(folder): content
        for folder in reversed(folders)
        for name, content in data.items()
        if name.startswith(folder) and name != folder
    }


def doubt(wanted: Collection[str], data: Collection[str], code: str) -> str:
    """Why a program may not find here a file that it finds at home."""
    for name in wanted:
        file = name.rpartition("/")[2]
        if name not in data and (file in code or not _NOT_DATA.fullmatch(file)):
            return (
                f"It may need {name}, which it was not given. A program gets only its "
                f"own data files, up to {MAX_FILES} and {MAX_BYTES:,} bytes in all."
            )
    if wanted and re.search(r"""(?m)^(?!\s*#).*(["']\.\.["'/\\]|getResource)""", code):
        return "It may look for its data files where they are not put here."
    return ""


def _unnumbered(name: str) -> str:
    """The same for face1.txt and for the patterns that make such names."""
    return re.sub(r"(\d+|\{[^{}]*\}|%d)(\.\w+)?$", "", name.casefold())
