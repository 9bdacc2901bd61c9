"""The marks file is the record: it knows how it was marked, and loses nothing."""

import json
import os
import shutil
import signal
import subprocess
import time
import zipfile
from pathlib import Path

import pytest

from doors import DICEHALL, EXAMPLES, ROOT, refusal, run, run_json
from samples import edited, lay_out, run_here, zipped
from spreadsheet import cells, save, table, type_in

RIGHT, BROKEN = edited("craps/plain_loop.py"), "def"
CHECK = "check craps --csv m.csv"


def refused(line, *more, **env):
    """The message, once it is seen that the marks were not touched."""
    before = Path("m.csv").read_bytes()
    message = refusal(line, *more, **env)
    assert Path("m.csv").read_bytes() == before
    return message


def feedback():
    with zipfile.ZipFile("back.zip") as back:
        return {name: back.read(name).decode() for name in back.namelist()}


def test_points_last_until_they_are_changed_on_purpose():
    lay_out(".", {"c/al.py": RIGHT, "c/bo.py": BROKEN, "c/cy.py": RIGHT})
    lay_out(".", {"one": "names = 2\nrules = 4", "two": "names = 3\nrules = 1"})
    run(CHECK, "c", "--points", "one", status=1)
    type_in("al", {"style-names": "2"})
    run(CHECK, "c/bo.py", status=1)
    assert cells("final", "max_points") == [("13", "13"), ("0", "13"), ("11", "13")]
    message = refused(CHECK, "c", "--points", "two")
    assert "rules = 4" in message and "--remark" in message
    done = run(CHECK, "c/bo.py", "--points", "two", "--remark", status=1)
    assert "2 finals moved" in done.stderr
    assert cells("final", "max_points") == [("10", "11"), ("0", "11"), ("8", "11")]


def test_house_rules_must_be_given_again():
    game = edited(EXAMPLES / "pass_or_roll.py").replace("TARGET = 21", "TARGET = 22")
    lay_out(".", {"c/al.py": game, "c/bo.py": BROKEN, "house": "target = 22"})
    line = "check pass-or-roll --csv m.csv"
    run(line, "c", "--rules", "house", status=1)
    assert "--rules house" in refused(line, "c")
    Path("house").write_text("target = 23")
    assert "--remark" in refused(line, "c", "--rules", "house")
    Path("other name").write_text("# The same.\nTarget = 22")
    run(line, "c/bo.py", "--rules", "other name", status=1)
    assert (
        "al: It was checked by other"
        in run(line, "c/bo.py", "--remark", status=1).stderr
    )
    assert "Leave out --rules house" in refused(line, "c", "--rules", "house")
    run(line, "c/al.py", status=1)
    assert cells("final", "flag") == [("18", ""), ("0", "")]


def test_a_model_must_be_given_again():
    model = run("model craps").stdout + "\nUNUSED = 1\n"
    lay_out(".", {"al.py": BROKEN, "craps.py": model, "mine.py": f"# Moved\n{model}"})
    run("check --model craps.py al.py --csv m.csv", status=1)
    assert "--model craps.py" in refused(CHECK, "al.py")
    run("check --model mine.py al.py --csv m.csv", status=1)
    assert "--model mine.py" in refused(CHECK, "al.py")


def test_marks_that_do_not_say_how_they_were_marked():
    old = (ROOT / "tests/saves/marks-2.csv").read_bytes()
    lay_out(".", {"class/al.py": BROKEN, "class/bo.py": RIGHT, "p": "rules = 9"})
    Path("m.csv").write_bytes(old)
    assert "--points" in refused(CHECK, "class", "--points", "p")
    assert "--points" in refused(CHECK, "class/al.py", "--points", "p")
    done = run(CHECK, "class", "--points", "p", "--remark", status=1)
    assert "1 final moved" in done.stderr and cells("final") == [("4",), ("16",)]

    Path("m.csv").write_bytes(old)
    type_in("bo", {"dice": "fail"})
    run(CHECK, "class", status=1)
    assert cells("dice", "final")[1] == ("fail", "12")


def test_marks_that_say_how_they_were_marked():
    shutil.copy(ROOT / "tests/saves/marks-3.csv", "m.csv")
    lay_out(".", {"class/cy.py": BROKEN})
    run(CHECK, "class/cy.py", status=1)
    assert cells("student", "dice", "final", "max_points", "comment") == [
        ("al", "skipped", "4", "13", "Came to see me"),
        ("bo", "fail", "11.5", "13", ""),
        ("cy", "skipped", "0", "13", ""),
    ]


ATTEMPTS = {
    "Canvas": ("al_101_9001_g.py", "al_LATE_101_10002_g-1.py"),
    "Blackboard": tuple(f"Dice_al_attempt_2026-03-0{n}-10-00-00_g.py" for n in (2, 3)),
    "Brightspace": tuple(
        f"21-3 - Al Ash - {day} October 2025 320 PM - g.py" for day in (9, 14)
    ),
    "Moodle": ("Al Ash_7_assignsubmission_file/g.py",) * 2,
    "unread dates": tuple(f"21-3 - Al - {n} Oktober 2025 1520 - g.py" for n in (9, 14)),
}


def download(site):
    term, late = ATTEMPTS[site]
    lay_out(
        ".", {"term.zip": zipped({term: BROKEN}), "late.zip": zipped({late: RIGHT})}
    )


@pytest.mark.parametrize("site", list(ATTEMPTS)[:4])
def test_an_older_attempt_never_replaces_a_newer(site):
    download(site)
    run(CHECK, "term.zip", status=1)
    run(CHECK, "late.zip")
    before = Path("m.csv").read_bytes()
    done = run(CHECK, "term.zip", "--feedback", "back.zip", "--report", "r.html")
    assert "stands" in done.stderr and Path("m.csv").read_bytes() == before
    assert ["Mark: 13 of 13" in text for text in feedback().values()] == [True]
    run(CHECK, "late.zip", "term.zip")
    assert cells("final") == [("13",)]


@pytest.mark.parametrize("site", list(ATTEMPTS)[:3])
def test_two_downloads_give_one_row(site):
    download(site)
    [found] = run_json(CHECK, "late.zip", "term.zip")["submissions"]
    assert found["final"] == 13 and found["path"].startswith("late.zip")


@pytest.mark.parametrize(
    ("site", "runs"),
    [("Moodle", ["late.zip term.zip"]), ("unread dates", ["term.zip", "late.zip"])],
)
def test_an_order_that_cannot_be_known_is_for_review(site, runs):
    download(site)
    for paths in runs:
        done = run(f"{CHECK} {paths}", status=None)
    assert done.returncode == 3 and "cannot be told" in done.stdout
    run(CHECK, "term.zip", status=3)
    assert cells("final", "attempt") == [("", "")]
    type_in(table()[0]["student"], {"attempt": "late.zip"})
    run(CHECK, "late.zip", "term.zip")
    run(CHECK, "term.zip")
    assert cells("final") == [("13",)]


def test_a_ruling_lasts_counts_and_is_told():
    good = edited(EXAMPLES / "pass_or_roll.py")
    wrong = good.replace("TARGET = 21", "TARGET = 22")
    lay_out("c", {"al.py": wrong, "bo.py": good.replace("won", "?")})
    line = "check pass-or-roll --csv m.csv"
    run(line, "c", status=1)
    type_in("al", {"exact-target": " Pass"})
    type_in("bo", {"winner": "pass"})
    Path("export").write_text("Student,Dice\nal,\nbo,\n")
    run("gradebook m.csv --into export --column Dice -o up")
    assert Path("up").read_text() == "Student,Dice\nal,19\nbo,19\n"
    run(line, "c", "--feedback", "back.zip")
    assert cells("verdict", "points", "final", "flag") == [("pass", "19", "19", "")] * 2
    assert "Exactly the target loses (your teacher's ruling)" in feedback()["al.txt"]
    assert "fail" not in feedback()["al.txt"]

    for program in good, wrong:  # It outlasts a version with which the checker agrees.
        Path("c/al.py").write_text(program)
        assert "al: The program has changed" in run(line, "c/al.py").stderr
    type_in("al", {"exact-target": ""})
    run(line, "c/al.py", status=1)
    assert cells("final") == [("18",), ("19",)]


def test_a_ruling_passes_nothing_that_was_not_seen():
    lay_out(".", {"al.py": BROKEN})
    run(CHECK, "al.py", status=1)
    type_in("al", {"runs": "pass"})
    assert "could not be tried: dice," in run(CHECK, "al.py", status=3).stderr


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        ("style-names", "2.5", "cell S2 (style-names of al) holds '2.5'"),
        ("style-names", "-1", "from 0 to 2"),
        ("style-comments", "1", "from 0 to 0"),
        ("dice", "fine", "cell G2 (dice of al)"),
        ("stamp", "dicehall3/eJwr", "damaged"),
    ],
)
def test_a_cell_that_cannot_count_is_named(column, text, cause):
    lay_out(".", {"al.py": BROKEN, "p": "names = 2", "export": "Student,Dice\nal,\n"})
    run_here(*CHECK.split(), "al.py", "--points", "p")
    type_in("al", {column: text})
    assert cause in refused(CHECK, "al.py")
    assert cause in refused("gradebook m.csv --into export --column Dice -o up")


def test_what_is_typed_over_our_cells_is_kept():
    lay_out(".", {"al.py": BROKEN})
    run(CHECK, "al.py", status=1)
    for typed in {"final": "5"}, {"final": "6", "verdict": "ok", "student": "Al Ash"}:
        type_in("al", typed)
        run(CHECK, "al.py", status=1)
    [(student, final, flag)] = cells("student", "final", "flag")
    assert (student, final) == ("Al Ash", "6") and "5 was" in flag and "ok was" in flag


@pytest.mark.parametrize(
    "line",
    [
        "check craps al.py --report m.csv",
        "check craps al.py --feedback m.csv",
        "check craps al.py --gradescope m.csv",
        "check craps al.py --report notes",
        "check craps al.py --report hand-in.html",
        "check craps al.py --feedback r.html",
        "hand-in craps al.py -o m.csv",
        "hand-in craps al.py -o r.html",
        "odds easy-win --csv m.csv",
    ],
)
def test_an_output_replaces_only_its_own_kind(line, outputs):
    lay_out(".", outputs)
    cause = "is a marks file" if "m.csv" in line else "It is left as it is"
    assert cause in refusal(line)
    assert {name: Path(name).read_bytes() for name in os.listdir()} == outputs


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.chdir(tmp_path_factory.mktemp("outputs"))
        lay_out(".", {"al.py": BROKEN, "notes": "Mine"})
        for _ in range(2):
            more = "--report r.html --feedback back.zip --gradescope r.json"
            run(f"{CHECK} al.py {more}", status=1)
            run("hand-in craps al.py")
        return {name: Path(name).read_bytes() for name in os.listdir()}


def start(*paths):
    """A run, once it has begun to check a program."""
    Path("scratch").mkdir(exist_ok=True)
    process = subprocess.Popen(
        [DICEHALL, *CHECK.split(), *paths],
        env=os.environ | {"TMPDIR": os.path.abspath("scratch")},
        stdout=subprocess.DEVNULL,
    )
    while not list(Path("scratch").glob("dicehall-*")):
        time.sleep(0.01)
    return process


SLOW = "import select\nselect.select([], [], [])"


def test_an_interrupted_run_leaves_rows_and_feedback():
    lay_out("c", {"al.py": RIGHT, "bo.py": BROKEN})
    run(CHECK, "c", "--feedback", "back.zip", status=1)
    before = table(), feedback()
    lay_out("c", {"al.py": SLOW, "bo.py": SLOW})
    process = start("c", "--feedback", "back.zip")
    process.send_signal(signal.SIGTERM)
    assert process.wait() == 130 and (table(), feedback()) == before


def test_a_full_temporary_folder_leaves_rows_and_feedback():
    """A limit on the size of a file stands in for it."""
    lay_out("c", {"al.py": RIGHT + "# Padding.\n" * 4000})
    run(CHECK, "c", "--feedback", "back.zip")
    before = table(), feedback()
    command = f"ulimit -f 40; {DICEHALL} {CHECK} c --feedback back.zip --json"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert "1 not checked" in done.stderr and (table(), feedback()) == before
    assert json.loads(done.stdout)["submissions"][0]["final"] == 13


def test_a_second_run_waits_for_the_first():
    lay_out(".", {"al.py": SLOW, "bo.py": BROKEN})
    first = start("al.py")
    line = [DICEHALL, *CHECK.split(), "bo.py"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as second:
        said = second.stderr.readline()
        first.terminate()
        first.wait()
    assert "Waiting" in said and cells("student") == [("al",), ("bo",)]
    assert sorted(os.listdir()) == ["al.py", "bo.py", "m.csv", "scratch"]


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [("cp1251", "Да, это так"), ("gbk", "很好"), ("cp932", "山田")],
)
def test_a_code_page_is_read_only_where_it_is_the_machines(encoding, comment):
    own = f"import locale\nlocale.getencoding = lambda: {encoding!r}\n"
    lay_out(".", {"al.py": BROKEN, "site/sitecustomize.py": own})
    run(CHECK, "al.py", status=1)
    save([table()[0] | {"comment": comment}], encoding=encoding)
    assert "save as CSV UTF-8" in refused(CHECK, "al.py")
    for _ in range(2):
        run(
            CHECK, "al.py", status=1, PYTHONPATH=os.path.abspath("site"), PYTHONUTF8="1"
        )
        assert cells("comment") == [(comment,)]


def test_a_namesake_in_another_class_is_another_student():
    lay_out(".", {"period1/alex.py": BROKEN, "period2/alex.py": BROKEN})
    run(CHECK, "period1/alex.py", status=1)
    type_in("alex", {"comment": "Private"})
    done = run(CHECK, "period2/alex.py", "--feedback", "back.zip", status=1)
    assert "row of its own" in done.stderr and "Private" not in feedback()["alex.txt"]
    run(CHECK, "period2", "period1", status=1)
    assert cells("path", "comment") == [
        ("period1/alex.py", "Private"),
        ("period2/alex.py", ""),
    ]


def test_a_path_is_known_by_the_folder_that_it_was_given_in(monkeypatch):
    lay_out("term", {"period1/alex.py": BROKEN, "period2/alex.py": f"{BROKEN} x"})
    top = Path.cwd()

    def check_in(folder):
        monkeypatch.chdir(top / folder)
        run("check craps alex.py --csv ../m.csv", status=1)
        monkeypatch.chdir("..")

    check_in("term/period1")
    type_in("alex", {"comment": "Private"})
    check_in("term/period2")
    monkeypatch.chdir(top)
    Path("term").rename("moved")
    check_in("moved/period1")
    run(CHECK, "period2", status=1)
    assert cells("path", "comment") == [("alex.py", "Private"), ("period2/alex.py", "")]


def test_files_that_only_look_like_attempts_have_a_row_each():
    names = ["lab_3_2026_al.py", "lab_3_2026_bo.py", "cy.py", "cy.ipynb"]
    lay_out(".", dict.fromkeys(names, BROKEN))
    run(CHECK, *names, "./cy.py", status=1)
    assert cells("path", "id") == [(name, "") for name in names]


def test_a_row_added_by_hand_becomes_the_students_own():
    lay_out("c", {"al.py": BROKEN, "bo.py": BROKEN})
    run(CHECK, "c/al.py", status=1)
    save([*table(), {"student": "Bo", "final": "7", "runs": "fail"}])
    run(CHECK, "c", status=1)
    assert cells("path", "final") == [("c/al.py", "0"), ("c/bo.py", "7")]


def test_copied_rows_and_rounded_ids_make_no_more_rows():
    sent = {
        f"Participant_12345678{n}_assignsubmission_file/g.py": BROKEN for n in (1, 2)
    }
    lay_out(".", {"a.zip": zipped(sent), "b.zip": zipped(sent)})
    run(CHECK, "a.zip", status=1)
    rows = [r | {"id": "1.23E+08", "override": r["id"][-1]} for r in table()]
    save([*rows, rows[0]])
    for _ in range(2):
        assert "rows 2, 4" in run(CHECK, "b.zip", status=1).stderr
        assert cells("id", "final") == [(f"12345678{n}", n) for n in "121"]
