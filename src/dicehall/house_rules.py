"""Rule files to `Rules` and back."""

import json
import os
import re
from dataclasses import asdict
from typing import Any

from dicehall import files
from dicehall.rules import TooLarge, easy_win, pass_or_roll
from dicehall.rules.counting import ways
from dicehall.rules.easy_win import Prize
from dicehall.words import THOUSANDS, condition, dollars, harmless, plural

__all__ = ["load"]

Rules = easy_win.Rules | pass_or_roll.Rules

GAMES: dict[str, type[Rules]] = {
    kind.game: kind for kind in (easy_win.Rules, pass_or_roll.Rules)
}
MAX_FILE_BYTES = 100_000
MAX_DOLLARS = 1_000_000_000
MAX_PRIZES = 100
MAX_TOTAL = 1_000_000
MAX_PRIZE_NAME_LENGTH = 40

# Each number that a file can set: lowest, highest, and what it means.
NUMBERS = {
    "dice": (1, 10, "dice in a roll"),
    "target": (1, 1000, "the first to reach this total loses"),
    "passes": (0, 100, "passes for each player"),
    "sides": (2, 100, "sides on a die"),
    "stake": (1, MAX_DOLLARS, "dollars that a roll costs"),
    "bankroll": (1, MAX_DOLLARS, "dollars to start with"),
}
_KEYS = {
    "easy-win": ("dice", "sides", "stake", "bankroll", "prize"),
    "pass-or-roll": ("target", "passes", "sides"),
}
# TOML itself does not take `stake = 1,000`.
_GROUPED = re.compile(rf"(?m)^([ \t]*\w+[ \t]*=[ \t]*)({THOUSANDS})(?=[ \t]*(#|$))")
_PRIZE_HELP = """
# The first prize whose conditions all hold is paid. The conditions:
#   alike = 3         at least 3 dice show one face
#   face = 1          that face shows at least once, or `alike` times
#   total = [4, 10]   the dice add up to at least 4 and at most 10
#                     (for 4 or more, end with any total too high to roll)
# Any [[prize]] here replaces the whole standard pay table."""


def load(path: str | os.PathLike[str], game: str) -> Rules:
    """Read a rule file for a game. A ValueError names the file and what is wrong."""
    try:
        text = files.decode(files.read_bytes(path, MAX_FILE_BYTES))
        text = _GROUPED.sub(lambda line: line[1] + re.sub("[, ]", "", line[2]), text)
        return from_table(files.parse_toml(text), game)
    except ValueError as problem:
        raise ValueError(f"{harmless(str(path))}: {problem}") from problem


def from_table(table: dict[str, Any], game: str) -> Rules:
    if game not in GAMES:
        raise ValueError(f"the games are {' and '.join(GAMES)}, not {_shown(game)}")
    for key, named in table.items():
        if files.slug(key) == "game" and _letters(named) != _letters(game):
            raise ValueError(
                f"'game' is {_shown(named)}, but \"{game}\" is needed here"
            )
    values = files.known_keys(table, ("game", *_KEYS[game]))
    settings: dict[str, Any] = {
        key: _number(key, value, *NUMBERS[key][:2])
        for key, value in values.items()
        if key in NUMBERS
    }
    if "prize" in values:
        sides = settings.get("sides", easy_win.Rules.sides)
        settings["prizes"] = _prizes(values["prize"], sides)
    return GAMES[game](**settings)


def to_table(rules: Rules) -> dict[str, Any]:
    table = asdict(rules)
    if prizes := table.pop("prizes", None):
        table["prize"] = [
            {
                key: list(value) if key == "total" else value
                for key, value in prize.items()
                if value is not None and (key, value) != ("alike", 1)
            }
            for prize in prizes
        ]
    return table


def to_toml(rules: Rules) -> str:
    table = to_table(rules)
    prizes = table.pop("prize", [])
    lines = [
        f"# House rules for {rules.title}. Use them with --rules FILE.",
        "# A key that is left out keeps its standard value.",
        f'game = "{rules.game}"',
    ]
    for key, value in table.items():
        low, high, meaning = NUMBERS[key]
        lines.append(f"{f'{key} = {value}':16} # {meaning} ({low} to {high:,})")
    if prizes:
        lines.append(_PRIZE_HELP)
    for prize in prizes:
        lines.append("\n[[prize]]")
        for key, value in prize.items():
            lines.append(f"{key} = {json.dumps(value, ensure_ascii=False)}")
    return "\n".join(lines) + "\n"


def warnings(rules: Rules) -> list[str]:
    """What is allowed, but can hardly have been meant."""
    if not isinstance(rules, easy_win.Rules):
        return []
    found = []
    if rules.is_over(rules.start()):
        found.append(
            f"the starting money, {dollars(rules.bankroll)}, is under the "
            f"{dollars(rules.stake)} stake, so there can be no roll"
        )
    try:
        counts = ways(rules)
    except TooLarge:
        return found
    dice = plural(rules.dice, "die", "dice")
    for prize, count in zip(rules.prizes, counts, strict=False):
        if count == 0:
            found.append(
                f"the prize '{prize.name}' ({condition(prize, rules)}) can never be "
                f"won: no roll of {dice} matches it, or an earlier prize takes "
                "them all"
            )
    return found


def _prizes(tables: object, sides: int) -> tuple[Prize, ...]:
    if not (isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
        raise ValueError("each 'prize' starts with [[prize]], in double brackets")
    if not 1 <= len(tables) <= MAX_PRIZES:
        raise ValueError(f"there must be 1 to {MAX_PRIZES} of 'prize'")
    prizes = []
    for number, table in enumerate(tables, start=1):
        try:
            prizes.append(_prize(table, f"Prize {number}", sides))
        except ValueError as problem:
            raise ValueError(f"prize {number}: {problem}") from problem
    return tuple(prizes)


def _prize(table: dict[str, Any], default_name: str, sides: int) -> Prize:
    for key in map(files.slug, table):
        if key in ("game", *NUMBERS):
            raise ValueError(f"move '{key}' above the first [[prize]]")
    values = files.known_keys(table, ("name", "pays", "alike", "face", "total"))
    name = values.get("name", default_name)
    name = " ".join(harmless(name).split()) if isinstance(name, str) else ""
    if not 1 <= len(name) <= MAX_PRIZE_NAME_LENGTH:
        raise ValueError(f"'name' must be text of 1 to {MAX_PRIZE_NAME_LENGTH} letters")
    if "pays" not in values:
        raise ValueError("'pays' is missing; write, for example, pays = 2")
    return Prize(
        name,
        _number("pays", values["pays"], 0, MAX_DOLLARS),
        _number("alike", values.get("alike", 1), *NUMBERS["dice"][:2]),
        _number("face", values["face"], 1, sides) if "face" in values else None,
        _total(values["total"]) if "total" in values else None,
    )


def _total(bounds: object) -> tuple[int, int]:
    if isinstance(bounds, list) and len(bounds) == 2:
        low, high = (_number("total", bound, 0, MAX_TOTAL) for bound in bounds)
        if low <= high:
            return low, high
    raise ValueError(f"'total' must be [low, high], like [4, 10], not {_shown(bounds)}")


def _number(key: str, value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        wanted = f"a whole number from {low} to {high:,}"
        raise ValueError(f"'{key}' must be {wanted}, not {_shown(value)}")
    return value


def _letters(name: object) -> str:
    return files.slug(str(name)).replace("-", "")


def _shown(value: object) -> str:
    return harmless(json.dumps(value, default=str, ensure_ascii=False))[:40]
