"""The examples in the manual run, and say what it says that they do."""

import doctest
import importlib
import pkgutil
import re
import shutil
from pathlib import Path

import pytest

import dicehall
from dicehall import house_rules, records
from dicehall.check import games
from dicehall.check.classroom import points
from doors import EXAMPLES, ROOT, shell

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


@pytest.fixture(autouse=True)
def examples(own_folders):
    shutil.copytree(EXAMPLES, "examples")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda p: p.name
)
def test_commands(page):
    unrun, *examples = re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))
    assert unrun == ""
    for example in examples:
        command, _, expected = example.partition("\n")
        done = shell(command)
        assert done.returncode == 0, done.stderr
        pieces = (re.escape(" ".join(piece.split())) for piece in expected.split("..."))
        assert re.match(".*".join(pieces), " ".join(done.stdout.split())), command


def test_the_library_page():
    page = ROOT / "docs/library.md"
    failed, tried = doctest.testfile(str(page), module_relative=False)
    assert tried and not failed
    public = {
        name
        for found in pkgutil.walk_packages(dicehall.__path__, "dicehall.")
        for name in getattr(importlib.import_module(found.name), "__all__", [])
    }
    assert public and public <= set(re.findall(r"\w+", page.read_text()))


def test_sample_files():
    Path("rules").write_text(*blocks(ROOT / "docs/rules.md", "toml"))
    assert house_rules.load("rules", "easy-win").prizes[0].total == (16, 18)
    Path("points").write_text(*blocks(ROOT / "docs/teachers.md", "toml"))
    assert points.load(Path("points"), games.built_in("easy-win").game)["prizes"] == 10
    save = records.parse(*blocks(ROOT / "docs/saves.md", "json"))
    assert save.summary()["totals"] == [4, 0]


def test_links_lead_to_files_and_to_every_page_of_the_manual():
    linked = {
        (page.parent / link).resolve()
        for page in PAGES
        for link in re.findall(r"\]\((?!http)([^)#]*)", page.read_text("utf-8"))
    }
    assert [path for path in linked if not path.exists()] == []
    assert linked > set(ROOT.resolve().glob("docs/*.md"))
