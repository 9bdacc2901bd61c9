"""The named cases of Pass or Roll: a game, the fault that it shows, and a hint."""

import random
import re
from dataclasses import replace
from typing import NamedTuple

from dicehall.check.adapter import keys, prompts
from dicehall.check.adapter.guesses import Question
from dicehall.check.adapter.trace import Trace
from dicehall.check.games.pass_or_roll import model
from dicehall.check.games.pass_or_roll.model import OPTIONS, PASSING, ROLLING, Scripts
from dicehall.check.oracle import conformance
from dicehall.check.oracle.gate import Divergence
from dicehall.check.suite import SAME_FAULT, Exam
from dicehall.check.verdict import DoesNotApply, Untried
from dicehall.model.script import ASK, DIE, Ask, Roll, Script
from dicehall.rules.pass_or_roll import PASS, Rules
from dicehall.words import plural

_DOES = {ASK: "asks", DIE: "rolls a die", "": "ends the game"}
_SHOULD = {ASK: "ask", DIE: "roll a die", "": "end the game"}
_SUMS_HINT = "Each player has a total of their own, which only their rolls change."
_ENDING_HINT = "Look at the comparison that ends the game."


class Sitting(NamedTuple):
    """`own` has the program's own target and passes, where those are plain."""

    exam: Exam
    right: Scripts
    own: Scripts

    def expect(self, script: Script, problem: str, hint: str) -> None:
        trace = self.exam.play(script)
        if trace.conforms:
            return
        at = trace.agreed
        player = script.moves[: at + 1][-1].player
        hand = {"total": 0, "passes": self.own.rules.passes}
        hand |= {s.name: s.value for s in script.until(at).shows if s.player == player}
        typed = " ".join(key or "Enter" for key in _keys(trace)) or "nothing"
        message = (
            f"{problem}\nAfter typing {typed}, player {player} has a total of "
            f"{hand['total']} and {plural(hand['passes'], 'pass', 'passes')}. "
            f"It should {_SHOULD[script.events[at : at + 1]]}; "
            f"yours {_DOES.get(trace.instead, 'asks')}."
        )
        raise conformance.departure(trace, message, hint)

    @property
    def seats(self) -> list[int]:
        """Those that can lose without another fault showing."""
        return [1, 0] if self.exam.passed("ends-at-once") else [1]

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
        if not self.exam.play(script).conforms:
            raise Untried("Not tried: rolls must be added up first.")


def sitting(exam: Exam, rules: Rules) -> Sitting:
    rules = replace(rules, sides=max(2, min(rules.sides, exam.adapter.top)))
    right, asks = Scripts(rules), _when_passing(exam, rules).find(DIE)
    if asks > 0 and asks % 2 == 0 and rules.passes:
        rules = replace(rules, passes=asks // 2)
    # Player 2 climbs by twos, which leaves two targets that would end it there.
    far, twos = Scripts(replace(rules, target=3 * rules.target)), [(2,)] * rules.target
    reached = exam.attempt(far.of([], twos * 2)).events.count(DIE) // 2 * 2
    for target in dict.fromkeys((rules.target, reached, reached - 1)):
        own = Scripts(replace(rules, target=max(1, target)))
        edges = [own.losing(1, moves) for moves in (own.exactly(), own.one_below())]
        if all(exam.attempt(script).conforms for script in edges):
            return Sitting(exam, right, own)
    return Sitting(exam, right, Scripts(rules))


def rolls(sitting: Sitting) -> str:
    right, target = sitting.right, sitting.right.rules.target
    scripts = sitting.own if sitting.edges is right else right
    conformance.require_true_labels(sitting.exam.adapter)
    for first in [], [(2,)] * ((scripts.rules.target - 2) // 2):
        script = scripts.losing(1, scripts.overshoot(*first))
        events = sitting.exam.play(script).events
        problem, hint = "Rolls are not added up by the rules.", _SUMS_HINT
        if events.startswith(DIE + ASK):
            problem = "A die is drawn before the choice, so a pass also rolls."
            hint = "Draw the die only once you know that it is needed."
        elif events == ASK + DIE:
            problem = "It ends after one turn."
            hint = "Once the functions are right, the game itself is next."
        elif events.startswith(script.events):
            problem = f"A total over {target} does not end the game."
            hint = _ENDING_HINT
        sitting.expect(script, problem, hint)
    script = scripts.losing(0, scripts.overshoot())
    if not sitting.exam.play(model.with_extra_turn(script)).conforms:
        sitting.expect(script, "Player 1's rolls are not added up.", _SUMS_HINT)
    return "Rolling only, player 2 goes over and the game ends (rows 2 and 3)."


def ends_at_once(sitting: Sitting) -> str:
    sitting.need_sums()
    sitting.expect(
        sitting.own.losing(0, sitting.own.overshoot()),
        "Player 2 plays on after player 1 has lost.",
        "Test for a loss after every turn, not only after every round.",
    )
    return "When player 1 goes over, player 2 gets no further turn (row 4)."


def exact_target(sitting: Sitting) -> str:
    sitting.need_sums()
    scripts = sitting.edges
    for seat in sitting.seats:
        problem = f"A total of exactly {scripts.rules.target} should lose."
        sitting.expect(scripts.losing(seat, scripts.exactly()), problem, _ENDING_HINT)
    return "Exactly the target loses."


def below_target(sitting: Sitting) -> str:
    sitting.need_sums()
    scripts = sitting.edges
    for seat in sitting.seats:
        problem = f"A total of {scripts.rules.target - 1} should play on."
        sitting.expect(scripts.losing(seat, scripts.one_below()), problem, _ENDING_HINT)
    return "One below the target plays on."


def a_pass(sitting: Sitting) -> str:
    sitting.need_passes()
    if not sitting.exam.passed("rolls"):
        sitting.need_sums()
    scripts = sitting.right
    for script in scripts.of([PASS], [], turns=2), scripts.of([], [PASS], turns=3):
        events = sitting.exam.play(script).events
        if events.startswith((ASK + DIE) * 2):
            problem = "A pass also rolls, but should draw no die."
            sitting.expect(script, problem, "A turn is a pass or a roll, never both.")
        elif ASK * 2 not in events[:4] and not events.startswith(script.events):
            raise Untried("Not tried: no pass could be made.")
    return "A pass draws no die."


def passes(sitting: Sitting) -> str:
    if sitting.right.rules.passes == 0:
        trace = sitting.exam.play(sitting.right.of([], [], turns=2))
        if any(keys.labelled(read.said, OPTIONS) for read in trace.reads):
            message = "With no passes it should roll unasked; yours asks."
            raise Divergence(message, "Ask only a player who has a pass.", trace)
    sitting.need_passes()
    if not sitting.exam.passed("pass"):
        raise Untried('Not tried: it depends on "A pass rolls no die".')
    sitting.need_sums()
    scripts = Scripts(replace(sitting.right.rules, target=sitting.own.rules.target))
    every = scripts.every_pass
    spread = [move for _ in every for move in ((1,), PASS)]
    hint = "Follow one player's passes from the start, turn by turn."
    for first, second in (every, every), (every, []), ([], every), (spread, spread):
        script = scripts.losing(1, scripts.overshoot(*second), first)
        sitting.expect(script, _what_passes_do(sitting), hint)
        trace = sitting.exam.play(script)
        waits = [r.events for r in trace.asides if 0 < r.events < len(trace.events)]
        if len(waits) > 1 and {trace.events[n - 1 : n + 1] for n in waits} == {DIE * 2}:
            message = "With no pass left it should roll unasked; yours waits for a key."
            raise Divergence(message, hint, trace, waits[0])
    return "The passes run out, and later rolls happen unasked (row 1)."


def other_case(sitting: Sitting) -> str:
    sitting.need_passes()
    if not (other := _other_case(sitting)):
        raise DoesNotApply("It does not use the letters P and R.")
    case = "Lower case" if other[ROLLING] == "r" else "Upper case"
    problem = f"{case} is refused or misread: p and r should work like P and R."
    for script in _openings(sitting):
        hint = "Put each answer in one case before you compare it."
        sitting.expect(model.retyped(script, other), problem, hint)
    return "Both cases work (rows 12 to 15)."


def bad_answers(sitting: Sitting) -> str:
    sitting.need_passes()
    exam, script = sitting.exam, _openings(sitting)[0]
    bad = "7" if _keys(exam.play(script))[0].isdigit() else "X"
    problem = "A bad answer is accepted, but should be asked again."
    hint = "Keep asking until the answer is one of the two."
    for times in (1, 2, 4):
        for turn in range(len(script.asks)):
            spoilt = model.with_answers(script, turn, [bad] * times)
            sitting.expect(spoilt, problem, hint)
        problem = "After a bad answer it asks again only once, or too few times."
    once = exam.play(model.with_answers(script, 0, [bad]))
    if not has_error_message(*(event.said for event in once.timeline[:2])):
        message = "A bad answer gets no error message before the question comes again."
        raise Divergence(message, "Tell the player what went wrong.", once, 0)
    if exam.passed("lower-case") and (recased := _other_case(sitting)):
        problem = "After a bad answer, lower case is refused or misread."
        for turn in range(min(3, len(script.asks))):
            other = model.with_answers(model.retyped(script, recased), turn, [bad])
            sitting.expect(other, problem, "Treat the second answer like the first.")
    # Other languages skip empty lines, and a prompt may offer Enter as a choice.
    empty = model.with_answers(script, 0, [""])
    is_python = exam.runner.source.language == "Python"
    if is_python and not _offers_enter(once) and not exam.attempt(empty).run.broke:
        sitting.expect(empty, "An empty line is a bad answer, but is accepted.", hint)
    return "Bad answers get a message, and the question again (rows 16 and 17)."


def mixed_games(sitting: Sitting) -> str:
    exam = sitting.exam
    earlier = ("rolls", "ends-at-once", "exact-target", "below-target", "passes")
    scripts = mixed(sitting.own)
    if not exam.passed(*earlier) and not all(exam.play(s).conforms for s in scripts):
        raise Untried(SAME_FAULT)
    hint = "Play that game by hand, and compare it with yours turn by turn."
    for script in scripts:
        sitting.expect(script, "A game breaks the rules.", hint)
    return "Games of mixed passes and rolls follow the rules."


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
    if not all(sitting.exam.play(script).conforms for script in scripts):
        raise Untried("Not tried: the first turns must go by the rules first.")
    return scripts


def _keys(trace: Trace) -> list[str]:
    """What was typed at its questions, as far as it followed the script."""
    asked = (read for read in trace.reads if isinstance(read.role, Question))
    return [str(read.answer) for read in asked if read.events < trace.agreed]


def _other_case(sitting: Sitting) -> dict[str, str]:
    trace = sitting.exam.play(_openings(sitting)[0])
    options = (ask.answer for ask in trace.script.asks)
    own = dict.fromkeys(OPTIONS, "") | dict(zip(options, _keys(trace), strict=False))
    is_letters = own[ROLLING] in ("R", "r") and own[PASSING] in ("P", "p")
    return {option: key.swapcase() for option, key in own.items() if is_letters}


def _offers_enter(trace: Trace) -> bool:
    lines = [line for line in trace.run.text.lower().split("\n") if "roll" in line]
    return any("" in prompts.keys(line) or "default" in line for line in lines)


def _when_passing(exam: Exam, rules: Rules) -> str:
    """The events of a game in which the players pass for as long as they are asked."""
    asks = [Ask(OPTIONS, PASSING)] * (4 * rules.passes + 20)
    return exam.attempt(Script((*asks, *[Roll((1,), rules.sides)] * 4), False)).events


def _what_passes_do(sitting: Sitting) -> str:
    events = _when_passing(sitting.exam, sitting.right.rules)
    asks, right = events.find(DIE), sitting.right.rules.passes
    if asks < 0:
        return "The passes never run out: it keeps asking, and never rolls unasked."
    if ASK in events[asks + 2 :]:
        return "It asks a player who has no pass left, but should roll unasked."
    if asks % 2 == 0 and asks != 2 * right:
        passes = plural(right, "pass", "passes")
        return f"Each player should get {passes}; yours get {asks // 2}."
    return "The passes are not counted by the rules."
