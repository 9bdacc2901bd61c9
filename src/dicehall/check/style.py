"""The marking items of Easy Win that can be seen mechanically."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from dicehall.check import syntax
from dicehall.check.build import Source
from dicehall.check.findings import FAIL, PASS, SKIPPED
from dicehall.check.syntax import Syntax, Token
from dicehall.rules.easy_win import Rules
from dicehall.words import columns, dollars, harmless, plural

JUDGE = "judge"
MAX_COLUMNS = 80
TAB = 4
MECHANICAL = {
    "header": "Header comment",
    "test-lines": "Commented-out test lines",
    "constants": "Prizes as named constants",
    "indentation": "Indentation",
    "line-length": "Source lines fit 80 columns",
    "output-length": "Output lines fit 80 columns",
}
TITLES = MECHANICAL | {
    "names": "Descriptive names",
    "comments": "Helpful comments",
    "spacing": "Well-spaced output",
}

_FIELDS = {
    "Name": r"((student|your|full|my) )?name|author",
    "Section": r"((class|course|lab) )?section( ?(#|no\.?|number))?",
    "Program Name": r"program([ _-]?(name|title))?",
    "Description": r"(program )?description",
}
_FIELD = re.compile(
    rf"(?i)(?:^\W*|(?<=\s\s)|(?<=[,;|] ))({'|'.join(_FIELDS.values())})"
    r"\s*(?:[:=]|\s-\s|$)"
)
_WORDS = re.compile(r"[^\W_]")
_READS = re.compile(
    r"=.*\binput\s*\(|\.append\(.*\binput\(|\bcin\s*>>.*;|\b(scanf(_s)?|getline)\s*\(.*;"
)
_DICE = re.compile(r"(?i)di(e|ce)|\b[dr]\d\b|roll(s|\d|\s*=)|face|dado|w[uü]e?rfel")
_NOT_A_PRIZE = re.compile(
    "START|INIT|BANK|MONEY|BALANCE|CASH|STAKE|COST|BET|SIDES|DICE|MAX"
)
_A_PRIZE = re.compile("WIN|PRIZE|PAY|POT|PAIR|TRIPLE|REWARD")


class Item(NamedTuple):
    id: str
    status: str
    message: str
    lines: tuple[int, ...] = ()


def marking_items(source: Source, rules: Rules, output: str | None) -> list[Item]:
    """`output` is the program's test run, if it could be played."""
    lines = source.text.split("\n")
    try:
        parsed = syntax.read(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return [Item(id, SKIPPED, "The source could not be parsed.") for id in TITLES]
    return [
        _header(parsed),
        _test_lines(parsed, lines),
        _constants(parsed, rules),
        _faults("indentation", parsed.unindented, "Not indented inside its block"),
        _faults("line-length", _too_long(lines), f"Over {MAX_COLUMNS} columns"),
        _output_length(output),
        *_for_the_teacher(parsed, output),
    ]


def _header(parsed: Syntax) -> Item:
    header = [
        comment for comment in parsed.comments if comment.line < parsed.first_code_line
    ]
    if not header:
        return Item("header", FAIL, "The file does not open with a comment.", (1,))
    worded = [comment for comment in header if _WORDS.search(comment.text)]
    filled = {}
    for (line, text), (_, following) in pairwise([*worded, Token(0, "")]):
        labels = list(_FIELD.finditer(text))
        for label, then in zip(labels, [*labels[1:], None], strict=False):
            value = text[label.end() : then and then.start()]
            if not then and not _FIELD.search(following):
                value += following
            for field, pattern in _FIELDS.items():
                if _WORDS.search(value) and re.fullmatch(pattern, label[1], re.I):
                    filled[field] = line
    if missing := [field for field in _FIELDS if field not in filled]:
        message = f"The header gives no {', '.join(missing)}."
        return Item("header", FAIL, message, (header[0].line,))
    return Item(
        "header", PASS, "It gives all four fields.", tuple(sorted(set(filled.values())))
    )


def _test_lines(parsed: Syntax, lines: list[str]) -> Item:
    rolled = {
        name
        for line in lines
        if re.search(r"(?i)rand|roll\w*\(|choice\(|dist|di(e|ce)\w*\(", line)
        for name in re.findall(r"(\w+)(?:\[\w+\])?\s*(?:=(?!=)|\.append)", line)
    }
    found = [
        line
        for line, text in parsed.comments
        if _READS.search(text)
        and not re.search(r"(?i)again|y/n", text)
        and (_DICE.search(text) or rolled & set(re.findall(r"\w+", text)))
    ]
    if found:
        return Item("test-lines", PASS, "They are there, commented out.", tuple(found))
    return Item("test-lines", FAIL, "No commented-out line reads the dice.")


def _constants(parsed: Syntax, rules: Rules) -> Item:
    named = {
        value
        for name, values in parsed.constants.items()
        if name.isupper() and (_A_PRIZE.search(name) or not _NOT_A_PRIZE.search(name))
        for value in values
    }
    missing = sorted({prize.pays for prize in rules.prizes} - named - {0}, reverse=True)
    lines: dict[str, int] = {}
    for line, name in parsed.variables:
        values = parsed.constants.get(name, set())
        if values & {prize.pays for prize in rules.prizes} and _A_PRIZE.search(
            name.upper()
        ):
            lines.setdefault(name, line)
    if missing:
        amounts = ", ".join(map(dollars, missing))
        message = f"No constant in capitals is defined and used for {amounts}."
        return Item("constants", FAIL, message, tuple(lines.values()))
    return Item(
        "constants", PASS, "Each prize has one, in capitals.", tuple(lines.values())
    )


def _too_long(lines: Iterable[str]) -> list[int]:
    widths = (columns(line.expandtabs(TAB).rstrip()) for line in lines)
    return [number for number, width in enumerate(widths, 1) if width > MAX_COLUMNS]


def _faults(id: str, lines: list[int], problem: str) -> Item:
    if lines:
        return Item(id, FAIL, f"{problem}: {plural(len(lines), 'line')}.", tuple(lines))
    return Item(id, PASS, "No fault was found.")


def _output_length(output: str | None) -> Item:
    if output is None:
        return Item("output-length", SKIPPED, "The program could not be played.")
    problem = f"Over {MAX_COLUMNS} columns in the test run"
    return _faults("output-length", _too_long(output.split("\n")), problem)


def _for_the_teacher(parsed: Syntax, output: str | None) -> list[Item]:
    short = {name: line for line, name in reversed(parsed.variables) if len(name) == 1}
    short.pop("_", None)
    remarks = [c.line for c in parsed.comments if c.line >= parsed.first_code_line]
    printed = (output or "").splitlines()
    blank = sum(not line.strip() for line in printed)
    evidence = {
        "names": f"One-letter names: {harmless(', '.join(sorted(short))) or 'none'}.",
        "comments": f"{plural(len(remarks), 'line')} of comment after the header.",
        "spacing": f"Blank lines in the test run: {blank} of {len(printed)}.",
    }
    lines = {"names": tuple(sorted(set(short.values())))}
    return [
        Item(id, JUDGE, f"For the teacher to judge. {text}", lines.get(id, ()))
        for id, text in evidence.items()
    ]
