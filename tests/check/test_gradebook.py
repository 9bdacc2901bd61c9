"""Marks go into a site's export: each to its own student, and over nothing."""

import csv
from pathlib import Path

import pytest

from doors import refusal, run
from samples import lay_out, run_here, zipped

FILL = "gradebook marks.csv --into export.csv --column Dice -o up.csv"
WORKSHEET = "Identifier,Full name,Status,Group,Dice,Maximum Grade\n"
GERMAN = "ID,Vollständiger Name,Status,Gruppe,Dice,Bestwertung\n"
JAPANESE = "ID,氏名,ステータス,グループ,Dice,最大評点\n"


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(rows):
    with open("marks.csv", "w", encoding="utf-8-sig", newline="") as file:
        sheet = csv.DictWriter(file, list(rows[0]))
        sheet.writeheader()
        sheet.writerows(rows)


def checked(marks):
    """The marks of a download, with these overrides by each file's name."""
    Path("d.zip").write_bytes(zipped(dict.fromkeys(marks, "def")))
    run_here("check", "craps", "d.zip", "--csv", "marks.csv")
    rows = rows_of("marks.csv")
    for row in rows:
        row["override"] = marks[row["path"].removeprefix("d.zip/")]
    save(rows)
    return rows


def typed(*students):
    """The marks of these (name, id, mark), as the first release wrote them."""
    rows = [f'{n}.py,"{s[0]}",fail,{s[2]},13,{s[1]}' for n, s in enumerate(students)]
    heading = "path,student,verdict,points,max_points,id"
    lay_out(".", {"marks.csv": "\n".join([heading, *rows])})


def filled(export, *options):
    """The column as it is uploaded, and the notices."""
    lay_out(".", {"export.csv": export})
    notices = run(FILL, *options).stderr
    return [row["Dice"] for row in rows_of("up.csv")], notices


def moodle(name, id):
    return f"{name}_{id}_assignsubmission_file/g.py"


def test_only_the_same_name_matches():
    names = ["रीना", "ゴトウ", "Lê Thảo", "Ryan James", "Bin Li", "ann_ash"]
    typed(*((name, "", n) for n, name in enumerate(names)))
    listed = ["रानी", "コトウ", "Lê Tháo", "James Ryan", "Li, Bin", "ANN ASH"]
    column, notices = filled("Name,Dice\n" + "".join(f'"{n}",\n' for n in listed))
    assert column == ["", "", "", "", "4", "5"]
    assert all(name in notices for name in names[:4] + listed[:4])


def test_first_and_last_names_keep_their_order():
    typed(("Ryan James", "", 1), ("James Ryan", "", 2), ("aash", "", 3))
    export = "Last Name,First Name,Username,Dice\nRyan,James,a,\nJames,Ryan,b,\n"
    assert filled(export + "Ash,Ann,aash,")[0] == ["2", "1", "3"]


def test_a_name_never_overrules_an_id():
    typed(("Al Ash", 1, 5), ("Bo Lee", 9, 6), ("Cy Day", 77, 7), ("Di", 4, 8))
    export = "Student,ID,SIS User ID,Dice\nAl Ash,2,,\nBo Lee,8,,\nOther,3,77,\n"
    column, notices = filled(export + "Di,4,,\nEd,5,4,")
    assert column == ["", "", "7", "", ""]
    assert "Al Ash (1); Bo Lee (9); Di (4)" in notices


def test_ids_that_a_spreadsheet_has_rounded():
    rows = checked({"ashal_123456789_501_g.py": 5, "leebo_123456790_502_g.py": 6})
    save([row | {"id": "1.23E+08"} for row in rows])
    export = 'Student,ID,Dice\n"Lee, Bo",{},\n"Ash, Al",{},\nCy,{},'
    assert filled(export.format(123456790, 123456789, 123000000))[0] == ["6", "5", ""]
    assert filled(export.format(*["1.23E+08"] * 3))[0] == ["6", "5", ""]


def test_a_groups_mark_goes_to_each_member():
    rows = checked({moodle("Team Red", 7): 5, moodle("Team AB", 9): 6})
    save([*rows, {"student": "Di Fox", "final": 2}])
    members = [(7, "Al Red", "Team A/B"), (8, "Bo", "Team Red"), (9, "Cy", "Team Red")]
    members += [(10, "Di Fox", "Team Red"), (11, "Ed", "Team Green")]
    body = "".join("Teilnehmer/in{},{},ok,{},,13\n".format(*m) for m in members)
    for heading in WORKSHEET, GERMAN, JAPANESE:
        Path("up.csv").unlink(missing_ok=True)
        assert filled(heading + body)[0] == ["6", "5", "5", "2", ""]


@pytest.mark.parametrize(
    "export",
    [
        "Identifier,Full name,Dice\nParticipant 7,Al Ash,",
        "Identifier,Status,Group,Dice\nParticipant 7,ok,Team Blue,",
        JAPANESE + "参加者7,Al Ash,ok,Team Blue,,13",
    ],
)
def test_a_groups_number_is_no_participants(export):
    checked({moodle("Team Red", 7): 5})
    lay_out(".", {"export.csv": export})
    assert "Team Red (7)" in refusal(FILL) and not Path("up.csv").exists()


def test_a_worksheet_in_another_language():
    checked({moodle("Al Ash", 1234567): 5, moodle("Bo Lee", 8): 6})
    people = [(3, "Al Ash"), (1234567, "Al Ash"), (9, "Bo Lee")]
    body = "".join('Teilnehmer/in{},{},ok,,,"13,00"\n'.format(*p) for p in people)
    column, notices = filled(GERMAN + body)
    assert column == ["", "5", ""] and "Bo Lee (Teilnehmer/in9)" in notices
    assert "--out-of 13" in refusal(FILL, "--out-of", 100)
    Path("up.csv").unlink()
    assert filled("Nom,Dice,Identifiant\nBo Lee,,Participant8")[0] == ["6"]


def test_an_anonymous_worksheet_in_another_language():
    checked({moodle("Teilnehmerin", 1): 5, moodle("Teilnehmerin", 2): 6})
    export = "ID,Status,Dice\nTeilnehmer/in2,ok,\nTeilnehmer/in1,ok,"
    assert filled(export)[0] == ["6", "5"]


def test_blackboard_in_another_language():
    checked({f"T_{u}_poging_2026-03-02-10-00-00_g.py": len(u) for u in ("al", "bob")})
    export = "Achternaam,Gebruikersnaam,Dice\nLee,bob,\nAsh,al,"
    assert filled(export)[0] == ["3", "2"]


def test_brightspaces_own_id_is_in_no_export():
    sent = {"7-3 - Al Ash": 5, "8-3 - 20123456 Bo Lee": 6}
    checked({f"{name} - Mar 1, 2026 803 PM - g.py": n for name, n in sent.items()})
    export = "OrgDefinedId,Last Name,First Name,Dice\n#7,Day,Cy,\n#1,Ash,Al,\n"
    assert filled(export + "#2,Lee,Bo,\n#20123456,Lee,Bo,")[0] == ["", "5", "", "6"]


def test_a_filled_cell_is_left_alone():
    typed(*((name, "", 7) for name in ("Al", "Bo", "Cy", "Di", "Ed")))
    export = "Name,Dice\nAl,EX\nBo,0\nCy,7.00\nDi, \nEd,B+"
    column, notices = filled(export)
    assert column == ["EX", "0", "7.00", "7", "B+"]
    assert "Al: EX there, 7 in" in notices and "it): Bo: 0 there" in notices
    assert "Cy" not in notices and "--replace" in notices
    column, notices = filled(export, "--replace")
    assert column == ["EX", "7", "7.00", "7", "B+"]
    assert "Al: EX there, 7 in" in notices and "Replaced: Bo: 0 there" in notices


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Dice [Total Pts: 13 Score] |4", "Needs Grading"), ("Quiz: Dice (Real)", "-")],
)
def test_a_sites_own_word_for_no_grade(heading, cell):
    typed(("al", "", 7))
    lay_out(".", {"export.csv": f"Username,{heading}\nal,{cell}"})
    run(FILL)
    assert Path("up.csv").read_text() == f"Username,{heading}\nal,7"


def test_what_the_teacher_typed_counts():
    al, bo, cy, di = checked(dict.fromkeys(["al.py", "bo.py", "cy.py", "di.py"], ""))
    added = [
        {"student": "Ed", "final": 4},
        {"student": "Flo", "override": 5},
        {"id": 7, "points": 6},
        {"comment": "Marked on Monday"},
    ]
    save(
        [
            al | {"final": 9},
            bo,
            bo,
            cy,
            cy | {"override": 3},
            di | {"final": "EX"},
            *added,
        ]
    )
    names = ["al", "bo", "cy", "di", "Ed", "Flo", "Gus"]
    export = "Name,ID,Dice\n" + "".join(f"{s},{n},\n" for n, s in enumerate(names, 1))
    column, notices = filled(export)
    assert column == ["9", "0", "", "", "4", "5", "6"]
    assert "copies that differ: cy" in notices and "no number: di" in notices


def test_the_output_replaces_an_earlier_upload():
    typed(("Al", 1, 7))
    filled("Name,ID,Dice\nAl,1,")
    filled("Name,ID,Quiz,Dice\nAl,1,3,")
    assert rows_of("up.csv") == [{"Name": "Al", "ID": "1", "Quiz": "3", "Dice": "7"}]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("other.csv", "is a marks file"),
        ("notes.csv", "not an earlier upload"),
        ("essay.pdf", "not an earlier upload"),
        ("marks.csv", "is a marks file"),
        ("export.csv", "named twice"),
        ("up.csv --column ID", "ids or names"),
        ("other.csv --into copy.csv --column points", "marks file"),
    ],
)
def test_the_output_replaces_nothing_else(output, cause):
    typed(("Al", 1, 7))
    upload = "Name,ID,Quiz,Dice\nAl,1,3,"
    lay_out(".", {"export.csv": upload, "up.csv": f"{upload}7"})
    marks = Path("marks.csv").read_bytes()
    mine = {"notes.csv": "Name,ID,Dice,Seen\nAl,1,3,yes", "essay.pdf": b"%PDF\0\xff"}
    lay_out(".", mine | {"other.csv": marks, "copy.csv": marks})
    before = {path: path.read_bytes() for path in Path().glob("*.csv")}
    assert cause in refusal(FILL.replace("up.csv", output))
    assert before == {path: path.read_bytes() for path in Path().glob("*.csv")}


@pytest.mark.parametrize(
    ("top", "encoding"),
    [
        ("", "utf-8"),
        ("Marks of term 2\r\n\r\n", "utf-8"),
        ("sep=;\r\n", "utf-8-sig"),
        ("Marks;of term 2;\r\n\r\n", "utf-16"),
        ("\ufeff", "utf-16-be"),
    ],
)
def test_an_export_as_a_spreadsheet_leaves_it(top, encoding):
    typed(("Ann", 101, 7.5))
    export = top + 'Student;ID;Dice\r\n"Zoë; ""Z""\nAsh";101.0;{}\r\n'
    lay_out(".", {"export.csv": export.format("").encode(encoding)})
    run(FILL)
    assert Path("up.csv").read_bytes() == export.format("7,5").encode(encoding)


def test_canvass_maximum_wherever_its_row_is_named():
    typed(("Al", 1, 7))
    lay_out(".", {"export.csv": "ID,Student,Dice (7)\n,Points\xa0Possible,5\n1,Al,"})
    assert "--out-of 5" in refusal(FILL)
    assert run(FILL, "--out-of", 5).stderr == ""
    assert Path("up.csv").read_bytes().endswith(b"1,Al,2.69")


def test_marks_with_no_rows():
    lay_out(".", {"marks.csv": "", "export.csv": "Name,Dice\nAl,"})
    assert "no marks in it" in refusal(FILL)
