"""Judge a Pass or Roll program by the order in which it asks and draws."""

import random
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, partial
from os.path import commonprefix

from dicehall.check import fairness, functions, prompts, winner
from dicehall.check.findings import Broken, DoesNotApply, Fail, Findings, Review
from dicehall.check.turns import ASK, DIE, STRANGE, Played, Script, Table
from dicehall.rules import Move
from dicehall.rules.pass_or_roll import PASS
from dicehall.words import plural, spaced

_DOES = {ASK: "asks", DIE: "rolls a die", "": "ends the game"}
_SHOULD = {ASK: "ask", DIE: "roll a die", "": "end the game"}
_ENDING_HINT = "Look at the comparison that ends the game."


class PassOrRoll:
    """Most checks let player 2 lose by a margin, so that a failure has one cause."""

    def __init__(self, table: Table) -> None:
        self.table, self.rules = table, table.rules
        self.rows = functions.Rows(table.runner, table.rules, table.dialogue)
        self.every_pass = [PASS] * self.rules.passes
        self._other_case: list[str] = []
        self._seats = [1]  # Those that can lose without another fault showing.

    def judge(self, findings: Findings) -> None:
        attempt, table, runner = findings.attempt, self.table, self.table.runner
        attempt("play-turn", self.rows.check_pair)
        attempt("dice", table.connect, "play-turn")
        both = [table.typist(), table.passer()]
        attempt("dice-range", partial(fairness.check_range, runner, both, 1), "dice")
        attempt(
            "dice-seeding", partial(fairness.check_seeding, runner, both[0], 1), "dice"
        )
        attempt("rolls", self.check_rolls, "dice-range")
        attempt("ends-at-once", self.check_ends_at_once, "rolls")
        attempt("exact-target", self.check_exact_target, "rolls")
        attempt("below-target", self.check_below_target, "rolls")
        attempt("pass", self.check_pass, "rolls")
        attempt("passes", self.check_passes, "pass")
        attempt("lower-case", self.check_case, "passes")
        attempt("bad-answers", self.check_bad_answers, "passes")
        endings = ("ends-at-once", "exact-target", "below-target")
        attempt("mixed-games", self.check_mixed_games, "passes", *endings)
        attempt("winner", self.check_winner, "ends-at-once")
        if findings.passed("play-turn"):
            attempt("play-turn", self.rows.check_play_turn, "passes", "rolls")
        answers = ("lower-case", "bad-answers", "rolls")
        attempt("pass-or-roll", self.rows.check_pass_or_roll, *answers)

    def climb(self, total: int) -> list[Move]:
        """The fewest rolls that make this total."""
        highest, rest = divmod(max(0, total), self.rules.sides)
        return [(face,) for face in [self.rules.sides] * highest + [rest] if face]

    def overshoot(self, *first: Move) -> list[Move]:
        """These moves, and then rolls that jump the target without touching it."""
        short = self.rules.target - 2 - sum(map(sum, first))
        return [*first, *self.climb(short), (self.rules.sides,)]

    def losing(
        self, seat: int, moves: Iterable[Move], other: Iterable[Move] = ()
    ) -> Script:
        return self.table.script(*((other, moves) if seat else (moves, other)))

    def play(self, script: Script) -> Played:
        return self.table.play(script.answers, script.faces)

    def expect(self, script: Script, problem: str, hint: str) -> Played:
        played = self.play(script)
        if played.follows(script):
            return played
        at = len(commonprefix([played.events, script.events]))
        did, should = played.events[at : at + 1], script.events[at : at + 1]
        excerpt = played.run.excerpt(end=[*played.places[at + 1 :], None][0])
        if did == STRANGE:
            raise Review("It asked something unexpected in mid-game.", "", excerpt)
        state = script.states[at]
        seat = state.turn if should else 1 - state.turn
        total, passes = state.hands[seat]
        answers = script.answers[: script.events.count(ASK, 0, at)]
        typed = " ".join(answer or "Enter" for answer in answers) or "nothing"
        raise Fail(
            f"{problem}\nAfter typing {typed}, player {seat + 1} has a total of "
            f"{total} and {plural(passes, 'pass', 'passes')}. "
            f"It should {_SHOULD[should]}; yours {_DOES[did]}.",
            hint,
            excerpt,
            spaced(played.run.faces[: script.events.count(DIE, 0, at) + 1]),
        )

    def check_rolls(self) -> str:
        twos = [(2,)] * ((self.rules.target - 2) // 2)
        for moves in self.overshoot(), self.overshoot(*twos):
            script = self.losing(1, moves)
            events = self.play(script).events
            problem = "Rolls are not added up by the rules."
            hint = (
                "Each player has a total of their own, which only their rolls change."
            )
            if events.startswith(DIE + ASK):
                problem = "A die is drawn before the choice, so a pass also rolls."
                hint = "Draw the die only once you know that it is needed."
            elif events.startswith(script.events):
                problem = f"A total over {self.rules.target} does not end the game."
                hint = _ENDING_HINT
            self.expect(script, problem, hint)
        return "Rolling only, player 2 goes over and the game ends (rows 2 and 3)."

    def check_ends_at_once(self) -> str:
        problem = "Player 2 plays on after player 1 has lost."
        hint = "Test for a loss after every turn, not only after every round."
        self.expect(self.losing(0, self.overshoot()), problem, hint)
        self._seats.append(0)
        return "When player 1 goes over, player 2 gets no further turn (row 4)."

    def check_exact_target(self) -> str:
        problem = f"A total of exactly {self.rules.target} should lose."
        for seat in self._seats:
            self.expect(self.losing(seat, self._exactly()), problem, _ENDING_HINT)
        return f"Exactly {self.rules.target} loses."

    def check_below_target(self) -> str:
        below = self.rules.target - 1
        for seat in self._seats:
            script = self.losing(seat, [*self.climb(below), (self.rules.sides,)])
            self.expect(script, f"A total of {below} should play on.", _ENDING_HINT)
        return f"A total of {below} plays on."

    def check_pass(self) -> str:
        self._need_passes()
        for first, second in ([PASS], []), ([], [PASS]):
            script = self.losing(1, self.overshoot(*second), first)
            if self.play(script).events.startswith((ASK + DIE) * 2):
                problem = "A pass also rolls, but should draw no die."
                self.expect(script, problem, "A turn is a pass or a roll, never both.")
        return "A pass draws no die."

    def check_passes(self) -> str:
        self._need_passes()
        every = self.every_pass
        spread = [move for _ in every for move in ((1,), PASS)]
        problem = self._what_passes_do()
        hint = "Follow one player's passes from the start, turn by turn."
        for first, second in (every, every), (every, []), ([], every), (spread, spread):
            script = self.losing(1, self.overshoot(*second), first)
            played = self.expect(script, problem, hint)
            if played.waits:
                waits = (
                    "With no pass left it should roll unasked; yours waits for a key."
                )
                raise Fail(waits, hint, played.run.excerpt(), spaced(script.faces))
        return "The passes run out, and later rolls happen unasked (row 1)."

    def check_case(self) -> str:
        self._need_passes()
        if self.table.roll_key not in ("R", "r"):
            raise DoesNotApply("It does not use the letters P and R.")
        script = self._every_kind_of_turn()
        case = "Lower case" if self.table.roll_key == "R" else "Upper case"
        problem = f"{case} is refused or misread: p and r should work like P and R."
        hint = "Put each answer in one case before you compare it."
        answers = [answer.swapcase() for answer in script.answers]
        self.expect(script._replace(answers=answers), problem, hint)
        self._other_case = answers
        return "Both cases work (rows 12 to 15)."

    def check_bad_answers(self) -> str:
        self._need_passes()
        script = self._every_kind_of_turn()
        bad = "7" if self.table.roll_key.isdigit() else "X"
        problem = "A bad answer is accepted, but should be asked again."
        hint = "Keep asking until the answer is one of the two."
        for times in (1, 2, 4):
            for turn in range(min(4, len(script.answers))):
                played = self.expect(_with(script, turn, [bad] * times), problem, hint)
            problem = "After a bad answer it asks again only once, or too few times."
        functions.require_error_message(played.run, bad, spaced(script.faces))
        if self._other_case:
            problem = "After a bad answer, lower case is refused or misread."
            for turn in (0, 1):
                other = _with(script._replace(answers=self._other_case), turn, [bad])
                self.expect(other, problem, "Treat the second answer like the first.")
        # Other languages skip empty lines, and a prompt may offer Enter as a choice.
        python = self.table.runner.source.language == "Python"
        if python and not prompts.mentions_enter(played.run.text):
            with suppress(Broken):  # The test plan does not ask for an empty line.
                problem = "An empty line is a bad answer, but is accepted."
                self.expect(_with(script, 0, [""]), problem, hint)
        return "Bad answers get a message, and the question again (rows 16 and 17)."

    def check_mixed_games(self) -> str:
        chance = random.Random(0)
        moves = [PASS, PASS, *((face,) for face in range(1, self.rules.sides + 1))]
        hint = "Play that game by hand, and compare it with yours turn by turn."
        scripts = self._every_ending()
        for _ in range(12):
            plans = (chance.choices(moves, k=self.rules.target) for _ in range(2))
            scripts.append(self.table.script(*plans))
        for script in scripts:
            self.expect(script, "A game breaks the rules.", hint)
        return f"{len(scripts)} games of mixed passes and rolls follow the rules."

    def check_winner(self) -> str:
        scripts = self._every_ending()
        games = [(script, self.play(script)) for script in scripts]
        # A game that went wrong has been reported already.
        sound = [(script, played) for script, played in games if played.follows(script)]
        return winner.check(self._labels, sound)

    def announced_winner(self, played: Played) -> int | None:
        return winner.announced(
            "".join(played.run.after_each_roll(1)[-1:]), self._labels
        )

    @cached_property
    def _labels(self) -> list[str]:
        names = self.table.names
        if len(names) != 2:
            names = winner.names_in_prompts(self.play(self.losing(1, self.overshoot())))
        return winner.labels_for(names)

    def _need_passes(self) -> None:
        if self.rules.passes == 0:
            raise DoesNotApply("These rules have no passes, so nothing is asked.")

    def _exactly(self) -> list[Move]:
        return [*self.climb(self.rules.target - 2), (2,)]

    def _every_ending(self) -> list[Script]:
        """Each player loses exactly and by a margin, by choice and by a forced roll."""
        return [
            self.losing(seat, [*passes, *rolls], passes)
            for passes in ([], self.every_pass)
            for rolls in (self.overshoot(), self._exactly())
            for seat in (0, 1)
        ]

    def _every_kind_of_turn(self) -> Script:
        every = self.every_pass
        return self.losing(1, self.overshoot(PASS, (1,), *every), [(1,), *every])

    def _what_passes_do(self) -> str:
        """Name the fault, if there is one, by passing for as long as it asks."""
        right, plenty = self.rules.passes, 4 * self.rules.passes + 20
        events = self.table.play([self.table.pass_key] * plenty, [1] * 4).events
        asks = len(events) - len(events.lstrip(ASK))
        if asks >= plenty:
            return "The passes never run out: it keeps asking, and never rolls unasked."
        if ASK in events[asks + 2 :]:
            return "It asks a player who has no pass left, but should roll unasked."
        if asks % 2 == 0 and asks != 2 * right:
            passes = plural(right, "pass", "passes")
            return f"Each player should get {passes}; yours get {asks // 2}."
        return "The passes are not counted by the rules."


def _with(script: Script, turn: int, bad: list[str]) -> Script:
    """The same game, with bad answers before one of the good ones."""
    at = [n for n, event in enumerate(script.events) if event == ASK][turn]
    return Script(
        [*script.answers[:turn], *bad, *script.answers[turn:]],
        script.faces,
        script.events[:at] + ASK * len(bad) + script.events[at:],
        [*script.states[:at], *[script.states[at]] * len(bad), *script.states[at:]],
    )
