"""Presses that come at an awkward time, and pages that have fallen behind."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from doors import Server, run, run_json
from pages import downloaded, rolled, visit

pytestmark = pytest.mark.usefixtures("errors")


def roll_to(page, *counts):
    for count in counts:
        page.locator("#roll").click()
        rolled(page, count)


def open_duel(page, server, options, typed=""):
    run(f"play pass-or-roll {options} --save g", typed=typed)
    visit(page, server, "pass-or-roll").set_input_files("#file", "g")


def test_going_back_shows_the_latest_position(page, server):
    roll_to(visit(page, server, "easy-win"), 1, 2)
    page.evaluate("window.wasCached = true")
    page.locator(".brand").click()
    page.locator("a.felt").first.click()
    roll_to(page, 3, 4)
    page.evaluate("history.go(-2)")
    page.wait_for_timeout(500)
    cdp = page.context.new_cdp_session(page)  # Playwright loses a restored page.
    script = """new Promise((done) => {
        const isLatest = () => subtitle.textContent.endsWith("4");
        setInterval(() => window.wasCached && isLatest() && done(4), 20);
        setTimeout(done, 20000);
    })"""
    asked = {"expression": script}
    answer = cdp.send("Runtime.evaluate", asked | {"awaitPromise": True})
    assert answer["result"].get("value") == 4


def test_games_that_an_earlier_release_kept_still_open(page, server):
    for rolls in 2, 3:
        run(f"play easy-win --seed 1 --rolls {rolls} --save {rolls}")
    kept = [{"record": Path(n).read_text(), "label": f"after {n}"} for n in "23"]
    page.goto(server.address)
    page.evaluate(
        """([all, own]) => { localStorage["dicehall:easy-win"] = all;
        sessionStorage["dicehall:easy-win"] = own; }""",
        [json.dumps(kept), json.dumps(kept[1]["record"])],
    )
    rolled(visit(page, server, "easy-win"), 3)
    roll_to(page, 4)
    expect(page.locator("#shelf button")).to_have_text(["after 2"])


def test_a_refusal_neither_stops_automatic_moves_nor_vanishes(page, server, errors):
    page.emulate_media(reduced_motion="no-preference")
    Path("notes.txt").write_text("hello")
    rules = '{"version": 1, "game": "pass-or-roll", "players": ["A", "B"], "rules": '
    Path("h").write_text(rules + '{"passes": 0, "target": 13}, "listed": [6,1,6,1,6]}')
    visit(page, server, "pass-or-roll").set_input_files("#file", "h")
    expect(page.locator("#last-move")).to_contain_text("rolls")
    page.wait_for_timeout(1000)  # Into the next tumble.
    page.set_input_files("#file", "notes.txt")
    page.get_by_label("Coach").check()
    expect(page.locator("#told")).to_have_text("Player B won!")
    expect(page.get_by_role("alert")).to_contain_text("notes.txt was not opened")
    expect(page.get_by_role("alert")).to_contain_text("Your game is unchanged.")
    errors[:] = [error for error in errors if "400" not in error]
    Path("big").write_bytes(b" " * 2_000_001)
    page.set_input_files("#file", "big")
    expect(page.get_by_role("alert")).to_contain_text("limit of 2 MB")


def test_space_waits_for_the_required_rolls_and_leaves_a_picker_alone(page, server):
    visit(page, server, "easy-win").get_by_label("Test mode").check()
    page.get_by_role("button", name="six required rolls").click()
    rolled(page, 1)
    page.keyboard.press("Space")
    expect(page.locator("#numbers")).to_have_text("$20, $39, $48, $49, $50, $51, $50")
    assert '"test": true' in Path(downloaded(page, "g")).read_text()
    page.keyboard.press("Space")
    rolled(page, 7)
    page.get_by_label("Die 1").press("Space")  # This one opens the picker.
    page.keyboard.press("Escape")
    page.get_by_label("Die 1").select_option("2")
    page.locator("#roll").click()
    expect(page.locator("#recent tbody tr").first).to_contain_text("82 1 1")


def test_a_reload_does_not_stop_the_required_rolls(page, server):
    visit(page, server, "easy-win").get_by_label("Test mode").check()
    stall_the_third = """() => { const send = fetch;
        fetch = (url, asked) =>
            asked.body.includes("[1,2,2]") ? new Promise(() => {}) : send(url, asked);
    }"""
    page.evaluate(stall_the_third)
    page.get_by_role("button", name="six required rolls").click()
    rolled(page, 2)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("go on from where they stopped")
    expect(page.locator("#numbers")).to_have_text("$20, $39, $48, $49, $50, $51, $50")


def test_presses_during_the_tumble_count_but_not_those_during_a_stall(page, server):
    page.emulate_media(reduced_motion="no-preference")
    visit(page, server, "easy-win").clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("Space")
    expect(page.locator(".tumbling")).to_be_attached()
    page.keyboard.type("   ")
    page.clock.set_fixed_time(3600)  # No answer is slow until we say so.
    page.clock.resume()
    rolled(page, 4)
    held = []
    page.route("**/_/play", lambda route: held.append(route), times=1)
    page.keyboard.type("   ")
    while not held:
        page.wait_for_timeout(20)
    page.clock.set_fixed_time(3602)
    held[0].continue_()
    page.get_by_role("button", name="New game").click()
    expect(page.locator("#shelf")).to_contain_text("after 5 rolls")


def test_enter_twice_makes_no_move_and_keeps_the_focus(page, server):
    def enter_twice(control, name):
        control.press("Enter")
        expect(page.locator("#told")).to_have_text(f"Player {name}, pass or roll?")
        expect(page.locator("#told")).to_be_focused()
        page.keyboard.press("Enter")
        page.keyboard.press("Tab")
        expect(page.locator("#pass")).to_be_focused()
        assert run_json("replay", downloaded(page, "h"))["totals"] == [0, 0]

    open_duel(page, server, "--players Ann,Bo --dice 6161616", typed="r " * 7)
    enter_twice(page.get_by_role("button", name="Rematch"), "Bo")
    page.get_by_label("Player 1").fill("Cy")
    enter_twice(page.get_by_label("Player 1"), "Cy")


def test_test_mode_belongs_to_the_game(page, server):
    run("play easy-win --test --save typed", typed="y 111 n")
    run("play easy-win --rolls 2 --save rolled")
    switch = visit(page, server, "easy-win").get_by_label("Test mode")
    page.set_input_files("#file", "typed")
    expect(switch).to_be_checked()
    page.set_input_files("#file", "rolled")
    expect(switch).not_to_be_checked()
    page.set_input_files("#file", "typed")
    expect(switch).to_be_checked()
    switch.uncheck()
    roll_to(page, 2)
    page.reload()
    rolled(page, 2)
    expect(switch).not_to_be_checked()


def test_a_server_that_hangs_is_said_to(page, server):
    held = []
    visit(page, server, "easy-win").route("**/_/play", lambda route: held.append(route))
    page.locator("#roll").click()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    held[0].continue_()
    rolled(page, 1)
    expect(page.locator("#notice")).to_be_empty()


def test_one_press_too_many_leaves_the_result_on_show(page, server):
    open_duel(page, server, "--players Ann,Bo --dice 6161616", typed="r " * 6)
    expect(page.locator("#told")).to_have_text("Player Ann, pass or roll?")
    cyrillic_r = {"key": "к", "code": "KeyR", "bubbles": True}
    page.locator("#roll").dispatch_event("keydown", cyrillic_r)
    expect(page.locator("#told")).to_have_text("Player Bo won!")
    page.keyboard.press("Enter")
    page.locator("#roll").click(force=True)
    page.reload()
    expect(page.locator("#told")).to_have_text("Player Bo won!")


def test_long_names_leave_the_buttons_in_place_on_a_phone(page, server):
    page.set_viewport_size({"width": 360, "height": 640})
    name = "W" * 20
    visit(page, server, "pass-or-roll").get_by_label("Player 1").fill(name)
    expect(page.get_by_text("apply when you press New game")).to_be_visible()
    page.get_by_label("Coach").check()
    page.get_by_role("button", name="New game").click()
    places = set()
    for mover in name, "2", name:
        expect(page.locator("#told")).to_have_text(f"Player {mover}, pass or roll?")
        page.evaluate("scrollTo(0, 0)")
        places.add(page.locator("#roll").bounding_box()["y"])
        expect(page.locator("#advice")).to_be_in_viewport(ratio=0.9)
        page.keyboard.press("p")
    assert len(places) == 1
    heading = page.locator("#seat-0 h2")
    assert heading.locator(".name").inner_text() == name
    assert heading.bounding_box()["width"] > 220
    assert heading.evaluate("name => name.scrollWidth <= name.clientWidth")
    visit(page, server, "odds").get_by_label("Pass or Roll").check()
    page.get_by_role("button", name="Play with these rules").click()
    expect(page.locator("#told")).to_contain_text(name)


def test_the_odds_form_marks_what_it_cannot_read(page, server):
    prize = visit(page, server, "odds").get_by_role("group", name="Prize 2")
    expect(page.locator("#headlines")).to_contain_text("15.74%")
    labels = "Pays ($)", "Alike", "Face", "Total from", "Total to"
    fields = {f"Prize 2: {label}": prize.get_by_label(label) for label in labels}
    for label in "Starting money ($)", "Rolls to chart":
        fields[label] = page.get_by_label(label)
    for label, field in fields.items():
        field.fill("2-3")
        page.get_by_role("button", name="Download").click()
        expect(page.get_by_role("alert")).to_contain_text(f"{label} must be a whole")
        expect(field).to_have_attribute("aria-invalid", "true")
        expect(page.get_by_text("Player's edge", exact=True)).to_be_hidden()
        page.get_by_role("button", name="Reset").click()
        expect(page.locator("#notice")).to_be_empty()
    page.get_by_label("Remove prize 1").dblclick()
    expect(page.locator(".prize")).to_have_count(2)
    page.get_by_label("Stake").fill("50")
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")
    page.get_by_role("button", name="Play with these rules").click()
    expect(page.get_by_role("alert")).to_contain_text("at least the stake")


def test_a_class_plays_at_another_address(page):
    with Server(options="--host 127.0.0.2") as server:
        assert server.host == "127.0.0.2"
        roll_to(visit(page, server, "easy-win"), 1)


def test_a_stake_above_the_money_is_explained(page, server):
    Path("g").write_text('{"version": 1, "game": "easy-win", "rules": {"stake": 50}}')
    visit(page, server, "easy-win").set_input_files("#file", "g")
    told = "A roll costs $50, which is more than you start with."
    expect(page.locator("#told")).to_have_text(told)


def test_the_pays_field_is_whole_at_900_pixels(page, server):
    page.set_viewport_size({"width": 900, "height": 800})
    prize = visit(page, server, "odds").get_by_role("group", name="Prize 1")
    field = prize.get_by_label("Pays ($)")
    field.fill("100000000")
    assert field.evaluate("field => field.scrollWidth <= field.clientWidth")
    lines = """field => { const range = document.createRange();
        range.selectNode(field.labels[0].firstChild);
        return range.getClientRects().length; }"""
    assert field.evaluate(lines) == 1
