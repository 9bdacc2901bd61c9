"""The class report and the hand-in, each one self-contained HTML file."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

import jinja2
import pygments
from markupsafe import Markup
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from dicehall import __version__
from dicehall.check import sample_runs, style
from dicehall.check.dialogue import Hints
from dicehall.check.findings import TITLES, Fail, Review
from dicehall.check.gather import Entry
from dicehall.check.judge import examined
from dicehall.check.results import Results
from dicehall.check.submissions import Submission, marked, source_of
from dicehall.check.syntax import c_lexer
from dicehall.check.trace import printable
from dicehall.house_rules import Rules
from dicehall.words import columns, harmless, plural

# Columns of monospace text, at 1 point, across the narrower of A4 and Letter.
_PAGE_COLUMNS = 815
_LARGEST_TYPE = 9.5


def report(results: Results, rules: Rules) -> str:
    return _render("report.html", rules, results=results)


def hand_in(entry: Entry, rules: Rules, hints: Hints) -> tuple[Submission, str]:
    test_run = random_run = None
    with examined(source_of(entry), rules, hints) as (checks, examiner):
        submission = marked(entry, rules, checks, examiner)
        if examiner:
            with suppress(Fail, Review):
                random_run = sample_runs.random_run(examiner)
                test_run = sample_runs.test_run(examiner)
    name = Path(entry.path).name
    runs = {"test_run": test_run, "random_run": random_run}
    return submission, _render(
        "hand-in.html", rules, submission=submission, name=name, **runs
    )


def _render(template: str, rules: Rules, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("dicehall.check"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters: dict[str, Callable[..., object]] = {
        "harmless": harmless,
        "plural": plural,
        "highlighted": _highlighted,
        "listing": _listing,
        "type_size": _type_size,
    }
    environment.filters.update(filters)
    formatter: Any = HtmlFormatter()
    return environment.get_template(template).render(
        rules=rules,
        titles=TITLES[rules.game] | style.TITLES,
        highlighting=Markup("\n".join(formatter.get_token_style_defs(".source"))),
        made=f"dicehall {__version__}, {date.today():%Y-%m-%d}",
        **values,
    )


def _listing(entry: Entry) -> str:
    return printable(source_of(entry).text.expandtabs(style.TAB)).rstrip("\n")


def _highlighted(entry: Entry) -> list[Markup]:
    """A line at a time. Pygments escapes what it wraps."""
    is_python = source_of(entry).language == "Python"
    lexer = get_lexer_by_name("python", stripnl=False) if is_python else c_lexer()
    html = pygments.highlight(_listing(entry), lexer, HtmlFormatter(nowrap=True))
    return list(map(Markup, html.rstrip("\n").split("\n")))


def _type_size(text: str, margin: int = 0) -> float:
    """The largest type, in points, at which the longest line fits the page."""
    longest = max(map(columns, text.split("\n"))) + margin
    return min(_LARGEST_TYPE, 10 * _PAGE_COLUMNS // max(1, longest) / 10)
