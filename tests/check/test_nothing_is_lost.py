"""Over any downloads, hand edits and runs, what was typed stays with its student."""

import random
import re
import zipfile
from pathlib import Path

import pytest

from doors import run
from samples import lay_out, zipped
from spreadsheet import save, table

# Namesakes, with ids that a spreadsheet rounds to one number.
NAMES = ["Alex Ash", "Alex Ash", "Zoë Lee", "Bo Lee", "Lee Bo"]
FIRST_ID = 123456780
LAYOUTS = {
    "Canvas": "{squashed}_{id}_{attachment}_g.py",
    "Moodle": "{name}_{id}_assignsubmission_file/g.py",
    "Brightspace": "{id}-7 - {name} - {day} October 2025 320 PM - g.py",
    "folders": "period{period}/{name}.py",
}


class Term:
    """A class, and all that its teacher has typed. Each program says whose it is."""

    def __init__(self, layout, chance):
        self.layout, self.chance = layout, chance
        self.downloads, self.copies = [], 0
        self.typed = {}  # By student, and then by column.
        self.latest = {}  # The last day of work that a run has been given.

    def download(self):
        day = len(self.downloads) + 8
        students = self.chance.sample(range(len(NAMES)), self.chance.randint(3, 5))
        sent = {
            LAYOUTS[self.layout].format(
                name=NAMES[n],
                squashed=NAMES[n].replace(" ", "").lower(),
                id=FIRST_ID + n,
                attachment=day * 100 + n,
                day=day,
                period=n % 2,
            ): f"def by {n} on {day}"
            for n in students
        }
        if self.layout == "folders":
            lay_out(".", sent)
            paths = list(sent)
        else:
            paths = [f"{day}.zip"]
            Path(paths[0]).write_bytes(zipped(sent))
        self.downloads.append((paths, students, day))
        self.check(self.downloads[-1:])

    def check_again(self):
        self.check(self.chance.choices(self.downloads, k=self.chance.randint(1, 2)))

    def check(self, downloads):
        paths = [path for own, _, _ in downloads for path in own]
        run("check craps --csv m.csv --feedback back.zip", *paths, status=None)
        for _, students, day in downloads:
            self.latest |= {n: max(day, self.latest.get(n, 0)) for n in students}
        rows = [row for row in table() if row["path"]]
        assert len(rows) == len(self.latest) + self.copies
        for row in rows:
            student, day = whose(row)
            assert day == self.latest[student]
            typed = self.typed.get(student, {})
            assert row["comment"] == typed.get("comment", "")
            assert row["override"] == typed.get("override", "")
            assert row["dice"] == typed.get("dice", "skipped")
            assert row.get("Mine", "") == typed.get("Mine", "")
            assert row["final"] == typed.get(
                "override", "1" if "dice" in typed else "0"
            )
        with zipfile.ZipFile("back.zip") as back:
            texts = [back.read(name).decode() for name in back.namelist()]
        assert {author(text) for text in texts} == {
            student for _, students, _ in downloads for student in students
        }
        for text in texts:
            comment = self.typed.get(author(text), {}).get("comment")
            told = re.findall(r"Comment: (.*\n.*)", text.replace("# ", ""))
            assert told == ([comment] if comment else [])
        added = [row["final"] for row in table() if not row["path"]]
        assert added == self.typed.get("added", [])

    def edit(self):
        rows, chance = table(), self.chance
        for student in chance.sample(list(self.latest), 3):
            mark = str(chance.randint(2, 13))
            column, text = chance.choice(
                [
                    ("comment", f"Pour {student}: très bien;\n{mark}"),
                    ("Mine", f"{student} {mark}"),
                    ("dice", "pass"),
                    (chance.choice(["override", "final", "points"]), mark),
                ]
            )
            for row in rows:
                if row["path"] and whose(row)[0] == student:
                    row[column] = text
            kept_in = "override" if text == mark else column
            self.typed.setdefault(student, {})[kept_in] = text
        if chance.random() < 0.4:
            rows.append(dict(chance.choice([row for row in rows if row["path"]])))
            self.copies += 1
        if "added" not in self.typed and chance.random() < 0.5:
            rows.append({"student": "On Paper", "final": "9"})
            self.typed["added"] = ["9"]
        if chance.random() < 0.5:
            rows = [row | {"id": row.get("id") and "1.23E+08"} for row in rows]
        chance.shuffle(rows)
        rows = [dict.fromkeys(table()[0], "") | row for row in rows]
        encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
        save(rows, separator=chance.choice(",;"), encoding=encoding)


def author(text):
    return int(text.partition("def by ")[2].split()[0])


def whose(row):
    student, _, day = row["problems"].partition("def by ")[2].split()[:3]
    return int(student), int(day)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_nothing_typed_is_lost_or_moves(layout):
    chance = random.Random(layout)
    term = Term(layout, chance)
    term.download()
    for _ in range(7):
        term.edit()
        chance.choice([term.download, term.check_again])()
