import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from doors import Server, balances, run, run_json
from pages import downloaded, rolled, visit

pytestmark = pytest.mark.usefixtures("errors")


def test_a_whole_game_of_easy_win_by_keyboard(page, server):
    visit(page, server, "easy-win").get_by_label("Test mode").check()
    page.get_by_label("Die 2").select_option("2")
    page.get_by_label("Die 3").select_option("3")
    page.get_by_role("heading", name="Easy Win").click()
    for money in reversed(range(20)):
        page.keyboard.press("Space")
        expect(page.locator("#money")).to_have_text(f"${money}")
    expect(page.get_by_role("status")).to_contain_text("You are broke")
    expect(page.locator("#roll")).to_be_disabled()
    page.get_by_role("button", name="New game").press("Space")
    expect(page.locator("#money")).to_have_text("$20")


def test_the_six_required_rolls(page, server):
    page.emulate_media(reduced_motion="no-preference")
    visit(page, server, "easy-win").get_by_label("Test mode").check()
    page.get_by_role("button", name="six required rolls").click()
    expect(page.locator("#table [aria-current]")).to_contain_text("Big win")
    expect(page.locator("#numbers")).to_have_text("$20, $39, $48, $49, $50, $51, $50")
    page.keyboard.press("Space")
    rolled(page, 7)
    page.reload()
    expect(page.get_by_label("Die 1")).to_be_visible()


def test_a_double_click_rolls_once(page, server):
    visit(page, server, "easy-win").locator("#roll").dblclick(delay=150)
    rolled(page, 1)
    assert len(run_json("replay", downloaded(page, "g"))["balances"]) == 1


def test_a_reload_and_a_server_restart_lose_nothing(page, errors):
    server = Server()
    with server:
        visit(page, server, "easy-win").locator("#roll").click()
        rolled(page, 1)
        page.reload()
        rolled(page, 1)
    page.locator("#roll").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    with server:
        rolled(page, 2)
        expect(page.locator("#notice")).to_be_empty()
    errors[:] = [error for error in errors if "ERR_CONNECTION" not in error]


def test_two_tabs_and_a_closed_one(page, server):
    visit(page, server, "easy-win").locator("#roll").click()
    rolled(page, 1)
    other = visit(page.context.new_page(), server, "easy-win")
    for count in (2, 3):
        other.locator("#roll").click()
        rolled(other, count)
    other.close()
    page.locator("#roll").click()
    expect(page.get_by_role("alert")).to_contain_text("went on in another tab")
    rolled(page, 3)
    for _ in range(2):
        page.get_by_role("button", name="New game").click()
        rolled(page, 0)
    page.get_by_text("Earlier games").click()
    expect(page.locator("#shelf button")).to_have_text([re.compile(r"20\d\d.*3 rolls")])
    page.locator("#shelf button").click()
    rolled(page, 3)


def test_a_save_from_the_terminal_and_back(page, server):
    run("play easy-win --seed 5 --rolls 2 --save g")
    Path("g").write_bytes(Path("g").read_text().encode("utf-16"))
    visit(page, server, "pass-or-roll").set_input_files("#file", "g")
    rolled(page, 2)
    page.keyboard.press("Space")
    rolled(page, 3)
    run("resume", downloaded(page, "back"), typed="y")
    unbroken = balances(run("play easy-win --seed 5 --rolls 4").stdout)
    assert run_json("replay back")["balances"] == unbroken


def test_a_cut_short_save_and_a_file_that_is_none(page, server, errors):
    run("play easy-win --rolls 2 --save g")
    Path("g").write_bytes(Path("g").read_text().encode("utf-16")[:-9])
    visit(page, server, "pass-or-roll").set_input_files("#file", "g")
    rolled(page, 1)
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    expect(visit(page, server, "easy-win").locator("#notice")).to_be_empty()
    Path("map.json").write_text('{"version": 3, "sources": []}')
    page.set_input_files("#file", "map.json")
    expect(page.get_by_role("alert")).to_contain_text("this is not a saved game")
    errors[:] = [error for error in errors if "400" not in error]


def test_the_coach_on_20_and_a_bust_that_no_pass_would_stop(page, server):
    run("play pass-or-roll --coach --dice 616161211 --save g", typed="r " * 8)
    visit(page, server, "pass-or-roll").set_input_files("#file", "g")
    expect(page.locator("#advice")).to_contain_text("This roll is certain to lose")
    page.keyboard.press("r")
    expect(page.locator("#review")).to_contain_text("passing was no better")


def test_a_whole_game_of_pass_or_roll_and_a_rematch(page, server):
    run("play pass-or-roll --players '<b>Joe,Sue' --dice 6161616 --save g")
    visit(page, server, "pass-or-roll").set_input_files("#file", "g")
    page.get_by_label("Coach").check()
    expect(page.locator("#advice")).to_contain_text("38.39% if you pass")
    for name, key in zip(["<b>Joe", "Sue"] * 4, "rrpppppp", strict=True):
        expect(page.locator("#told")).to_have_text(f"Player {name}, pass or roll?")
        page.keyboard.press(key)
    expect(page.locator("#told")).to_have_text("Player Sue won!")
    expect(page.locator("#review")).to_contain_text("38.39% chance to win")
    page.get_by_role("button", name="Rematch").click()
    expect(page.locator("#seat-0")).to_contain_text("Player Sue to move")
    page.reload()
    expect(page.locator("#score")).to_contain_text("Sue has 1, Player <b>Joe has 0")


def test_against_the_computer(page, server):
    visit(page, server, "pass-or-roll").get_by_label("Player 1").fill("Pip")
    page.get_by_label("Against the computer").check()
    page.get_by_role("button", name="New game").click()
    expect(page.locator("#told")).to_have_text("Player Pip, pass or roll?")
    page.keyboard.press("P")
    expect(page.locator("#last-move")).to_contain_text(re.compile("^Computer rolls"))
    expect(page.locator("#seat-0").get_by_role("img", name="left: 2")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Player 1")).to_have_value("Pip")
    expect(page.get_by_label("Against the computer")).to_be_checked()


def test_a_changed_pay_table(page, server):
    visit(page, server, "odds")
    expect(page.locator("#headlines")).to_contain_text("15.74%")
    expect(page.locator("#chart")).to_be_visible()
    chart = page.locator("#chart").get_attribute("src")
    pays = page.get_by_role("group", name="Prize 3").get_by_label("Pays")
    pays.fill("-1")
    expect(page.get_by_role("alert")).to_contain_text("Prize 3: Pays ($) must be")
    pays.fill("1")
    expect(page.locator("#headlines")).to_contain_text("-25.93%")
    expect(page.locator("#chart")).not_to_have_attribute("src", chart)
    assert run_json("odds easy-win --rules", downloaded(page, "r"))["edge"] == "-7/27"
    page.get_by_role("button", name="Play with these rules").click()
    expect(page.locator("#table")).to_contain_text("two alike$1")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1920), ("dark", 360)])
def test_every_page_is_accessible_and_fits(page, server, scheme, width):
    def inspect():
        violations = Axe().run(page).response["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    run("play easy-win --dice 111 --rolls 1 --save easy-win")
    run("play pass-or-roll --dice 6161616 --save pass-or-roll", typed="r " * 7)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(server.address)
    inspect()
    for game, ending in ("easy-win", "Big win"), ("pass-or-roll", "won!"):
        visit(page, server, game).get_by_role("switch").first.check()
        inspect()
        page.set_input_files("#file", game)
        expect(page.locator("#told")).to_contain_text(ending)
        inspect()
    visit(page, server, "odds").get_by_text("The chart as numbers").click()
    inspect()
