"""A notebook's code cells as one Python program."""

import ast
import json
import re
import textwrap
from contextlib import suppress
from functools import cache, lru_cache

from dicehall.check.run.python import tree_of

# IPython reads a cell afresh for each magic in it.
MAX_CODE_LETTERS, MAX_MAGICS = 200_000, 100
_LIKE_A_MAGIC = re.compile(r"(?m)^[ \t]*[%!?,;/]|=[ \t]*[%!]|\?[ \t\r]*$")
# These install, use the shell, give help or set up the notebook. They play no part.
_IDLE = (
    "pip conda mamba micromamba uv system sx sc bash sh cmd ! pwd cd ls ll cat cp mv "
    "rm mkdir rmdir echo env set_env clear cls pinfo pinfo2 psearch pdoc psource "
    "lsmagic magic quickref who whos who_ls history hist reset matplotlib config "
    "load_ext reload_ext autoreload autosave xmode pdb html markdown latex svg "
    "javascript js"
)
# What IPython makes of a magic or a shell command, with what stands before it.
_CALL = re.compile(r"(?m)^([^#\n]*?)get_ipython\(\)\.(\w+)\((.*)\)$")

_NAME_FIELDS = ("id", "name", "asname")


@lru_cache(maxsize=8)
def program(text: str) -> str:
    """A magic that is not run here is left as a call of `get_ipython`."""
    try:
        cells = [c for c in json.loads(text)["cells"] if c["cell_type"] == "code"]
        sources = ["".join(cell["source"]).rstrip() for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("is not a notebook that can be read") from None
    code = "\n".join(sources)
    if len(code) > MAX_CODE_LETTERS or len(_LIKE_A_MAGIC.findall(code)) > MAX_MAGICS:
        limit = f"{MAX_CODE_LETTERS:,} letters of code or {MAX_MAGICS} magics"
        raise ValueError(f"is over the limit of {limit}")
    reader = _Reader()
    for source in sources:
        reader.cells.append(reader.python(source))
    return "\n\n".join(filter(None, reader.cells)) + "\n"


class _Reader:
    def __init__(self) -> None:
        self.cells: list[str] = []
        self._names: set[str] = set()  # Those that Python has met so far.
        self._written: dict[str, tuple[int, str]] = {}  # By which cell, and what.

    def python(self, cell: str) -> str:
        from IPython.core.inputtransformer2 import TransformerManager

        transform = TransformerManager().transform_cell  # type: ignore[no-untyped-call]
        # What IPython cannot read is left for Python to refuse.
        with suppress(SyntaxError, ValueError, RuntimeError, MemoryError):
            cell = transform(cell)
            cell = transform(f"%{cell}") if self._is_bare_magic(cell) else cell
            cell = _CALL.sub(self._in_place_of, cell)
            for node in ast.walk(tree_of(cell)):
                self._names.update(getattr(node, f, "") for f in _NAME_FIELDS)
        return cell.rstrip()

    def _is_bare_magic(self, cell: str) -> bool:
        """As in IPython's prefilter: a cell of one line, unless Python has the name."""
        bare = re.fullmatch(r"(\w+)( +[^=,( ].*)?", cell.rstrip())
        if not bare or bare[1] in self._names:
            return False
        return bare[1] in _IDLE.split() or bare[1] in _line_magics()

    def _in_place_of(self, call: re.Match[str]) -> str:
        before, method, given = call.groups()
        try:
            arguments = [str(word) for word in ast.literal_eval(f"[{given}]")]
        except (SyntaxError, ValueError, TypeError):
            return call[0]
        if not method.endswith("_magic"):
            arguments.insert(0, "system")
        name, line, body = [*arguments, "", "", ""][:3]
        code = self._magic(name, line, body)
        if not before.strip():
            return textwrap.indent(code or "pass", before)
        return before + (code or ('[""]' if method == "getoutput" else '""'))

    def _magic(self, name: str, line: str, body: str) -> str:
        words = [word.strip("'\"").removeprefix("./") for word in line.split()] or [""]
        is_python = name == "system" and re.fullmatch(r"py(thon[\d.]*)?", words[0])
        if name in ("time", "capture"):
            return self.python(body or line)
        if name in ("writefile", "file") and len(words) == 1:
            self._written[words[0]] = len(self.cells), body
            text = body.replace("\\", "\\\\").replace('"', '\\"')
            return f'print("""{text}""", end="", file=open({words[0]!r}, "w"))'
        file = words[-1].removesuffix(".py") + ".py"
        if (name == "run" or is_python) and file in self._written:
            # The code moves here, where the marking items can read it.
            writer, code = self._written.pop(file)
            self.cells[writer : writer + 1] = [""]
            return code
        if name in _IDLE.split():
            return ""
        return f"get_ipython().run_line_magic({name!r}, {line!r})"


@cache
def _line_magics() -> set[str]:
    from IPython.core import magics

    kinds = (getattr(magics, name) for name in dir(magics) if name.endswith("Magics"))
    return {name for kind in kinds if kind.magics for name in kind.magics["line"]}
