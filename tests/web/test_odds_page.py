"""The Odds page tells the truth: when time runs out, in rounding, and when stale."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from doors import Server, run
from pages import downloaded, visit

pytestmark = pytest.mark.usefixtures("errors")

# Loaded by the server and its worker. While there is a file "slow", the money runs
# out of its own time; while there is one called "stuck", out of the question's.
BUSY = """
import os, time
from dicehall import workers
from dicehall.odds import _clock, _figures

def follow(*arguments, real=_figures.follow):
    time.sleep(60 if os.path.exists("stuck") else 0)
    with _clock.within(0 if os.path.exists("slow") else 60):
        return real(*arguments)

def within(seconds, steps, real=workers.within):
    return real(2 if os.path.exists("stuck") else seconds, steps)

_figures.follow, workers.within = follow, within
"""


def test_a_timeout_is_told_and_not_kept(page, monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(BUSY)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    late, again = page.locator("#late"), page.get_by_role("button", name="Try again")
    with Server() as server:
        Path("slow").touch()
        visit(page, server, "odds")
        expect(late).to_contain_text("the money to come. Time ran out")
        expect(page.locator("#answer")).not_to_contain_text("too large")
        expect(page.locator("dd")).to_have_text(["15.74%", "16.03%", "missing"])
        Path("slow").rename("stuck")
        again.click()
        expect(late).to_contain_text("The server may be busy")
        expect(page.locator("dd")).to_have_text(["15.74%", "16.03%", "missing"])
        Path("stuck").unlink()
        again.click()
        expect(page.locator("#chart")).to_be_visible()
        expect(late).to_be_hidden()


def test_figures_are_marked_stale_while_the_server_is_down(page, server, errors):
    visit(page, server, "odds")
    page.route("**/_/odds", lambda route: route.abort("connectionrefused"))
    page.get_by_label("Stake").fill("2")
    expect(page.get_by_text("belong to earlier rules")).to_be_visible()
    expect(page.locator("dd").first).to_have_css("text-decoration-line", "line-through")
    page.unroute("**/_/odds")
    expect(page.locator("dd").first).to_have_text("-42.13%")
    expect(page.get_by_text("belong to earlier rules")).to_be_hidden()
    errors[:] = [error for error in errors if "ERR_CONNECTION" not in error]


def test_rounding_does_not_mislead(page, server):
    visit(page, server, "odds").get_by_label("Stake").fill("21,600")
    for number, pays in enumerate(["21,599", "21,600", "50,400"], start=1):
        page.get_by_role("group", name=f"Prize {number}").get_by_label("Pays").fill(
            pays
        )
    expect(page.locator("dd").first).to_have_text("a loss under 0.01%")
    expect(page.locator("#sentences")).to_contain_text("loses under $0.01 for every")
    page.get_by_label("Pass or Roll").check()
    from_zero = page.locator("#numbers tbody tr").first
    expect(from_zero).to_contain_text(">99%100%100%100%")


def test_the_page_speaks_as_its_user_does(page, server):
    page.set_viewport_size({"width": 360, "height": 800})
    prize = visit(page, server, "odds").get_by_role("group", name="Prize 3")
    page.get_by_label("Stake").fill("1,5")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 1,000,000,000")
    page.get_by_label("Stake").fill("1,000")
    prize.get_by_label("Name").fill("W" * 40)
    prize.get_by_label("Total from").fill("15")
    note = "the starting money, $20, is under the $1000 stake"
    expect(page.locator("#warnings")).to_contain_text(note)
    expect(page.locator("#chances")).to_contain_text("W" * 40)
    fits = "table => table.offsetWidth <= table.parentNode.clientWidth"
    assert page.locator("#chances").evaluate(fits)
    page.get_by_label("Starting money").fill("$2,000")
    shown = run("play easy-win --rules", downloaded(page, "r"), typed="n").stdout
    assert re.search(r"two\s+alike,\s+total\s+15\s+or\s+more", shown)
    page.get_by_role("button", name="Play with these rules").click()
    expect(page.locator("#table")).to_contain_text("two alike, total 15 or more")
