"""Find the commented-out lines that read the dice, and bring them back to life."""

import re

from dicehall.check.style.syntax import Comment, Syntax

_READS = re.compile(
    r"=.*\binput\s*\(|\.append\(.*\binput\(|\bcin\s*>>.*;|\b(scanf(_s)?|getline)\s*\(.*;"
    r"|\.(next(Int|Line)?|readLine)\s*\(.*;"
)
_DICE = re.compile(r"(?i)di(e|ce)|\b[dr]\d\b|roll(s|\d|\s*=)|face|dado|w[uü]e?rfel")
_ROLLS = re.compile(r"(?i)rand|roll\w*\(|choice\(|dist|di(e|ce)\w*\(|nextInt\(\w")
_PYTHON = re.compile(
    r"[\w\[\], .]+[-+]?=|[\w.]+\(.*\)\s*(#.*)?$|(for|while|if) .*:$|return\b"
)
_BRACES = re.compile(r".*[;{}]\s*(//.*)?$|(for|while|if)\s*\(.*\)$|(cout\s*)?<<")


def find(parsed: Syntax, text: str) -> list[Comment]:
    rolled = {
        name
        for line in text.split("\n")
        if _ROLLS.search(line)
        for name in re.findall(r"(\w+)(?:\[\w+\])?\s*(?:=(?!=)|\.append)", line)
    }
    return [
        comment
        for comment in parsed.comments
        if _READS.search(comment.text)
        and not re.search(r"(?i)again|y/n", comment.text)
        and (
            _DICE.search(comment.text) or rolled & set(re.findall(r"\w+", comment.text))
        )
    ]


def uncommented(parsed: Syntax, text: str, is_python: bool) -> str:
    """Each run of comments that reads dice gives up its code. Line numbers stay."""
    lines, reading = text.split("\n"), find(parsed, text)
    for group in _groups(parsed.comments, lines):
        if not set(group) & set(reading):
            continue
        code = [c for c in group if (_PYTHON if is_python else _BRACES).match(c.text)]
        margin = min((_indent(comment.raw) for comment in code), default=0)
        indent = _indent_for(group, margin, lines)
        for comment in reversed(group):
            line = lines[comment.line - 1]
            before = line[: comment.start]
            own = comment.raw[margin:] if comment in code else ""
            if not before.strip():
                before = indent
            elif is_python and own:
                before += "; "
            lines[comment.line - 1] = before + own + line[comment.end :]
    return "\n".join(lines)


def _groups(comments: list[Comment], lines: list[str]) -> list[list[Comment]]:
    groups: list[list[Comment]] = []
    for comment in comments:
        last = groups[-1][-1].line if groups else 0
        if not groups or "".join(lines[last : comment.line - 1]).strip():
            groups.append([])
        groups[-1].append(comment)
    return groups


def _indent_for(group: list[Comment], margin: int, lines: list[str]) -> str:
    """Some editors put the mark before a line's indentation, and some after."""
    above = [line for line in lines[: group[0].line - 1] if line.strip()][-1:]
    below = [line for line in lines[group[-1].line :] if line.strip()][:1]
    near = {_indent(line): line[: _indent(line)] for line in below + above}
    start = _indent(lines[group[-1].line - 1]) if group[-1].start else 0
    for width in (start + margin, start + margin - 1, start):
        if width in near:
            return near[width]
    return next(iter(near.values()), "")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
