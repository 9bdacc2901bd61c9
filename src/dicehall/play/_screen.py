"""What the games say and ask, and how that suits the device they are on."""

import codecs
import io
import os
import select
import shutil
import sys
import time

import click

from dicehall.dice import OutOfDice
from dicehall.words import columns, harmless

MAX_WIDTH = 79
MAX_ANSWER_LENGTH = 10_000_000  # Past this the input is no list of answers.
BEAT_SECONDS = 0.7
WAKE_SECONDS = 0.2


class Screen:
    """Words only, through `input` and `print`, which a beginner's test can patch."""

    interactive = False
    pictures = False
    unicode = False
    width = MAX_WIDTH

    def say(self, text: str = "", colour: str = "") -> None:
        print("\n".join(wrap(text, self.width)))

    def ask(self, prompt: str) -> str:
        return input(prompt)

    def paint(self, text: str, colour: str) -> str:
        return text

    def pause(self) -> None:
        """Give the reader a moment, if there is one."""


class Console(Screen):
    """The command's screen: a terminal, or a pipe that should read like one."""

    def __init__(self, plain: bool = False) -> None:
        _forgive_encodings()
        on_screen = sys.stdout.isatty()
        capable = on_screen and not plain and os.environ.get("TERM") != "dumb"
        self.interactive = on_screen and sys.stdin.isatty()
        self.pictures = on_screen and not plain
        self.unicode = capable and _printable("┌●█░") == "┌●█░"
        self._colour = wants_colour() and not plain
        self._paced = on_screen
        if on_screen:
            self.width = max(20, min(MAX_WIDTH, shutil.get_terminal_size().columns - 1))

    def say(self, text: str = "", colour: str = "") -> None:
        for line in wrap(_printable(text), self.width):
            if self._colour:
                click.echo(self.paint(line, colour))  # Old Windows consoles need echo.
            else:
                print(line)

    def ask(self, prompt: str) -> str:
        lines = wrap(_printable(prompt), self.width)
        print("\n".join(lines), end="", flush=True)
        wait_for_typing()
        line = sys.stdin.readline(MAX_ANSWER_LENGTH)
        if not line or len(line) == MAX_ANSWER_LENGTH:
            print()
            raise EOFError
        answer = harmless(line).strip()
        if not self.interactive:
            room = max(0, self.width - columns(lines[-1]))
            print(wrap(_printable(answer[:MAX_WIDTH]), room)[0] if room > 1 else "")
        return answer

    def paint(self, text: str, colour: str) -> str:
        if not (self._colour and colour and text):
            return text
        if colour == "bold":
            return click.style(text, bold=True)
        return click.style(text, fg=colour)

    def pause(self) -> None:
        if self._paced:
            sys.stdout.flush()
            time.sleep(BEAT_SECONDS)


def wait_for_typing() -> None:
    """Wait in short steps: a read would sleep through a Ctrl-C from just before it."""
    if os.name == "posix" and sys.stdin.isatty():
        while not select.select([sys.stdin], [], [], WAKE_SECONDS)[0]:
            pass


def wants_colour() -> bool:
    refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not refused


def say_why_stopped(screen: Screen, stop: EOFError) -> None:
    if isinstance(stop, OutOfDice):
        screen.say("The list of dice has run out, so the game stops here.")
    else:
        screen.say("There are no more answers, so the game stops here.")


def wrap(text: str, width: int) -> list[str]:
    """Break at spaces. Unlike textwrap, this knows that some letters are wide."""
    if "\x1b" in text:
        return [text]  # A painted picture, which is drawn to fit.
    lines = []
    while columns(text) > width:
        fits = max(n for n in range(1, len(text)) if columns(text[:n]) <= width)
        space = text.rfind(" ", 1, min(fits + 1, len(text) - 1))
        cut = space if space > 0 else fits
        lines.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    return [*lines, text]


def _printable(text: str) -> str:
    if text.isascii():
        return text
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def _forgive_encodings() -> None:
    """Accept any bytes as answers, and a file of them as Windows saves it."""
    if sys.stdin is None:
        sys.stdin = io.StringIO()
    if not isinstance(sys.stdin, io.TextIOWrapper) or sys.stdin.errors == "replace":
        return  # Done already; and it cannot be done again once reading has begun.
    encoding = None
    buffer = sys.stdin.buffer
    if sys.stdin.seekable() and not sys.stdin.isatty():
        start = buffer.tell()
        if buffer.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            encoding = "utf-16"
        buffer.seek(start)
    sys.stdin.reconfigure(encoding=encoding, errors="replace")
