"""Play a real game in a terminal, and draw that screen for the README."""

import os
import sys
from html import escape
from pathlib import Path

import pexpect
import pyte

PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "terminal.svg"
COLUMNS, ROWS = 44, 18
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 18
WIDTH, HEIGHT = COLUMNS * CELL_WIDTH + MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
COLOURS = {"default": "#e8e6df", "green": "#7fd494", "red": "#ff8f80"}


def play(arguments: str, prompt: str, answers: str, rows: int) -> pyte.Screen:
    game = pexpect.spawn(
        sys.executable,
        ["-m", "dicehall", "play", *arguments.split()],
        env={"TERM": "xterm", "LANG": "C.UTF-8", "PATH": os.environ["PATH"]},
        dimensions=(rows, COLUMNS),
        encoding="utf-8",
    )
    screen = pyte.Screen(COLUMNS, rows)
    stream = pyte.Stream(screen)
    for answer in [*answers, None]:
        game.expect_exact(prompt)
        stream.feed(game.before + game.after)
        if answer:
            game.sendline(answer)
    game.close()
    return screen


def draw(screen: pyte.Screen, left: int) -> str:
    """Each letter is placed by itself, so that any monospace font lines up."""
    size = f'width="{WIDTH}" height="{HEIGHT}"'
    parts = [f'<rect x="{left}" {size} rx="10" fill="#16241f"/>']
    for row in range(ROWS):
        y = MARGIN + 13 + row * CELL_HEIGHT
        runs: dict[tuple[str, bool], list[tuple[int, str]]] = {}
        for column, cell in sorted(screen.buffer[row].items()):
            if cell.data != " ":
                x = left + MARGIN + column * CELL_WIDTH
                runs.setdefault((cell.fg, cell.bold), []).append((x, cell.data))
        for (colour, bold), cells in runs.items():
            xs, letters = zip(*cells, strict=True)
            parts.append(
                f'<text x="{" ".join(map(str, xs))}" y="{y}"'
                f' fill="{COLOURS[colour]}" font-weight="{700 if bold else 400}">'
                f"{escape(''.join(letters))}</text>"
            )
    return "\n".join(parts)


if __name__ == "__main__":
    easy_win = play("easy-win --seed 9", "(Y/n) ", "y", ROWS)
    duel = play("pass-or-roll --seed 6 --players Joe,Sue", "oll? ", "rrrrrrrp", ROWS)
    PICTURE.parent.mkdir(exist_ok=True)
    PICTURE.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" font-size="15"'
        f' viewBox="0 0 {2 * WIDTH + MARGIN} {HEIGHT}"'
        f' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">\n'
        f"{draw(easy_win, 0)}\n{draw(duel, WIDTH + MARGIN)}\n</svg>\n",
        encoding="utf-8",
    )
