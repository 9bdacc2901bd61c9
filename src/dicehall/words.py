"""How money, dice, prizes and names are written, wherever they are shown."""

import re
import shlex
import sys
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

from dicehall.rules import Move
from dicehall.rules.easy_win import Prize, Rules
from dicehall.rules.pass_or_roll import PASS, Hand
from dicehall.rules.pass_or_roll import Rules as PassOrRollRules

if TYPE_CHECKING:
    from fractions import Fraction

MAX_NAME_LENGTH = 20  # In letters. Accents and vowel marks go with theirs.
MAX_MARKS_A_LETTER = 4
COMPUTER = "Computer"
NO_PRIZE = "No win"
THOUSANDS = r"[1-9]\d{0,2}(?:[, ]\d{3})+"  # 1,000 or 1 000, but not 1,5.

# Control characters, and the marks that break a line or reverse the text after them.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\u200b]"
)
_NARROW = re.compile("[ -~·─-▟●]*")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")


def dollars(amount: int) -> str:
    return f"-${-amount}" if amount < 0 else f"${amount}"


def to_the_cent(amount: "float | Fraction") -> str:
    """An average, which is $0.00 only if it is nothing."""
    shown = f"${float(amount):.2f}"
    return "under $0.01" if amount and shown == "$0.00" else shown


def percent(share: "float | Fraction", places: int = 2) -> str:
    """Rounded, but never to 0% or 100% unless it is just that."""
    if share in (-1, 0, 1):
        return f"{int(share):.0%}"
    step, shown = 10.0**-places, f"{float(share):,.{places}%}"
    size = abs(float(shown.replace(",", "").removesuffix("%")))
    loss = "a loss " if share < 0 else ""
    if size == 0:
        return f"{loss}under {step:.{places}f}%"
    if size == 100 and -1 < share < 1:
        return f"{loss}over {100 - step:.{places}f}%"
    return shown


def whole_percent(share: float) -> str:
    """For a crowded table, with no % sign."""
    return percent(share, 0).replace("under ", "<").replace("over ", ">").rstrip("%")


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(items: Sequence[object], most: int) -> str:
    """The first few, with commas; and dots, if there are more."""
    return ", ".join(map(str, items[:most])) + (", ..." if items[most:] else "")


def spaced(faces: Sequence[int]) -> str:
    return " ".join(map(str, faces))


def condition(prize: Prize, rules: Rules) -> str:
    """What wins a prize: "three 1s", "two alike, total 4 to 9"."""
    count = _NUMBERS[prize.alike] if prize.alike < len(_NUMBERS) else prize.alike
    parts = []
    if prize.face:
        parts.append(f"{count} {prize.face}{'s' if prize.alike > 1 else ''}")
    elif prize.alike > 1:
        parts.append(f"{count} alike")
    if prize.total:
        parts.append(totals(*prize.total, rules))
    return ", ".join(parts) or "any roll"


def totals(low: int, high: int, rules: Rules) -> str:
    """A bound that lies beyond the dice's reach stands for no bound."""
    if low == high:
        return f"total {low}"
    if high > rules.dice * rules.sides:
        return f"total {low} or more" if low >= rules.dice else "any total"
    return f"total {high} or less" if low < rules.dice else f"total {low} to {high}"


def roll_told(faces: Move, prize: Prize | None) -> str:
    won = f"{prize.name}: {dollars(prize.pays)}" if prize else NO_PRIZE
    return f"You rolled {spaced(faces)}. {won}."


def player(name: str) -> str:
    """As in "Player Joe", but neither "Player Computer" nor "Player Player 1"."""
    is_title = name == COMPUTER or re.match(r"player(?![a-z])", name.casefold())
    return name if is_title else f"Player {name}"


def turn_told(name: str, move: Move, hand: Hand) -> str:
    if move == PASS:
        return f"{player(name)} passes ({hand.passes} left)."
    return f"{player(name)} rolls {move[0]}, for a total of {hand.total}."


def risk(rules: PassOrRollRules, total: int) -> str:
    """What is said of a roll from this total."""
    if total + 1 >= rules.target:
        return "is certain to lose"
    return "could lose" if total >= rules.danger else "cannot lose"


def columns(text: str) -> int:
    """How wide a terminal draws the text."""
    if _NARROW.fullmatch(text):
        return len(text)
    import wcwidth  # Slow to load, so not for our own words and pictures.

    return wcwidth.width(text, control_codes="ignore")


def harmless(text: str) -> str:
    """One line of somebody's text, less whatever a terminal would obey."""
    return _UNSAFE.sub("", text.replace("\t", " "))


def command_line(*arguments: object) -> str:
    """A dicehall command, quoted so that it can be pasted into a shell."""
    words = ["dicehall", *(harmless(str(argument)) for argument in arguments)]
    if sys.platform == "win32":
        return " ".join(w if w == shlex.quote(w) else f'"{w}"' for w in words)
    return shlex.join(words)


def clean_name(text: str, taken: Sequence[str] = (), saved: bool = False) -> str:
    """A player's name fit to show, or a ValueError that says why it is not.

    A `saved` name may look blank, or like the other's: its game must still open.
    """
    name = unicodedata.normalize("NFC", " ".join(harmless(text).split()))
    letters = [c for c in name if not unicodedata.category(c).startswith(("M", "Cf"))]
    if not (name if saved else "".join(letters).strip(f" {_BLANK_LETTERS}")):
        raise ValueError("A name cannot be empty or invisible.")
    if max(len(letters), len(name) / (1 + MAX_MARKS_A_LETTER)) > MAX_NAME_LENGTH:
        raise ValueError(f"A name can have at most {MAX_NAME_LENGTH} characters.")
    *others, shown = ((n if saved else player(n)).casefold() for n in (*taken, name))
    if shown in others or name.casefold() in map(str.casefold, taken):
        raise ValueError(f"Both players are called {name}: choose another name.")
    return name


def clean_names(texts: Sequence[str], saved: bool = False) -> tuple[str, str]:
    if len(texts) != 2:
        raise ValueError("Give two names, like Joe,Sue.")
    first = clean_name(texts[0], saved=saved)
    return first, clean_name(texts[1], [first], saved)
