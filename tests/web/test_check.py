"""The Check page, and who may use it."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dicehall.check.classroom import desk
from dicehall.web.check import MAX_UPLOAD_BYTES
from doors import EXAMPLES, Server
from pages import downloaded
from samples import PROGRAMS, edited, zipped

pytestmark = pytest.mark.xdist_group("desk")
PYTHON = edited(EXAMPLES / "easy_win.py")
MENDED = PYTHON + "# Mended by Zoë\n"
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


def drop(page, name, text):
    script = """([name, text]) => { const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.dispatchEvent(new DragEvent("drop", { dataTransfer })); }"""
    page.evaluate(script, [name, text])


def mend(page, checking):
    page.goto(checking.printed)
    drop(page, "mine.py", "def")
    expect(page.locator("#text")).to_have_value("def", **SLOW)
    page.fill("#text", MENDED)


def test_mended_code_outlasts_a_reload_in_its_own_tab(page, checking):
    mend(page, checking)
    page.reload()
    expect(page.locator("#text")).to_have_value(MENDED)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "mine.py"
    assert Path(download.value.path()).read_bytes() == MENDED.encode()
    other = page.context.new_page()
    other.goto(checking.printed)
    expect(other.locator("#text")).to_have_value("")
    expect(other.get_by_role("button", name="Download")).to_be_hidden()


def test_mended_code_outlasts_files_that_hold_no_program(page, checking):
    mend(page, checking)
    drop(page, "task.pdf", "%PDF-1.4\n\0")
    expect(page.locator("#verdict")).not_to_contain_text("mine.py", **SLOW)
    expect(page.locator("#text")).to_have_value(MENDED)
    Path("scan.pdf").write_bytes(bytes(MAX_UPLOAD_BYTES + 1))
    page.set_input_files("#files", "scan.pdf")
    expect(page.locator("#notice")).to_contain_text("limit of 10 MB")
    page.click("#check")
    expect(page.locator("#verdict")).to_have_text("It passes: mine.py", **SLOW)


def test_mended_code_comes_back_after_other_programs(page, checking):
    mend(page, checking)
    drop(page, "other.py", "class")
    expect(page.locator("#text")).to_have_value("class", **SLOW)
    page.fill("#text", "class Mended")
    project = {"main.py": "import game\nwhile input(): game.turn()", "game.py": "def"}
    Path("p.zip").write_bytes(zipped(project))
    page.set_input_files("#files", "p.zip")
    expect(page.locator("#text")).to_have_value("", **SLOW)
    page.reload()
    page.get_by_text("Earlier edits").click()
    for name, text in ("mine.py", MENDED), ("other.py", "class Mended"):
        page.get_by_role("button", name=name).click()
        assert Path(downloaded(page, "saved")).read_bytes() == text.encode()
    expect(page.locator("#drafts button")).to_contain_text(["mine.py"])
    assert Axe().run(page).violations_count == 0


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
