"""Python: find a syntax error, or make the command that runs the rig."""

import ast
import re
import sys
import warnings
from pathlib import Path, PurePosixPath
from typing import NoReturn

from dicehall.check.run.source import RIG, Built, Place, Source, Unit, refuse_graphics
from dicehall.check.verdict import OutOfReach
from dicehall.words import harmless

SUFFIXES = dict.fromkeys((".py", ".pyw", ".ipynb"), "Python")
_GRAPHICAL = (
    "tkinter pygame turtle pyqt5 pyqt6 pyside2 pyside6 wx kivy arcade pyglet easygui "
    "curses customtkinter pysimplegui graphics"
)
# What became legal in each later Python: quotes and backslashes in an f-string's
# braces, type parameters; then t-strings, and `except A, B`.
_NEWER = {
    (3, 12): r"""\bf["'].*\{(.*["'\\]|[^}]*$)|^\s*(type \w+.*=|(def|class) \w+\[)""",
    (3, 14): r"""(?<![\w"'\\])t["']|except \w+, [A-Z]""",
}
_PYTHON_2 = re.compile(
    r"""(?mx)^[^#"'\n]*(
        \b(print|exec)([ \t]+[\w>\[]|[ \t]*["']) | <> | `.+`
        | \b(except|raise)[ ]\w+,[ ]*[a-z"']
    ) | .*\b(raw_input|xrange)\b"""
)
_PYTHON_3 = re.compile(r"""(?m)\bf["'].*\{|print\(.*\b(end|sep) *=|^def .*\) *->""")
_FOR_BOTH = re.compile(r"NameError|sys\.version|\b(raw_input|xrange)\b(?! *\()")
_MAGIC = re.compile(r"(?m)^[^#\n]*?\bget_ipython\(\)(?:\.run_line_magic\('(.*?)')?")
_CODING = re.compile(r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+")
# A line at the margin that is no definition, import, plain value or comment.
_STATEMENT = re.compile(
    r"(?m)^(?!def |class |import |from |@|[A-Za-z_][\w, ]*(:[^=]*)?=(?!=)[^(]*$"
    r"|[)\]}#'\"])\S"
)
_STANDARD = sys.stdlib_module_names


def unit(name: str, text: str) -> Unit:
    """A file starts a program if it does more than define things."""
    path = PurePosixPath(name)
    offers = {path.parent.name if path.stem == "__init__" else path.stem}
    lines = re.findall(r"(?m)^[ \t]*(?:from|import) +([^#\n(]*(?:\([^)]*)?)", text)
    needs = {
        word
        for line in lines
        if line.partition(" import ")[0].strip() not in _STANDARD
        for word in re.findall(r"\w+", line)
    }
    needs |= {path.parent.name} if path.stem != "__init__" else set()
    code = re.sub(r"(?s)('''|\"\"\").*?\1", "", text)
    starts = bool(_STATEMENT.search(code)) and path.stem != "__init__"
    is_guarded = bool(re.search(r"(?m)^if\b.*\b__main__\b", code))
    return Unit(offers, needs - _STANDARD, starts, is_guarded)


def essence(text: str) -> str:
    try:
        lines = ast.unparse(tree_of(text))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return "".join(text.split())
    # A string that stands alone is a comment too.
    return re.sub(r"(?ms)^ *(\"\"\".*?\"\"\"|'[^\n]*')\n|^\n", "", f"{lines}\n")


def build(source: Source, scratch: Path) -> Built:
    trees = {name: _parse(source, name) for name in source.texts}
    if source.entry.lower().endswith(".ipynb"):
        _refuse_magics(source.texts[source.entry])
    wanted = set().union(*map(_imports, trees.values()))
    own = {
        part
        for name in source.texts
        for part in PurePosixPath(name).with_suffix("").parts
    }
    named = {PurePosixPath(name).stem for name in source.texts if name.endswith(".py")}
    refuse_graphics(wanted - own, _GRAPHICAL.split())
    # The copies are in UTF-8, whatever the originals declared.
    copies = {n: _CODING.sub(r"\1utf-8", text) for n, text in source.texts.items()}
    source._replace(texts=copies).write(scratch)
    libraries = sorted(
        n for n in wanted if n.partition(".")[0] not in own or n in _STANDARD
    )
    python = [sys.executable, "-s", "-P", "-B", "-Xutf8", "-Wignore"]
    return Built(
        [*python, str(RIG / "python" / "start.py"), source.entry, *libraries],
        _shadowing(wanted & named),
        _unstarted(trees[source.entry]),
    )


def locate(where: str, source: Source, scratch: Path) -> Place:
    file, _, line = where.rpartition(":")
    return Place(file, int(line))


def tree_of(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


def _parse(source: Source, name: str) -> ast.Module:
    try:
        tree = tree_of(source.texts[name])
        with warnings.catch_warnings(action="ignore"):
            compile(tree, name, "exec", dont_inherit=True)
    except SyntaxError as error:
        _refuse(source, error.msg, Place(name, error.lineno or 0))
    except (ValueError, RecursionError, MemoryError):
        raise OutOfReach("Python cannot read this file as a program.") from None
    for place in _old_calls(tree, source, name):
        _refuse_python_2(source, place)
    return tree


def _refuse(source: Source, problem: str, place: Place) -> NoReturn:
    """A syntax error is the program's fault only if no other Python would take it."""
    line, quoted = source.line(place), source.quote(problem, place)
    is_notebook = place.file.lower().endswith(".ipynb")
    if is_notebook and re.search("await|async|__future__", problem):
        raise OutOfReach(f"It may run only in Jupyter: {quoted}")
    _refuse_python_2(source, place)
    for (major, minor), syntax in _NEWER.items():
        if sys.version_info < (major, minor) and _is_newer(line, syntax):
            raise OutOfReach(f"It may need Python {major}.{minor} or later: {quoted}")
    raise source.does_not_compile(problem, place)


def _imports(tree: ast.Module) -> set[str]:
    """Each module that it imports, and the packages that they are in."""
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names.append(node.module or "")
    return {part for name in names for part in (name, name.split(".")[0])} - {""}


def _refuse_magics(text: str) -> None:
    if found := _MAGIC.search(text):
        magic = f"%{harmless(found[1])}" if found[1] else "get_ipython()"
        raise OutOfReach(f"It uses {magic}, which the checker does not run.")


def _old_calls(tree: ast.Module, source: Source, name: str) -> list[Place]:
    """Where it calls what only Python 2 has, unless it provides for Python 3."""
    if any(map(_FOR_BOTH.search, source.texts.values())):
        return []
    defined = {getattr(node, "name", "") for node in ast.walk(tree)}
    missing = {"raw_input", "xrange"} - defined
    used = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return [Place(name, node.lineno) for node in used if node.id in missing]


def _refuse_python_2(source: Source, place: Place) -> None:
    """One old habit in what only Python 3 can read is wrong in any version."""
    is_old = _PYTHON_2.match(source.line(place))
    if is_old and not _PYTHON_3.search(source.texts[place.file]):
        problem = "It seems to be Python 2, and only Python 3 can be checked"
        raise OutOfReach(source.quote(problem, place))


def _is_newer(line: str, syntax: str) -> bool:
    """A line that lacks a quote or a closing bracket is wrong in any version."""
    quotes_pair = line.count('"') % 2 == 0
    brackets_pair = line.count("(") == line.count(")")
    is_whole = (quotes_pair and brackets_pair) or line.rstrip().endswith("{")
    return is_whole and bool(re.search(syntax, line))


def _shadowing(modules: set[str]) -> str:
    if shadowed := (modules & _STANDARD) - set(sys.builtin_module_names):
        return (
            f"The file {min(shadowed)}.py is named like a module that it imports, so "
            "Python may import that file in the module's place. Give it another name."
        )
    return ""


def _unstarted(tree: ast.Module) -> str:
    defined = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    called = {
        node.func.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    }
    if "main" in defined - called:
        return "main() is never called, so the game does not start."
    return ""
