"""Stamps for the rows of marks files 1 (no stamp) and 2 (one with no scheme)."""

from pathlib import PureWindowsPath

from dicehall.check.classroom import sites
from dicehall.check.classroom.points import EYE_COLUMNS, NOT_APPLICABLE
from dicehall.check.classroom.sheets import Cells, from_text
from dicehall.check.classroom.stamp import Stamp
from dicehall.check.games.game import AGAIN
from dicehall.check.suite import RUNS
from dicehall.check.verdict import FAIL, PASS, REVIEW, SKIPPED

_OTHERS = ("path", "student", "verdict")


def stamp_for(cells: Cells) -> Stamp | None:
    """None if the row is not of those versions."""
    cell = {key: text.strip() for key, text in cells.items()}
    written = {key: cell.get(key, "") for key in ("verdict", "max_points")}
    match cell.get("stamp", "").split("/"):
        case ["dicehall", game, site, program, essence, points, final]:
            stamp = Stamp(game, site=site, work=program, essence=essence)
            stamp = stamp._replace(program=program or None)
            written |= {"points": points, "final": final}
        case [""] if cell.get("verdict") and cell.get(RUNS):
            stamp = Stamp()
            if cell["verdict"] == PASS and cell["points"] == written["max_points"]:
                written["points"] = cell["points"]
        case _:
            return None
    for part in PureWindowsPath(from_text(cell["path"])).parts:
        site, named = sites.recognise([part])
        if site and site == (stamp.site or site):
            stamp = stamp._replace(sent_as=part, sent=named[part].order)
    return stamp._replace(found=_statuses(cell), written=written)


def _statuses(cell: Cells) -> Cells:
    """A word that the checker never wrote is left to be met as the teacher's."""
    keys = list(cell)
    last = next((k for k in ("untried_points", "problems") if k in keys), keys[-1])
    skipped = NOT_APPLICABLE if cell["verdict"] == PASS else SKIPPED
    words = (PASS, FAIL, REVIEW)
    return {
        key: word if word in words else skipped
        for key in [*keys[: keys.index(last) + 1], AGAIN]
        if (word := cell.get(key, "").lower()) and key not in (*_OTHERS, *EYE_COLUMNS)
        if key == RUNS or word in (*words, SKIPPED)
    }
