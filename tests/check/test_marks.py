"""From a course site and back: every student has a row, and no mark is lost."""

import json
import os
import signal
import subprocess
import time
import zipfile
from pathlib import Path

import pytest

from dicehall.check.classroom.gather import gather
from doors import DICEHALL, EXAMPLES, ROOT, refusal, run, run_json
from samples import edited, lay_out, run_here, zipped
from spreadsheet import save, table

# The game with the quickest check; and a program that fails before it runs.
RIGHT, BROKEN = edited("craps/plain_loop.py"), "def"
MONDAY, TUESDAY = "2026-03-02-10-00-00", "2026-03-03-11-30-00"


def save_as_excel(path, rows):
    """In a country with decimal commas, and sorted the other way."""
    save(rows[::-1], path, ";", "cp1252")


def person(number):
    return f"Zoë{'abcdefghijklmnopqrstuvwxyz'[number]}", "Ash", 1000 + number


SITES = {
    "Canvas": (
        lambda first, last, id, name: f"{last}{first}_{id}_{id + 50000}_{name}".lower(),
        "Student,ID,Section,Dice (77),Other (78)\r\n    Points Possible,,,13.00,5\r\n",
        '"{1}, {0}",{2},A,,4\r\n',
        "ashzoëa_1000_51000_game.py",
    ),
    "Moodle": (
        lambda first, last, id, name: (
            f"{first} {last}_{id}_assignsubmission_file/{name}"
        ),
        "\ufeffIdentifier,Full name,Dice,Maximum Grade\n",
        'Participant {2},"{0} {1}",,13.00\n',
        "Zoëa Ash_1000_assignsubmission_file_/feedback.txt",
    ),
    "Blackboard": (
        lambda first, last, id, name: f"Dice_2026_{id}_attempt_{MONDAY}_{name}",
        '"Last Name"\t"First Name"\t"Username"\t"Dice [Total Pts: 13 Score] |409"\r\n',
        '"{1}"\t"{0}"\t"{2}"\t""\r\n',
        "1000.txt",
    ),
    "Brightspace": (
        lambda first, last, id, name: (
            f"{id}-31 - {first} {last} - Mar 1, 2026 803 PM - {name}"
        ),
        "OrgDefinedId;Last Name;First Name;Dice Points Grade <Numeric MaxPoints:13>;"
        "End-of-Line Indicator\r\n",
        "#9{2};{1};{0};;#\r\n",
        "1000-31 - Zoëa Ash - Mar 1, 2026 803 PM - game.py",
    ),
}


@pytest.mark.parametrize("site", SITES)
def test_the_walk_from_a_download_to_the_gradebook(site):
    named, heading, line, feedback = SITES[site]
    secretive = 'while input("Word? ") != "sesame": pass\n' + RIGHT
    work = [
        ("game.py", RIGHT),
        ("game.py", secretive),
        ("essay.pdf", ""),
        ("b.pdf", ""),
    ]
    work += [("game.py", f"{BROKEN} f{n}") for n in range(4, 25)]
    sent = {named(*person(n), name): text for n, (name, text) in enumerate(work)}
    late = dict([sent.popitem()])
    Path("one.zip").write_bytes(zipped(sent))
    Path("points").write_text("names = 2\nrules = 4")
    check = "check craps --csv marks.csv --points points"
    run(check, "one.zip", status=1)
    rows = table("marks.csv")
    assert [row["id"] for row in rows] == [str(1000 + n) for n in range(24)]
    assert [row["final"] for row in rows[:5]] == ["11", "", "", "", "0"]

    rows[0] |= {"style-names": "1,5", "comment": "Très bien;\nclear.", "Seen by": "me"}
    rows[1] |= {"first": "sesame"}
    rows[2] |= {"override": "7,5"}
    rows[4] |= {"points": "3"}
    rows[5] |= {"override": "4"}
    save_as_excel("marks.csv", rows)
    sent[named(*person(5), "game.py")] = f"{BROKEN} changed"
    del sent[named(*person(6), "game.py")]
    Path("two.zip").write_bytes(zipped(sent | late))
    done = run(check, "two.zip", "--feedback", "back.zip", status=1)
    after = {int(row["id"]) - 1000: row for row in table("marks.csv")}
    assert [after[n]["final"] for n in range(7)] == [
        "12,5",
        "11",
        "7,5",
        "",
        "3",
        "4",
        "0",
    ]
    assert (len(after), after[0]["Seen by"], after[0]["comment"]) == (
        25,
        "me",
        "Très bien;\nclear.",
    )
    assert [n for n in after if after[n]["flag"]] == [
        5
    ] and "has changed" in done.stderr

    encoding = "utf-16" if site == "Blackboard" else "utf-8"
    export = heading + "".join(line.format(*person(n)) for n in range(26) if n != 7)
    Path("export").write_bytes(export.encode(encoding))
    fill = "gradebook marks.csv --into export --column dice -o up.csv"
    notices = run(fill).stderr
    assert all(
        f"{why}: " in notices for why in ("in the export", "in the marks", "for review")
    )
    filled = Path("up.csv").read_bytes().decode(encoding)
    marks = [
        b for a, b in zip(export.split("\n"), filled.split("\n"), strict=True) if a != b
    ]
    assert (
        len(marks) == 23 and ("12,5" if site == "Brightspace" else "12.5") in marks[0]
    )
    assert "--out-of 13" in refusal(fill, "--out-of", "20")

    with zipfile.ZipFile("back.zip") as back:
        texts = {name: back.read(name).decode() for name in back.namelist()}
    assert len(texts) == 24 and "Mark: 12,5 of 13" in texts[feedback]
    assert [name for name, text in texts.items() if "Très bien" in text] == [feedback]


def blackboard(title, user, when, name="g.py"):
    stem = f"{title}_{user}_poging_{when}"
    return {f"{stem}.txt": f"Naam: Some One ({user})\n"} | (
        {f"{stem}_{name}": when} if name else {}
    )


DOWNLOADS = {
    "attempts": (
        blackboard("Lab_3", "a_x", MONDAY)
        | blackboard("Lab_3", "a_x", TUESDAY)
        | blackboard("Lab_3", "a_y", MONDAY, ""),
        {"a_x": TUESDAY, "a_y": None},
    ),
    "dates that do not sort": (
        {
            "index.html": "",
            "21-3 - A - B - Mar 10, 2026 803 AM - g.py": "later",
            "21-3 - A - B - Mar 9, 2026 915 PM - g.py": "earlier",
            "22-3 - Bo - Mar 9, 2026 9_15 PM/g.py": "bo",
        },
        {"21": "later", "22": "bo"},
    ),
    "a resubmission and a text entry": (
        {
            "al_1001_50001_g.py": "old",
            "al_1001_50007_g-1.py": "new",
            "bo_LATE_85_43_g.py": "bo",
            "cy_1003_text.html": "",
        },
        {"1001": "new", "85": "bo", "1003": None},
    ),
    "anonymous on Canvas": (
        {"anon_aB3_501_g.py": "a", "LATE_anon_Qr7_503_g.pdf": ""},
        {"aB3": "a", "Qr7": None},
    ),
    "anonymous on Moodle": (
        {
            "Participant_1_assignsubmission_file_g.py": "a",
            "Participant_2_assignsubmission_onlinetext/t.html": "",
        },
        {"1": "a", "2": None},
    ),
    "GitHub Classroom": (
        {
            "d-submissions/d-al/g.py": "print(1)",
            "d-submissions/d-al/tests/test_g.py": "print(2)",
        },
        {"d-al": "print(1)"},
    ),
    "dotted folders": (
        {"ann.ash/g.py": "a", "ann.lee/g.py": "b"},
        {"ann.ash": "a", "ann.lee": "b"},
    ),
    "documents": (
        {"ann.py": "a", "bo.pdf": "", "cy.docx": ""},
        {"ann": "a", "bo": None, "cy": None},
    ),
    "a shared first word": (
        {"hw3_al.py": "a", "hw3_bo.py": "b", "hw3_cy.docx": ""},
        {"hw3_al": "a", "hw3_bo": "b", "hw3_cy": None},
    ),
}


@pytest.mark.parametrize("name", DOWNLOADS)
def test_every_student_has_one_row(name):
    sent, expected = DOWNLOADS[name]
    Path("d.zip").write_bytes(zipped(sent))
    entries = gather(Path("d.zip")).entries
    found = [
        (e.id or e.student, e.files[0][1].decode() if e.files else None)
        for e in entries
    ]
    assert sorted(found, key=str) == sorted(expected.items(), key=str)


def test_choices_and_doubts_are_told():
    sent = DOWNLOADS["a resubmission and a text entry"][0] | {
        "rubric.pdf": "",
        "X_9_99_g.py": "",
    }
    Path("d.zip").write_bytes(zipped(sent).replace(b"X_9_99", b"\xe9_9_99"))
    done = run("check craps d.zip --json", status=None)
    assert all(
        told in done.stderr for told in ("the latest", "rubric.pdf", "unknown encoding")
    )
    assert [s["late"] for s in json.loads(done.stdout)["submissions"]].count(True) == 1


def test_the_same_code_is_named_and_a_column_settles_which_program():
    copy = "# Mine.\n" + RIGHT.replace(" = ", "=").replace("\n", "\n\n")
    lay_out(
        "class",
        {"al.py": RIGHT, "bo/a.py": copy, "bo/b.py": "input()", "cy.py": BROKEN},
    )
    run("check craps class --csv m.csv", status=1)
    rows = table("m.csv")
    rows[1]["program"] = "a.py"
    save_as_excel("m.csv", rows)
    found = run_json("check craps class --csv m.csv", status=1)["submissions"]
    assert [(s["same_as"], s["final"]) for s in found] == [
        (["bo"], 13),
        (["al"], 13),
        ([], 0),
    ]


def test_marks_from_the_first_release():
    Path("m.csv").write_bytes((ROOT / "tests/saves/marks-1.csv").read_bytes())
    before = table("m.csv")
    lay_out("class", {"al.py": BROKEN, "bo.py": BROKEN, "cy.pdf": ""})
    run("check easy-win class --csv m.csv", status=1)
    after = table("m.csv")
    assert list(after[0])[: len(before[0])] == list(before[0])
    assert [(r["student"], r["override"], r["final"]) for r in after] == [
        ("al", "", "0"),
        ("bo", "12", "12"),
        ("cy", "5", "5"),
        ("di", "", "16"),
    ]


def test_marks_from_before_the_check_of_a_second_game():
    Path("m.csv").write_bytes((ROOT / "tests/saves/marks-2.csv").read_bytes())
    before = table("m.csv")
    lay_out("class", {"al.py": BROKEN, "bo.py": RIGHT})
    run("check craps class --csv m.csv", status=1)
    after = table("m.csv")
    assert list(after[0]) == [
        *list(before[0])[:-1],
        "plays-again",
        "test_mode",
        "Section",
    ]
    kept = ("override", "comment", "final", "flag", "Section", "plays-again")
    assert [[row[key] for key in kept] for row in after] == [
        ["4", "Came to see me", "4", "", "A", "skipped"],
        ["", "", "13", "", "B", "pass"],
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--csv class/al.py class/bo.py", "is a program"),
        ("--report link class", "is a program"),
        ("--feedback sent.zip class", "may be a submission"),
        ("--report class/cy.html class", "may be a submission"),
        ("--csv roster.csv class", "not a marks file"),
        ("--csv pig.csv class", "another game"),
        ("--csv m.csv --report /proc/r.html class", "Nothing can be written"),
    ],
)
def test_no_output_replaces_what_is_not_ours(options, cause):
    sent = {"class/al.py": BROKEN, "class/bo.py": BROKEN, "class/cy.html": "text"}
    lay_out(".", sent | {"sent.zip": zipped(sent), "roster.csv": "name,mark\nal,3\n"})
    Path("link").symlink_to("class/al.py")
    run_here("check", "pig", "class/al.py", "--csv", "pig.csv")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    assert cause in refusal(f"check craps {options}")
    assert before == {path: path.read_bytes() for path in Path().rglob("*.*")}


def test_an_output_is_written_whole_or_not_at_all():
    lay_out(".", {"g.py": BROKEN})
    run("check pig g.py --report r.html", status=1)
    before = Path("r.html").read_text()
    command = f"ulimit -f 2; trap '' XFSZ; {DICEHALL} check craps g.py --report r.html"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert "too large" in done.stderr and Path("r.html").read_text() == before
    assert sorted(os.listdir()) == ["g.py", "r.html"]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_the_command(how):
    lay_out("class", {f"{n:02}.py": RIGHT for n in range(60)})
    Path("scratch").mkdir()
    tag = os.path.abspath("m.csv")
    env = os.environ | {"TMPDIR": os.path.abspath("scratch")}
    line = [DICEHALL, "check", "craps", "class", "--csv", tag, "--jobs", "2"]
    with subprocess.Popen(line, env=env, stdout=subprocess.PIPE) as process:
        while not list(Path("scratch").glob("dicehall-*")):
            time.sleep(0.02)
        process.send_signal(how)
        process.communicate(timeout=60)  # The pipe closes with the last worker.
    assert tag not in subprocess.check_output(["ps", "-eww", "-o", "args"], text=True)
    if how == signal.SIGTERM:
        assert process.returncode == 130 and len(table(tag)) == 60


def test_gradescope_always_gets_results():
    lay_out(".", {"g.py": RIGHT, "points": "nonsense"})
    refusal("check craps g.py --points points --gradescope r.json")
    results = json.loads(Path("r.json").read_text())
    assert results["score"] == 0 and "not valid TOML" in results["output"]


def test_gradescopes_scripts_on_an_image_with_an_old_python():
    """Debian's tools and the making of the environment are stood in for."""
    tools = {
        "apt-get": 'echo "$@" >> log',
        "python3": "exit 1",
        "python3.11": f"mkdir -p $3/bin; cd $3/bin; ln -s {DICEHALL}; cp /bin/ls pip",
    }
    lay_out("bin", {name: f"#!/bin/sh\n{text}\n" for name, text in tools.items()})
    lay_out(".", {"source/dicehall-1.whl": "", "install": "", "results/": ""})
    lay_out(
        "submission",
        {"g.py": edited(EXAMPLES / "easy_win.py"), "screenshots/1.png": ""},
    )
    subprocess.run("chmod +x bin/*", shell=True, check=True)
    env = os.environ | {
        "AUTOGRADER": os.getcwd(),
        "PATH": f"{os.path.abspath('bin')}:{os.defpath}",
    }
    for script in "setup.sh", "run_autograder":
        subprocess.run([EXAMPLES / "gradescope" / script], env=env, check=True)
    assert "install -y python3.11 python3.11-venv" in Path("log").read_text()
    assert json.loads(Path("results/results.json").read_text())["score"] == 16
