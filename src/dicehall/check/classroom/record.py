"""Bring a run's results into the marks, keeping what the teacher typed there."""

from collections import defaultdict
from dataclasses import replace

from dicehall.check.classroom import marks, points, scheme
from dicehall.check.classroom.entry import Entry
from dicehall.check.classroom.marks import NAMING, Marks, Row
from dicehall.check.classroom.points import EYE_COLUMNS, STYLE
from dicehall.check.classroom.scheme import Scheme
from dicehall.check.classroom.sheets import Cells, as_text, is_same, restored
from dicehall.check.classroom.submissions import Submission, hint_for_student
from dicehall.check.games.game import AGAIN, Game
from dicehall.check.style.items import BY_EYE, Item
from dicehall.check.verdict import FAIL, PASS, REVIEW, Check
from dicehall.words import harmless, listed

MAX_SAME = 10  # Names in one cell.
MAX_SEEN = 100  # Earlier attempts in one stamp.
CHANGED = "The program has changed since it was marked by hand."
OTHER_RULES = "It was checked by other rules; check it again."
RULED = "Your teacher has ruled on this."


class Record:
    def __init__(
        self, old: Marks, game: Game, how: Scheme, checked: list[Submission]
    ) -> None:
        """Raises ValueError if it would change marks that it cannot account for."""
        self._old, self._game, self._how, self.worth = old, game, how, how.worth
        self._has_rivals = any(submission.entry.rivals for submission in checked)
        places = old.places([submission.entry.person for submission in checked])
        given = {n: one for one, own in zip(checked, places, strict=True) for n in own}
        self.rows = []
        for place, row in enumerate(old.rows):
            one = given.get(place)
            with old.naming_cells(row):
                if one and one.is_checked and not one.is_recalled:
                    self.rows.append(self._merged(one, row))
                else:
                    self.rows.append(self._kept(row))
        self.may_be_remarked = how.is_new or any(
            old.rows[place].stamp.rules is None and old.rows[place].stamp.found
            for place in given
        )
        self.moved = sum(
            before.final != after.final
            for before, after in zip(old.rows, self.rows, strict=False)
        )
        for one, own in zip(checked, places, strict=True):
            if not own:
                own.append(len(self.rows))
                self.rows.append(self._merged(one, Row()))
        self.own = [self.rows[own[0]] for own in places]
        self.submissions = list(map(_as_ruled, checked, self.own))
        self._alike: dict[str, list[Row]] = defaultdict(list)
        for row in self.rows:
            self._alike[row.stamp.essence].append(row)

    def same_as(self, row: Row) -> list[str]:
        return self._others_alike(row)[:MAX_SAME]

    def waits_for(self, row: Row) -> list[str]:
        """What the teacher has still to do."""
        unmarked = [id for id in BY_EYE if self.worth.get(id) and not row[STYLE + id]]
        tasks = {
            "a ruling or an override": row.stamp.found and not row["final"],
            f"marks for {', '.join(unmarked)}": unmarked and not row["override"],
            "a look at its flag": row["flag"],
        }
        return [task for task, is_open in tasks.items() if is_open]

    def as_csv(self) -> bytes:
        """Ours come first, and then the teacher's own columns."""
        headings = {key: key for key in self._columns}
        headings |= {k: t for k, t in self._old.headings.items() if k not in headings}
        table = [list(headings.values())]
        for row in self.rows:
            cells = dict(row.cells)
            if row.stamp.found:
                same = listed(self._others_alike(row), MAX_SAME)
                cells |= {"same_as": as_text(same), "stamp": str(row.stamp)}
            table.append([cells.get(key, "") for key in headings])
        return self._old.sheet._replace(rows=table).as_bytes()

    def _others_alike(self, row: Row) -> list[str]:
        """Enough of their names to tell whether there are too many for a cell."""
        alike = self._alike[row.stamp.essence] if row.stamp.essence else []
        return [r.person.name for r in alike[: MAX_SAME + 2] if r.person != row.person]

    @property
    def _columns(self) -> list[str]:
        """A released column keeps its place, so some checks stand further right."""
        game = self._game
        ids = [c.id for c in game.criteria if c.id != AGAIN]
        ids += [STYLE + id for id in game.marking.items if id not in BY_EYE]
        later = {c.id for c in game.criteria if not c.points} | {"style-prompt"}
        by_eye = [STYLE + id for id in BY_EYE if self.worth.get(id)]
        return [
            *marks.FIRST,
            *(id for id in ids if id not in later),
            "problems",
            *(id for id in ids if id in later),
            *("untried_points", "id", "late", "same_as", *by_eye),
            *("override", "comment", "final", "flag", "yes", "no", "first", "program"),
            *("stamp", AGAIN, "test_mode", *(["attempt"] if self._has_rivals else [])),
        ]

    def _kept(self, row: Row) -> Row:
        """A student who was not checked in this run; or a row of the teacher's own."""
        if not row.stamp.found:
            return row
        if not (row.stamp.worth or self._how.is_new):
            raise _unexplained(row)
        row = self._settled(row)
        if row.stamp.rules not in (None, self._how.rules):
            row = _flagged(row, OTHER_RULES).stamped(**self._rules)
        return self._totalled(row)

    def _merged(self, submission: Submission, old: Row) -> Row:
        entry, found = submission.entry, points.statuses(submission, self._game)
        old = self._settled(self._accounted_for(old, entry, found))
        is_changed = (
            old["verdict"] != submission.verdict
            if old.stamp.program is None
            else old.stamp.program != entry.program
        )
        problems = " ".join([*(c.message for c in submission.problems), entry.note])
        names, written = _names(old, entry)
        cells = old.cells | dict.fromkeys(old.stamp.found, "") | old.rulings | names
        cells["problems"] = as_text(harmless(problems.replace("\n", " ").strip()))
        cells["flag"] = old["flag"].replace(OTHER_RULES, "").strip()
        cells["late"] = "yes" if entry.late else old["late"]
        row = replace(old, cells=cells, base="").stamped(
            **self._rules,
            base=self._old.here,
            found=found,
            shares=points.shares(submission),
            written=written,
            ruled={c: cells[c].strip().lower() for c in found if cells.get(c)},
        )
        if submission.is_checked:
            work = [*old.stamp.seen, old.stamp.work, *(r.work for r in entry.rivals)]
            seen = [one for one in dict.fromkeys(work) if one not in ("", entry.work)]
            row = row.stamped(
                site=entry.site,
                sent_as=entry.sent_as,
                sent=entry.sent,
                work=entry.work,
                seen=seen[-MAX_SEEN:],
                program=entry.program,
                essence=submission.essence,
            )
        is_by_hand = row.rulings or any(row[c] for c in ("override", *EYE_COLUMNS))
        if is_changed and is_by_hand:
            row = _flagged(row, CHANGED)
        return self._totalled(row)

    def _accounted_for(self, old: Row, entry: Entry, found: points.Statuses) -> Row:
        """Where a row does not say how it was marked, checking it again may tell."""
        stamp = old.stamp
        if stamp.rules is not None or not stamp.found:
            return old
        is_same_program = stamp.program == entry.program
        if is_same_program and scheme.explains(old, found, self.worth):
            # If its own cells do not add up to its points, some were typed over.
            typed = [c for c in stamp.found if old[c].lower() in (PASS, FAIL)]
            ours = {c: found[c] for c in typed if c in found and not stamp.worth}
            return old.stamped(found={**stamp.found, **ours})
        is_moved = is_same_program and stamp.written.get("points")
        if (is_moved or not stamp.worth) and not self._how.is_new:
            raise _unexplained(old)
        return old

    @property
    def _rules(self) -> dict[str, str]:
        how = self._how
        return {"game": self._game.name, "rules": how.rules, "given": how.given}

    def _settled(self, row: Row) -> Row:
        """What was typed over our totals moves to where it is safe."""
        row = row.stamped(worth=row.stamp.worth or self.worth)
        mark, *others = row.hand_marks or [""]
        ours = {
            "verdict": points.verdict_of(row.statuses),
            "max_points": str(row.score and row.score.possible),
        }
        for other in others:
            if not is_same(other, mark):
                row = _flagged(row, f"{other} was also typed as its mark.")
        for column, now in ours.items():
            known = "", now, row.stamp.written.get(column, row[column])
            if not any(is_same(row[column], text) for text in known):
                typed = f"{row[column]} was typed as its {column}"
                row = _flagged(row, f"{typed}, which the checks decide.")
        return replace(row, cells=row.cells | {"override": mark})

    def _totalled(self, row: Row) -> Row:
        row = row.stamped(worth=self.worth, game=self._game.name)
        text, statuses, final = self._old.sheet.text, row.statuses, row.worked_out
        totals = {
            "verdict": points.verdict_of(statuses),
            "points": text(row.score.earned) if row.score else "",
            "max_points": text(row.score.possible) if row.score else "",
            "final": row["override"] or ("" if final is None else text(final)),
        }
        cells = row.cells | totals | {c: marks.shown(s) for c, s in statuses.items()}
        cells |= dict(zip(NAMING, map(as_text, row.person), strict=False))
        cells["untried_points"] = text(points.untried(statuses, self.worth))
        written = {**row.stamp.written, **totals}
        return replace(row, cells=cells).stamped(ruled=row.rulings, written=written)


def _names(old: Row, entry: Entry) -> tuple[Cells, Cells]:
    """Its cells, in which a typed id or name stays; and what we would have written."""
    ours = dict(zip(NAMING, entry.person, strict=False))
    cells = {"path": as_text(ours["path"])}
    for column, cell in zip(NAMING[:2], old.person, strict=False):
        is_typed = cell != old.stamp.written.get(column)
        text = restored(cell, ours[column]) if is_typed else ours[column]
        cells[column] = as_text(text)
    return cells, ours


def _flagged(row: Row, why: str) -> Row:
    flag = row["flag"] if why in row["flag"] else f"{row['flag']} {why}".strip()
    return replace(row, cells=row.cells | {"flag": as_text(flag)})


def _unexplained(row: Row) -> ValueError:
    return ValueError(
        f"does not say how it was marked, and this run would not give "
        f"{harmless(row['student'])} the points in row {row.line}. Give the --points, "
        f"--rules or --model that it was marked with. {scheme.REMARK}"
    )


def _as_ruled(submission: Submission, row: Row) -> Submission:
    """As the student is told it. Evidence stays only for what is still a problem."""
    if not submission.is_checked:
        return submission
    checks = []
    for check in submission.checks:
        status = row.rulings.get(check.id)
        if status and status != PASS and check.status in (FAIL, REVIEW):
            hint, message = hint_for_student(check), f"{check.message}\n{RULED}"
            check = replace(check, status=status, message=message, hint=hint)
        elif status:
            check = Check(check.id, status, RULED)
        checks.append(check)
    style = {item.id: item for item in submission.style}
    for column, status in row.rulings.items():
        if (id := column.removeprefix(STYLE)) != column:
            style[id] = Item(id, status, RULED)
    return replace(submission, checks=checks, style=list(style.values()))
