"""The class report and the hand-in, each one self-contained HTML file."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import pygments
from markupsafe import Markup
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import include
from pygments.lexers import get_lexer_by_name
from pygments.lexers.c_cpp import CppLexer
from pygments.token import Punctuation

from dicehall import __version__
from dicehall.check.adapter.guesses import Hints
from dicehall.check.classroom import runs
from dicehall.check.classroom.entry import Entry
from dicehall.check.classroom.results import Results
from dicehall.check.classroom.sheets import from_text
from dicehall.check.classroom.submissions import Submission, examined
from dicehall.check.games.game import Game
from dicehall.check.run.trace import printable
from dicehall.check.style import header, items
from dicehall.check.verdict import Finding
from dicehall.words import columns, harmless, listed, plural

# Columns of monospace text, at 1 point, across the narrower of A4 and Letter.
_PAGE_COLUMNS = 815
_LARGEST_TYPE = 9.5


def report(results: Results) -> str:
    return _render("report.html", results.game, results=results)


def hand_in(
    entry: Entry,
    game: Game,
    hints: Hints,
    name: str = "",
    reword: Callable[[Submission], Submission] = lambda same: same,
) -> tuple[Submission, str]:
    """Without a name, it goes under the one in its header, or else its file's."""
    random_run, is_live = None, False
    with examined(entry, game, hints) as (submission, exam, test_run, is_typed):
        if exam:
            with suppress(Finding):
                test_run = test_run or game.test_run(exam)
            with suppress(Finding):
                is_live = exam.is_typed
                random_run = None if is_live else runs.real(game, exam)
    name = name or author(entry) or Path(entry.path).name
    return submission, _render(
        "hand-in.html",
        game,
        submission=reword(submission),
        name=harmless(name)[:60],
        test_run=test_run,
        random_run=random_run,
        is_typed=is_typed or is_live,
        is_live=is_live,
    )


def author(entry: Entry) -> str:
    parsed = items.parse(entry.source).get(entry.source.entry)
    return header.author(parsed) if parsed else ""


def _render(template: str, game: Game, **values: Any) -> str:
    formatter: Any = HtmlFormatter()
    page = _templates().get_template(template)
    return page.render(
        game=game,
        titles=game.titles | items.TITLES,
        highlighting=Markup("\n".join(formatter.get_token_style_defs(".source"))),
        made=f"dicehall {__version__}, {date.today():%Y-%m-%d}",
        **values,
    )


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("dicehall.check.classroom"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters: dict[str, Callable[..., object]] = {
        "harmless": harmless,
        "cell": lambda text: printable(from_text(text)),
        "plural": plural,
        "listed": listed,
        "highlighted": _highlighted,
        "listing": _listing,
        "type_size": _type_size,
        "css_text": _css_text,
    }
    environment.filters.update(filters)
    return environment


def _listing(text: str) -> str:
    return printable(text.expandtabs(items.TAB)).rstrip("\n")


def _highlighted(text: str, language: str) -> list[Markup]:
    """A line at a time. Pygments escapes what it wraps."""
    html = pygments.highlight(
        _listing(text), _lexer(language), HtmlFormatter(nowrap=True)
    )
    return list(map(Markup, html.rstrip("\n").split("\n")))


@cache
def _lexer(language: str) -> Any:
    """For braces: C++'s lexer, less its search for functions, which odd text slows."""
    if language == "Python":
        return get_lexer_by_name("python", stripnl=False)
    root = [include("whitespace"), include("statements"), ("[{};]", Punctuation)]
    return type("Lexer", (CppLexer,), {"tokens": {"root": root}})(stripnl=False)


def _type_size(text: str, margin: int = 0) -> float:
    """The largest type, in points, at which the longest line fits the page."""
    longest = max(map(columns, text.split("\n"))) + margin
    return min(_LARGEST_TYPE, 10 * _PAGE_COLUMNS // max(1, longest) / 10)


def _css_text(text: str) -> str:
    return "".join(c if c.isalnum() else f"\\{ord(c):06x}" for c in text)
