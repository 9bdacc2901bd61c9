"""Each page in a stock Firefox, by WebDriver BiDi: Playwright cannot drive it."""

import itertools
import json
import shutil
import subprocess
import time

import pytest
from websockets.sync.client import connect


class Firefox:
    def __init__(self, socket):
        self.socket, self.numbers = socket, itertools.count()
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(90))).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    def visit(self, url):
        self.send(
            "browsingContext.navigate", context=self.tab, url=url, wait="complete"
        )

    def press(self, key):
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        keys = {"type": "key", "id": "keys", "actions": strokes}
        self.send("input.performActions", context=self.tab, actions=[keys])

    def run(self, script):
        asked = {"target": {"context": self.tab}, "awaitPromise": False}
        return self.send("script.evaluate", expression=script, **asked)["result"]

    def shows(self, text):
        give_up = time.monotonic() + 60
        while text not in (seen := self.run("document.body.innerText")["value"]):
            assert time.monotonic() < give_up, seen
            time.sleep(0.1)


@pytest.fixture
def firefox(needs, tmp_path, monkeypatch):
    needs(shutil.which("firefox-esr"), "apt install firefox-esr")
    monkeypatch.setenv("HOME", str(tmp_path))
    line = ["firefox-esr", "--headless", "--profile", tmp_path / "home"]
    line += ["--remote-debugging-port", "0"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = next(said for said in process.stderr if "ws://" in said)
            with connect(f"{said.split()[-1]}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_each_page_plays_in_firefox(server, firefox):
    firefox.visit(server.address + "easy-win")
    firefox.shows("Ready when you are")
    firefox.press(" ")
    firefox.shows("Rolls so far: 1")
    firefox.visit(server.address + "pass-or-roll")
    firefox.shows("Player 1, pass or roll?")
    firefox.press("r")
    firefox.shows("Player 2, pass or roll?")
    firefox.visit(server.address + "odds")
    firefox.shows("15.74%")
    firefox.run("document.querySelector('[value=pass-or-roll]').click()")
    firefox.shows("38.39%")
