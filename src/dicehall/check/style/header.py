"""Does the opening comment give a name, a section, a program name and a description?"""

import re
from itertools import pairwise
from typing import NamedTuple

from dicehall.check.style.syntax import Comment, Syntax
from dicehall.check.verdict import FAIL, PASS, REVIEW

_FIELDS = {
    "Name": r"(?:(?:student|your|full|my) )?name|author|programmer",
    "Section": r"(?:(?:class|course|lab) )?section(?: ?(?:#|no\.?|number))?",
    "Program Name": r"program(?:[ _-]?(?:name|title))?",
    "Description": r"(?:program )?description",
}
# Words under which a field may be hiding.
_NEAR = {
    "Name": r"student|\bby\b",
    "Section": r"sec\b|class|course|period|group",
    "Program Name": r"title|project|assignment|file|lab\b",
    "Description": r"purpose|summary|desc|about|overview",
}
_ANY = "|".join(_FIELDS.values())
_LABEL = re.compile(
    rf"(?i)(?<!file )(?<!course )(?<!project )\b({_ANY})\s*(?:[:=]|\s-\s)"
    rf"|^\W*({_ANY})\W*$|\b(section) (?=\w{{0,3}}\d|[a-z]\b)"
)
_WORDS = re.compile(r"[^\W_]")


class Field(NamedTuple):
    line: int
    value: str


def author(parsed: Syntax) -> str:
    fields, _ = _fields(parsed)
    return fields["Name"].value if "Name" in fields else ""


def judge(parsed: Syntax) -> tuple[str, str, tuple[int, ...]]:
    if not (header := _header(parsed)):
        return FAIL, "The file does not open with a comment.", (1,)
    fields, loose = _fields(parsed)
    missing = [field for field in _FIELDS if field not in fields]
    if not missing:
        lines = sorted({field.line for field in fields.values()})
        return PASS, "It gives all four fields.", tuple(lines)
    labels = " ".join(c.text.partition(":")[0] for c in header if ":" in c.text)
    unnamed = [field for field in missing if not re.search(_NEAR[field], labels, re.I)]
    if len(unnamed) <= len(loose):
        message = f"It may give {', '.join(missing)}, but under no such label."
        return REVIEW, message, (header[0].line,)
    return FAIL, f"The header gives no {', '.join(missing)}.", (header[0].line,)


def _header(parsed: Syntax) -> list[Comment]:
    return [
        comment
        for comment in parsed.comments
        if comment.line < parsed.first_code_line and _WORDS.search(comment.text)
        if not re.match(r"!|.*coding[:=]", comment.text)
    ]


def _fields(parsed: Syntax) -> tuple[dict[str, Field], list[str]]:
    """The fields that are filled in, and the lines that have no label at all."""
    fields: dict[str, Field] = {}
    loose, is_continued = [], False
    for comment, following in pairwise([*_header(parsed), Comment(0, 0, 0, "")]):
        labels = list(_LABEL.finditer(comment.text))
        is_labelled = labels or is_continued or ":" in comment.text
        if not (is_labelled or "Description" in fields):
            loose.append(comment.text)
        is_continued = False
        for label, then in zip(labels, [*labels[1:], None], strict=False):
            value = comment.text[label.end() : then and then.start()]
            if not (then or _WORDS.search(value) or _LABEL.search(following.text)):
                value, is_continued = following.text, True
            name = next(filter(None, label.groups()))
            for field, pattern in _FIELDS.items():
                if _WORDS.search(value) and re.fullmatch(pattern, name, re.I):
                    fields.setdefault(field, Field(comment.line, value.strip(" ,;|*#")))
    return fields, loose
