from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

import plain
from dicehall.odds._coach import review
from dicehall.records import Record, Setup
from dicehall.rules.pass_or_roll import PASS, Rules
from doors import Terminal, run, run_json


def test_the_computer_rolls_while_safe_and_passes_in_danger():
    line = "play pass-or-roll --computer --dice '1 6 1 6 1 2 1 1 1 1 1 1 6'"
    lines = run(line, typed="r " * 9).stdout.splitlines()
    moves = [ln.split()[1] for ln in lines if ln.startswith("Computer ")]
    assert moves == ["rolls"] * 4 + ["passes"] * 3 + ["has", "rolls"]
    assert lines[-1] == "Player 1 won!"


def test_the_computer_from_the_menu_and_starting_the_rematch():
    assert "against the computer" in Terminal("").answer("quit) ", "q").finish()
    game = Terminal("play pass-or-roll --computer --dice '6161616 5'")
    game.answer("player 1? ", "computer", "Joe").answer("oll? ", *"rrrr")
    game.answer("Computer starting? (y/N) ", "y").wait_for("Computer rolls 5")
    game.wait_for("Player Joe (P)ass")
    game.process.sendeof()
    game.finish()
    assert run_json("replay")["totals"] == [5, 0]


def test_a_coached_game_of_pass_or_roll():
    output = run("play pass-or-roll --coach --dice 6666366", typed="r " * 7).stdout
    text = " ".join(output.split())
    assert "38.39% if you pass and 38.39% if you roll. This roll cannot lose" in text
    assert text.count("cannot lose") == 1
    assert text.count("Coach:") == 7
    assert "Neither player made a mistake" in text
    assert (
        "Player 1 rolled on a total of 15 with 3 passes in hand, but passing was no "
        "better. Player 2 could last 3 more turns at no risk" in text
    )


def test_a_roll_one_short_of_the_target_is_certain_to_lose():
    # Player 1 comes to 20 with three passes, against 18 with none, and rolls.
    line = "play pass-or-roll --coach --dice '1 1 1 6 6 6 6 5 6 1'"
    text = " ".join(run(line, typed="r p r p r p r r r r").stdout.split())
    assert "Passing is better. This roll is certain to lose the game." in text
    assert "20 with 3 passes in hand, where a roll is certain to lose." in text
    assert (
        "certain to lose"
        in run("odds pass-or-roll --totals 20,18 --passes-left 3,0").stdout
    )


def test_the_review_prices_a_mistake():
    # Player 1 comes to 15 with one pass, against 18 with none, and rolls.
    line = "play pass-or-roll --coach --dice '6 6 6 2 6 1 6 6'"
    text = " ".join(run(line, typed="p p p p r p r r r r").stdout.split())
    assert "92.90% if you pass and 81.79% if you roll. Passing is better." in text
    assert "Player 1 rolled on a total of 15 with a pass in hand" in text
    assert "from 92.90% to 81.79%. On the whole, the dice went against Player 1" in text


def test_the_review_speaks_to_the_human_in_either_seat():
    record = Record(Setup(Rules(), ("Computer", "Joe"), "Computer"))
    for face in 6, 1, 6, 1, 6, 1, 6:
        record.play((face,))
    first, *_, last = review(record).sentences
    assert first == "You went second, with a 61.61% chance to win."
    assert last == "On the whole, the dice were kind to you."


def test_a_coached_game_of_easy_win():
    output = run("play easy-win --coach --dice 111 --save g", typed="y n").stdout
    assert "From $20, the chance of ever going broke is 16.03%" in output
    assert "From $39, the chance of ever going broke is 2.81%" in output
    ending = "Over 1 roll you won $19. On average that many rolls win $0.16."
    assert ending in output and ending in run("replay g --review").stdout
    assert run_json("replay g --review")["review"]["luck"] == "2035/108"


@given(plain.pass_or_roll_rules, st.randoms(), st.integers(0, 30))
def test_start_luck_choices_and_result_agree_with_minimax(rules, random, turns):
    def starter(state, movers_chance):
        return 1 - movers_chance if state.turn else movers_chance

    record = Record(Setup(rules, ("A", "B")))
    luck = choices = 0
    while not record.finished and len(record.moves) < turns:
        before = record.states[-1]
        passing, rolling = plain.options(rules, before)
        passes = passing is not None and random.random() < 0.3
        record.play(PASS if passes else (random.randint(1, rules.sides),))
        after = record.states[-1]
        chosen = starter(before, passing if passes else rolling)
        choices += chosen - starter(before, plain.minimax(rules, before))
        luck += starter(after, plain.minimax(rules, after)) - chosen

    figures = review(record).figures
    told = [Fraction(figures[key]) for key in ("start", "luck", "choices", "result")]
    first, last = record.states[0], record.states[-1]
    result = starter(last, plain.minimax(rules, last))
    assert told == [plain.minimax(rules, first), luck, choices, result]
