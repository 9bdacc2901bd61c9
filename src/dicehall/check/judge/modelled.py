"""A game that is nothing but a model: its cases and its messages come from that."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from dicehall.check.drive import faces
from dicehall.check.drive.script import Freedoms, Outline, Say, Script, Show
from dicehall.check.judge import meaning, outcomes, printed, telling
from dicehall.check.judge.cases import ANY_FACE, Cases
from dicehall.check.judge.exam import Criterion, Exam
from dicehall.check.judge.game import Game, Row, TestRun
from dicehall.check.judge.model import Model
from dicehall.check.judge.outcomes import Telling
from dicehall.check.judge.players import Games
from dicehall.check.judge.verbs import moves_of
from dicehall.check.verdict import Broken, DoesNotApply, Fail, Review, Untried
from dicehall.words import plural


class Modelled(Game):
    def __init__(self, name: str, text: str) -> None:
        self.cases = Cases(Model(text))
        title, _, self.about = self.cases.model.about.partition("\n")
        if len(title) > 40 or not title:
            title, self.about = name, self.cases.model.about
        self.name, self.title = name, title.rstrip(".")
        self.about = self.about.strip()

    @cached_property
    def outline(self) -> Outline:
        return self.cases.outline()

    @property
    def test_note(self) -> str:  # type: ignore[override]
        names = ", ".join(f'"{name}"' for name in sorted(self.outline.freedoms[-1]))
        return names and f"These games take none of the freedoms: {names}."

    def try_out(self) -> None:
        for freedoms in self.outline.freedoms:
            self.cases.of(freedoms, ANY_FACE)

    def own_criteria(self) -> list[Criterion]:
        either_way = partial(partial, self._either_way)
        return [
            Criterion("rules", "Plays by the rules", either_way(self._rules), 6),
            Criterion(
                "outcomes", "Tells each outcome rightly", either_way(self._outcomes), 2
            ),
            Criterion(
                "values-shown", "Prints the right values", either_way(self._values)
            ),
            self.dice_shown(),
            *([self.names_shown()] if self.outline.players else []),
        ]

    def plan(self) -> list[Row]:
        return [row for row, _ in self._plan(self.outline.freedoms[0])]

    def test_run(self, exam: Exam) -> TestRun:
        rows, screens = [], []
        for row, script in self._plan(exam.habits.freedoms):
            played = exam.attempt(script)
            at = played.departure(script)
            actual = "it asks, rolls and ends as expected"
            if at is not None:
                did = played.events[at : at + 1]
                actual = f"it {telling.DOES.get(did, 'asks')} at step {at + 1}"
            rows.append(row._replace(actual=actual, ok=at is None))
            screens.append((row.description, played.run.transcript()))
        return TestRun(rows, screens)

    def sample_games(self, exam: Exam, freedoms: Freedoms | None = None) -> Games:
        fitted = exam.habits.freedoms if freedoms is None else freedoms
        return printed.followed(exam, self._scripts(exam, fitted))

    def random_moves(self, exam: Exam) -> Iterator[str]:
        choices, numbers = self.outline.choices, list(self.outline.numbers[:1000])
        random.shuffle(numbers)
        yield from () if choices else map(str, numbers)
        while choices:
            yield random.choice([choices[0][0], choices[0][0], *choices[0]])

    def _plan(self, freedoms: Freedoms) -> list[tuple[Row, Script]]:
        rows = []
        for number, (script, *_) in enumerate(self.cases.branches(freedoms), 1):
            said = script.outcomes
            ending = f', ending in "{said[-1]}"' if said else ""
            title = (
                f"{number}. A game of {plural(len(moves_of(script)), 'move')}{ending}"
            )
            rows.append(
                (Row(title, telling.inputs(script), telling.result(script)), script)
            )
        return rows

    def _scripts(self, exam: Exam, freedoms: Freedoms) -> list[Script]:
        top = self.cases.top(freedoms, exam.habits.top, max(self.outline.sides))
        return [case.script for case in self.cases.of(freedoms, top)]

    def _either_way(self, check: Callable[[Exam, Freedoms], str], exam: Exam) -> str:
        """The probes may fit another freedom too, or another order of unseen faces."""
        habits = exam.habits
        try:
            return check(exam, habits.freedoms)
        except Fail:
            freer = [f for f in self.outline.freedoms if f != habits.freedoms]
            others = [(exam, freedoms) for freedoms in freer]
            others += [
                (exam.with_habits(replace(habits, dice=dice)), habits.freedoms)
                for dice in faces.renumbered(habits.dice, self.outline)
                if dice.top(self.outline.sides) == habits.top
            ]
            for other, freedoms in others:
                if self._may_follow(other, freedoms):
                    with suppress(Fail):
                        return check(other, freedoms)
            # Or the message may blame it for a freedom that it is right to take.
            nearest = max([habits.freedoms, *freer], key=partial(self._share, exam))
            if nearest != habits.freedoms:
                with suppress(Review):
                    check(exam, nearest)
            raise

    def _share(self, exam: Exam, freedoms: Freedoms) -> float:
        """Of the cases, those that it follows."""
        scripts = self._scripts(exam, freedoms)
        return sum(exam.attempt(one).follows(one) for one in scripts) / len(scripts)

    def _may_follow(self, exam: Exam, freedoms: Freedoms) -> bool:
        """Whether it follows some games, and none of the rest counts against it."""

        def scripts() -> Iterator[Script]:
            yield from self.outline.probes(freedoms, exam.habits.top)
            yield from self._scripts(exam, freedoms)  # Slow to make, so only now.

        followed = False
        for script in scripts():
            if exam.attempt(script).run.broke:
                return False
            with suppress(Review):
                if exam.departure(script) is not None:
                    return False
                followed = True
        return followed

    def _rules(self, exam: Exam, freedoms: Freedoms) -> str:
        scripts = self._scripts(exam, freedoms)
        exam.require_true_labels(scripts)
        for script in scripts:
            if exam.departure(script) is not None:
                raise self._explained(exam, script, freedoms)
        return f"{plural(len(scripts), 'game')} went by the rules."

    def _explained(self, exam: Exam, script: Script, freedoms: Freedoms) -> Fail:
        def fails(shorter: Script) -> bool:
            with suppress(Review, Broken):
                return (
                    not exam.attempt(shorter).run.broke
                    and exam.departure(shorter) is not None
                )
            return False

        script = self.cases.shrunk(script, freedoms, exam.habits.top, fails)
        at = exam.departure(script) or 0
        message = telling.departure(script, at, exam.play(script).events[at : at + 1])
        hint = "Play that game by hand, and compare it with yours step by step."
        return exam.fail(message, hint, script, at)

    def _outcomes(self, exam: Exam, freedoms: Freedoms) -> str:
        scripts = self._scripts(exam, freedoms)
        if not any(isinstance(s, Say) for script in scripts for s in script.steps):
            raise DoesNotApply("This game has no outcome to tell.")
        games = self.sample_games(exam, freedoms)
        every = {outcome for script in scripts for outcome in script.outcomes}
        labels = printed.labels(exam, games)
        with exam.unless_explained_by("rules"):
            wrong, is_told = outcomes.contradicted(games)
            if wrong := wrong or outcomes.mistold(games, labels, every):
                raise self._mistold(exam, freedoms, wrong, labels, every)
            if wrong := outcomes.miscounted(games):
                message = f'Its tally counts "{wrong.outcome}" as "{wrong.instead}".'
                raise exam.fail(message, "Which count goes up?", wrong.script)
        if {outcome for script, _ in games for outcome in script.outcomes} != every:
            raise Untried("Not tried: some outcomes could not be reached.")
        if not (every or is_told):
            raise DoesNotApply(
                "It tells no outcome that can be read, which is no fault."
            )
        return "Each outcome is told, and no other."

    def _mistold(
        self,
        exam: Exam,
        freedoms: Freedoms,
        wrong: Telling,
        labels: list[str],
        names: set[str],
    ) -> Fail:
        def fails(script: Script) -> bool:
            played, last = exam.attempt(script), len(script.events)
            told = meaning.told(played.between(last - 1, last), names, labels)
            is_same = Say(wrong.outcome) in script.steps[-2:] and told == {
                wrong.instead
            }
            return script.finished and played.follows(script) and is_same

        script, event = wrong.script, wrong.event
        if fails(script):
            script = self.cases.shrunk(script, freedoms, exam.habits.top, fails)
            event = len(script.events) - 1
        yours = f'says "{wrong.instead}"' if wrong.instead else "does not tell it"
        message = (
            f"{telling.after(script, event + 1)}{telling.standing(script, event + 1)}, "
            f'the outcome is "{wrong.outcome}"; yours {yours}.'
        )
        hint = "Which test chooses the message, and are the values that it tests right?"
        return exam.fail(message, hint, script, event)

    def _values(self, exam: Exam, freedoms: Freedoms) -> str:
        steps = [s for script in self._scripts(exam, freedoms) for s in script.steps]
        names = dict.fromkeys(step.name for step in steps if isinstance(step, Show))
        if not names:
            raise DoesNotApply("This game has no value to show.")
        with exam.unless_explained_by("rules"):
            return printed.values(exam, self.sample_games(exam, freedoms), names)
