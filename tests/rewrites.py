"""Rewrite the correct samples in ways that keep their meaning, combined at random.

`python tests/rewrites.py 2000` checks that many, and counts the verdicts.
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from doors import run_json
from samples import GAMES, correct, problems

PYTHON_DICE = (
    "R.randint(1, 6)",
    "R.randint(a=1, b=6)",
    "7 - R.randint(1, 6)",
    "R.randrange(6) + 1",
    "R.randint(1, 600) % 6 + 1",
    "R.choice([4, 5, 6, 1, 2, 3][3:] + [4, 5, 6])",
    "R.choice(dict(enumerate(range(1, 7))))",
    "int(R.choice('123456'))",
    "R.choices(range(1, 7), weights=[1] * 6)[0]",
    "R.sample(range(1, 7), 1)[0]",
    "int(R.random() * 6) + 1",
    "int(R.uniform(1, 7))",
    "int(R.random() * 1000) % 6 + 1",
    "R.SystemRandom().randint(1, 6)",
    "__import__('secrets').randbelow(6) + 1",
)
READS = (
    "return input(prompt)",
    "print(prompt)\n    return input()",
    "print(prompt)\n    return input('> ')",
    "sys.stdout.write(prompt)\n    return sys.stdin.readline().rstrip('\\n')",
    "os.isatty(sys.stdin.fileno())\n    return input(prompt)",
    "print(prompt, end='')\n    return next(iter(sys.stdin))[:-1]",
    "print(prompt, end='')\n    return sys.stdin.buffer.readline().decode()[:-1]",
)
PRINTS = (
    "print(text, end='')",
    "print(text, end='', file=sys.stderr, flush=True)",
    "sys.stdout.write('\\x1b[32m' + text + '\\x1b[0m')",
    "sys.stdout.buffer.write(text.encode())",
    "print(text, end='')\n    time.sleep(R.uniform(0.1, 0.4))",
    "os.system('cls')\n    sys.__stdout__.write(text)",
    "for letter in text:\n        print(letter, end='', flush=True)",
)
STARTS = (
    "",
    "import getpass; print('Hello', getpass.getuser())",
    "import locale; locale.setlocale(locale.LC_ALL, 'de_DE.UTF-8')",
    "import ctypes; ctypes.windll.kernel32.SetConsoleTitleW('Dice')",
    "input('Press Enter to begin. ')",
    "R.random()",
    "print(R.choice(['Welcome!', 'Hello there!']))",
)
LEAVINGS = (
    "",
    "sys.exit(1)",
    "raise SystemExit('Goodbye.')",
    "sys.stdout.flush(); os._exit(0)",
    "input('Press Enter to close the window. ')",
    "open('scores.txt', 'a').write('done')",
)
# What takes the place of "(y/n)", and how the answer is then read.
YES_OR_NO = (
    ("(y/n)", "typed"),
    ("[Y/N]", "{'Y': 'y', 'N': 'n'}.get(typed, '?')"),
    ("(yes or no)", "{'yes': 'y', 'no': 'n'}.get(typed, '?')"),
    ("(yes=1, no=0)", "'ny'[int(typed) == 1]"),
    ("1 for yes, 2 for no:", "'ny'[int(typed) == 1]"),
    ("(j/n)", "'ny'[typed == 'j']"),
    ("Type 'y' for yes or 'n' for no:", "typed"),
    ("", "typed"),
)
C_DICE = (
    "(rand() % 6 + 1)",
    "(6 - rand() % 6)",
    "((rand() + 1u) % 6 + 1)",
    "(int)(random() % 6 + 1)",
    "(rand() / (RAND_MAX / 6 + 1) + 1)",
    "(1 + (int)(6.0 * rand() / (RAND_MAX + 1.0)))",
)
C_LEAVINGS = ("return 0;", "exit(1);", "fflush(stdout); _Exit(0);")
C_DIE = re.compile(r"\(?rand\(\) % 6\)? \+ 1|1 \+ rand\(\) % 6")
PYTHON_DIE = re.compile(r"(\w+\.)*(randint\(1, 6\)|randrange\(1, 7\))(?!\w)")


def python(text, chance):
    wording, reading = chance.choice(YES_OR_NO)
    if "seed(" not in text and "np." not in text:
        text = PYTHON_DIE.sub(f"({chance.choice(PYTHON_DICE)})", text)
    text = re.sub(r"\binput\(", "ask_(", re.sub(r"\bprint\(", "show_(", text))
    return f"""import os, sys, time, random as R
def read_(prompt):
    {chance.choice(READS)}
def ask_(prompt=''):
    if '(y/n)' not in prompt:
        return read_(prompt)
    typed = read_(prompt.replace('(y/n)', {wording!r}))
    return {reading}
def show_(*parts, sep=' ', end='\\n', flush=False):
    text = sep.join(map(str, parts)) + end
    {chance.choice(PRINTS)}
{chance.choice(STARTS)}
{text}
{chance.choice(LEAVINGS)}
"""


def braces(text, chance):
    die = chance.choice(C_DICE)
    text = C_DIE.sub(die, text)
    if "random()" in die:
        text = re.sub(r"\bsrand\(", "srandom(", text)
    return re.sub(r"return 0;(?=\s*}\s*$)", chance.choice(C_LEAVINGS), text)


def verdicts(game, seeds):
    """The result for each seed. Only one in ten is compiled, since that is slow."""
    with TemporaryDirectory() as folder:
        for seed in seeds:
            chance = random.Random(seed)
            suffixes = (".c", ".cpp") if chance.random() < 0.1 else (".py",)
            path = chance.choice([p for p in correct(game) if p.suffix in suffixes])
            rewrite = python if path.suffix == ".py" else braces
            text = rewrite(path.read_text(encoding="utf-8"), chance)
            Path(folder, f"{seed:04}-{path.name}").write_text(text, encoding="utf-8")
        paths = sorted(Path(folder).iterdir())
        return run_json("check", game, *paths, status=None)["submissions"]


if __name__ == "__main__":
    counts = Counter()
    for batch, start in enumerate(range(0, int(sys.argv[1]), 50)):
        game = GAMES[batch % len(GAMES)]
        for result in verdicts(game, range(start, start + 50)):
            counts[result["verdict"]] += 1
            if result["verdict"] != "pass":
                print(game, result["student"], problems(result), flush=True)
    print(dict(counts))
