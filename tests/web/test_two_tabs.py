"""One game in two tabs, with requests that overlap: no move that was shown is lost."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from doors import Server, run, run_json
from pages import downloaded, rolled, visit

pytestmark = pytest.mark.usefixtures("errors")
MOVED_ON = "went on in another tab"
SHELF = "dicehall:easy-win"


class Stall:
    """Holds a tab's next request for a move or a position."""

    def __init__(self, tab):
        self.tab, self.held = tab, []
        tab.route("**/_/play", lambda route: self.held.append(route), times=1)

    def reached(self):
        while not self.held:
            self.tab.wait_for_timeout(20)

    def release(self):
        self.held[0].continue_()


def pick(tab, face):
    for die in tab.locator("#faces select").all():
        die.select_option(str(face))


def roll(tab, face):
    """Roll three of a face, so that each tab's rolls can be told apart."""
    pick(tab, face)
    tab.locator("#roll").click()


def faces(tab):
    """The first die of each roll in a download."""
    _, *moves = Path(downloaded(tab, "g")).read_text().splitlines()
    return [json.loads(move)["dice"][0] for move in moves]


def two_tabs(page, server):
    visit(page, server, "easy-win").get_by_label("Test mode").check()
    roll(page, 1)
    rolled(page, 1)
    other = visit(page.context.new_page(), server, "easy-win")
    rolled(other, 1)
    return page, other


def test_a_roll_in_each_tab_while_the_server_is_down(page, errors):
    server = Server()
    with server:
        first, second = two_tabs(page, server)
    for tab, face in (first, 2), (second, 3):
        roll(tab, face)
        expect(tab.get_by_role("alert")).to_contain_text("cannot be reached")
    second.route("**/_/play", lambda route: route.abort())  # Its retry comes second.
    with server:
        rolled(first, 2)
        second.unroute("**/_/play")
        rolled(second, 2)
        expect(second.locator("#recent tbody tr").first).to_contain_text("2 2 2")
        expect(second.get_by_role("alert")).to_contain_text(MOVED_ON)
        first.reload()
        rolled(first, 2)
        assert faces(first) == faces(second) == [1, 2]
    errors[:] = [error for error in errors if "ERR_CONNECTION" not in error]


def test_a_tab_opened_during_forced_rolls(page, server):
    rules = {"passes": 0, "target": 13}
    setup = {"version": 1, "game": "pass-or-roll", "players": ["A", "B"]}
    Path("h").write_text(json.dumps(setup | {"rules": rules, "listed": [6, 1] * 3}))
    visit(page, server, "pass-or-roll").set_input_files("#file", "h")
    expect(page.locator("#last-move")).to_contain_text("rolls")
    other = page.context.new_page()
    opening = Stall(other)
    other.goto(page.url)
    opening.reached()
    expect(page.locator("#told")).to_have_text("Player B won!")
    opening.release()
    expect(other.locator("#told")).not_to_be_empty()
    assert other.locator("#told").inner_text() == "Player B won!"
    assert run_json("replay", downloaded(other, "g"))["totals"] == [18, 2]


@pytest.mark.parametrize("control", ["#roll", "#test"])
def test_a_stalled_request_while_the_other_tab_plays_on(page, server, control):
    slow, quick = two_tabs(page, server)
    slow.emulate_media(reduced_motion="no-preference")
    slow.evaluate("() => { dice.onanimationstart = () => (window.tumbled = true); }")
    stall = Stall(slow)
    pick(slow, 6)
    slow.locator(control).click()
    stall.reached()
    for count in 2, 3, 4:
        roll(quick, count)
        rolled(quick, count)
    stall.release()
    rolled(slow, 4)
    assert not slow.evaluate("window.tumbled")
    quick.reload()
    rolled(quick, 4)
    assert faces(slow) == faces(quick) == [1, 2, 3, 4]
    expect(quick.locator("#test")).to_be_checked(checked=control != "#test")


def test_the_other_tab_plays_on_during_the_tumble(page, server):
    slow, quick = two_tabs(page, server)
    slow.emulate_media(reduced_motion="no-preference")
    slow.clock.install(time=0)
    slow.clock.pause_at(3600)
    roll(slow, 2)
    expect(slow.locator(".tumbling")).to_be_attached()
    quick.reload()
    rolled(quick, 2)
    roll(quick, 3)
    rolled(quick, 3)
    slow.clock.resume()
    rolled(slow, 2)
    quick.reload()
    rolled(quick, 3)
    assert faces(slow) == [1, 2, 3]


def test_two_answers_at_one_instant_become_two_games(page, server):
    first, second = two_tabs(page, server)
    # The second tab has not yet heard of the first's write when it makes its own.
    second.evaluate(
        """(key) => { const before = localStorage[key];
        const { getItem, setItem } = Storage.prototype;
        Storage.prototype.getItem = () => before;
        Storage.prototype.setItem = function (...written) {
            Object.assign(Storage.prototype, { getItem, setItem });
            this.setItem(...written);
        }; }""",
        SHELF,
    )
    for tab, face in (first, 2), (second, 3):
        roll(tab, face)
        rolled(tab, 2)
    second.wait_for_function("key => JSON.parse(localStorage[key])[1]", arg=SHELF)
    assert (faces(first), faces(second)) == ([1, 2], [1, 3])
    first.close()
    second.reload()
    second.get_by_text("Earlier games").click()
    second.locator("#shelf button").click()
    expect(second.locator("#recent")).to_contain_text("2 2 2")


def test_a_full_shelf_undoes_no_roll(page, server):
    tab, _ = two_tabs(page, server)
    tab.evaluate("() => { Storage.prototype.setItem = () => { throw 0; }; }")
    for count in 2, 3:
        roll(tab, count)
        rolled(tab, count)
    expect(tab.get_by_role("alert")).to_contain_text("will not keep")
    assert faces(tab) == [1, 2, 3]


def test_a_tab_that_is_behind_downloads_the_latest_position(page, server):
    behind, ahead = two_tabs(page, server)
    roll(ahead, 2)
    rolled(ahead, 2)
    assert faces(behind) == [1, 2]
    behind.set_input_files("#file", "g")
    rolled(behind, 2)
    roll(behind, 3)
    rolled(behind, 3)
    assert faces(ahead) == [1, 2, 3]


@pytest.mark.parametrize("since", ["nothing", "a move", "a new game", "another page"])
def test_a_reopened_download_keeps_the_rematch_score(page, server, since):
    run("play pass-or-roll --players Ann,Bo --dice 6161616 --save h", typed="r " * 7)
    visit(page, server, "pass-or-roll").set_input_files("#file", "h")
    page.get_by_role("button", name="Rematch").click()
    expect(page.locator("#told")).to_have_text("Player Bo, pass or roll?")
    downloaded(page, "g")
    if since == "a move":
        page.keyboard.press("p")
        expect(page.locator("#told")).to_have_text("Player Ann, pass or roll?")
    elif since == "a new game":
        page.get_by_role("button", name="New game").click()
        expect(page.locator("#score")).to_be_hidden()
    elif since == "another page":
        visit(page, server, "easy-win")
    page.evaluate("told.textContent = ''")
    page.set_input_files("#file", "g")
    expect(page.locator("#told")).to_have_text("Player Bo, pass or roll?")
    expect(page.locator("#score")).to_have_text(
        "Games won: Player Bo has 1, Player Ann has 0."
    )
