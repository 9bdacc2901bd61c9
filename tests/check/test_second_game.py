"""The offer of another game: it is told from the game's questions, and taken up."""

import shlex
import textwrap

import pytest

from samples import check, edited, problems, run_here, statuses

PIG, GUESS = "pig/player_class_rematch.py", "guess_the_number/replay_best_score.py"
SEVENS, CRAPS = "lucky_sevens/should_have_quit_replay.py", "craps/numbered_menu.py"
EASY, PASSES = "easy_win/plain_yes_no.py", "pass_or_roll/flat_script.py"
PLAYERS = 'Player("Player A"), Player("Player B")'
KEPT_PLAYERS = (PLAYERS, "seats", "def game():", f"seats = {PLAYERS}\ndef game():")
ONE_LEFT_OVER = (
    "current.score > 99:",
    "current.score > 99:\n            current.score = 0",
)
KEPT_COUNT = (
    *("def play_round():", "attempts = 0\ndef play_round():\n    global attempts"),
    *("attempts = 1", "attempts += 1"),
)
SECRET = "target = int(random.random() * 100) + 1\n"
KEPT_PEAK = (
    *("def simulate(pot):", "peak = 0\ndef simulate(pot):\n    global peak"),
    *("peak, peak_at = pot, 0", "peak, peak_at = max(peak, pot), 0"),
)
AT_ONCE = (
    'if rolls[-1] == 1:\n                print("Busted!")\n                return',
    'if rolls[-1] == 1:\n                print("Busted!")\n                return\n'
    "            if self.score + sum(rolls) > 99:\n"
    "                self.score += sum(rolls)\n                return",
)


def looped(path, kept="", offer="Play again? (y/n) "):
    """A program in a loop; the line that starts with `kept` stays outside it."""
    lines = edited(path).replace("quit()", "break").splitlines(keepends=True)
    outside = [line for line in lines if kept and line.startswith(kept)]
    assert bool(outside) == bool(kept)
    inside = textwrap.indent("".join(n for n in lines if n not in outside), "    ")
    ask = f"    if input({offer!r}) != 'y':\n        break\n"
    return f"{''.join(outside)}while True:\n{inside}{ask}"


def checked(path, text):
    return check(path.partition("/")[0].replace("_", "-"), text)


RIGHT = {
    "pig": (PIG, edited(PIG)),
    "guess": (GUESS, edited(GUESS)),
    "sevens": (SEVENS, edited(SEVENS)),
    "a menu": (CRAPS, edited(CRAPS)),
    "easy-win": (EASY, looped(EASY)),
    "pass-or-roll": (PASSES, looped(PASSES)),
    "an offer that reads like the game's question": (
        PIG,
        edited(PIG, *AT_ONCE, "Rematch? [y/n]", "Quit now? [y/n]", 'h("y")', 'h("n")'),
    ),
    "the other player starts": (
        PIG,
        edited(
            PIG,
            PLAYERS,
            "map(Player, names)",
            "def game():",
            "names = ['Player A', 'Player B']\ndef game():",
        ).replace('("y"):\n', '("y"):\n    names.reverse()\n'),
    ),
    "a count over all games, as well": (
        GUESS,
        edited(
            GUESS,
            "    return attempts",
            "    every.append(attempts); print('Tries:', sum(every)); return attempts",
            "import random",
            "import random\nevery = []",
        ),
    ),
}
WRONG = {
    "both scores": (PIG, edited(PIG, *KEPT_PLAYERS), "does not start afresh"),
    "the loser's score": (
        PIG,
        edited(PIG, *KEPT_PLAYERS, *ONE_LEFT_OVER),
        "yours ends",
    ),
    "the count": (GUESS, edited(GUESS, *KEPT_COUNT), "number of guesses shown"),
    "the secret": (
        GUESS,
        edited(GUESS, f"    {SECRET}", "", "def play_round", f"{SECRET}def play_round"),
        "it should roll; yours asks",
    ),
    "the largest pot": (SEVENS, edited(SEVENS, *KEPT_PEAK), "largest pot shown"),
    "the money": (EASY, looped(EASY, "money = "), '"y" does not start one'),
    "the passes": (PASSES, looped(PASSES, "spare = "), "should ask player 1"),
    "no call": (PIG, edited(PIG, "    game()", "    game"), "does not start one"),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_fresh_second_game_is_seen_to_pass(name):
    result = checked(*RIGHT[name])
    assert (result["verdict"], problems(result)) == ("pass", {})
    assert result["checks"][-1]["message"] == "A second game goes as the first does."


@pytest.mark.parametrize("name", WRONG)
def test_what_is_carried_over_is_named_and_can_be_replayed(name):
    path, text, words = WRONG[name]
    result = checked(path, text)
    assert list(problems(result)) == ["plays-again"] and result["verdict"] == "fail"
    again = result["checks"][-1]
    assert words in again["message"] and result["points"] == result["max_points"]
    shown = " ".join(run_here(*shlex.split(again["command"])[1:]).stdout.split())
    for line in again["transcript"].split("\n")[:-1]:
        assert " ".join(line.split()) in shown


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (EASY, looped(EASY, "money = ", "Borrow $5 and play again? (y/n) ")),
        (PASSES, looped(PASSES, "spare = ", "Try it the hard way? (y/n) ")),
        (
            SEVENS,
            edited(
                SEVENS,
                "simulate(ask_pot())",
                "simulate(pot)",
                "keep_going = True",
                "pot = keep_going = ask_pot()",
            ),
        ),
    ],
    ids=["a loan", "other rules", "the same pot"],
)
def test_a_game_on_other_terms_is_not_judged(path, text):
    result = checked(path, text)
    assert (result["verdict"], statuses(result)["plays-again"]) == ("pass", "skipped")


def test_a_count_that_may_mean_all_games_is_for_review():
    result = checked(GUESS, edited(GUESS, *KEPT_COUNT, "Attempts:", "Total attempts:"))
    assert (result["verdict"], list(problems(result))) == ("review", ["plays-again"])


def test_a_fault_that_brings_the_menu_back_early_fails():
    text = edited(CRAPS, "score == 7 or score == 11", "score == 7 or 11")
    assert "yours ends the game" in problems(checked(CRAPS, text))["rules"]


def test_the_other_players_question_is_no_offer():
    text = edited(
        PASSES,
        *("Player {player} (P)", "{' AB'[player]} (P)"),
        "if points[player] >= 21:",
        "if player == 2 and max(points.values()) >= 21:",
    )
    assert "plays on after player 1" in problems(checked(PASSES, text))["ends-at-once"]


def test_a_program_with_no_offer_is_seen_to_end():
    result = checked(EASY, edited(EASY))
    assert result["checks"][-1]["message"] == "It ends after one game."


@pytest.mark.parametrize(
    "path", ["craps/plain_loop.py", "guess_the_number/shrinking_range.py"]
)
@pytest.mark.parametrize(("heading", "games"), [("Round", 2), ("Table", 5)])
def test_a_series_of_games_is_for_review(path, heading, games):
    game = textwrap.indent(f"print('{heading}', game + 1)\n{edited(path)}", "    ")
    result = checked(path, f"for game in range({games}):\n{game}")
    assert result["verdict"] == "review"
    assert "start another game" in problems(result)["rules"]
