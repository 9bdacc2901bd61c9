from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import race, report
from bench.classroom import make_class
from doors import Server, run_json

STUDENTS = 30


def main() -> None:
    by_page, by_command = [], []
    with TemporaryDirectory() as scratch, Server(options="--check easy-win") as server:
        make_class(Path(scratch, "class"), STUDENTS)
        paths = sorted(Path(scratch, "class").iterdir())

        def send(path: Path) -> str:
            status, answer = server.send_program(path.name, path.read_text())
            last, found = server.result(answer["ticket"])
            assert status == last == 200, found
            return found["result"]["verdict"]

        def all_at_once() -> None:
            with ThreadPoolExecutor(STUDENTS) as students:
                by_page.append(list(students.map(send, paths)))

        def command() -> None:
            found = run_json("check easy-win", *paths, status=1)["submissions"]
            by_command.append([result["verdict"] for result in found])

        page, alone = race(all_at_once, command, rounds=2)
    right = ["pass" if number % 3 else "fail" for number in range(1, STUDENTS + 1)]
    assert by_page == by_command == [right] * 2
    detail = f"{page:.1f} s against {alone:.1f} s, with every verdict right"
    report(f"{STUDENTS} students on the page / check", page / alone, detail, most=1.3)
