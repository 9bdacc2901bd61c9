"""Take the pictures of the browser table and the class report for the docs."""

import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect, sync_playwright

from doors import ROOT, Server, run
from samples import correct, faults, planted

PICTURES = ROOT / "docs" / "pictures"


def table(page: Page, folder: Path) -> None:
    run("play easy-win --seed 8 --rolls 41 --save", folder / "save")
    with Server() as server:
        page.goto(server.address + "easy-win")
        expect(page.locator("#money")).to_have_text("$20")
        page.set_input_files("#file", folder / "save")
        expect(page.locator("#subtitle")).to_contain_text("41")
        page.screenshot(path=PICTURES / "browser.png")


def report(page: Page, folder: Path) -> None:
    right = [(path.suffix, path.read_text()) for path in correct("easy-win")[:3]]
    wrong = [(Path(f["program"]).suffix, planted(f)) for f in faults("easy-win")[:7:3]]
    for number, (suffix, text) in enumerate([*wrong, *right, (".pdf", "")], start=1):
        Path(f"sample{number}{suffix}").write_text(text)
    run("check easy-win . --report", folder / "report.html", status=1)
    page.set_viewport_size({"width": 1000, "height": 930})
    page.goto((folder / "report.html").as_uri())
    page.screenshot(path=PICTURES / "report.png")


if __name__ == "__main__":
    with sync_playwright() as playwright, TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 760})
        with chdir(scratch):
            report(page, Path(scratch))
        page.set_viewport_size({"width": 1280, "height": 760})
        table(page, Path(scratch))
