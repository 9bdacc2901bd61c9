"""The Check page, and who may use it."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dicehall.check.classroom import desk
from dicehall.web.check import MAX_UPLOAD_BYTES
from doors import EXAMPLES, Server, refusal
from samples import PROGRAMS, edited, zipped

pytestmark = pytest.mark.xdist_group("desk")
PYTHON = edited(EXAMPLES / "easy_win.py")
JAVA = PROGRAMS / "easy_win/StaticWallet.java"
SLOW = {"timeout": 60_000}


@pytest.fixture(scope="module")
def checking():
    with Server(options="--check easy-win") as running:
        yield running


@pytest.mark.parametrize(
    ("path", "right", "wrong"),
    [
        (EXAMPLES / "easy_win.py", "money - STAKE", "money - STEAK"),
        (EXAMPLES / "easy_win.cpp", "srand(time(0));", "srand(now);"),
        (JAVA, "Scanner(System.in)", "Scanner(System.inn)"),
    ],
    ids=["Python", "C++", "Java"],
)
def test_from_a_fail_to_a_pass_and_a_hand_in(page, checking, path, right, wrong):
    Path(path.name).write_text(edited(path, right, wrong))
    page.goto(checking.printed)
    page.set_input_files("#files", path.name)
    expect(page.locator("#verdict")).to_contain_text("Not right yet", **SLOW)
    expect(page.locator("mark")).to_contain_text(wrong)
    page.fill("#text", page.input_value("#text").replace(wrong, right))
    page.keyboard.press("Control+Enter")
    expect(page.locator("#verdict")).to_have_text(f"It passes: {path.name}", **SLOW)
    page.fill("#name", "Zoë")
    page.keyboard.press("Enter")
    expect(page.locator("#open")).to_be_focused(**SLOW)
    with page.expect_popup() as opened:
        page.keyboard.press("Enter")
    expect(opened.value.locator("h1")).to_have_text("Easy Win: Zoë")
    expect(opened.value.locator("body")).to_contain_text("$51")
    assert opened.value.evaluate("getComputedStyle(document.body).maxWidth") != "none"


def test_on_a_phone_with_a_typed_code_test_mode_and_a_zip(page, checking):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{checking.address}check")
    expect(page.locator("#plan")).to_contain_text("2 4 2")
    live = PYTHON.replace("# first_", "first_").replace("# second_", "second_")
    page.fill("#text", live.replace("# third_", "third_").replace("Big win", "<b>Big"))
    page.click("#check")
    expect(page.locator("#notice")).to_contain_text("not the class code")
    page.fill("#code", checking.code.upper())
    page.click("#check")
    expect(page.locator("#problems")).to_contain_text("dice are still typed", **SLOW)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert Axe().run(page).violations_count == 0
    page.check("[name=test-mode]")
    page.click("#check")
    expect(page.locator("#verdict")).to_contain_text("It passes", **SLOW)
    secretive = 'while input("Word? ") != "sesame": pass\nimport game'
    Path("p.zip").write_bytes(zipped({"p/main.py": secretive, "p/game.py": PYTHON}))
    page.uncheck("[name=test-mode]")
    page.set_input_files("#files", "p.zip")
    expect(page.locator("#verdict")).to_contain_text("cannot tell", **SLOW)
    page.fill("[name=first]", "sesame")
    page.click("#check")
    expect(page.locator("#verdict")).to_have_text("It passes: main.py", **SLOW)


def test_only_the_class_may_check_and_only_the_sender_sees_the_result(checking, server):
    assert server.request("/check")[0] == server.send_program("g.py", "")[0] == 404
    assert checking.send_program("g.py", PYTHON, code="")[0] == 403
    assert checking.code not in checking.request("/check")[2].decode()
    _, answer = checking.send_program("../g.py", "def")
    assert checking.request("/_/check/guess", {})[0] == 404
    status, found = checking.result(answer["ticket"])
    assert (status, found["result"]["path"]) == (200, "g.py")
    assert checking.result(answer["ticket"])[0] == 404
    status, answer = checking.send_program("g.py", "#" * (MAX_UPLOAD_BYTES + 100_001))
    assert status == 413 and "10 MB" in answer["error"]


def test_a_full_queue_is_refused_and_holds_up_no_game():
    waits = "import select; select.select([], [], [], 5)"
    with Server(options="--check easy-win") as busy:
        sent = [
            busy.send_program("g.py", waits)[0] for _ in range(desk.MAX_WAITING + 1)
        ]
        assert sent == [200] * desk.MAX_WAITING + [429]
        assert busy.request("/_/new", {"game": "easy-win"})[0] == 200


def test_others_are_not_served_without_the_sandbox():
    Path("bwrap").write_text("#!/bin/sh\necho 'bwrap: setting up uid map' >&2; exit 1")
    os.chmod("bwrap", 0o755)
    message = refusal("serve --host 0.0.0.0 --port 0 --check pig", PATH=os.getcwd())
    assert "setting up uid map" in message and "AppArmor" in message
    assert "go with --check" in refusal("serve --points p")
