import gc
import os
import shutil
import signal

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from dicehall.check.run import walls
from dicehall.workers import cores
from doors import Server

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its spare threads only spin.
if not walls.best().is_sealed:
    os.environ["DICEHALL_UNSEALED"] = "1"  # These tests' classes are our own samples.
# A shell's background job ignores Ctrl-C, and so would all that the tests start.
# A handler, unlike that, is not passed on: they get the default.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")

# Chromium's parts. The first three double the cost of a window. Since this list
# takes the place of Playwright's own, the rest repeat what matters from that.
UNWANTED = """WebUIOmniboxPopup WebUIOmniboxAimPopup SpareRendererForSitePerProcess
    PaintHolding AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose
    HttpsUpgrades MediaRouter OptimizationHints NetworkTimeServiceQuerying AimEnabled
    PreconnectToSearch"""


def pytest_xdist_auto_num_workers():
    """One more than the cores, since some tests only wait."""
    return len(cores()) + 1


def pytest_collection_finish():
    """Searching pytest's objects for cycles took a quarter of each check's time."""
    gc.freeze()
    gc.set_threshold(20_000)  # As the installed command does.


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Every test gets an empty home and works in an empty folder."""
    for name in ("home", "work"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TERM", "xterm")
    for name in ("NO_COLOR", "COLUMNS", "PYTHONUNBUFFERED"):
        if name in os.environ:
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def needs():
    """Skip for want of a program; but in CI, which installs them all, fail."""

    def need(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return need


@pytest.fixture(autouse=True)
def jdk_for_java_samples(request, needs):
    """A case whose parameters name a Java file needs a JDK."""
    if hasattr(request.node, "callspec") and ".java" in repr(
        request.node.callspec.params
    ):
        needs(shutil.which("javac"), "a JDK: apt install default-jdk-headless")


@pytest.fixture(scope="session")
def browser(needs):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    needs(chromium and shutil.which("pdftotext"), "apt install chromium poppler-utils")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium,
            args=[f"--disable-features={','.join(UNWANTED.split())}"],
            ignore_default_args=["--disable-back-forward-cache"],
        )


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_context(reduced_motion="reduce") as context:
        yield context.new_page()


@pytest.fixture
def errors(page):
    """What the page wrote to its console. A test removes those that it expects."""
    found = []
    page.on("console", lambda m: m.type == "error" and found.append(m.text))
    page.on("pageerror", lambda error: found.append(str(error)))
    yield found
    assert found == []
