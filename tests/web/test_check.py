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
    expect(page.locator("#text")).to_be_focused()
    page.fill("#name", "Zoë")
    page.keyboard.press("Enter")
    expect(page.locator("#open")).to_be_focused(**SLOW)
    with page.expect_popup() as opened:
        page.keyboard.press("Enter")
    name = "Zoë" if path == JAVA else "the dicehall project"  # As its header says.
    expect(opened.value.locator("h1")).to_have_text(f"Easy Win: {name}")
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
    expect(page.locator("#problems")).to_contain_text("turn on the Test mode switch")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert Axe().run(page).violations_count == 0
    page.check("[name=test-mode]")
    page.click("#check")
    expect(page.locator("#verdict")).to_contain_text("It passes", **SLOW)
    secretive = 'while input("Word? ")[::-1] != "emases": pass\nimport game'
    Path("p.zip").write_bytes(zipped({"p/main.py": secretive, "p/game.py": PYTHON}))
    page.uncheck("[name=test-mode]")
    page.set_input_files("#files", "p.zip")
    expect(page.locator("#verdict")).to_contain_text("cannot tell", **SLOW)
    expect(page.locator("#problems")).not_to_contain_text("--")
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
    expect(page.locator("#notice")).to_contain_text("task.pdf", **SLOW)
    expect(page.locator("#text")).to_have_value(MENDED)
    Path("scan.pdf").write_bytes(bytes(MAX_UPLOAD_BYTES + 1))
    page.set_input_files("#files", "scan.pdf")
    expect(page.locator("#notice")).to_contain_text("scan.pdf: that is over the limit")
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
    expect(page.locator("#text")).to_have_value(project["main.py"], **SLOW)
    page.get_by_role("button", name="Type or paste").click()
    expect(page.locator("#text")).to_have_value("class Mended")
    drop(page, "third.py", "if")
    expect(page.locator("#text")).to_have_value("if", **SLOW)
    page.reload()
    page.get_by_text("Earlier edits").click()
    for name, text in ("mine.py", MENDED), ("other.py", "class Mended"):
        page.get_by_role("button", name=name).click()
        assert Path(downloaded(page, "saved")).read_bytes() == text.encode()
    expect(page.locator("#drafts button")).to_contain_text(["mine.py"])
    assert Axe().run(page).violations_count == 0


def passing(page, checking):
    page.goto(checking.printed)
    drop(page, "mine.py", PYTHON)
    expect(page.locator("#verdict")).to_have_text("It passes: mine.py", **SLOW)


def test_what_is_no_program_is_refused_by_name(page, checking, errors):
    passing(page, checking)
    for name, text, why in [
        ("new.py", "", "new.py: It is empty."),
        ("new.cpp", " \n", "new.cpp: It is empty."),
        ("task.pdf", "%PDF", "no program to check in task.pdf: send your Python"),
        ("game.rb", "puts 1", "no program to check in game.rb: send your Python"),
        ("essay.py", "PK\3\4\0\0\0", "no program to check in essay.py: send"),
        ("cut.zip", "PK", "cut.zip: Its zip is damaged"),
        ("wide.c", "a " * 2001, "wide.c: It is over the limit of 5,000 lines"),
        ("big.py", "#" * 200_001, "big.py: It is larger than the limit"),
    ]:
        drop(page, name, text)
        expect(page.locator("#notice")).to_contain_text(why)
        expect(page.locator("#verdict")).to_have_text("Out of date: mine.py")
        expect(page.locator("#hand-in")).to_be_hidden()
        expect(page.locator("#text")).to_have_value(PYTHON)


def test_a_result_and_its_hand_in_belong_to_the_code(page, checking):
    passing(page, checking)
    page.get_by_role("button", name="Make the hand-in").click()
    expect(page.locator("#open")).to_be_focused(**SLOW)
    page.press("#text", "x")
    expect(page.locator("#verdict")).to_have_text("Out of date: mine.py")
    expect(page.locator("#open")).to_be_hidden()
    page.press("#text", "Backspace")
    expect(page.locator("#verdict")).to_have_text("It passes: mine.py")
    page.locator("#open").evaluate("link => { link.href = '/_/hand-in/expired'; }")
    with page.expect_popup(**SLOW) as opened:
        page.click("#open")
    expect(opened.value.locator("h1")).to_contain_text("Easy Win")
    page.check("[name=test-mode]")
    expect(page.locator("#stale")).to_be_visible()
    page.goto(f"{checking.address}_/hand-in/expired")
    expect(page.locator("#notice")).to_contain_text("it is made again")


def test_a_zip_offers_its_programs_and_outlasts_a_stray_key(page, checking, errors):
    wrong = PYTHON.replace("BIG_WIN = 20", "BIG_WIN = 10")
    Path("p.zip").write_bytes(zipped({"p/new.py": PYTHON, "p/old.py": wrong}))
    page.goto(checking.printed)
    page.set_input_files("#files", "p.zip")
    page.get_by_role("button", name="old.py").click(**SLOW)
    expect(page.locator("#verdict")).to_have_text("Not right yet: old.py", **SLOW)
    expect(page.locator("#problems")).to_contain_text("Look at the amount")
    expect(page.locator("#editing")).to_contain_text("p.zip")
    page.press("#text", "x")
    expect(page.locator("#text")).to_have_value(wrong)
    expect(page.locator("#stale")).to_be_hidden()
    assert Axe().run(page).violations_count == 0
    page.get_by_role("button", name="new.py").click()
    expect(page.locator("#verdict")).to_have_text("It passes: new.py", **SLOW)


@pytest.mark.parametrize(
    ("right", "wrong", "hint"),
    [
        ("SMALL_WIN = 2", "SMALL_WIN = 3", "the amount"),
        ("SMALL_WIN = 2", "SMALL_WIN = 0", "the amount"),
        ("MEDIUM_WIN = 10", "MEDIUM_WIN = 2", "the amount"),
        ("third_die == 1:", "third_die == 7:", "in order"),
        (" or second_die == third_die:", ":", "in order"),
    ],
)
def test_the_hint_tells_a_wrong_amount_from_a_wrong_test(checking, right, wrong, hint):
    _, sent = checking.send_program("g.py", PYTHON.replace(right, wrong))
    checks = checking.result(sent["ticket"])[1]["result"]["checks"]
    [failed] = [check for check in checks if check["status"] == "fail"]
    assert hint in failed["hint"]


def test_on_a_phone_a_failure_is_whole_and_all_is_in_view(page, checking):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(checking.printed)
    drop(page, f"{'w' * 55}.py", PYTHON.replace("money >= STAKE", "money >= 0"))
    expect(page.locator("#problems")).to_contain_text("Welcome to Easy Win", **SLOW)
    expect(page.locator("#problems")).to_contain_text("You have $0")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    word = page.locator("b.skipped").first
    assert word.evaluate("word => word.scrollWidth <= word.clientWidth")
    lines = page.inner_text("#numbers").split()
    assert lines == [str(n + 1) for n in range(PYTHON.count("\n") + 1)]
    page.locator("#text").evaluate("box => { box.scrollTop = 300; }")
    expect(page.locator("#numbers")).to_have_js_property("scrollTop", 300)
    page.route("**/_/check", lambda held: None)
    page.get_by_role("button", name="Make the hand-in").click()
    expect(page.get_by_text("Making the hand-in")).to_be_in_viewport()


def test_the_class_code_that_was_given_last_is_kept(page, checking):
    page.goto(f"{checking.address}check?code=old")
    drop(page, "mine.py", "def")
    page.fill("#code", "typed")
    page.reload()
    expect(page.locator("#code")).to_have_value("typed")
    page.goto(checking.printed)
    page.get_by_role("link", name="Pass or Roll").click()
    page.get_by_role("link", name="Check").click()
    expect(page.locator("#code")).to_have_value(checking.code)


def test_a_models_rules_are_not_broken_in_mid_sentence(page):
    with Server(options="--check pig") as pig:
        page.goto(pig.printed)
        assert "adds to the turn's total" in page.inner_text(".about")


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
