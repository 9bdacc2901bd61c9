"""The one search: change a row of the table, and keep the change if more conforms."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, cached_property

from dicehall.check.adapter import keys, reading
from dicehall.check.adapter.dice import Die
from dicehall.check.adapter.fit import CONFORMS, DEPARTS, RIGHT, Fit, blames, swaps
from dicehall.check.adapter.guesses import Aside, Hints, Role, is_made_up
from dicehall.check.adapter.player import Player
from dicehall.check.adapter.table import (
    EARLY,
    MAY,
    SERIES,
    TYPED,
    Kind,
    Pins,
    Row,
    Table,
)
from dicehall.check.adapter.trace import Luck, Trace
from dicehall.check.model.alphabet import Alphabet
from dicehall.check.run.runner import Runner
from dicehall.model.script import DIE, Script

MAX_TRIES, MAX_REFITS = 900, 4
FEW = 4  # The rivals that are tried for a guess that is both firm and proven.
UNDER_WAY = 0.3  # The progress that shows that a program is being played at all.
SOME_GAIN = 1e-9
FREE_DICE, NO_LUCK = 120, Luck()

Test = Callable[[Trace], bool]
Hearing = Callable[[Trace], list[bool]]  # Whether each outcome that it tells is right.


class Adapter:
    """Plays scripts on one program, under the best table found so far."""

    def __init__(self, runner: Runner, alphabet: Alphabet, hints: Hints, hear: Hearing):
        self.runner, self.alphabet, self._hear = runner, alphabet, cache(hear)
        self.givens = keys.Givens(alphabet, hints, keys.compared(runner.source.texts))
        self.gave_up = False
        self._looping: set[Row] = set()  # Rows with a rival that made it loop.
        self._traces: dict[tuple[Script, Luck], list[Trace]] = defaultdict(list)
        self._counterexamples: dict[Script, Test] = {}
        self._cases: dict[Script, None] = {}  # All that the checks have played.

    @cached_property
    def fit(self) -> Fit:
        return self._search(self._fit({}))

    @property
    def table(self) -> Table:
        return self.fit.table

    @property
    def dice(self) -> list[Die]:
        return [guess for guess in self.table.chosen.values() if isinstance(guess, Die)]

    @property
    def top(self) -> int:
        """The highest face that a script may hold."""
        return self._top(self.table.pinned)

    @property
    def games(self) -> list[Trace]:
        """All that have been played under this table."""
        return [*self.fit.traces, *map(self.play, self._cases)]

    def play(self, script: Script) -> Trace:
        self._cases[script] = None
        return self.try_out(script, table=self.table)

    def try_out(
        self, script: Script, luck: Luck = NO_LUCK, table: Table | None = None
    ) -> Trace:
        """A game is played again only if a row that it used has changed."""
        table = table or self.table.copy()
        for trace in self._traces[script, luck]:
            uses = trace.used.items()
            if all(table.guess(row, use.candidates) == use.guess for row, use in uses):
                return trace
        self._traces[script, luck].append(trace := self.afresh(script, luck, table))
        return trace

    def afresh(self, script: Script, luck: Luck, table: Table) -> Trace:
        player = Player(self.givens, table, script, luck)
        trace = player.trace
        trace.run = self.runner.play(player, luck.seconds_later, luck.call)
        # A roll that is drawn after a no, and changes nothing, is no fault.
        extra = {event.kind for event in trace.timeline[len(script.events) :]}
        may_be_idle = trace.run.ended and (script.quits or table.chosen.get(EARLY))
        if extra == {DIE} and may_be_idle and luck.spare == 1:
            other = self.afresh(script, luck._replace(spare=2), table)
            if other.run.text == trace.run.text:
                del trace.timeline[len(script.events) :]
        return trace

    def wander(self, luck: Luck = NO_LUCK, table: Table | None = None) -> Trace:
        """Play on for a while, with dice that fall as they will."""
        luck = luck._replace(free_dice=luck.free_dice or FREE_DICE)
        return self.try_out(self.alphabet.wandering, luck, (table or self.table).copy())

    def refit(self, script: Script, is_mended: Test) -> bool:
        """Look for a table under which this game is right, and no other goes wrong."""
        if script in self._counterexamples or self.gave_up:
            return False
        good = [case for case in self._cases if self._merit(self.play(case)) == RIGHT]
        self._counterexamples[script] = is_mended
        pins = {row: one for row, one in self.table.pinned.items() if not swaps(one)}
        found = self._search(self._fit(pins))
        scripts = (self._under(found.table, case) for case in good)
        again = (self.try_out(case, table=found.table) for case in scripts)
        is_better = found.merits[-1] == RIGHT and found.blames <= self.fit.blames
        is_better = is_better and all(self._merit(trace) == RIGHT for trace in again)
        # A search that mends game after game, each in a new way, is only guessing.
        self.gave_up |= is_better and len(self._counterexamples) > MAX_REFITS
        # Keys count as swapped only if that explains every game, so now they do not.
        was_not_swapped = pins != self.table.pinned and script.finished
        if self.gave_up or not (is_better or was_not_swapped):
            del self._counterexamples[script]
            return False
        self.fit, self._cases = found, {}
        return True

    def controls(self, fit: Fit) -> bool:
        """Any numbers that we take to give the same faces must give the same game."""
        games = [game for game in fit.traces if game.dice]
        return bool(games) and all(
            self.try_out(game.script, luck, fit.table).run.text == game.run.text
            for game in games
            if any(d.die and len(d.die.faces) < d.site.size for d in game.draws)
            for luck in (Luck(values=1), Luck(values=2))
        )

    def _top(self, pins: Pins) -> int:
        dice = (die for die in pins.values() if isinstance(die, Die))
        tops = [die.top for die in dice if 1 < die.top < die.sides]
        return min([max(self.alphabet.sides), *tops])

    def _under(self, table: Table, script: Script) -> Script:
        """The same moves under this table's freedoms, if they still make a game."""
        if table.chosen[MAY] == script.freedoms:
            return script
        other = self.alphabet.replayed(script, table.chosen[MAY])
        return other if 2 * len(other.rolls) >= len(script.rolls) else script

    def _merit(self, trace: Trace, is_mended: Test | None = None) -> int:
        is_right = is_mended(trace) if is_mended else trace.conforms
        if trace.run.broke:
            return DEPARTS
        if is_right and all(self._hear(trace)):
            return RIGHT
        return CONFORMS if trace.conforms else DEPARTS

    def _fit(self, pins: Pins, least: float = 0) -> Fit:
        """Play the probes, for as long as their score can reach the least."""
        table = Table(pins)
        freedoms = table.guess(MAY, lambda: self.alphabet.freedoms)
        probes = list(self.alphabet.probes(freedoms, self._top(pins)))
        if pins.get(SERIES):
            probes += [Script(p.steps * 2, False) for p in probes if not p.quits]
        games: list[tuple[Script, Test | None]] = [(probe, None) for probe in probes]
        games += [(self._under(table, s), t) for s, t in self._counterexamples.items()]
        fit = Fit(table, [], [RIGHT] * len(games))
        for number, (script, is_mended) in enumerate(games):
            fit.traces.append(trace := self.try_out(script, table=table))
            fit.merits[number] = self._merit(trace, is_mended)
            if fit.score < least or trace.run.is_stuck:
                fit.merits[number + 1 :] = [DEPARTS] * len(games[number + 1 :])
                break
        return fit

    def _search(self, best: Fit) -> Fit:
        """Make the best single change, again and again."""
        tries = 0
        while True:
            best = before = self._with_settings_asked(self._as_printed(best))
            for row, pins in _changes(before):
                tries += 1
                self.gave_up |= tries > MAX_TRIES
                is_perfect = best.score == 1 and not best.blames
                if is_perfect or self.gave_up:
                    break
                is_number = getattr(pins[row], "text", "").isdigit()
                if row in self._looping and not is_number:
                    continue  # A loop costs time, and a number is the likeliest cure.
                gain = SOME_GAIN if before.is_firm(row, pins[row]) else 0
                other = self._fit(pins, best.score + gain)
                self._looping |= {row} if other.is_stuck else set()
                if row.kind is Kind.KEY and self._told(other) < self._told(before):
                    continue  # A key that it refuses hides a wrong outcome.
                if other.rank > best.rank and before.yields_to(other, row):
                    best = other if not other.blames or self.controls(other) else best
            if best is before:
                return best

    def _told(self, fit: Fit) -> int:
        return sum(len(self._hear(trace)) for trace in fit.traces)

    def _with_settings_asked(self, fit: Fit) -> Fit:
        """A number that we made up may be one that a freer model asks for."""
        kept = {r: g for r, g in fit.table.pinned.items() if r.kind is not Kind.PROMPT}
        for freedoms in fit.table.rivals(MAY) if fit.settings else ():
            other = self._fit({**kept, MAY: freedoms})
            if other.settings < fit.settings and other.progress > UNDER_WAY:
                return other
        return fit

    def _as_printed(self, fit: Fit) -> Fit:
        """With the names that it prints; or its faces, unless the games say not."""
        table = fit.table
        if fit.is_stuck or table.chosen.get(TYPED) or self.alphabet.has_secret:
            return fit
        lucks = (Luck(strays=n) for n in range(reading.MAX_GAMES))
        games = (self.wander(luck, table) for luck in lucks)
        readings = reading.pins(games, self.alphabet, table, is_doubted=fit.score < 1)
        fits = [self._fit({**pins, **table.pinned}) for pins in readings]
        fits += [] if self.alphabet.names and fits else [fit]
        return max(fits, key=lambda one: one.score)


def _changes(fit: Fit) -> Iterator[tuple[Row, Pins]]:
    """Each other guess for each row that went wrong, the likeliest first."""
    table, pairs = fit.table, zip(fit.traces, fit.merits, strict=False)
    wrong = [trace for trace, merit in pairs if merit < RIGHT or fit.blames]
    rows = [*dict.fromkeys([MAY, *(row for t in wrong for row in reversed(t.used))])]
    is_sure = fit.score == 1 or fit.is_stuck
    if is_sure:  # It may be only our own answer that gives it wrong dice, or a loop.
        rows = [row for row in rows if is_made_up(table.chosen[row])]
    innocent = {row: one for row, one in table.pinned.items() if not blames(one)}
    changes = [(n, row, one) for row in rows for n, one in enumerate(table.rivals(row))]
    for place, row, guess in sorted(changes, key=lambda change: change[0]):
        is_settled = row.kind is not Kind.RANGE and fit.proves(row)
        if place < FEW or not (is_settled and fit.is_firm(row, guess)):
            pins = innocent if isinstance(guess, Aside) else table.pinned
            yield row, {**pins, row: guess}
    # A roll for who starts, or dice for show, may be drawn in several places.
    places = [row for row in fit.traces[0].used if row.kind is Kind.PLACE]
    for count in () if is_sure else range(2, min(4, len(places)) + 1):
        for some in places[:count], places[-count:]:
            yield some[0], {**table.pinned, **dict.fromkeys(some, Role.STRAY)}
