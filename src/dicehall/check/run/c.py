"""C and C++: compile the program together with the rig."""

import os
import re
import shutil
import sys
from pathlib import Path, PurePosixPath

from dicehall.check.run import sandbox
from dicehall.check.run.source import (
    RIG,
    Built,
    Place,
    Source,
    Unit,
    bare,
    refuse_graphics,
)
from dicehall.check.run.source import essence as essence
from dicehall.check.verdict import Finding, OutOfReach
from dicehall.words import harmless

SUFFIXES = {".c": "C"} | dict.fromkeys(
    (".C", ".cpp", ".cc", ".cxx", ".c++", ".h", ".hpp", ".hh"), "C++"
)
_GRAPHICAL = (
    "ncurses curses sfml sdl sdl2 sdl3 raylib gl glut gtk qapplication graphics"
)
_PROJECT_HEADERS = ("stdafx.h", "pch.h", "tchar.h", "process.h", "dos.h", "io.h")
_COMPILERS = {
    "C": ("CC", "cc", "gcc", "clang"),
    "C++": ("CXX", "c++", "g++", "clang++"),
}
_FLAGS = [
    *("-w", "-g1", "-O0", "-fno-omit-frame-pointer", "-U_FORTIFY_SOURCE"),
    *("-idirafter", "stand-ins"),
]
_RIG_FLAGS = ["-I", str(RIG / "include"), "-include", "prelude.h"]
# First as it is; then with what other compilers forgive or take for granted.
_TRIES = {
    "C": (["-xc", "-std=gnu11"], ["-xc", "-includelenient.h", "-Wno-int-conversion"]),
    "C++": (
        ["-xc++", "-std=gnu++17"],
        ["-xc++", "-std=gnu++2a", "-includelenient.h", "-fpermissive"],
    ),
}
_INCLUDE = re.compile(r'(?m)^\s*#\s*include\s*[<"]([^>"\n]+)')
_FUNCTION = re.compile(r"(?m)^[\w:<>*&, \t]*?\b(\w+)(?:::[~\w]+)?\([^;{}]*\)[\s\w]*\{")
_DECLARED = re.compile(
    r"(?m)^\w[\w:<>*&, \t]*?\b(\w+)\([^;{}]*\)\s*;|\b(?:class|struct) (\w+)"
)
_ERROR = re.compile(r"(?m)^(?:\./)?(.+?):(\d+):\d+: (?:(?:fatal )?error: (.*)|\s*req)")
# Names that only another system or a newer library has.
_ELSEWHERE = re.compile(
    r"\b(\w+_s|_[a-z]\w+|itoa|str(upr|lwr|icmp|cmpi)|randomize|text(color|background)"
    r"|gotoxy|arc4random\w*|std::(format|print|println))\s*\(|\b__int\d|\bimport std"
)
# Code that scales by RAND_MAX is right with the smallest, if it is right with any.
_SCALES_RAND = re.compile(r"\bRAND_MAX\b|\b3276[78](?!\d|\s*,)")
_WINDOWS_NAME = re.compile(r"\b[A-Z]\w{3,}")
_compiled_rigs: dict[str, bytes] = {}


def unit(name: str, text: str) -> Unit:
    """A file is needed if it is included, or if it defines what another declares."""
    path, code = PurePosixPath(name.lower()), re.sub(r"\s+\(", "(", bare(text))
    defined = set(_FUNCTION.findall(code)) - {"if", "for", "while", "switch", "catch"}
    starts = bool(defined & {"main", "_tmain"})
    offers = {f"#{path.name}"}
    if not (starts or is_header(name)):
        offers |= {f"#{path.stem}.h", f"#{path.stem}.hpp", *defined}
    own_headers = re.findall(r'(?m)^\s*#\s*include\s*"([^"\n]+)', text)
    needs = {f"#{_included(header).lower()}" for header in own_headers}
    declared = {name for found in _DECLARED.findall(code) for name in found if name}
    return Unit(offers, needs | (declared - defined), starts)


def build(source: Source, scratch: Path) -> Built:
    headers = _headers(source)
    refuse_graphics((re.split(r"[./]", h)[0] for h in headers), _GRAPHICAL.split())
    compiler = _compiler(source.language)
    texts = {name: _portable(text, source) for name, text in source.texts.items()}
    source._replace(texts=texts).write(scratch)
    _write_stand_ins(headers, source, scratch)
    _write_rig(compiler, scratch)
    included = {_included(header).lower() for header in headers}
    units = [
        f"./{name}"
        for name in source.texts
        if name == source.entry
        or not (is_header(name) or PurePosixPath(name).name.lower() in included)
    ]
    linked = ["-xnone", "rig.o", "-o", "dicehall-program", "-lm", "-ldl"]
    if shutil.which("ld.gold", path=os.defpath):  # It links in half the time.
        linked.append("-fuse-ld=gold")
    scales_rand = any(_SCALES_RAND.search(bare(text)) for text in texts.values())
    rigged = [*_RIG_FLAGS, *(["-includesmall_rand.h"] if scales_rand else [])]
    for flags in _TRIES[source.language]:
        command = [compiler, *_FLAGS, *rigged, *flags, *units]
        built, complaints = sandbox.run_tool([*command, *linked], scratch)
        if built:
            program = scratch / "dicehall-program"
            program.chmod(0o755)  # Behind Landlock, the linker may not.
            return Built([str(program)])
    has_headers, _ = sandbox.run_tool([*command, "-M"], scratch)
    plainly = [compiler, *_FLAGS, *_TRIES[source.language][0], *units, "-lm"]
    built, plain_complaints = sandbox.run_tool(plainly, scratch)
    if built:
        raise OutOfReach("It compiles, but not together with the checker's own code.")
    raise _not_built(source, complaints, plain_complaints, has_headers)


def locate(where: str, source: Source, scratch: Path) -> Place:
    """The first of these addresses that is in the program's own source."""
    if not (where and (tool := shutil.which("addr2line"))):
        return Place()
    command = [tool, "-e", "dicehall-program", *where.split()]
    own = rf"(?m)^{re.escape(str(scratch))}/(?:\./)*(.+):([1-9]\d*)"
    found = re.search(own, sandbox.run_tool(command, scratch)[1])
    return Place(found[1], int(found[2])) if found else Place()


def is_header(name: str) -> bool:
    return PurePosixPath(name).suffix.lower().startswith(".h")


def _headers(source: Source) -> list[str]:
    return [name for text in source.texts.values() for name in _INCLUDE.findall(text)]


def _included(header: str) -> str:
    return re.split(r"[/\\]", header)[-1]


def _portable(text: str, source: Source) -> str:
    if source.guessed:  # Half of a Japanese letter can be a backslash.
        text = re.sub(r"(?m)(?<=[^\0-\x7f])\\$", "", text)
    # A site or a browser drops the folders, and Windows allows ..\Include.
    for name in source.texts:
        own = re.escape(PurePosixPath(name).name)
        text = re.sub(rf'(?i)(#\s*include\s*")\.[^"\n]*[/\\](?={own}")', r"\1", text)
    return re.sub(r"\bvoid(\s+main\s*\()", r"int\1", text)


def _not_built(
    source: Source, complaints: str, plain_complaints: str, has_headers: bool
) -> Finding:
    """It is the program's fault only once this machine has been ruled out."""
    errors = list(_ERROR.finditer(complaints))
    own = next((error for error in errors if error[1] in source.texts), None)
    place = Place(own[1], int(own[2])) if own else Place()
    problem = harmless(next((error[3] for error in errors if error[3]), ""))[:200]
    problem = problem.replace("dicehall_", "")  # A stand-in, by the real thing's name.
    line, quoted = source.line(place), source.quote(problem, place)
    if not has_headers and (header := _INCLUDE.match(line)):
        return OutOfReach(f"It includes {harmless(header[1])}, which is not here.")
    # Our stand-ins cover only the commonest parts of Windows.
    code = bare(line)
    has_windows = "windows.h" in map(str.lower, _headers(source))
    if (has_windows and _WINDOWS_NAME.search(code)) or _ELSEWHERE.search(code):
        return OutOfReach(f"It may need Windows, or another compiler: {quoted}")
    is_new = own and f"{place.file}:{place.line}:" not in plain_complaints
    if is_new or (errors and Path(errors[0][1]).is_relative_to(RIG)):
        return OutOfReach(f"The checker's own headers may be the cause: {quoted}")
    if own:
        return source.does_not_compile(problem, place)
    if lacking := re.search(r"undefined reference to [`']([^'\n]+)", complaints):
        name = harmless(lacking[1])
        if _ELSEWHERE.search(f"{name}("):
            return OutOfReach(f"It may need Windows, or another compiler, for {name}.")
        return source.does_not_compile(f"{name} is used, but never defined", place)
    last = harmless(complaints.strip().rpartition("\n")[2])[:200]
    return OutOfReach(f"The compiler gave up, or passed its limits. {last}")


def _compiler(language: str) -> str:
    if sys.platform == "win32":
        raise OutOfReach(f"On Windows, run dicehall in WSL to check {language}.")
    variable, *names = _COMPILERS[language]
    for name in (os.environ.get(variable, ""), *names):
        if path := shutil.which(name):
            return path
    raise OutOfReach(
        f"There is no {language} compiler here. Install one: `sudo apt install g++` "
        "on Debian or Ubuntu, `xcode-select --install` on macOS."
    )


def _write_stand_ins(headers: list[str], source: Source, scratch: Path) -> None:
    """Windows ignores the case of a header's name, and an IDE finds it anywhere."""
    folder = scratch / "stand-ins"
    folder.mkdir(exist_ok=True)
    real = {name: RIG / "include" / name for name in ("windows.h", "conio.h")}
    real |= {PurePosixPath(name).name.lower(): scratch / name for name in source.texts}
    for header in {*headers, *map(_included, headers)}:
        is_plain_path = re.fullmatch(r"\w[\w. \\-]*(/\w[\w. -]*)*", header)
        if is_plain_path and (path := real.get(_included(header).lower())):
            (folder / header).parent.mkdir(parents=True, exist_ok=True)
            (folder / header).write_text(f'#include "{path}"\n')
        elif header.lower() in _PROJECT_HEADERS:
            (folder / header).touch()


def _write_rig(compiler: str, scratch: Path) -> None:
    if compiler not in _compiled_rigs:
        flags = ["-w", "-O0", "-fno-omit-frame-pointer", "-c", "-o", "rig.o", "-xc"]
        built, said = sandbox.run_tool([compiler, *flags, str(RIG / "rig.c")], scratch)
        if not built:
            raise OutOfReach(f"This compiler cannot be used: {harmless(said)[:200]}")
        _compiled_rigs[compiler] = (scratch / "rig.o").read_bytes()
    (scratch / "rig.o").write_bytes(_compiled_rigs[compiler])
