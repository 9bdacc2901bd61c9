"""Read a program's comments, constants and names with a real parser or lexer."""

import ast
import io
import re
import tokenize
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from pygments.token import Comment, Name, Punctuation, String

from dicehall.check.build import Source

_MAY_STAND_OUT = ("{", "}", "case", "default", "public", "private", "protected")


class Token(NamedTuple):
    line: int
    text: str


class Syntax(NamedTuple):
    comments: list[Token]  # One for each line, without the comment marks.
    first_code_line: int
    constants: dict[str, set[float]]  # Named constants that are used, and their values.
    variables: list[Token]
    unindented: list[int]


def read(source: Source) -> Syntax:
    """Raises SyntaxError for Python that cannot be parsed."""
    return _python(source.text) if source.language == "Python" else _c(source.text)


@cache
def c_lexer() -> Any:
    """Pygments' lexer, less its search for functions, which odd text makes slow."""
    from pygments.lexer import include
    from pygments.lexers.c_cpp import CppLexer

    root = [include("whitespace"), include("statements"), ("[{};]", Punctuation)]
    return type("Lexer", (CppLexer,), {"tokens": {"root": root}})(stripnl=False)


def _python(text: str) -> Syntax:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text)
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    comments = [
        Token(t.start[0], t.string) for t in tokens if t.type == tokenize.COMMENT
    ]
    nodes = list(ast.walk(tree))
    for node in nodes:
        if words := _bare_string(node):
            comments += _lines(getattr(node, "lineno", 0), words)
    code = [node.lineno for node in tree.body if not _bare_string(node)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    used = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    used |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    constants = {
        target.id: {
            n.value
            for n in ast.walk(value)
            if isinstance(n, ast.Constant) and isinstance(n.value, int | float)
        }
        for target, value in _assignments(nodes)
        if isinstance(target, ast.Name) and target.id in used
    }
    variables = [Token(n.lineno, n.id) for n in names if isinstance(n.ctx, ast.Store)]
    variables += [Token(n.lineno, n.arg) for n in nodes if isinstance(n, ast.arg)]
    comments = [Token(line, text.lstrip("# ")) for line, text in sorted(comments)]
    # Python will not parse a block that is not indented.
    return Syntax(comments, min(code, default=10**9), constants, sorted(variables), [])


def _bare_string(node: ast.AST) -> str:
    """A string that stands alone is a docstring, or a beginner's block comment."""
    match node:
        case ast.Expr(value=ast.Constant(value=str(words))):
            return words
    return ""


def _assignments(nodes: list[ast.AST]) -> Iterator[tuple[ast.expr, ast.expr]]:
    for node in nodes:
        match node:
            case ast.Assign(
                targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)
            ):
                yield from zip(names, values, strict=False)
            case ast.Assign(targets=[name], value=value):
                yield name, value
            case ast.AnnAssign(target=name, value=ast.expr() as value):
                yield name, value


def _c(text: str) -> Syntax:
    comments, code, directives, variables = [], [], [], []
    line = 1
    for _, kind, piece in c_lexer().get_tokens_unprocessed(text + "\n"):
        if kind in Comment.Preproc or kind in Comment.PreprocFile:
            directives.append(Token(line, piece))
        elif kind in Comment:
            comments += _lines(line, piece)
        elif piece.strip():
            code.append(Token(line, '""' if kind in String else piece.strip()))
            variables += [code[-1]] * (kind in Name)
        line += piece.count("\n")
    comments = [
        Token(line, re.sub(r"^[\s/*]+|\*+/\s*$", "", text)) for line, text in comments
    ]
    first = min((token.line for token in code[:1] + directives[:1]), default=10**9)
    constants = _c_constants(
        " ".join(t.text for t in code), [t.text for t in directives]
    )
    lines = text.split("\n")
    unindented = set(_unindented(code, lines, 4)) & set(_unindented(code, lines, 8))
    return Syntax(comments, first, constants, variables, sorted(unindented))


def _c_constants(code: str, directives: list[str]) -> dict[str, set[float]]:
    declared = re.findall(r"\b(?:const|constexpr|enum)\b[^;()]*;", code)
    values = re.findall(
        r"(\w+) (?:\[[^\]]*\] )?(?:= (\d+)|(?:= )?\{ ([\d, ]+)\})", " ".join(declared)
    )
    constants = [(name, one + many, 2) for name, one, many in values]
    defined = re.findall(r"define\s+(\w+)\s+\(?(\d+)", "\n".join(directives))
    constants += [(name, value, 1) for name, value in defined]
    mentions = Counter(code.split())
    return {
        name: {int(number[:12]) for number in re.findall(r"\d+", value)}
        for name, value, mentions_if_used in constants
        if mentions[name] >= mentions_if_used
    }


def _unindented(code: list[Token], lines: list[str], tab: int) -> Iterator[int]:
    """Lines that stand no further right than the statement that they are inside."""
    blocks = [-1]  # The indent of each open block's statement.
    statement: list[str] = []
    start = depth = previous_line = 0
    for line, text in code:
        expanded = lines[line - 1].expandtabs(tab)
        indent = len(expanded) - len(expanded.lstrip())
        if line != previous_line and text not in _MAY_STAND_OUT:
            is_body = (
                depth == 0
                and _needs_body(statement)
                and (statement[-1], text) != ("else", "if")
            )
            if indent <= (max(start, blocks[-1]) if is_body else blocks[-1]):
                yield line
        previous_line = line
        start = start if statement else indent
        statement.append(text)
        depth += (text == "(") - (text == ")")
        if text == "{":
            is_flat = statement[0] in ("namespace", "extern")
            blocks.append(blocks[-1] if is_flat else start)
        elif text == "}" and len(blocks) > 1:
            blocks.pop()
        if text in ("{", "}", ";") and depth == 0:
            statement = []


def _needs_body(statement: list[str]) -> bool:
    """Whether it is the head of an `if` or a loop, with no braces so far."""
    if statement[-1:] == [")"]:
        return statement[0] in ("if", "for", "while", "else")
    return statement[-1:] in (["else"], ["do"])


def _lines(first: int, text: str) -> list[Token]:
    return [
        Token(n, line) for n, line in enumerate(text.rstrip("\n").split("\n"), first)
    ]
