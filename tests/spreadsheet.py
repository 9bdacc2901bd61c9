"""What a teacher does to the marks file."""

import csv
import io
from pathlib import Path


def table(path="m.csv"):
    lines = Path(path).read_text(encoding="utf-8-sig")
    separator = ";" if lines.startswith("path;") else ","
    return list(csv.DictReader(io.StringIO(lines), delimiter=separator))


def cells(*columns):
    return [tuple(row[column] for column in columns) for row in table()]


def save(rows, path="m.csv", separator=",", encoding="utf-8"):
    text = io.StringIO()
    headings = list({key: 0 for row in rows for key in row})
    sheet = csv.DictWriter(text, headings, delimiter=separator)
    sheet.writeheader()
    sheet.writerows(rows)
    Path(path).write_bytes(text.getvalue().encode(encoding))


def type_in(student, typed):
    save([row | typed if row["student"] == student else row for row in table()])
