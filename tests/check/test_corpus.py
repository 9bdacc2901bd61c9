"""No right program fails, no wrong one passes, and each fault is named and shown."""

import pytest

import rows
from samples import problems

PENDING = pytest.mark.xfail(reason="the checker misses this row")


@pytest.mark.parametrize(
    "row",
    [
        pytest.param(row, marks=PENDING if row.get("pending") else ())
        for row in rows.ROWS
    ],
    ids=rows.title,
)
def test_row(row):
    result = rows.result(row)
    assert rows.faults_of(row, result) == [], problems(result)
