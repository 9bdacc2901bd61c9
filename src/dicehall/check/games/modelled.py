"""A game that is nothing but a model: its cases and its messages come from that."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from operator import attrgetter
from typing import Any

from dicehall.check.adapter.table import MAY, SERIES
from dicehall.check.adapter.trace import Trace
from dicehall.check.games.game import Game, PlanRow, TestRun
from dicehall.check.model.alphabet import Alphabet
from dicehall.check.model.cases import ANY_FACE, Cases
from dicehall.check.oracle import conformance, meaning, names, outcomes, seating, values
from dicehall.check.oracle.gate import Divergence
from dicehall.check.oracle.outcomes import Telling
from dicehall.check.oracle.players import Labels
from dicehall.check.suite import SAME_FAULT, Criterion, Exam
from dicehall.check.verdict import DoesNotApply, Review, Untried
from dicehall.model import plan, telling
from dicehall.model.script import Freedoms, Script
from dicehall.model.shrinking import shrunk
from dicehall.model.source import Model, Playing
from dicehall.words import plural


class Modelled(Game):
    def __init__(self, name: str, text: str) -> None:
        self.cases = Cases(model := Model(name, text))
        self.name, self.title, self.about = name, model.title, model.about

    @cached_property
    def alphabet(self) -> Alphabet:
        return self.cases.alphabet()

    @property
    def test_note(self) -> str:  # type: ignore[override]
        names = ", ".join(f'"{name}"' for name in sorted(self.alphabet.freedoms[-1]))
        return names and f"These games take none of the freedoms: {names}."

    def try_out(self) -> None:
        for freedoms in self.alphabet.freedoms:
            self.cases.of(freedoms, ANY_FACE)

    def own_criteria(self) -> list[Criterion]:
        return [
            Criterion("rules", "Plays by the rules", self._rules, 6),
            Criterion("outcomes", "Tells each outcome rightly", self._outcomes, 2),
            Criterion("values-shown", "Prints the right values", self._values),
            self.dice_shown(),
            *([self.names_shown()] if self.alphabet.players else []),
        ]

    def plan(self) -> list[PlanRow]:
        return [row for row, _ in self._plan(frozenset(), ANY_FACE)]

    def test_run(self, exam: Exam) -> TestRun:
        rows, screens = [], []
        for row, script in self._plan(*self._way(exam)):
            trace = exam.attempt(script)
            did = "asks, rolls and ends as expected"
            if not trace.conforms:
                does = telling.DOES.get(trace.instead, "asks")
                did = f"{does} at step {trace.agreed + 1}"
            rows.append(row._replace(actual=f"it {did}", ok=trace.conforms))
            screens.append((row.description, trace.run.transcript()))
        return TestRun(rows, screens)

    def sample_games(self, exam: Exam) -> list[Trace]:
        return exam.followed(self._scripts(exam))

    def _plan(self, freedoms: Freedoms, top: int) -> Iterator[tuple[PlanRow, Script]]:
        rows = plan.rows(self.cases.model, self.cases.of(freedoms, top), top)
        for number, (title, script) in enumerate(rows, 1):
            told = telling.inputs(script), telling.result(script)
            yield PlanRow(f"{number}. {title}", *told), script

    def _way(self, exam: Exam) -> tuple[Freedoms, int]:
        """The freedoms that it takes, and the highest face that it can be dealt."""
        freedoms, sides = exam.adapter.table.chosen[MAY], max(self.alphabet.sides)
        return freedoms, self.cases.top(freedoms, exam.adapter.top, sides)

    def _scripts(self, exam: Exam) -> list[Script]:
        return [case.script for case in self.cases.of(*self._way(exam))]

    def _planned(self, exam: Exam) -> list[Script]:
        return [script for _, script in self._plan(*self._way(exam))]

    def _shrunk(self, exam: Exam, game: Trace, shows: Callable[[Trace], Any]) -> Trace:
        """The shortest game that still shows something."""
        play, top = exam.adapter.try_out, exam.adapter.top

        def fails(shorter: Playing) -> bool:
            trace = play(shorter.script)
            return not trace.run.broke and bool(shows(trace))

        return play(shrunk(self.cases.model, game.script, top, fails))

    def _rules(self, exam: Exam) -> str:
        traces = []
        for trace in map(exam.play, self._scripts(exam)):
            if not trace.conforms:
                shortest = self._shrunk(exam, trace, lambda again: not again.conforms)
                found = conformance.departure(shortest)
                found.example = self._first_sign(exam, shortest)
                found.share = _share(exam, self._planned(exam), attrgetter("conforms"))
                raise found
            traces.append(trace)
        conformance.require_true_labels(exam.adapter)
        told = [meaning.is_final(t.ending) for t in traces if t.script.ending]
        if exam.adapter.table.chosen.get(SERIES) and told and not any(told):
            message = "It seems to start another game, but no ending could be read."
            raise Review(message, "", traces[0].run.excerpt())
        return f"{plural(len(traces), 'game')} went by the rules."

    def _first_sign(self, exam: Exam, trace: Trace) -> Divergence | None:
        """A game that ends wrongly has often printed something wrong before."""
        traces = list(map(exam.attempt, self._scripts(exam)))
        labels = seating.labels(exam.adapter, traces)

        def misnamed(trace: Trace) -> list[names.Address]:
            return [a for a in names.addresses(trace, labels) if a.named != a.player]

        signs = [
            claim.divergence(self._shrunk(exam, trace, claim.first_wrong))
            for claim, _ in values.slips(exam.once(self._sightings))
            if claim.is_rare and claim.first_wrong(trace)
        ]
        named = {a.named for one in traces for a in names.addresses(one, labels)}
        is_rare = len(named) > 1 and not any(t.conforms and misnamed(t) for t in traces)
        if is_rare and misnamed(trace):
            signs += [misnamed(self._shrunk(exam, trace, misnamed))[0].divergence()]
        signs += [
            self._mistold(exam, told, labels)
            for told in outcomes.plainly_told(self.alphabet.outcomes, trace)
            if told.instead and told.event < trace.agreed - 1
        ]
        return min(signs, key=lambda sign: sign.event or 0, default=None)

    def _sightings(self, exam: Exam) -> list[values.Sighting]:
        traces = list(map(exam.attempt, self._scripts(exam)))
        shown = dict.fromkeys(show.name for t in traces for show in t.script.shows)
        labels = seating.labels(exam.adapter, traces)
        return [values.Sighting(name, traces, labels) for name in shown]

    def _values(self, exam: Exam) -> str:
        if not (sightings := exam.once(self._sightings)):
            raise DoesNotApply("This game has no value to show.")
        for claim, trace in values.slips(sightings):
            if not (exam.passed("rules") or (claim.is_rare and claim.is_plain)):
                raise Untried(SAME_FAULT)
            raise claim.divergence(self._shrunk(exam, trace, claim.first_wrong))
        self.sample_games(exam)  # A pass needs some game that went by the rules.
        return values.passed(sightings)

    def _outcomes(self, exam: Exam) -> str:
        scripts = self._scripts(exam)
        if not any(beat.says for script in scripts for beat in script.beats):
            raise DoesNotApply("This game has no outcome to tell.")
        traces = self.sample_games(exam)
        every = frozenset(outcome for script in scripts for outcome in script.outcomes)
        labels = seating.labels(exam.adapter, traces, guess=True)

        def mistold(traces: list[Trace]) -> list[Telling]:
            wrong = outcomes.contradicted(traces)
            return wrong or outcomes.mistold(exam.adapter, traces, every)

        with exam.unless_explained_by("rules"):
            if wrong := mistold(traces):
                rows = [row for row in self._planned(exam) if row.outcomes] or scripts
                spoilt = {t.trace for t in mistold(exam.followed([*scripts, *rows]))}
                share = _share(exam, rows, lambda trace: trace not in spoilt)
                raise replace(self._mistold(exam, wrong[0], labels), share=share)
            if count := outcomes.miscounted(traces):
                message = f'Its tally counts "{count.outcome}" as "{count.instead}".'
                found = Divergence(message, "Which count goes up?", count.trace)
                raise replace(found, share=1 - 1 / len(every))
        if {outcome for trace in traces for outcome in trace.script.outcomes} != every:
            raise Untried("Not tried: some outcomes could not be reached.")
        if not (every or outcomes.are_told(traces)):
            raise DoesNotApply("No outcome can be read, which is no fault.")
        return "Each outcome is told, and no other."

    def _mistold(self, exam: Exam, wrong: Telling, labels: Labels) -> Divergence:
        read = partial(meaning.told, outcomes=self.alphabet.outcomes, labels=labels)
        outcome, _, trace, event, _, instead, is_plain = wrong

        def ends_so(game: Trace) -> bool:
            is_same = game.is_whole and game.script.ending == outcome
            return is_same and read(game.ending) == {instead}

        def is_mended(again: Trace) -> bool:
            was, now = (read(t.between(event, event + 1)) for t in (trace, again))
            return again.conforms and now <= {outcome} and now != was

        if ends_so(trace):
            trace = self._shrunk(exam, trace, ends_so)
            event = len(trace.events) - 1
        yours = f'says "{instead}"' if instead else "does not tell it"
        after = telling.standing(trace.script, event + 1)
        message = f'{after}, the outcome is "{outcome}"; yours {yours}.'
        hint = "Which test chooses the message, and are the values that it tests right?"
        return Divergence(message, hint, trace, event, is_mended, is_plain)


def _share(exam: Exam, rows: list[Script], holds: Callable[[Trace], bool]) -> float:
    """A fault that none of the rows shows is one row more."""
    held = [holds(exam.attempt(row)) for row in rows]
    return sum(held) / max(len(held), sum(held) + 1)
