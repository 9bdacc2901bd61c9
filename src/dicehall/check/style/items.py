"""The marking items. One that cannot be read with certainty is for review."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from dicehall.check.adapter import prompts
from dicehall.check.games.game import Marking
from dicehall.check.run.source import Source
from dicehall.check.style import header, python, test_lines
from dicehall.check.style.syntax import Syntax
from dicehall.check.verdict import FAIL, PASS, REVIEW, SKIPPED
from dicehall.words import columns, dollars, harmless, plural

JUDGE = "judge"
MAX_COLUMNS = 80
TAB = 4
TITLES = {
    "header": "Header comment",
    "test-lines": "Commented-out test lines",
    "constants": "Prizes as named constants",
    "indentation": "Indentation",
    "line-length": "Source lines fit 80 columns",
    "output-length": "Output lines fit 80 columns",
    "prompt": "The prompt's wording",
    "names": "Descriptive names",
    "comments": "Helpful comments",
    "spacing": "Well-spaced output",
}
BY_EYE = ("names", "comments", "spacing")

_A_PRIZE = re.compile("WIN|PRIZE|PAY|POT|PAIR|TRIP|REWARD|ALIKE|ONES|MATCH|DOUBLE|KIND")
_NO_PRIZE = re.compile("START|INIT|BANKROLL|STAKE|COST|SIDES|FACES|WIDTH")
_PERHAPS_NONE = re.compile("BANK|MONEY|BALANCE|CASH|BET|MAX|MIN|NUM|COUNT")

Result = tuple[str, str, tuple[int, ...]]  # A status, a message, and lines.


class Item(NamedTuple):
    id: str
    status: str
    message: str
    lines: tuple[int, ...] = ()


class Evidence(NamedTuple):
    source: Source
    parsed: Mapping[str, Syntax]  # By file; empty if the source cannot be parsed.
    marking: Marking
    output: str | None = None  # Its test run, if it could be played.
    prompts: tuple[str, ...] = ()
    test_lines: Result | None = None  # What came of running them, if that went badly.

    @property
    def entry(self) -> Syntax:
        return self.parsed[self.source.entry]


def parse(source: Source) -> dict[str, Syntax]:
    if source.language != "Python":
        from dicehall.check.style import braces  # Python needs no tree-sitter.

        return {
            n: braces.read(text, source.language) for n, text in source.texts.items()
        }
    try:
        return {name: python.read(text) for name, text in source.texts.items()}
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}


def with_test_lines(source: Source, parsed: Mapping[str, Syntax]) -> Source | None:
    is_python = source.language == "Python"
    texts = {
        name: test_lines.uncommented(syntax, source.texts[name], is_python)
        for name, syntax in parsed.items()
    }
    return source._replace(texts=texts) if texts and texts != source.texts else None


def mark(evidence: Evidence) -> list[Item]:
    ids = evidence.marking.items
    if not evidence.parsed:
        return [Item(id, SKIPPED, "The source could not be parsed.") for id in ids]
    return [Item(id, *_ITEMS[id](evidence)) for id in ids]


def _test_lines(evidence: Evidence) -> Result:
    found = {
        name: [c.line for c in test_lines.find(parsed, evidence.source.texts[name])]
        for name, parsed in evidence.parsed.items()
    }
    where, lines = _places(evidence, found)
    if evidence.test_lines:
        return *evidence.test_lines[:2], lines
    if any(found.values()):
        return PASS, f"They are there, commented out{where}.", lines
    return FAIL, "No commented-out line reads the dice.", ()


def _constants(evidence: Evidence) -> Result:
    files, amounts = evidence.parsed.values(), set(evidence.marking.amounts) - {0}
    used = set().union(*(parsed.used for parsed in files))
    constants = {
        n: v for parsed in files for n, v in parsed.constants.items() if n in used
    }
    sure, unsure = set[float | None](), set[float | None]()
    for name, values in constants.items():
        is_prize = _A_PRIZE.search(name)
        if name.isupper() and (is_prize or not _NO_PRIZE.search(name)):
            is_doubtful = not is_prize and _PERHAPS_NONE.search(name)
            (unsure if is_doubtful else sure).update(values)
    first: dict[str, int] = {}
    for line, name in evidence.entry.variables:
        if constants.get(name, set()) & amounts and _A_PRIZE.search(name.upper()):
            first.setdefault(name, line)
    lines = tuple(first.values())
    missing = sorted(amounts - sure, reverse=True)
    listed = ", ".join(map(dollars, missing))
    if not missing:
        return PASS, "Each prize has one, in capitals.", lines
    if None in sure or set(missing) <= unsure or not all(p.is_sure for p in files):
        return REVIEW, f"No constant is plainly the one for {listed}.", lines
    return FAIL, f"No constant in capitals is defined and used for {listed}.", lines


def _indentation(evidence: Evidence) -> Result:
    found = {name: parsed.unindented for name, parsed in evidence.parsed.items()}
    status, message, lines = _faults(evidence, found, "Not indented inside its block")
    is_sure = all(parsed.is_sure for parsed in evidence.parsed.values())
    return status if is_sure or status == PASS else REVIEW, message, lines


def _line_length(evidence: Evidence) -> Result:
    found = {name: _too_long(text) for name, text in evidence.source.texts.items()}
    return _faults(evidence, found, f"Over {MAX_COLUMNS} columns")


def _output_length(evidence: Evidence) -> Result:
    if evidence.output is None:
        return SKIPPED, "The program could not be played.", ()
    found = {evidence.source.entry: _too_long(evidence.output)}
    return _faults(evidence, found, f"Over {MAX_COLUMNS} columns in the test run")


def _prompt(evidence: Evidence) -> Result:
    """Loose about case, spacing and the last mark."""
    if not evidence.prompts:
        return SKIPPED, "The program asks nothing yet.", ()
    wanted = evidence.marking.prompt
    pattern = ".+".join(re.escape(_squeezed(part)) for part in wanted.split("NAME"))
    for said in evidence.prompts:
        line = prompts.last_lines(said)[0]
        if not re.search(rf"{pattern}\W*$", _squeezed(line)):
            yours = harmless(line).strip()[-80:]
            return FAIL, f'It should be "{wanted}? "; yours is "{yours}".', ()
    return PASS, f'It asks "{wanted}".', ()


def _names(evidence: Evidence) -> Result:
    every = [name for parsed in evidence.parsed.values() for name in parsed.variables]
    short = sorted({text for _, text in every if len(text) == 1} - {"_"})
    first = {text: line for line, text in reversed(evidence.entry.variables)}
    lines = tuple(sorted({first[name] for name in short if name in first}))
    return _by_eye(f"One-letter names: {harmless(', '.join(short)) or 'none'}.", lines)


def _comments(evidence: Evidence) -> Result:
    files = evidence.parsed.values()
    count = sum(c.line >= p.first_code_line for p in files for c in p.comments)
    return _by_eye(f"{plural(count, 'line')} of comment after the header.")


def _spacing(evidence: Evidence) -> Result:
    printed = (evidence.output or "").splitlines()
    blank = sum(not line.strip() for line in printed)
    return _by_eye(f"Blank lines in the test run: {blank} of {len(printed)}.")


def _by_eye(seen: str, lines: tuple[int, ...] = ()) -> Result:
    return JUDGE, f"For the teacher to judge. {seen}", lines


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())


def _too_long(text: str) -> list[int]:
    widths = (columns(line.expandtabs(TAB).rstrip()) for line in text.split("\n"))
    return [number for number, width in enumerate(widths, 1) if width > MAX_COLUMNS]


def _faults(evidence: Evidence, found: dict[str, list[int]], problem: str) -> Result:
    if count := sum(map(len, found.values())):
        where, lines = _places(evidence, found)
        return FAIL, f"{problem}: {plural(count, 'line')}{where}.", lines
    return PASS, "No fault was found.", ()


def _places(
    evidence: Evidence, found: dict[str, list[int]]
) -> tuple[str, tuple[int, ...]]:
    """Those in other files, in words; and the lines in the program's main file."""
    others = [
        f"{harmless(name)}, line {', '.join(map(str, lines[:6]))}"
        for name, lines in found.items()
        if lines and name != evidence.source.entry
    ]
    where = f" (see {'; '.join(others)})" if others else ""
    return where, tuple(found.get(evidence.source.entry, ()))


_ITEMS: dict[str, Callable[[Evidence], Result]] = {
    "header": lambda evidence: header.judge(evidence.entry),
    "test-lines": _test_lines,
    "constants": _constants,
    "indentation": _indentation,
    "line-length": _line_length,
    "output-length": _output_length,
    "prompt": _prompt,
    "names": _names,
    "comments": _comments,
    "spacing": _spacing,
}
