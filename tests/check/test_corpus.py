"""No right program fails, no wrong one passes, and each fault is named and shown."""

import pytest

import rows
from samples import problems


@pytest.mark.parametrize("row", rows.ROWS, ids=rows.title)
def test_row(row):
    result = rows.result(row)
    assert rows.faults_of(row, result) == [], problems(result)


def test_at_most_one_row_in_twenty_may_be_for_review():
    allowed = [row for row in rows.ROWS if "review" in row.get("verdict", "")]
    assert 0 < len(allowed) <= len(rows.ROWS) / 20
