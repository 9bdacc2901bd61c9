import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicehall.rules.easy_win import Rules
from dicehall.rules.pass_or_roll import Rules as DuelRules
from dicehall.web import odds
from dicehall.web.app import is_our_name
from doors import DICEHALL, Server, refusal

ROLL = '{"move": "roll", "dice": [1, 1, 1]}\n'


def new(server, game="easy-win", **more):
    return server.request("/_/new", {"game": game, **more})[2]["record"]


def test_a_busy_port(server):
    assert "is in use" in refusal("serve --no-open --port", server.port)


def test_the_browser_is_opened_at_the_address(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "echo opened %s")
    command = [DICEHALL, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        printed, opened = process.stdout.readline(), process.stdout.readline()
        process.kill()
    assert opened.split() == ["opened", printed.split()[3]]


def test_headers_and_the_host_check(server):
    status, headers, _ = server.request("/")
    assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]
    assert server.request("/", Host="rebound.example")[0] == 400
    assert server.request("/", Host="[")[0] == 400
    assert server.request("/", Host=f"localhost:{server.port}")[0] == 200
    assert is_our_name("192.0.2.7:8021", "0.0.0.0")
    assert not is_our_name("192.0.2.7:8021", "127.0.0.1")
    assert not is_our_name("rebound.example", "0.0.0.0")


@pytest.mark.parametrize("path", ["/check", "/_/check", "/static/../app.py"])
def test_nothing_else_is_served(server, path):
    assert server.request(path)[0] == 404


@pytest.mark.parametrize(
    ("moves", "choice", "dice", "cause"),
    [
        ("", "pass", [], "a roll is 3 dice"),
        ("", "roll", [1, 1, 7], "a die shows 1 to 6"),
        ("", "roll", [1, 1, True], "whole number"),
        ("", "next", [], "not a choice now"),
        (ROLL[:-9], "roll", [], "cut short"),
        (ROLL.replace("1]", "9]"), "roll", [], "line 2"),
        pytest.param(ROLL * 20_001, "roll", [], "20,000 moves", id="long"),
    ],
)
def test_a_bad_move(server, moves, choice, dice, cause):
    body = {"record": new(server) + moves, "choice": choice, "dice": dice}
    status, _, answer = server.request("/_/play", body)
    assert status == 400 and cause in answer["error"]


def test_sizes_have_limits(server):
    assert server.request("/_/open", b" " * 2_000_001)[0] == 413
    assert server.request("/_/play", b"[" * 100_000)[0] == 400
    assert server.request("/_/open", b'{"version": 1, "x": ' + b"[" * 100_000)[0] == 400
    huge = {"game": "easy-win", "rules": {"prize": [{"pays": 10**9, "alike": 3}]}}
    huge["rules"]["prize"].append({"pays": 2, "alike": 2})
    status, _, answer = server.request("/_/odds", huge)
    assert status == 200 and "too large" in answer["warnings"][0]
    assert [value[-1] for _, value in answer["headlines"][:2]] == ["%", "%"]


def test_only_large_prizes_shorten_the_chart(server):
    question = {"game": "easy-win", "rolls": odds.MAX_ROLLS}
    assert server.request("/_/odds", question)[2]["numbers"][-1][0] == "10,000"
    question["rules"] = {"prize": [{"pays": 100, "alike": 3}, {"pays": 2, "alike": 2}]}
    answer = server.request("/_/odds", question)[2]
    assert answer["numbers"][-1][0] == "2,500"
    assert "2,500 of your 10,000" in answer["warnings"][0]


KEYS = "game rules players computer record choice dice coach rolls prize pays target"
junk = st.recursive(
    st.sampled_from(
        [None, True, 0, -1, 3, 10**30, 1.5, "", "\ud800", "roll", "rematch"]
    ),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=3)
    ),
    max_leaves=5,
)


@pytest.mark.parametrize("route", ["new", "play", "rules", "open"])
@pytest.mark.parametrize("game", ["easy-win", "pass-or-roll"])
@given(changes=st.dictionaries(st.sampled_from(KEYS.split()), junk, max_size=2))
def test_no_request_gets_a_500(server, route, game, changes):
    body = {"game": game, "record": new(server, game), "choice": "roll"} | changes
    status, _, answer = server.request(f"/_/{route}", body)
    assert status == 200 or (status == 400 and answer["error"])


def test_charts_asked_for_at_once_are_those_drawn_alone(server):
    def chart(target):
        question = {"game": "pass-or-roll", "rules": {"target": target}}
        return server.request("/_/odds", question)[2]["chart"]

    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(chart, (3, 4, 5)))
    desk = odds.OddsDesk()
    alone = [desk.ask(DuelRules(target), 1, False)["chart"] for target in (3, 4, 5)]
    assert together == alone and len(set(alone)) == 3


def test_a_question_that_takes_too_long_is_cut_off(monkeypatch):
    desk = odds.OddsDesk()
    with monkeypatch.context() as patch:
        patch.setattr(odds, "MAX_SECONDS", 0)
        assert "Time ran out" in desk.ask(Rules(), 10, False)["late"]
    assert "chart" in desk.ask(Rules(), 10, False)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_server_stops_cleanly_with_its_workers(how, capfd):
    with Server(options="--check craps") as server:
        question = {"game": "pass-or-roll", "rules": {"target": 3}}
        assert server.request("/_/odds", question)[0] == 200
        workers = psutil.Process(server.process.pid).children()
        server.process.send_signal(how)
        assert server.process.wait(30) == 0 and len(workers) > 1
        server.process.stdout.read()  # The pipe closes with the last of them.
    assert capfd.readouterr().err == ""


def test_a_slow_start_is_not_counted_against_the_question(monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import time; time.sleep(3)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(odds, "MAX_SECONDS", 3)
    answer = odds.OddsDesk().ask(Rules(), 10, False, quick=True)
    assert answer["headlines"][0][1] == "15.74%"
