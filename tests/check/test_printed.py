"""What a program prints: pictures of dice, labelled values, and outcomes."""

import pytest

from samples import verdicts

CRAPS, PIG = "craps/plain_loop.py", "pig/roll_or_hold_list.py"
GUESS, SEVENS = "guess_the_number/shrinking_range.py", "lucky_sevens/enter_each_roll.py"
PASSES = "pass_or_roll/flat_script.py"
PICTURED = (
    'print("Rolled a", die)',
    'print("+-----+", *(f"| {row:3} |" for row in FACES[die].split(",")), sep="\\n")',
    "scores = [0, 0]",
    'FACES = "- ,_o, o,,__o o,_o,__o o_o,,o_o o_o,_o,o_o o_o,o_o,o_o".split()\n'
    'FACES = [face.replace("_", " ") for face in FACES]\nscores = [0, 0]',
)
WINNERS = ('"Player 1 wins!"', '"Player 2 wins!"')
LISTED = (
    *("import random", "import atexit, random\nrolls, said = [], []"),
    *('print("You rolled", die1, "+", die2, "=", total)', "rolls.append((die1, die2))"),
    *('print("You rolled", a, "+", b, "=", a + b)', "rolls.append((a, b))"),
    *("print(", "(lambda *words: said.append(words[0]))("),
    *(
        "if total == 7",
        "atexit.register(lambda: print(*rolls, said[-1], sep='\\n'))\nif total == 7",
    ),
)
AS_TOTAL = (
    *("die1 = random.randint(1, 6)", "die1 = 0"),
    *("die2 = random.randint(1, 6)", "die2 = random.randint(2, 12)"),
    *("b = random.randint(1, 6)", "b = random.randint(2, 12)"),
)
AGAIN = (
    "import random",
    "import atexit, random\natexit.register(input, 'More? (y/n) ')",
)
AT_ONCE = (
    "turn += die",
    "turn += die\n            if scores[player] + turn >= 100:\n"
    "                exit(f'Final: {scores}\\nPlayer {player + 1} wins!')",
)
REMINDED = (
    "if a + b == 7:",
    'if a + b != 7:\n            print("You still need a", SOUGHT)\n        else:',
)
IN_WORDS = (
    *("import random", 'import random\nW = "- one two three four five six".split()'),
    *('die1, "+", die2', "W[die1], W[die1]", 'a, "+", b', "W[a], W[a]"),
)
DOUBLED = '"+"', '"and"', '"=", total', "WORD, 2 * die1", '"=", a + b', "WORD, 2 * a"
TALLIED = (
    *('"You win"', '"That\'s a win.\\nYou won 1 of 1 games."'),
    *('"You lose"', '"That\'s a loss.\\nYou won 0 of 1 games."'),
)
SUMMED_UP = 'f"Player {player + 1} scores {turn} this turn."'
COUNT = '"Guesses used:", len(history)'
SUMMARY = 'print("You lasted %d throws and peaked at $%d." % (throws, best))'
RECEIPT = "print('Rolls ......', throws); print('Largest pot ...... $%d' % best)"
DRY_SPELL = (
    *("throws = 0", "throws = dry = 0", "cash + 4", "cash + 4; dry = 0"),
    *("cash - 1", "cash - 1; dry += 1", "% best)", "% best); print('Dry spell', dry)"),
    *("print(dice,", "print(name, 'throws', dice,"),
)
APART = '"+"', '"and"', '"="', '"for"'
BUSTS = '"Player 1 busted 2 times\\nPlayer 2 busted 0 times"'
LETTERED = (
    *("player + 1", '"AB"[player]', '"Player 1:"', '"A:"', '" Player 2:"', '"B:"'),
    *(WINNERS[0], '"A got to", scores[0], "and wins"'),
)
LEAD = "abs(scores[0] - scores[1])"
LUCKY, UNLUCKY = '"Lucky seven! You win $4."', '"No luck. You lose $1."'


@pytest.mark.parametrize(
    ("path", "changes"),
    [
        (PIG, (*PICTURED, '"Pig! Nothing', '"| o o |\\nPig! Nothing')),
        (PIG, (WINNERS[0], '"P1 wins", scores[0], "to", scores[1]')),
        (PIG, ("if scores[0] >=", f"print({BUSTS})\nif scores[0] >=")),
        (PIG, (*LETTERED, WINNERS[1], '"B got to", scores[1], "and wins"')),
        (CRAPS, LISTED),
        (CRAPS, TALLIED),
        (CRAPS, (*DOUBLED, "WORD", '"and the first, doubled, is"')),
        (CRAPS, ('a, "+", b, "=", a + b', 'a + b, "\\nFirst:", die1, die2')),
        (
            CRAPS,
            (
                "import random",
                'import atexit, random\natexit.register(print, "Come again and win!")',
            ),
        ),
        (CRAPS, ("You lose", "The house takes it.")),
        (GUESS, (COUNT, '"Your guesses:", *history')),
        (GUESS, ('n, "is too small."', '"Too small. It was", n')),
        (GUESS, ("That's it!", "Curses! A new high score!")),
        (
            GUESS,
            ("is too small.", "- try a big one", "is too big.", "- try a small one"),
        ),
        (CRAPS, ("You lose", "The computer is the grand winner")),
        (CRAPS, ("You win", "Correct!", "You lose", "Wrong!")),
        (SEVENS, (SUMMARY, 'print("HI-SCORE $%d  ROLLS %d" % (best, throws))')),
        (GUESS, ('it!"', 'it! The number was", answer, "The first number was", 1')),
        (GUESS, ("too small.", "too small (more than 0 away, almost got it)")),
        (PIG, ("Player ", "Miner ", '"\\nPlayer"', '"\\nMiner"')),
        (
            PASSES,
            (
                "has {points[player]}",
                "total {points[player] - pips} -> {points[player]}",
            ),
        ),
        (CRAPS, (*REMINDED, "SOUGHT", "point")),
        (PIG, ('"Player 1:", scores[0], " Player 2:", scores[1]', SUMMED_UP)),
        (GUESS, (COUNT, '"That is", abs(7 - len(history)), "off par"')),
        (PASSES, (" left: {spare[player]}", ": {3 - spare[player]} of 3")),
        (GUESS, (COUNT, 'len(history), "tries to find", answer')),
        (SEVENS, (SUMMARY, RECEIPT, *DRY_SPELL)),
        (SEVENS, (SUMMARY, RECEIPT, *DRY_SPELL, "Rolls", "Length")),
        (SEVENS, (LUCKY, '"Won? Yes"', UNLUCKY, '"Won? No"')),
        (GUESS, ("history.append(n)", "history.append(n); print('Above', low - 1)")),
    ],
)
def test_another_right_way_passes(path, changes):
    assert verdicts(path, *changes) == ("pass", {})


@pytest.mark.parametrize(
    ("path", "changes"),
    [
        (PIG, (WINNERS[0], f'"Seat 1 by", {LEAD}', WINNERS[1], f'"Seat 2 by", {LEAD}')),
        (CRAPS, ("You win", "I won", "You lose", "I lost")),
        (CRAPS, ("You win", "The knight wins", "You lose", "The ogre wins")),
        (
            PIG,
            (
                WINNERS[0],
                '"Player 2 must admit the win"',
                WINNERS[1],
                '"Player 1 must admit the win"',
            ),
        ),
        (SEVENS, (LUCKY, '"Sevens win!"', UNLUCKY, '"Sevens win!"')),
        (SEVENS, (LUCKY, '"You win $4"', UNLUCKY, '"You win $0"')),
    ],
)
def test_an_outcome_that_may_be_rightly_told_is_for_review(path, changes):
    verdict, found = verdicts(path, *changes)
    assert (verdict, list(found)) == ("review", ["outcomes"])


@pytest.mark.parametrize(
    ("path", "changes", "id", "words"),
    [
        (PIG, (*PICTURED, "o_o,_o,o_o", "o_o,,o_o"), "dice-shown", "5 it draws 4 pips"),
        (PIG, (*PICTURED, "1 - player", "1"), "rules", "by the rules"),
        (
            CRAPS,
            (*LISTED, "(a, b)", "(a, a)", "(die1, die2)", "(die1, die1)"),
            "dice-shown",
            "twice",
        ),
        (
            CRAPS,
            ('"=", a + b', 'f"for {a}{b}"', '"=", total', 'f"for {die1}{die2}"'),
            "dice-shown",
            "side by side",
        ),
        (
            CRAPS,
            (*AS_TOTAL, "a = random.randint(1, 6)", "a = 0"),
            "dice-range",
            "one of 11",
        ),
        (
            CRAPS,
            (*AGAIN, "total == 3", "total in (3, 4)"),
            "rules",
            "yours ends the game",
        ),
        (
            GUESS,
            (COUNT, 'len(history), "took", answer, "tries"'),
            "values-shown",
            "guesses",
        ),
        (GUESS, (COUNT, '"It took 1 guess(es)."'), "values-shown", "yours prints 1"),
        (CRAPS, (*DOUBLED, "WORD", '"making"'), "dice-shown", "as their total"),
        (CRAPS, ('is", point', 'is", die1'), "values-shown", "one of the dice"),
        (CRAPS, ('is", point', '=", die1'), "values-shown", "one of the dice"),
        (CRAPS, (*APART, 'a, "and", b', 'a, "and", a'), "dice-shown", "twice"),
        (
            SEVENS,
            (SUMMARY, RECEIPT, "..', throws", "..', best"),
            "values-shown",
            "rolls",
        ),
        (CRAPS, ('is", point', 'set to", die1'), "values-shown", "one of the dice"),
        (CRAPS, ('a, "+", b', 'die1, "+", die2'), "dice-shown", "not the dice rolled"),
        (
            CRAPS,
            ('a, "+", b', 'die1, "+", die2', '"+"', '"and"', '"="', '"total"'),
            "dice-shown",
            "the first roll",
        ),
        (
            GUESS,
            ('it!"', 'it! The number was", answer - 1'),
            "dice-shown",
            "one too low",
        ),
        (PIG, ('a", die', 'a", turn % 6 + 1'), "dice-shown", "it prints"),
        (GUESS, ('it!"', 'it! It was", high'), "dice-shown", "not the dice rolled"),
        (PASSES, ("{player} threw {pips} and", "1"), "totals-shown", "other player's"),
        (PIG, AT_ONCE, "values-shown", "from before"),
        (CRAPS, (*REMINDED, "SOUGHT", "a + b"), "values-shown", "just rolled"),
        (
            CRAPS,
            (
                '"You win")\nelif total == 2 or',
                '"You win")\nif total in (2, 7) or',
                '"You lose")\nelse:',
                '"You lose at once")\nelif total != 11:',
            ),
            "outcomes",
            'yours says "lose"',
        ),
        (
            "craps/again_with_tally.py",
            ("losses += 1", "wins += 1"),
            "outcomes",
            'counts "lose" as "win"',
        ),
        (
            GUESS,
            (COUNT, '"Found on attempt", 2 * len(history)'),
            "values-shown",
            "guesses",
        ),
        (
            PIG,
            (
                "(r)oll or (h)old? ",
                "Player A to play\\n1. Roll\\n2. Hold\\n> ",
                '"r"',
                '"1"',
                '"h"',
                '"2"',
                "< 100",
                "< 50",
            ),
            "rules",
            "yours ends",
        ),
        (CRAPS, IN_WORDS, "dice-shown", "twice"),
        (GUESS, ('it!"', 'it! The number was", 100'), "dice-shown", "prints 100"),
        (
            PIG,
            ("Player 1 wins", "Player 0 wins", "Player 2 wins", "Player 1 wins"),
            "outcomes",
            'yours says "player 1',
        ),
        (
            GUESS,
            ("elif n < answer:", "if n <= answer:", "else:", "if n > answer:"),
            "outcomes",
            "too low",
        ),
        (
            PIG,
            (
                "(r)oll or (h)old",
                "(score 4) Roll or hold",
                '== "r"',
                '[:1] == "r"',
                '== "h"',
                '[:1] == "h"',
                "< 100",
                "< 50",
            ),
            "rules",
            "yours ends",
        ),
        (CRAPS, ('is", point', 'is", 7'), "values-shown", "the same every time"),
        (SEVENS, (LUCKY, '"Lost"', UNLUCKY, '"Lost"'), "outcomes", 'yours says "lose"'),
        (SEVENS, ("You win", "You  lose", "You lose", "You win"), "outcomes", "yours"),
        (GUESS, ("else:", "if n != answer:"), "outcomes", 'yours says "too high"'),
        (
            GUESS,
            ("n = int(text)", "n, answer = int(text), random.randint(1, 100)"),
            "dice",
            "draws it again",
        ),
        (
            GUESS,
            ("n = int(text)", "n, answer = int(text) + 0.5, random.randint(1, 100)"),
            "dice",
            "draws it again",
        ),
        (
            GUESS,
            ("random.choice(range(1, 101))", "random.randrange(2**31) % 1000 + 1"),
            "dice-range",
            "1000 faces",
        ),
    ],
)
def test_a_fault_is_named_once(path, changes, id, words):
    verdict, found = verdicts(path, *changes)
    assert (verdict, list(found)) == ("fail", [id]) and words in found[id]


def test_seeding_is_judged_where_one_draw_is_the_whole_game():
    seven_at_once = ("import random", "import random\nrandom.seed(7)")
    totals = (*AS_TOTAL, "a = random.randint(1, 6)", "a = 0")
    _, found = verdicts(CRAPS, *totals, *seven_at_once)
    assert "the seed is fixed" in found["dice-seeding"]
