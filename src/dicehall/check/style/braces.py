"""Read C, C++ and Java with tree-sitter."""

import re
from collections.abc import Iterator

import tree_sitter_cpp
import tree_sitter_java
from tree_sitter import Language, Node, Parser

from dicehall.check.style.syntax import Comment, Name, Syntax

_BLOCKS = (
    *("compound_statement", "field_declaration_list", "block", "class_body"),
    *("constructor_body", "switch_block"),
)
_MAY_STAND_OUT = (
    *("case_statement", "access_specifier", "labeled_statement"),
    *("switch_block_statement_group", "switch_label"),
)
_DECLARATIONS = ("declaration", "field_declaration", "local_variable_declaration")
_NAMES = ("identifier", "field_identifier")
_MARKS = re.compile(r"^\s*(/[/*]+|\*+(?!/))|\*+/\s*$")


def read(text: str, language: str) -> Syntax:
    grammar = tree_sitter_java if language == "Java" else tree_sitter_cpp
    parser = Parser(Language(grammar.language()))
    root = parser.parse(text.encode(errors="replace")).root_node
    nodes, lines = list(_walk(root)), text.split("\n")
    comments = [
        c for node in nodes if _is_comment(node) for c in _comments(node, lines)
    ]
    code = [_line(node) for node in root.children if not _is_comment(node)]
    declared = [pair for node in nodes for pair in _constants(node)]
    own = {name.id for name, _ in declared}
    names = [node for node in nodes if node.type in _NAMES]
    used = {_text(node) for node in names if node.id not in own}
    # Its author's tab may be 4 columns or 8.
    unindented = set(_unindented(nodes, lines, 4)) & set(_unindented(nodes, lines, 8))
    return Syntax(
        comments,
        min(code, default=len(lines) + 1),
        {_text(name): _numbers(value) for name, value in declared},
        used,
        [Name(_line(node), _text(node)) for node in names],
        sorted(unindented),
        not root.has_error,
    )


def _walk(root: Node) -> Iterator[Node]:
    stack = [root]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.children)


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _line(node: Node) -> int:
    return node.start_point[0] + 1


def _is_comment(node: Node) -> bool:
    return node.type.endswith("comment")


def _comments(node: Node, lines: list[str]) -> Iterator[Comment]:
    before = lines[_line(node) - 1].encode(errors="replace")[: node.start_point[1]]
    start = len(before.decode(errors="replace"))
    for number, piece in enumerate(_text(node).split("\n"), _line(node)):
        yield Comment(number, start, start + len(piece), _MARKS.sub("", piece))
        start = 0


def _constants(node: Node) -> Iterator[tuple[Node, Node]]:
    """Each name that this node makes a constant, and its value."""
    field = node.child_by_field_name
    if node.type in ("preproc_def", "enumerator", "enum_constant"):
        name, value = field("name"), field("value") or field("arguments")
        if name and value:
            yield name, value
    elif node.type in _DECLARATIONS:
        marks = [c for c in node.children if c.type in ("type_qualifier", "modifiers")]
        if re.search(r"\b(const|constexpr|final)\b", " ".join(map(_text, marks))):
            for declarator in node.children_by_field_name("declarator"):
                name = next((n for n in _walk(declarator) if n.type in _NAMES), None)
                own = declarator.child_by_field_name("value")
                value = own or field("default_value")
                if name and value:
                    yield name, value


def _numbers(value: Node) -> set[float | None]:
    text = re.sub(r'//.*|/\*.*|"[^"]*"', "", _text(value))
    found = {float(number) for number in re.findall(r"\b\d{1,12}(?:\.\d+)?", text)}
    is_worked_out = re.search(r"[*/+]|\b[A-Z_]{2,}\b", text)
    return {*found, None} if is_worked_out else {*found}


def _unindented(nodes: list[Node], lines: list[str], tab: int) -> Iterator[int]:
    """Lines that stand no further right than the statement that they are inside."""

    def indent(node: Node) -> int:
        line = lines[_line(node) - 1].expandtabs(tab)
        return len(line) - len(line.lstrip())

    for node in nodes:
        for head, inner in _insides(node):
            line = lines[_line(inner) - 1].encode(errors="replace")
            is_first = not line[: inner.start_point[1]].strip()
            is_code = not (_is_comment(inner) or inner.type.startswith("preproc"))
            if is_first and is_code and indent(inner) <= indent(head):
                yield _line(inner)


def _insides(node: Node) -> Iterator[tuple[Node, Node]]:
    """Each statement directly inside this node, with the head that it is under."""
    if node.type in _BLOCKS and node.parent:
        head = node if node.parent.type in _BLOCKS else node.parent
        for child in node.named_children:
            value = child.child_by_field_name("value")
            inner = child.named_children if child.type in _MAY_STAND_OUT else [child]
            for one in inner:
                is_label = one.type in (*_MAY_STAND_OUT, "statement_identifier")
                if one != value and not is_label:
                    yield head, one
    elif node.type.endswith(("_statement", "else_clause", "_loop")):
        field = node.child_by_field_name
        bodies = [field("body"), field("consequence")]
        is_else = node.type == "else_clause"  # Java's grammar has no such node.
        for other in node.named_children[-1:] if is_else else [field("alternative")]:
            if other and other.type not in ("if_statement", "else_clause"):
                bodies.append(other)
        yield from ((node, one) for one in bodies if one and one.type not in _BLOCKS)
