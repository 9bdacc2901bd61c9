"""Turn a source file into a command that runs it under a rig."""

import ast
import os
import re
import shutil
import sys
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from dicehall.check import sandbox
from dicehall.check.findings import Broken, OutOfReach
from dicehall.words import harmless

MAX_SOURCE_BYTES = 200_000
MAX_COMPILE_SECONDS = 60
LANGUAGES = {".py": "Python", ".pyw": "Python", ".c": "C"} | dict.fromkeys(
    (".cpp", ".cc", ".cxx", ".c++"), "C++"
)

_RIG = Path(__file__).parent / "rig"
_GRAPHICAL = re.compile(
    r"(?i)tkinter|pygame|turtle|pyqt\d|pyside\d|wx|kivy|arcade|pyglet|easygui|curses"
    r"|customtkinter|pysimplegui|graphics|ncurses|sfml|sdl\d?|raylib|gl|glut|gtk|qapplication"
)
_PROJECT_HEADERS = ("stdafx.h", "pch.h", "tchar.h", "process.h", "dos.h", "io.h")
_COMPILERS = {
    "C": ("CC", "cc", "gcc", "clang"),
    "C++": ("CXX", "c++", "g++", "clang++"),
}
# First as it is; then with what other compilers forgive or take for granted.
_TRIES = {
    "C": (["-std=gnu11"], ["-include", "lenient.h", "-Wno-int-conversion"]),
    "C++": (
        ["-std=gnu++17"],
        ["-std=gnu++2a", "-include", "lenient.h", "-fpermissive"],
    ),
}
_compiled_rigs: dict[str, bytes] = {}


class Source(NamedTuple):
    text: str
    language: str

    def quote(self, number: int) -> str:
        lines = self.text.split("\n")
        if not 0 < number <= len(lines):
            return ""
        return f"line {number}: {harmless(lines[number - 1]).strip()[:120]}"


def build(source: Source, scratch: Path) -> list[str]:
    if source.language == "Python":
        imports = _imports(source)
        _refuse_graphics(imports)
        (scratch / "program.py").write_text(source.text, encoding="utf-8")
        python = [sys.executable, "-s", "-P", "-B", "-Xutf8", "-Wignore"]
        program = str(scratch / "program.py")
        return [*python, "-m", "dicehall.check.rig", program, *imports]
    _compile(source, scratch)
    return [str(scratch / "program")]


def line_of(addresses: list[str], scratch: Path) -> int:
    """The line of a compiled program at the first of these addresses that has one."""
    if not (addresses and (tool := shutil.which("addr2line"))):
        return 0
    _, places = _run([tool, "-e", "program", *addresses], scratch)
    found = re.search(r"\bprogram\.c(?:pp)?:([1-9]\d*)", places)
    return int(found[1]) if found else 0


def _imports(source: Source) -> list[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.text)
            compile(tree, "program.py", "exec", dont_inherit=True)
    except SyntaxError as error:
        problem = f"{error.msg}, {source.quote(error.lineno or 0)}"
        if sys.version_info < (3, 12) and re.search(r"\bf[\"'].*\{.*[\"'\\]", problem):
            raise OutOfReach(f"It may need Python 3.12 or later: {problem}") from None
        raise _does_not_compile(problem) from None
    except (ValueError, RecursionError, MemoryError):
        raise OutOfReach("Python cannot read this file as a program.") from None
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names.append(node.module or "")
    return sorted(
        {part for name in names for part in (name, name.split(".")[0])} - {""}
    )


def _refuse_graphics(libraries: Iterable[str]) -> None:
    for library in libraries:
        if _GRAPHICAL.fullmatch(library):
            raise OutOfReach(
                f"It is a graphical program (it uses {library}). "
                "Only programs that print and read lines can be checked."
            )


def _compile(source: Source, scratch: Path) -> None:
    headers = re.findall(r'(?m)^\s*#\s*include\s*[<"]([^>"\n]+)', source.text)
    _refuse_graphics(re.split(r"[./]", header)[0] for header in headers)
    compiler = _compiler(source.language)
    for header in headers:
        _stand_in_for(header, scratch)
    name = "program.c" if source.language == "C" else "program.cpp"
    text = re.sub(r"\bvoid(\s+main\s*\()", r"int\1", source.text)
    (scratch / name).write_text(text, encoding="utf-8")
    _write_rig(compiler, scratch)
    common = ["-w", "-g1", "-O0", "-fno-omit-frame-pointer", "-U_FORTIFY_SOURCE"]
    common += ["-I", str(_RIG / "include"), "-idirafter", ".", "-include", "prelude.h"]
    for flags in _TRIES[source.language]:
        files = [name, "rig.o", "-o", "program", "-lm", "-ldl"]
        built, complaints = _run([compiler, *common, *flags, *files], scratch)
        if built:
            return
        if missing := re.search(
            r"error: '?([^:'\n]+)'?:? (No such|file not)", complaints
        ):
            raise OutOfReach(
                f"It includes {harmless(missing[1])}, which is not here. "
                "Only one-file programs can be checked."
            )
    raise _compile_error(source, complaints)


def _compile_error(source: Source, complaints: str) -> Exception:
    if found := re.search(
        r"program\.c\w*:(\d+):\d+: (?:fatal )?error: (.*)", complaints
    ):
        problem = f"{harmless(found[2])[:200]}, {source.quote(int(found[1]))}"
        # Our stand-ins cover only the commonest parts of Windows.
        windows_name = r"[‘'][A-Z_]\w+[’'].* (not declared|not name a type|undeclared)"
        if "windows.h" in source.text.lower() and re.search(windows_name, problem):
            return OutOfReach(f"It may use more of Windows than is here: {problem}")
        return _does_not_compile(problem)
    if found := re.search(r"undefined reference to [`']([^'\n]+)", complaints):
        return _does_not_compile(f"{harmless(found[1])} is used, but never defined")
    last = harmless(complaints.strip().rpartition("\n")[2])[:200]
    return OutOfReach(f"The compiler gave up, or passed its limits. {last}")


def _does_not_compile(problem: str) -> Broken:
    hint = "Look at that line, and at the end of the one before it."
    return Broken(f"It does not compile: {problem}", hint)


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


def _stand_in_for(header: str, scratch: Path) -> None:
    """Windows ignores the case of a header's name."""
    if header.lower() in ("windows.h", "conio.h"):
        (scratch / header).write_text(f'#include "{_RIG}/include/{header.lower()}"\n')
    elif header.lower() in _PROJECT_HEADERS:
        (scratch / header).touch()


def _write_rig(compiler: str, scratch: Path) -> None:
    if compiler not in _compiled_rigs:
        flags = ["-w", "-O0", "-fno-omit-frame-pointer", "-c", "-o", "rig.o", "-x", "c"]
        built, complaints = _run([compiler, *flags, str(_RIG / "rig.c")], scratch)
        if not built:
            raise OutOfReach(
                f"This compiler cannot be used: {harmless(complaints)[:200]}"
            )
        _compiled_rigs[compiler] = (scratch / "rig.o").read_bytes()
    (scratch / "rig.o").write_bytes(_compiled_rigs[compiler])


def _run(command: list[str], scratch: Path) -> tuple[bool, str]:
    path = os.pathsep.join((os.path.dirname(command[0]), os.defpath))
    process = sandbox.start(command, scratch, PATH=path)
    assert process.stdin and process.stdout
    try:
        process.stdin.close()
        output = b""
        with sandbox.deadline(process, scratch, MAX_COMPILE_SECONDS):
            while len(output) < 100_000 and (more := process.stdout.read(1 << 16)):
                output += more
            succeeded = len(output) < 100_000 and process.wait() == 0
        return succeeded, output.decode(errors="replace")
    finally:
        sandbox.close(process, scratch)
