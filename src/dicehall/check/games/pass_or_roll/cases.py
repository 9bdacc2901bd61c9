"""The named cases of Pass or Roll: a game, the fault that it shows, and a hint."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from dicehall.check.drive import keys, prompts
from dicehall.check.drive.played import Played
from dicehall.check.drive.script import ASK, DIE, Ask, Roll, Script, Show
from dicehall.check.games.pass_or_roll.model import (
    OPTIONS,
    PASSING,
    ROLLING,
    Scripts,
    retyped,
    with_answers,
)
from dicehall.check.judge import telling
from dicehall.check.judge.exam import SAME_FAULT, Exam
from dicehall.check.verdict import DoesNotApply, Untried
from dicehall.rules.pass_or_roll import PASS
from dicehall.words import plural

_DOES = {ASK: "asks", DIE: "rolls a die", "": "ends the game"}
_SHOULD = {ASK: "ask", DIE: "roll a die", "": "end the game"}
_ENDING_HINT = "Look at the comparison that ends the game."


class Case(NamedTuple):
    script: Script
    problem: str
    hint: str


class Sitting(NamedTuple):
    """`own` has the program's own target and passes, where those are plain."""

    exam: Exam
    right: Scripts
    own: Scripts

    def expect(self, case: Case) -> None:
        script, exam = case.script, self.exam
        if (at := exam.departure(script)) is None:
            return
        before, rest = telling.split(script, at)
        moves = [step for step in script.steps if isinstance(step, Ask | Roll)]
        player = moves[min(at, len(moves) - 1)].player
        hand = {"total": 0, "passes": self.own.rules.passes}
        hand |= {
            s.name: s.value
            for s in before
            if isinstance(s, Show) and s.player == player
        }
        answers = [
            exam.habits.key(s.answer) or s.answer for s in before if isinstance(s, Ask)
        ]
        typed = " ".join(key or "Enter" for key in answers) or "nothing"
        did, should = exam.play(script).events[at : at + 1], script.events[at : at + 1]
        message = (
            f"{case.problem}\nAfter typing {typed}, player {player} has a total of "
            f"{hand['total']} and {plural(hand['passes'], 'pass', 'passes')}. "
            f"It should {_SHOULD[should]}; yours {_DOES[did]}."
        )
        raise exam.fail(message, case.hint, script, at)

    @property
    def seats(self) -> list[int]:
        """Those that can lose without another fault showing."""
        return [1, 0] if self.exam.passed("ends-at-once") else [1]

    @property
    def own_target(self) -> Scripts:
        return Scripts(replace(self.right.rules, target=self.own.rules.target))

    @property
    def edges(self) -> Scripts:
        """A target that is off by one is a fault of the edges, not of the sums."""
        is_near = abs(self.own.rules.target - self.right.rules.target) < 2
        return self.right if is_near else self.own

    def need_passes(self) -> None:
        if self.right.rules.passes == 0:
            raise DoesNotApply("These rules have no passes, so nothing is asked.")

    def need_sums(self) -> None:
        script = self.own.losing(1, self.own.overshoot())
        if not self.exam.play(script).follows(script):
            raise Untried("Not tried: rolls must be added up first.")


def sitting(exam: Exam, right: Scripts) -> Sitting:
    right = Scripts(
        replace(right.rules, sides=max(2, min(right.rules.sides, exam.habits.top)))
    )
    rules = right.rules
    asks = _asks_when_passing(exam, right)
    if asks and asks % 2 == 0 and asks < _plenty(right) and rules.passes:
        rules = replace(rules, passes=asks // 2)
    # Player 2 climbs by twos, which leaves two targets that would end it there.
    far = Scripts(replace(rules, target=3 * rules.target)).of(
        [], [(2,)] * 2 * rules.target
    )
    reached = exam.attempt(far).events.count(DIE) // 2 * 2
    for target in dict.fromkeys((rules.target, reached, reached - 1)):
        own = Scripts(replace(rules, target=max(1, target)))
        edges = [own.losing(1, moves) for moves in (own.exactly(), own.one_below())]
        if all(exam.attempt(script).follows(script) for script in edges):
            return Sitting(exam, right, own)
    return Sitting(exam, right, Scripts(rules))


def rolls(sitting: Sitting) -> Iterator[Case]:
    right, target = sitting.right, sitting.right.rules.target
    scripts = sitting.own if sitting.edges is right else right
    for first in [], [(2,)] * ((scripts.rules.target - 2) // 2):
        script = scripts.losing(1, scripts.overshoot(*first))
        sitting.exam.require_true_labels([script])
        events = sitting.exam.play(script).events
        if events.startswith(DIE + ASK):
            problem = "A die is drawn before the choice, so a pass also rolls."
            yield Case(
                script, problem, "Draw the die only once you know that it is needed."
            )
        elif events.startswith(script.events):
            yield Case(
                script, f"A total over {target} does not end the game.", _ENDING_HINT
            )
        else:
            hint = (
                "Each player has a total of their own, which only their rolls change."
            )
            yield Case(script, "Rolls are not added up by the rules.", hint)


def ends_at_once(sitting: Sitting) -> Iterator[Case]:
    sitting.need_sums()
    yield Case(
        sitting.own.losing(0, sitting.own.overshoot()),
        "Player 2 plays on after player 1 has lost.",
        "Test for a loss after every turn, not only after every round.",
    )


def exact_target(sitting: Sitting) -> Iterator[Case]:
    sitting.need_sums()
    scripts = sitting.edges
    for seat in sitting.seats:
        problem = f"A total of exactly {scripts.rules.target} should lose."
        yield Case(scripts.losing(seat, scripts.exactly()), problem, _ENDING_HINT)


def below_target(sitting: Sitting) -> Iterator[Case]:
    sitting.need_sums()
    scripts = sitting.edges
    for seat in sitting.seats:
        problem = f"A total of {scripts.rules.target - 1} should play on."
        yield Case(scripts.losing(seat, scripts.one_below()), problem, _ENDING_HINT)


def a_pass(sitting: Sitting) -> Iterator[Case]:
    sitting.need_passes()
    if not sitting.exam.passed("rolls"):
        sitting.need_sums()
    for script in (
        sitting.right.of([PASS], [], turns=2),
        sitting.right.of([], [PASS], turns=3),
    ):
        events = sitting.exam.play(script).events
        if events.startswith((ASK + DIE) * 2):
            problem = "A pass also rolls, but should draw no die."
            yield Case(script, problem, "A turn is a pass or a roll, never both.")
        elif ASK * 2 not in events[:4] and not events.startswith(script.events):
            raise Untried("Not tried: no pass could be made.")


def passes(sitting: Sitting) -> Iterator[Case]:
    if sitting.right.rules.passes == 0:
        script = sitting.right.of([], [], turns=2)
        if any(keys.labelled(r.said, OPTIONS) for r in sitting.exam.play(script).reads):
            message = (
                "These rules have no passes, so it should roll unasked; yours asks."
            )
            raise sitting.exam.fail(
                message, "Ask only a player who has a pass.", script
            )
    sitting.need_passes()
    sitting.need_sums()
    scripts, exam = sitting.own_target, sitting.exam
    every = scripts.every_pass
    spread = [move for _ in every for move in ((1,), PASS)]
    hint = "Follow one player's passes from the start, turn by turn."
    for first, second in (every, every), (every, []), ([], every), (spread, spread):
        script = scripts.losing(1, scripts.overshoot(*second), first)
        yield Case(script, _what_passes_do(sitting), hint)
        played = exam.play(script)
        unasked = [n for n in played.waits if played.events[n - 1 : n + 1] == DIE * 2]
        if len(unasked) > 1 and len(unasked) == len(played.waits[: len(unasked)]):
            message = "With no pass left it should roll unasked; yours waits for a key."
            raise exam.fail(message, hint, script, unasked[0])


def other_case(sitting: Sitting) -> Iterator[Case]:
    sitting.need_passes()
    if not (other := _other_case(sitting.exam)):
        raise DoesNotApply("It does not use the letters P and R.")
    case = "Lower case" if other[ROLLING] == "r" else "Upper case"
    problem = f"{case} is refused or misread: p and r should work like P and R."
    for script in _openings(sitting):
        hint = "Put each answer in one case before you compare it."
        yield Case(retyped(script, other), problem, hint)


def bad_answers(sitting: Sitting) -> Iterator[Case]:
    sitting.need_passes()
    exam, script = sitting.exam, _openings(sitting)[0]
    bad = "7" if str(exam.habits.key(ROLLING)).isdigit() else "X"
    problem = "A bad answer is accepted, but should be asked again."
    hint = "Keep asking until the answer is one of the two."
    for times in (1, 2, 4):
        for turn in range(len(script.asks)):
            yield Case(with_answers(script, turn, [bad] * times), problem, hint)
        problem = "After a bad answer it asks again only once, or too few times."
    once = with_answers(script, 0, [bad])
    played = exam.play(once)
    if not has_error_message(*(event.said for event in played.timeline[:2])):
        message = "A bad answer gets no error message before the question comes again."
        raise exam.fail(message, "Tell the player what went wrong.", once, 0)
    if exam.passed("lower-case") and (recased := _other_case(exam)):
        problem = "After a bad answer, lower case is refused or misread."
        for turn in range(min(3, len(script.asks))):
            other = with_answers(retyped(script, recased), turn, [bad])
            yield Case(other, problem, "Treat the second answer like the first.")
    # Other languages skip empty lines, and a prompt may offer Enter as a choice.
    empty = with_answers(script, 0, [""])
    is_python = exam.runner.source.language == "Python"
    if is_python and not _offers_enter(played) and not exam.attempt(empty).run.broke:
        yield Case(empty, "An empty line is a bad answer, but is accepted.", hint)


def mixed_games(sitting: Sitting) -> Iterator[Case]:
    exam = sitting.exam
    earlier = ("rolls", "ends-at-once", "exact-target", "below-target", "passes")
    scripts = mixed(sitting.own)
    if not exam.passed(*earlier) and not all(exam.play(s).follows(s) for s in scripts):
        raise Untried(SAME_FAULT)
    hint = "Play that game by hand, and compare it with yours turn by turn."
    for script in scripts:
        yield Case(script, "A game breaks the rules.", hint)


def mixed(scripts: Scripts) -> list[Script]:
    chance, rules = random.Random(0), scripts.rules
    moves = [PASS, PASS, *((face,) for face in range(1, rules.sides + 1))]
    games = scripts.every_ending()
    for _ in range(12):
        first, second = (chance.choices(moves, k=rules.target) for _ in range(2))
        games.append(scripts.of(first, second))
    return games


def has_error_message(before: str, after: str) -> bool:
    """After a bad answer it must say something that the question alone does not."""
    first, second = (re.findall(r"\w+", said) for said in (before, after))
    return first[len(first) - len(second) :] != second


def _openings(sitting: Sitting) -> list[Script]:
    scripts = sitting.own.openings()
    if not all(sitting.exam.play(script).follows(script) for script in scripts):
        raise Untried("Not tried: the first turns must go by the rules first.")
    return scripts


def _other_case(exam: Exam) -> dict[str, str]:
    own = {option: exam.habits.key(option) or "" for option in OPTIONS}
    is_letters = own[ROLLING] in ("R", "r") and own[PASSING] in ("P", "p")
    return {option: key.swapcase() for option, key in own.items() if is_letters}


def _offers_enter(played: Played) -> bool:
    lines = [line for line in played.run.text.lower().split("\n") if "roll" in line]
    return any("" in prompts.keys(line) or "default" in line for line in lines)


def _plenty(scripts: Scripts) -> int:
    return 4 * scripts.rules.passes + 20


def _when_passing(exam: Exam, scripts: Scripts) -> str:
    """The events of a game in which the players pass for as long as they are asked."""
    steps = [Ask(OPTIONS, PASSING)] * _plenty(scripts) + [
        Roll((1,), scripts.rules.sides)
    ] * 4
    return exam.attempt(Script(tuple(steps), finished=False)).events


def _asks_when_passing(exam: Exam, scripts: Scripts) -> int:
    return len(_when_passing(exam, scripts).partition(DIE)[0])


def _what_passes_do(sitting: Sitting) -> str:
    events = _when_passing(sitting.exam, sitting.right)
    asks, right = len(events.partition(DIE)[0]), sitting.right.rules.passes
    if asks >= _plenty(sitting.right):
        return "The passes never run out: it keeps asking, and never rolls unasked."
    if ASK in events[asks + 2 :]:
        return "It asks a player who has no pass left, but should roll unasked."
    if asks % 2 == 0 and asks != 2 * right:
        passes = plural(right, "pass", "passes")
        return f"Each player should get {passes}; yours get {asks // 2}."
    return "The passes are not counted by the rules."
