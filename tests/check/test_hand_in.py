import re
import subprocess
from pathlib import Path

import pytest

from dicehall.check.run import walls
from doors import EXAMPLES, balances, refusal, run
from samples import edited

LONG_LINE = "# <b>" + "long " * 25 + "end"


def warnings_of(*arguments):
    """Those about the program, and not about a machine that cannot seal it."""
    said = run("hand-in", *arguments).stderr
    return said.replace(f"Warning: {walls.best().warning}\n", "")


@pytest.fixture
def printed(page):
    """The text of each page of the hand-in, once Chromium has printed it."""

    def hand_in(game, name, text):
        Path(name).write_text(text)
        warnings = warnings_of(game, name, "-o", "h.html")
        page.goto(Path("h.html").resolve().as_uri())
        page.pdf(path="h.pdf", format="A4")
        command = ["pdftotext", "-layout", "h.pdf", "-"]
        return subprocess.check_output(command, text=True).split("\f"), warnings

    return hand_in


def part(pages, heading):
    """Each part starts on a page of its own, and may run over."""
    starts = [n for n, text in enumerate(pages) if re.match(r"\s*\d\. [A-Z]", text)]
    [start] = [n for n in starts if pages[n].lstrip().startswith(heading)]
    return "".join(pages[start : min([n for n in starts if n > start] + [len(pages)])])


@pytest.mark.parametrize("name", ["easy_win.py", "easy_win.cpp"])
def test_easy_win(printed, name):
    comment = LONG_LINE.replace("#", "#" if name.endswith("py") else "//")
    pages, warnings = printed("easy-win", name, edited(EXAMPLES / name) + comment)
    assert comment in "".join(pages) and "Warning" not in pages[0] + warnings
    test_run = part(pages, "2. Required test run")
    assert balances(test_run) == [39, 48, 49, 50, 51, 50]
    assert "This run is in test mode" in test_run and "(y/n) n" in test_run
    assert part(pages, "3. A run with random dice").count("You rolled") >= 8
    assert "Header comment" in part(pages, "4. Marking checklist")


def test_a_failing_pass_or_roll(printed):
    text = edited(EXAMPLES / "pass_or_roll.py", "total_1 >= TARGET", "total_1 < TARGET")
    pages, warnings = printed("pass-or-roll", "g.py", text)
    assert "Warning" in pages[0] and "wrong winner" in warnings
    plan = part(pages, "2. Test plan")
    assert (len(re.findall(r"fail$", plan, re.M)), plan.count(" pass\n")) == (4, 13)
    assert "wrong winner" in part(pages, "4. Marking checklist")


def test_every_page_has_the_name_and_a_number(printed):
    text = edited(EXAMPLES / "easy_win.py", "the dicehall project", 'Zoë "B" </style>')
    pages = printed("easy-win", "g.py", text)[0][:-1]
    assert len(pages) >= 4  # One or more for each part.
    for number, page in enumerate(pages, 1):
        assert re.search(rf'Zoë "B" </style> +Page {number} of {len(pages)}', page)


@pytest.mark.parametrize(
    ("name", "changes", "typed"),
    [
        (
            "easy_win.py",
            (
                "    # first",
                "##    first",
                "    # sec",
                "##    sec",
                "    # thi",
                "##    thi",
            ),
            "First die: 2",
        ),
        (
            "easy_win.cpp",
            ("// cout", "/* cout", "// cin", "cin", ">> third;", ">> third; */"),
            "three dice: 2 4 2",
        ),
    ],
)
def test_the_test_run_is_typed_at_its_own_prompts(name, changes, typed):
    Path(name).write_text(edited(EXAMPLES / name, *changes))
    assert warnings_of("easy-win", name) == ""
    assert typed in Path("hand-in.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "changes", "note", "warning"),
    [
        (
            "easy_win.cpp",
            (">> first", ">> d1"),
            "supplied the test dice",
            "does not compile",
        ),
        (
            "easy_win.py",
            ("# first_die", "# d1"),
            "supplied the test dice",
            "does not use",
        ),
        (
            "easy_win.cpp",
            ("// cout", "cout", "// cin", "cin"),
            "still in test mode",
            "Comment them out",
        ),
    ],
)
def test_lines_that_do_not_work_or_are_still_live(name, changes, note, warning):
    Path(name).write_text(edited(EXAMPLES / name, *changes))
    assert warning in warnings_of("easy-win", name)
    assert note in Path("hand-in.html").read_text(encoding="utf-8")


def test_a_pdf_is_refused_with_the_way_to_one():
    assert "Save as PDF" in refusal(
        "hand-in easy-win -o x.PDF", EXAMPLES / "easy_win.py"
    )
    assert not Path("x.PDF").exists()
