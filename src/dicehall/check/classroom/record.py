"""Bring a run's results into the marks, keeping what the teacher typed there."""

from collections import defaultdict

from dicehall.check.classroom import marks, points
from dicehall.check.classroom.marks import EYE_COLUMNS, SETTLING, Cells, Marks, Stamp
from dicehall.check.classroom.sheets import as_text, from_text, number
from dicehall.check.classroom.submissions import Submission, digest
from dicehall.check.judge.game import AGAIN, Game
from dicehall.check.style.items import BY_EYE
from dicehall.check.verdict import SKIPPED
from dicehall.words import harmless

MAX_SAME = 10  # Names in one cell.


class Record:
    def __init__(
        self, old: Marks, game: Game, worth: points.Points, checked: list[Submission]
    ) -> None:
        self._old, self._game, self._worth = old, game, worth
        places = old.places([submission.entry for submission in checked])
        self.own = [
            self._merged(submission, {} if place is None else old.rows[place])
            for submission, place in zip(checked, places, strict=True)
        ]
        fresh = dict(zip(places, self.own, strict=True))
        self.rows = [
            fresh.get(place) or self._kept(row) for place, row in enumerate(old.rows)
        ]
        self.rows += [
            row for row, place in zip(self.own, places, strict=True) if place is None
        ]
        self._alike: dict[str, list[Cells]] = defaultdict(list)
        for row in self.rows:
            self._alike[_essence(row)].append(row)
        for row in filter(_essence, self.rows):
            more = [", ..."] if len(self._alike[_essence(row)]) > MAX_SAME + 1 else []
            row["same_as"] = as_text("".join([", ".join(self.same_as(row)), *more]))

    def same_as(self, row: Cells) -> list[str]:
        alike = self._alike[_essence(row)][: MAX_SAME + 1] if _essence(row) else []
        return [from_text(r["student"]) for r in alike if r is not row][:MAX_SAME]

    def as_csv(self) -> bytes:
        """Ours come first, and then the teacher's own columns."""
        headings = {key: key for key in self._columns}
        headings |= {
            k: text for k, text in self._old.headings.items() if k not in headings
        }
        table = [[row.get(key, "") for key in headings] for row in self.rows]
        return self._old.sheet._replace(
            rows=[list(headings.values()), *table]
        ).as_bytes()

    @property
    def _columns(self) -> list[str]:
        """A released column keeps its place, so some checks stand further right."""
        game = self._game
        ids = [c.id for c in game.criteria if c.id != AGAIN]
        ids += [f"style-{id}" for id in game.marking.items if id not in BY_EYE]
        later = {c.id for c in game.criteria if not c.points} | {"style-prompt"}
        by_eye = [f"style-{id}" for id in BY_EYE if self._worth.get(id)]
        return [
            *marks.FIRST,
            *(id for id in ids if id not in later),
            "problems",
            *(id for id in ids if id in later),
            *("untried_points", "id", "late", "same_as", *by_eye),
            *("override", "comment", "final", "flag", *SETTLING, "stamp", AGAIN),
        ]

    def _merged(self, submission: Submission, old: Cells) -> Cells:
        if submission.is_interrupted and old:
            return self._kept(old)
        entry, text = submission.entry, self._old.sheet.text
        score = points.score(submission, self._game, self._worth)
        found = {
            "path": entry.path,
            "student": entry.student,
            "verdict": submission.verdict,
            **{check.id: check.status for check in submission.checks},
            **{
                f"style-{id}": SKIPPED
                for id in self._game.marking.items
                if id not in BY_EYE
            },
            **{
                f"style-{i.id}": i.status
                for i in submission.style
                if i.id not in BY_EYE
            },
            "problems": " ".join(
                [*(c.message for c in submission.problems), entry.note]
            ).strip(),
            **({"id": entry.id} if entry.id else {}),
            **({"late": "yes"} if entry.late else {}),
        }
        row = (
            dict.fromkeys(self._columns, "")
            | self._with_hand_mark(old)
            | {"same_as": ""}
        )
        row |= {
            key: as_text(harmless(cell.replace("\n", " ")))
            for key, cell in found.items()
        }
        row["points"], row["max_points"] = map(text, score) if score else ("", "")
        row["untried_points"] = text(points.untried(submission, self._worth))
        sent = [data for _, data in entry.files]
        stamp = Stamp(self._game.name, entry.site, digest(*sent), submission.essence)
        before = marks.stamp_of(old)
        is_new = (
            before.program != stamp.program
            if before
            else old.get("verdict") != row["verdict"]
        )
        if is_new and any(row.get(c, "").strip() for c in ("override", *EYE_COLUMNS)):
            row["flag"] = marks.CHANGED
        return self._stamped(row, stamp)

    def _kept(self, old: Cells) -> Cells:
        """A student who is not in this run; or a row of the teacher's own."""
        stamp = marks.stamp_of(old)
        if not (stamp or old.get("verdict", "").strip()):
            return old
        row = dict.fromkeys(self._columns, "") | self._with_hand_mark(old)
        if stamp and marks.typed_over(old, None):
            row["points"] = (
                self._old.sheet.text(n)
                if (n := number(stamp.points)) is not None
                else ""
            )
        return self._stamped(row, stamp or Stamp(self._game.name))

    def _with_hand_mark(self, old: Cells) -> Cells:
        """A number that was typed over ours moves to `override`, where it is safe."""
        typed, override = (
            marks.typed_over(old, self._worth),
            old.get("override", "").strip(),
        )
        if typed and override and number(typed) != number(override):
            return old | {"flag": f"{harmless(typed)} was also typed as its mark."}
        return old | {"override": override or typed}

    def _stamped(self, row: Cells, stamp: Stamp) -> Cells:
        def plain(cell: str) -> str:
            return "" if (value := number(cell)) is None else f"{value:.10g}"

        stamp = stamp._replace(points=plain(row["points"]), final="")
        row |= {"final": "", "stamp": str(stamp)}
        row["final"] = marks.final(row, self._old.sheet.text)
        return row | {"stamp": str(stamp._replace(final=plain(row["final"])))}


def _essence(row: Cells) -> str:
    return stamp.essence if (stamp := marks.stamp_of(row)) else ""
