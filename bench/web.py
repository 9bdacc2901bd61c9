import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from statistics import median, quantiles

from bench import report
from doors import Server

PLAYERS, SECONDS = 100, 15
ROLL = '{"move": "roll", "dice": [1, 2, 2]}\n'


def move(line: HTTPConnection, record: str) -> tuple[float, str]:
    body = json.dumps({"record": record, "choice": "roll"})
    start = time.perf_counter()
    line.request("POST", "/_/play", body, {"Content-Type": "application/json"})
    response = line.getresponse()
    answer = response.read()
    elapsed = time.perf_counter() - start
    assert response.status == 200, answer
    return elapsed, json.loads(answer)["record"]


def player(port: int, record: str) -> list[float]:
    """A move a second, from a random moment once everyone has joined."""
    line, times = HTTPConnection("127.0.0.1", port), []
    line.connect()  # As a browser has, by the time that its page is drawn.
    start = time.perf_counter() + 1 + random.random()
    for second in range(SECONDS):
        time.sleep(max(0, start + second - time.perf_counter()))
        elapsed, record = move(line, record)
        times.append(elapsed)
    line.close()
    return times


def main() -> None:
    with Server() as server:
        new = server.request("/_/new", {"game": "easy-win"})[2]["record"]
        server.request("/_/odds", {"game": "easy-win"})  # Let it finish starting.
        alone = median(player(server.port, new))
        with ThreadPoolExecutor(PLAYERS) as pool:
            games = pool.map(player, [server.port] * PLAYERS, [new] * PLAYERS)
            crowded = quantiles([t for times in games for t in times], n=20)[-1]
        line = HTTPConnection("127.0.0.1", server.port)
        pairs = [
            [move(line, r)[0] for r in (new, new + ROLL * 2000)] for _ in range(100)
        ]
    detail = f"{crowded * 1000:.1f} ms against {alone * 1000:.1f} ms, with no error"
    report(
        "100 players' 95th percentile / a lone median", crowded / alone, detail, most=5
    )
    first, late = map(median, zip(*pairs, strict=True))
    detail = f"{late * 1000:.1f} ms against {first * 1000:.1f} ms"
    report("a move after 2,000 rolls / the first", late / first, detail, most=10)
