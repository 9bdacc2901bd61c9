import os
import time
from pathlib import Path

import click
import pytest

from doors import EXAMPLES, Terminal, balances

ROLL, CHOICE = "(Y/n) ", "(R)oll? "


def test_from_the_menu_to_a_roll():
    terminal = Terminal("").answer("q to quit) ", "9", "1").answer(ROLL, "", "n")
    screen = terminal.finish()
    assert "Please type a number" in screen
    assert len(balances(screen)) == 1
    assert "●" in screen


def test_names_a_whole_game_and_a_rematch():
    terminal = Terminal("play pass-or-roll --dice '6161613 1'")
    terminal.answer("player 1? ", "", "Joe").answer("player 2? ", "joe", "Sue")
    terminal.answer(CHOICE, *"rrrrrrr").answer("with Sue starting? (y/N) ", "y")
    terminal.answer("Player Sue (P)ass or (R)oll? ", "r").wait_for(CHOICE)
    terminal.process.sendeof()
    screen = click.unstyle(terminal.finish())
    assert "cannot be empty" in screen and "Both players" in screen
    assert "  [██████········░░░░░░░] 21\n" in screen
    assert "  [██████████████████░░░] 21 danger\n" in screen
    assert "Player Sue won!" in screen


@pytest.mark.parametrize(
    ("option", "env", "colour", "pip"),
    [
        ("", {}, True, "●"),
        ("", {"NO_COLOR": "1"}, False, "●"),
        ("", {"TERM": "dumb"}, False, "|   o   |"),
        ("", {"PYTHONIOENCODING": "ascii"}, True, "|   o   |"),
        ("--plain", {}, False, None),
    ],
)
def test_the_look_suits_the_terminal(option, env, colour, pip):
    screen = Terminal(f"play easy-win --dice 111 --rolls 1 {option}", **env).finish()
    assert ("\x1b" in screen) == colour
    assert pip in screen if pip else screen.isascii() and "|" not in screen
    assert "Big win: $20" in screen


def test_both_games_fit_40_columns():
    duel = Terminal(f"play pass-or-roll --players {'x' * 20},Sue", columns=40)
    duel.answer(CHOICE, *"rrp").wait_for(CHOICE)
    duel.process.sendeof()
    screen = duel.finish() + Terminal("play easy-win --rolls 3", columns=40).finish()
    assert max(map(len, click.unstyle(screen).splitlines())) <= 40


@pytest.mark.parametrize("line", ["", "play easy-win", "play pass-or-roll"])
def test_ctrl_c_is_polite(line):
    terminal = Terminal(line)
    terminal.wait_for("? ")
    terminal.process.sendintr()
    assert "Stopped." in terminal.finish(status=130)


# Another thread takes the signal. Like one that comes just before a read, it is
# then noted, but wakes nothing.
UNHEARD = """
import signal, threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
"""


@pytest.mark.parametrize(
    "line", ["play easy-win", f"check easy-win '{EXAMPLES}/easy_win.py' --dice 111"]
)
def test_a_ctrl_c_that_wakes_nothing_is_not_lost(line):
    Path("sitecustomize.py").write_text(UNHEARD)
    terminal = Terminal(line, PYTHONPATH=os.getcwd())
    terminal.wait_for("/n) ")
    time.sleep(0.1)
    terminal.process.sendintr()
    assert "Stopped." in terminal.finish(status=130)
