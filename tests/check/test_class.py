import csv
import json
import os
import signal
import time
from pathlib import Path

import pytest

from dicehall.check.classroom import listing
from dicehall.check.classroom.gather import gather
from dicehall.check.run import interrupts
from doors import EXAMPLES, Terminal, refusal, run, run_json
from samples import edited, lay_out, zipped

GOOD = edited(EXAMPLES / "pass_or_roll.py")
BAD = GOOD.replace("TARGET = 21", "TARGET = 22").replace("Total:", "<img src=x>")


LAYOUTS = {
    "a folder of files": (
        {
            "Zoë B.py": "z",
            "Zoë B.pdf": "",
            "al.cpp": "a",
            "al.py": "b",
            "cy.docx": "",
            "Assignment 3.pdf": "",
            ".DS_Store": "",
            "di.rb": "j",
        },
        [
            ("al", b"a"),
            ("al", b"b"),
            ("cy", "No program"),
            ("di", "only Python"),
            ("Zoë B", b"z"),
        ],
    ),
    "a folder a student, wrapped": (
        {
            "hw/al/P/P.sln": "",
            "hw/al/P/P/P.cpp": "a",
            "hw/al/P/P/stdafx.cpp": "x",
            "hw/al/P/Debug/P.cpp": "x",
            "hw/al/P/.vs/x.c": "x",
            "hw/al/essay.pdf": "",
            "hw/bo/one.py": "1",
            "hw/bo/two.py": "1",
            "hw/cy/.DS_Store": "",
            "hw/di/g.py": "d",
            "hw/di/old/g.py": "d",
            "__MACOSX/hw/._al.py": "x",
        },
        [("al", b"a"), ("bo", "several programs"), ("cy", "No program"), ("di", b"d")],
    ),
    "Canvas": (
        {
            "al_101_510_game.py": "a",
            "al_101_511_run.pdf": "",
            "bo_LATE_102_512_report.pdf": "",
            "cy_103_513_all.zip": zipped({"x/main.c": "c"}),
            "di_104_514_all.zip": "broken",
        },
        [("al", b"a"), ("bo", "No program"), ("cy", b"c"), ("di", "damaged")],
    ),
    "Moodle": (
        {"Zoë B_7_assignsubmission_file_/g.py": "z"},
        [("Zoë B", b"z")],
    ),
    "Blackboard": (
        {
            "HW_a_l_attempt_2026-01-02-03-04-05_g.py": "a",
            "HW_a_l_attempt_2026-01-02-03-04-05.txt": "",
        },
        [("a_l", b"a")],
    ),
    "dated names": (
        {"w_2026_01_al.c": "a", "w_2026_01_bo.c": "a"},
        [("w_2026_01_al", b"a"), ("w_2026_01_bo", b"a")],
    ),
    "one student": ({"main.cpp": "m", "my run.pdf": ""}, [("class", b"m")]),
    "nothing": ({"marks.csv": ""}, [("class", "No program")]),
}


@pytest.mark.parametrize("path", ["class", "class.zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_nobody_is_dropped(layout, path):
    files, expected = LAYOUTS[layout]
    lay_out("class", files)
    Path("class.zip").write_bytes(zipped(files))
    entries = gather(Path(path)).entries
    assert [entry.student for entry in entries] == [student for student, _ in expected]
    for entry, (_, found) in zip(entries, expected, strict=True):
        assert (
            found in entry.problem
            if isinstance(found, str)
            else found == entry.files[0][1]
        )


def test_a_zip_writes_nothing_and_has_limits(monkeypatch):
    members = {"../../out.py": "o", "/abs.py": "a", "bomb.py": " " * 10**7}
    Path("z.zip").write_bytes(zipped(members))
    absolute, bomb, out = gather(Path("z.zip"))[0]
    assert (absolute.path, out.path) == ("z.zip/abs.py", "z.zip/out.py")
    assert "limit of 200,000 bytes" in bomb.problem
    assert os.listdir() == ["z.zip"]
    monkeypatch.setattr(listing, "MAX_FILES", 2)
    assert "limit of 2 files" in gather(Path("z.zip"))[0][0].problem


def test_a_member_with_no_name_costs_the_zip_nothing():
    data = zipped({"ann.py": "a", "NAMELESS": "x"}).replace(b"NAME", b"\0AME")
    Path("z.zip").write_bytes(data)
    [ann] = gather(Path("z.zip"))[0]
    assert (ann.path, ann.problem) == ("z.zip/ann.py", "")


def test_a_link_is_not_followed():
    lay_out(".", {"answers.py": "secret", "class/al/g.py": "a", "class/bo/": ""})
    Path("class/bo/g.py").symlink_to("../../answers.py")
    assert "a link" in gather(Path("class"))[0][1].problem


CLASS = {
    "=1+1.py": GOOD,
    "<b>Zoë.py": BAD,
    "@cy.py": BAD,
    "[red]di.rb": "",
    "ed.py": "def",
}


def test_every_output(monkeypatch):
    lay_out("class", CLASS)
    monkeypatch.chdir("class")
    Path("../points").write_bytes("[points]\r\nWinner = 2.5\r\n".encode("utf-16"))
    line = "check pass-or-roll . --points ../points --csv ../m.csv --report ../r.html"
    table = run(line, status=1).stdout
    assert "[red]di" in table and "1 pass, 3 fail, 1 for review." in table
    assert "2 students failed: Exactly the target loses" in table

    sheet = Path("../m.csv").read_bytes()
    assert sheet.startswith(b"\xef\xbb\xbfpath,")
    rows = csv.DictReader(sheet.decode("utf-8-sig").splitlines())
    assert [
        (r["path"], r["verdict"], r["points"], r["exact-target"]) for r in rows
    ] == [
        ("<b>Zoë.py", "fail", "18.5", "fail"),
        ("'=1+1.py", "pass", "19.5", "pass"),
        ("'@cy.py", "fail", "18.5", "fail"),
        ("[red]di.rb", "review", "", "skipped"),
        ("ed.py", "fail", "0", "skipped"),
    ]
    report = Path("../r.html").read_text()
    assert "&lt;img src=x&gt;" in report and "&lt;b&gt;Zoë" in report
    assert "<img" not in report and "<b>Zo" not in report and "http:" not in report


def test_any_number_of_jobs_gives_the_same_results():
    lay_out("class", CLASS)
    one, three = (
        run_json(f"check pass-or-roll class --jobs {n}", status=1) for n in (1, 3)
    )
    assert one == three
    run("check pass-or-roll", "class/=1+1.py", "class/[red]di.rb", status=3)


@pytest.mark.parametrize(
    ("text", "status", "scores"),
    [(GOOD, 0, (19, 19)), (BAD, 1, (18, 19)), (GOOD.replace("won", "?"), 3, (17, 17))],
    ids=["pass", "fail", "review"],
)
def test_gradescope(text, status, scores):
    lay_out("submission", {"game.py": text, "run.pdf": ""})
    run("check pass-or-roll submission --gradescope results.json", status=status)
    tests = json.loads(Path("results.json").read_text())["tests"]
    assert (
        tuple(sum(t.get(key, 0) for t in tests) for key in ("score", "max_score"))
        == scores
    )
    assert [test["name"] for test in tests if "score" not in test] == (
        ["Announces the right winner (for review)"] if status == 3 else []
    )
    assert all(test["name"] and test["output"] for test in tests)


def test_gradescope_gets_a_result_for_a_student_with_two_programs():
    lay_out("submission", {"a.py": GOOD, "b.py": BAD})
    run("check pass-or-roll submission --gradescope results.json", status=3)
    assert "several programs" in Path("results.json").read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("winer = 1", "did you mean 'winner'"),
        ("winner = true", "a number"),
        ("", "no points"),
    ],
)
def test_a_bad_points_file(text, cause):
    lay_out(".", {"g.py": GOOD, "points": text})
    assert cause in refusal("check pass-or-roll g.py --points points")


def test_ctrl_c_writes_what_is_finished():
    lay_out("class", {f"{number:02}.py": GOOD for number in range(50)})
    terminal = Terminal("check pass-or-roll class --csv m.csv --jobs 2")
    terminal.wait_for("4%")
    terminal.process.sendintr()
    assert "not checked" in terminal.finish(status=130)
    rows = list(csv.DictReader(Path("m.csv").read_text().splitlines()))
    assert len(rows) == 50 and {row["verdict"] for row in rows} == {"pass", "review"}


@pytest.mark.parametrize("command", ["check", "hand-in"])
def test_ctrl_c_stops_one_program_that_hangs(command):
    lay_out(".", {"g.py": "import select\nselect.select([], [], [])", "scratch/": ""})
    terminal = Terminal(f"{command} craps g.py", TMPDIR=os.path.abspath("scratch"))
    while not list(Path("scratch").glob("dicehall-*")):
        time.sleep(0.02)
    terminal.process.sendintr()
    assert "took over" not in terminal.finish(status=130)
    assert os.listdir("scratch") == [] and not Path("hand-in.html").exists()


def test_ctrl_c_is_raised_only_where_it_is_heeded():
    reached = []
    with pytest.raises(KeyboardInterrupt), interrupts.deferred():
        signal.raise_signal(signal.SIGINT)
        reached.append("the next step")
        interrupts.heed()
        reached.append("past the safe moment")
    assert reached == ["the next step"] and not interrupts.is_pending()
