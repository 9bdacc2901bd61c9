"""A saved game is its rules plus its moves, one line of JSON each."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from dicehall import files, house_rules
from dicehall.house_rules import Rules
from dicehall.rules import Move, check_roll, pass_or_roll
from dicehall.words import clean_names, dollars, player, plural

VERSION = 1
MAX_MOVES = 1_000_000
MAX_BYTES = 100_000_000
NO_SAVE = (
    "this is not a saved game. Choose a file that came from "
    "a game's Download button or its --save option"
)


class Setup(NamedTuple):
    """The first line of a save. Players are in seat order, the starter first."""

    rules: Rules
    players: tuple[str, ...] = ()
    computer: str | None = None
    coach: bool = False
    test: bool = False
    seed: int | None = None
    listed: tuple[int, ...] | None = None


class Record:
    """A game so far. `states[n]` is how things stood after n moves."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.moves: list[Move] = []
        self.states: list[Any] = [setup.rules.start()]
        self.torn_line: int | None = None

    def play(self, move: Move) -> None:
        self.states.append(self.setup.rules.apply(self.states[-1], move))
        self.moves.append(move)

    @property
    def finished(self) -> bool:
        return self.setup.rules.is_over(self.states[-1])

    @property
    def faces_drawn(self) -> int:
        return sum(map(len, self.moves))

    def steps(self) -> Iterator[tuple[Any, Move, Any]]:
        """Each move, between the state before it and the state after it."""
        return zip(self.states, self.moves, self.states[1:], strict=False)

    def rematch(self) -> "Record":
        """The next game: the other player starts, and the dice do not repeat."""
        old = self.setup
        seed = None if old.seed is None else old.seed + 1
        listed = (old.listed or ())[self.faces_drawn :] or None
        return Record(old._replace(players=old.players[::-1], seed=seed, listed=listed))

    def label(self) -> str:
        """Who played and how it stands, for a list of games."""
        last, players = self.states[-1], self.setup.players
        if not players:
            money = "Broke" if self.finished else dollars(last.money)
            return f"{money} after {plural(last.rolls, 'roll')}"
        names = [player(name) if name.isdigit() else name for name in players]
        if self.finished:
            return f"{names[last.winner]} beat {names[1 - last.winner]}"
        hands = zip(names, last.hands, strict=True)
        return ", ".join(f"{name} on {hand.total}" for name, hand in hands)

    def summary(self) -> dict[str, Any]:
        rules, players, last = self.setup.rules, self.setup.players, self.states[-1]
        summary = {"game": rules.game, "finished": self.finished}
        if not isinstance(rules, pass_or_roll.Rules):
            return summary | {"balances": [state.money for state in self.states[1:]]}
        return summary | {
            "players": players,
            "totals": [hand.total for hand in last.hands],
            "passes": [hand.passes for hand in last.hands],
            "winner": None if last.winner is None else players[last.winner],
        }


def first_line(setup: Setup) -> str:
    fields = setup._asdict() | {"rules": house_rules.to_table(setup.rules)}
    return json.dumps({"version": VERSION, "game": setup.rules.game} | fields) + "\n"


def move_line(move: Move) -> str:
    fields = {"move": "roll", "dice": move} if move else {"move": "pass"}
    return json.dumps(fields) + "\n"


def parse(text: str) -> Record:
    """Replay a save. A ValueError names the first line that is wrong."""
    record = None
    known: dict[str, Move] = {}  # A long game has few different lines.
    lines = text.split("\n")
    for number, line in enumerate(lines, start=1):
        try:
            if record and line in known:
                record.play(known[line])
            elif not line.strip():
                continue
            elif record:
                known[line] = _move(_fields(line))
                record.play(known[line])
            else:
                record = Record(_setup(_fields(line)))
        except ValueError as problem:
            if not record and not _is_meant_as_setup(line):
                raise ValueError(NO_SAVE) from None
            if not isinstance(problem, json.JSONDecodeError):
                raise ValueError(f"line {number}: {problem}") from problem
            is_cut = line.lstrip().startswith("{") and "}" not in line
            if not (record and is_cut and number == len(lines)):
                expected = "a move" if record else "the start of a saved game"
                raise ValueError(f"line {number}: this is not {expected}") from None
            record.torn_line = number
        if record and len(record.moves) > MAX_MOVES:
            raise ValueError(f"line {number}: a save holds {MAX_MOVES:,} moves at most")
    if not record:
        raise ValueError("line 1: the file is empty")
    return record


def _is_meant_as_setup(line: str) -> bool:
    """Tells a damaged or newer save from other JSON, which often has a version too."""
    is_ours = any(mark in line for mark in ('"rules"', *house_rules.GAMES))
    return is_ours and '"version"' in line and '"game"' in line


def _fields(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line.strip(), object_pairs_hook=_without_repeats)
    except RecursionError:
        fields = None
    if not isinstance(fields, dict):
        raise ValueError("a line must be a JSON object, in { }")
    return fields


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return dict(pairs)


def _move(fields: dict[str, Any]) -> Move:
    fields = files.known_keys(fields, ("move", "dice"))
    kind = files.slug(str(fields.get("move")))
    if kind == "pass" and "dice" not in fields:
        return pass_or_roll.PASS
    if kind != "roll":
        raise ValueError("'move' must be \"roll\", with 'dice', or \"pass\", without")
    return _list(fields, "dice", int)


def _setup(fields: dict[str, Any]) -> Setup:
    version = _value(fields, "version", int)
    if version > VERSION:
        raise ValueError(f"format version {version} is newer; upgrade dicehall")
    if version != VERSION:
        raise ValueError(f"there is no format version {version}")
    fields = files.known_keys(fields, ("version", "game", *Setup._fields))
    fields = Setup._field_defaults | fields
    table = _value(fields, "rules", dict)
    rules = house_rules.from_table(table, _value(fields, "game", str))
    players: tuple[str, ...] = ()
    if isinstance(rules, pass_or_roll.Rules):
        players = clean_names(_list(fields, "players", str), saved=True)
    elif fields["players"] not in ([], ()):
        raise ValueError("'players' must be [] in Easy Win")
    if fields["computer"] not in (None, *players):
        raise ValueError("'computer' must be one of the players, or null")
    listed = None
    if fields["listed"] is not None:
        listed = _list(fields, "listed", int)
        check_roll(listed, len(listed), rules.sides)
    return Setup(
        rules,
        players,
        fields["computer"],
        _value(fields, "coach", bool),
        _value(fields, "test", bool),
        None if fields["seed"] is None else _value(fields, "seed", int),
        listed,
    )


_KINDS = {int: "a whole number", str: "text", bool: "true or false", dict: "an object"}


def _value(fields: dict[str, Any], key: str, kind: type) -> Any:
    if type(fields.get(key)) is not kind:
        raise ValueError(f"'{key}' must be {_KINDS[kind]}")
    return fields[key]


def _list(fields: dict[str, Any], key: str, kind: type) -> tuple[Any, ...]:
    items = fields.get(key)
    if not isinstance(items, list) or {type(item) for item in items} != {kind}:
        raise ValueError(f"'{key}' must be a list, each item {_KINDS[kind]}")
    return tuple(items)
