import re
from pathlib import Path

import pytest

from doors import Terminal, run, run_json


def test_the_menu_and_the_list_offer_saved_games():
    Terminal("play easy-win --save unplayed").answer(") ", "n").finish()
    Terminal("play easy-win --dice 111222").answer(") ", "y", "n").finish()
    entry = r"\d{4}-\d\d-\d\d \d\d:\d\d  Easy Win: \$39 after 1 roll"
    listed = run("resume --list").stdout.splitlines()
    assert len(listed) == 2 and re.fullmatch(entry, listed[0])
    shown = Terminal("").answer("quit) ", "4").answer(") ", "y", "n").finish()
    assert re.search(f"Continue: {entry}", shown) and "You have $48" in shown
    game = Terminal("resume --list").answer("quit) ", "1").answer(") ", "n")
    shown = game.finish()
    # A bare `resume` might open a newer game than the one that was chosen.
    assert "Resuming after 2 moves" in shown and re.search(r"resume \S+\n", shown)


def test_rematches_keep_the_score():
    game = Terminal("play pass-or-roll --players Joe,Sue --dice '6161616 6161616'")
    game.answer("oll? ", "x", *"rrrrrrr").answer("(y/N) ", "y")
    shown = game.answer("oll? ", *"rrrrrrr").answer("(y/N) ", "n").finish()
    assert "Ctrl-C leaves" in shown
    assert "Joe has 0, Player Sue has 1." in shown
    assert "Joe has 1, Player Sue has 1." in shown
    assert "Joe beat Sue" in run("resume --list").stdout


@pytest.mark.parametrize("name", ["\u3164", "\u200d\u2060", "\u0301", "\u2800 \u2800"])
def test_an_invisible_name_is_refused_but_its_old_save_opens(name):
    refused = run(f"play pass-or-roll --players 'Joe,{name}'", status=2)
    assert "invisible" in refused.stderr
    start = '{"version": 1, "game": "pass-or-roll", "rules": {}, "players": '
    Path("old").write_text(f'{start}["Joe", "{name}"]}}\n')
    assert run_json("replay old")["players"] == ["Joe", name]


def test_names_count_letters_and_are_titled_once():
    shown = run(f"play pass-or-roll --players 'Player 1,{'कि' * 20}'").stdout
    assert "\nPlayer 1 (P)ass" in shown
    assert (
        "at most 20"
        in run(f"play pass-or-roll --players A,{'कि' * 21}", status=2).stderr
    )
