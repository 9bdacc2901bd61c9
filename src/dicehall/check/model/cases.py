"""Make a model's cases: seeded games that between them go every way that it can."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations, cycle, islice, pairwise, permutations
from math import gcd

from dicehall.check.model.alphabet import Alphabet
from dicehall.model.chance import MAX_MOVES, Leaning
from dicehall.model.script import Ask, Freedoms, Roll, Say, Script
from dicehall.model.source import Model, ModelError, Playing, Spot, Way
from dicehall.model.verbs import Listed, Move, moves_of

MAX_FREEDOMS = 5
# The search ends after so many games with nothing new, or so many moves in all.
PATIENCE, MAX_SEARCH = 150, 3000
PROBE_GAMES, PROBE_MOVES, LONG_PROBE = 24, 700, 60
EXTRA_GAMES, EXTRA_EVENTS = 12, 500
EDGE_GAMES, EDGE_MOVES = 80, 3000
FEW_EVENTS = 40  # If all the cases have no more, they are all probes.
ANY_FACE = 10**9  # A top face that holds no die back.

Features = Callable[[Playing], set[object]]


class Cases:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.of = cache(self._cases)
        self.probes = cache(self._probes)
        self._games: dict[tuple[Freedoms, int, int], Playing] = {}
        self._bounds: list[range] = []

    def alphabet(self) -> Alphabet:
        """Raises ModelError, as all here does, if the model is at fault."""
        freedoms = self._freedoms()
        games = [game.script for f in freedoms for game in self._few(f, ANY_FACE)]
        rolls = {(len(r.faces), r.sides) for game in games for r in game.rolls}
        if not rolls:
            raise ModelError(self.model.line, "the game never calls game.roll")
        sides = tuple(sorted({sides for _, sides in rolls}))
        options = (ask.options for game in games for ask in game.asks if ask.options)
        players = max(
            s.player for g in games for s in g.steps if not isinstance(s, Say)
        )
        return Alphabet(
            dice=gcd(*(dice for dice, _ in rolls)),
            sides=sides,
            probes=lambda f, top: self.probes(f, self.top(f, top, max(sides))),
            choices=tuple(dict.fromkeys(options)),
            ways_out=frozenset(g.asks[-1].options for g in games if _is_left(g)),
            numbers=next(iter(self._bounds), range(0)),
            rolls_again=any(len(game.rolls) > 1 for game in games),
            freedoms=freedoms,
            replayed=self.replayed,
            outcomes=frozenset(outcome for g in games for outcome in g.outcomes),
            constants=(*self.model.constants, *([players] if players else [])),
            players=players,
            names=frozenset(r.names for g in games for r in g.rolls if r.names),
            anyone_may_start=players > 1,
        )

    def replayed(self, script: Script, freedoms: Freedoms) -> Script:
        return self.model.play(Listed(moves_of(script)), freedoms).script

    def top(self, freedoms: Freedoms, top: int, sides: int) -> int:
        """A program's dice may lack faces, and a game may not end without them."""
        with suppress(ModelError):
            if 1 < top < sides and self._few(freedoms, top):
                return top
        return ANY_FACE

    def _game(self, freedoms: Freedoms, top: int, seed: int) -> Playing:
        if (freedoms, top, seed) not in self._games:
            chance = Leaning(seed, top)
            self._games[freedoms, top, seed] = self.model.play(chance, freedoms)
            self._bounds = self._bounds or chance.bounds[:1]
        return self._games[freedoms, top, seed]

    def _few(self, freedoms: Freedoms, top: int) -> list[Playing]:
        games: list[Playing] = []
        moves = 0
        for seed in range(PROBE_GAMES):
            games.append(self._game(freedoms, top, seed))
            moves += len(games[-1].script.events) if games[-1].script.finished else 0
            if moves > PROBE_MOVES and sum(g.script.finished for g in games) > 3:
                break
        self._require_ends(games, 1)
        return [game for game in games if game.script.finished]

    def _freedoms(self) -> tuple[Freedoms, ...]:
        names: dict[str, None] = {}
        while True:
            sizes = range(len(names) + 1)
            every = [frozenset(c) for n in sizes for c in combinations(names, n)]
            games = [game for one in every for game in self._few(one, ANY_FACE)]
            offered = dict.fromkeys(name for game in games for name in game.offered)
            if offered.keys() <= names.keys():
                return tuple(every)
            names |= offered
            if len(names) > MAX_FREEDOMS:
                problem = f"a model may have at most {MAX_FREEDOMS} kinds of game.may"
                raise ModelError(self.model.line, problem)

    def _probes(self, freedoms: Freedoms, top: int) -> list[Script]:
        games = self._few(freedoms, top)
        if sum(map(_length, set(games))) <= FEW_EVENTS:
            every = [game.script for game in self.of(freedoms, top)]
            if sum(len(script.events) for script in every) <= FEW_EVENTS:
                return every[::-1]
        long = min(games, key=lambda game: abs(len(game.script.events) - LONG_PROBE))
        answers = _covering(games, _basics)
        short = [*answers, *sorted(games, key=_length)[:2]]
        return list(dict.fromkeys(game.script for game in [long, *short]))[:5]

    def _cases(self, freedoms: Freedoms, top: int) -> list[Playing]:
        """Those that reach every way; and a few more, for faults with other edges."""
        games: list[Playing] = []
        reached: set[object] = set()
        idle = moves = 0
        while idle < PATIENCE and (moves < MAX_SEARCH or len(games) < PROBE_GAMES):
            games.append(game := self._game(freedoms, top, len(games)))
            features = _features(game) if game.script.finished else set()
            idle = 0 if features - reached else idle + 1
            reached |= features
            moves += len(game.script.events) // (1 if game.script.finished else 8)
        self._require_ends(games, 8 if top == ANY_FACE else 1)
        games = [game for game in games if game.script.finished]
        shortest = _shortest(games, _branches)
        streaks = self._streaks(shortest, freedoms)
        games += streaks
        cases = _covering([*games, *self._at_edges(games, freedoms, top)], _features)
        cases += _shortest(shortest + streaks, _branches)
        events = 0
        for game in games[:EXTRA_GAMES]:
            events += len(game.script.events)
            cases += [game] if events < EXTRA_EVENTS else []
        return sorted(dict.fromkeys(cases), key=_length)

    def _streaks(self, games: list[Playing], freedoms: Freedoms) -> list[Playing]:
        """One round over and over may reach what chance does not, as going broke."""
        reached = set().union(*map(_branches, games))
        rounds: Iterator[list[Move]] = (
            [*moves_of(script)[:-1], script.asks[-1].options[0]]
            for script in (game.script for game in games)
            if script.quits
        )
        streaks = (
            self.model.play(Listed(islice(cycle(moves), MAX_MOVES)), freedoms)
            for moves in rounds
        )
        return [g for g in streaks if g.script.finished and _branches(g) - reached]

    def _at_edges(
        self, games: list[Playing], freedoms: Freedoms, top: int
    ) -> Iterator[Playing]:
        """Go back to where a comparison came near an edge that it has not yet met."""
        ways = set().union(*(game.ways for game in games))
        starts: dict[tuple[Spot, int], list[list[Move]]] = defaultdict(list)
        for game in games:
            for place, steps in game.near:
                starts[place].append(moves_of(Script(game.script.steps[:steps])))
        for (spot, player), near in starts.items():
            edges = {Way(spot, edge, False, player) for edge in (-1, 0, 1)}
            near, spent = sorted(near, key=len)[:3], 0
            for seed in range(EDGE_GAMES):
                if edges <= ways or spent > EDGE_MOVES:
                    break
                start = near[seed % len(near)][: -1 - seed % 7]
                game = self.model.play(Listed(start, Leaning(seed, top)), freedoms)
                spent += _length(game) * (1 if len(start) > 12 else 12)
                if game.script.finished and game.ways & edges - ways:
                    ways |= game.ways
                    yield game

    def _require_ends(self, games: list[Playing], often: int) -> None:
        """A branch that is often taken, but in no game that ends, has no way out."""
        ended = {way for game in games if game.script.finished for way in game.ways}
        stuck = Counter(w for game in games for w in game.ways - ended if w.is_branch)
        lines = [way.spot[0] for way, count in stuck.items() if count >= often]
        if not any(game.script.finished for game in games) or (often > 1 and lines):
            problem = f"the game never ends from here, or not within {MAX_MOVES} moves"
            raise ModelError(min(lines, default=self.model.line), problem)


def _basics(game: Playing) -> set[object]:
    """Each option, and the lowest and the highest face."""
    ends = {f for r in game.script.rolls for f in r.faces if f in (1, r.sides)}
    return {*ends, *(ask.answer for ask in game.script.asks if ask.options)}


def _features(game: Playing) -> set[object]:
    """Its ways, length and totals; each option by each small face; how ties end."""
    rolls = game.script.rolls
    totals = {
        (number > 0, total if roll.sides <= 12 else (total == 1, total == roll.sides))
        for number, roll in enumerate(rolls)
        for total in [sum(roll.faces)]
    }
    said = {step for step in game.script.steps if isinstance(step, Say)}
    meetings = {
        (ask.answer, roll.faces)
        for pair in pairwise(beat.move for beat in game.script.beats)
        for ask, roll in permutations(pair)
        if isinstance(ask, Ask) and isinstance(roll, Roll)
        if ask.options and roll.sides ** len(roll.faces) <= 6
    }
    ties = {(way.spot, game.script.ending) for way in game.ways if way.is_exact}
    size = min(6, _length(game).bit_length())
    return {*game.ways, *totals, *said, *meetings, *ties, size}


def _is_left(script: Script) -> bool:
    """Whether its last answer is one that always ends the game."""
    return script.quits and script.asks.count(script.asks[-1]) == 1


def _branches(game: Playing) -> set[object]:
    said = [step for step in game.script.steps if isinstance(step, Say)]
    options = [ask.answer for ask in game.script.asks if ask.options]
    return {*(way for way in game.ways if way.is_branch), *said, *options}


def _shortest(games: Iterable[Playing], features: Features) -> list[Playing]:
    """The shortest game for each feature."""
    kept, reached = [], set[object]()
    for game in sorted(games, key=_length):
        if (own := features(game)) - reached:
            kept.append(game)
            reached |= own
    return kept


def _covering(games: Iterable[Playing], features: Features) -> list[Playing]:
    """The same, less any long game that longer ones make needless."""
    kept = [(game, features(game)) for game in _shortest(games, features)]
    times = Counter(feature for _, own in kept for feature in own)
    needed = []
    for game, own in kept:
        if all(times[feature] > 1 for feature in own) and _length(game) > 12:
            times.subtract(own)
        else:
            needed.append(game)
    return needed


def _length(game: Playing) -> int:
    return len(game.script.events)
