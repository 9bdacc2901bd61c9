"""Read Python with its own parser."""

import ast
import io
import tokenize
from collections.abc import Iterator

from dicehall.check.run.python import tree_of
from dicehall.check.style.syntax import Comment, Name, Syntax


def read(text: str) -> Syntax:
    """Raises SyntaxError if it cannot be parsed."""
    tree = tree_of(text)
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    comments = [
        Comment(*token.start, token.end[1], token.string.lstrip("#"))
        for token in tokens
        if token.type == tokenize.COMMENT
    ]
    nodes, lines = list(ast.walk(tree)), text.split("\n")
    for node in nodes:
        if isinstance(node, ast.Expr) and (words := _bare_string(node)):
            for number, raw in enumerate(words.split("\n"), node.lineno):
                if number <= (node.end_lineno or 0):
                    comments.append(Comment(number, 0, len(lines[number - 1]), raw))
    code = [node.lineno for node in tree.body if not _bare_string(node)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    used = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    used |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    constants = {
        target.id: _numbers(value)
        for target, value in _assignments(nodes)
        if isinstance(target, ast.Name)
    }
    variables = [Name(n.lineno, n.id) for n in names if isinstance(n.ctx, ast.Store)]
    variables += [Name(n.lineno, n.arg) for n in nodes if isinstance(n, ast.arg)]
    first = min(code, default=len(lines) + 1)
    # Python will not parse a block that is not indented.
    return Syntax(sorted(comments), first, constants, used, sorted(variables), [])


def _numbers(value: ast.expr) -> set[float | None]:
    return {
        node.value if isinstance(node, ast.Constant) else None  # type: ignore[misc]
        for node in ast.walk(value)
        if isinstance(node, ast.BinOp | ast.Name)
        or (isinstance(node, ast.Constant) and isinstance(node.value, int | float))
    }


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
