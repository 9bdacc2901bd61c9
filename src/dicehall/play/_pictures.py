"""Dice with pips, and the bar that shows how near a player is to losing."""

from dicehall.play._screen import Screen
from dicehall.rules import Move
from dicehall.rules.pass_or_roll import Rules

_PIPS = {
    1: ("     ", "  o  ", "     "),
    2: ("    o", "     ", "o    "),
    3: ("    o", "  o  ", "o    "),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}
_DIE_WIDTH = 10
_BAR_CELLS = 21
_TO_ASCII = str.maketrans("┌┐└┘─│●█·░", "++++-|o#.!")


def draw_dice(screen: Screen, faces: Move, sides: int) -> None:
    if not screen.pictures:
        return
    per_row = screen.width // _DIE_WIDTH
    for first in range(0, len(faces), per_row):
        dice = [_die(face, sides) for face in faces[first : first + per_row]]
        for parts in zip(*dice, strict=True):
            screen.say(_drawable(screen, " " + " ".join(parts)))


def draw_bar(screen: Screen, rules: Rules, total: int) -> None:
    """Cell n stands for a total of n; the cells from which a roll can lose differ."""
    if not screen.pictures:
        return
    cells = min(_BAR_CELLS, rules.target, screen.width - 16)
    filled = min(cells, total * cells // rules.target)
    safe = max(0, rules.danger * cells // rules.target - 1)
    marks = "█" * filled + ("·" * safe + "░" * (cells - safe))[filled:]
    marks = _drawable(screen, marks)
    bar = screen.paint(marks[:safe], "green") + screen.paint(marks[safe:], "red")
    danger = " danger" if rules.danger <= total < rules.target else ""
    screen.say(f"  [{bar}] {rules.target}{danger}")


def _die(face: int, sides: int) -> list[str]:
    rows = _PIPS[face] if sides <= len(_PIPS) else ("", str(face), "")
    middle = [f"│{row.replace('o', '●'):^7}│" for row in rows]
    return ["┌───────┐", *middle, "└───────┘"]


def _drawable(screen: Screen, picture: str) -> str:
    return picture if screen.unicode else picture.translate(_TO_ASCII)
