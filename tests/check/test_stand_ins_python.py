"""The Python rig takes what the real thing takes, and refuses what it refuses."""

import subprocess
import sys

import pytest

from dicehall.check.run import languages
from dicehall.check.run.runner import Runner
from dicehall.check.run.trace import Cause
from samples import check, problems

CALLS = """
time.sleep(0) ; time.sleep(0.001) ; time.sleep(False) ; time.sleep(np.int64(0))
time.sleep("1") ; time.sleep() ; time.sleep(-1) ; time.sleep(None) ; time.sleep(0, 0)
time.sleep(secs=0) ; time.sleep(float("nan")) ; time.sleep(1e400) ; time.sleep([1])
type("Game", (), {"pause": time.sleep})().pause(0)
time.time() ; time.time(1) ; time.monotonic() ; time.perf_counter(1)
input() ; input("Roll? ") ; input(5) ; input("a", "b") ; input(prompt="a")
sys.stdin.readline() ; sys.stdout.write(5) ; sys.stdout.flush() ; sys.stdin.isatty()
sys.stdin.close() or input() ; sys.stdout.reconfigure(encoding="utf-8")
os.system("") ; os.system(command="") ; os.system() ; os.system(5) ; os.system("", "")
os._exit("1") ; os._exit() ; os.getlogin(1) ; os.get_terminal_size(1, 2)
locale.setlocale(locale.LC_ALL, "C") ; locale.setlocale("C") ; locale.setlocale()
subprocess.run("exit", shell=True) ; subprocess.call(args="exit", shell=True)
subprocess.run() ; subprocess.run("clear", shel=True)
random.randint(1, 6) ; random.randint(a=1, b=6) ; random.randint(6, 1)
random.randint(6) ; random.randint("1", "6") ; random.randint(1, 6.5)
random.randrange(1, 7, 2) ; random.randrange(0) ; random.randrange(10**30)
random.random() ; random.random(6) ; random.random(1, 6) ; random.uniform(1, 6)
random.choice("abc") ; random.choice([]) ; random.choice({1, 2}) ; random.choice(6)
random.choices(range(6), k=3) ; random.choices([1, 2], [1]) ; random.getrandbits(3)
random.sample(range(6), 2) ; random.sample(range(6), 7)
random.shuffle([1, 2, 3, 4]) ; random.shuffle(x=["a", "b"]) ; random.shuffle([])
random.shuffle(range(1, 7)) ; random.shuffle((1, 2, 3, 4)) ; random.shuffle("abcd")
random.shuffle(deque([1, 2, 3, 4])) ; random.shuffle(6) ; random.shuffle([1], 2)
random.seed() ; random.seed(a="x") ; random.seed([1]) ; random.seed(1, 2, 3)
random.Random(1).randint(1, 6) ; random.Random([1]) ; random.SystemRandom().random()
random.setstate(random.getstate()) ; copy.deepcopy(random.Random()).random()
secrets.randbelow(6) ; secrets.randbelow(0) ; secrets.randbelow(6.0)
secrets.choice([1, 2]) ; secrets.choice([]) ; secrets.randbits(3)
nr.randint(6) ; nr.randint(1, 7, 3) ; nr.randint(low=1, high=7, size=(2, 2))
nr.randint(1.0, 7.0) ; nr.randint([1, 2], 7) ; nr.randint(0, 2, dtype=bool)
nr.randint(-100, 100, dtype=np.int8) ; nr.randint(7, 1) ; nr.randint()
nr.randint(1, 7, endpoint=True) ; nr.randint("1", "7") ; nr.randint(1, 7, -1)
nr.random() ; nr.random(3) ; nr.random(1, 6) ; nr.rand(2, 2) ; nr.random("a")
nr.choice(6) ; nr.choice([1, 2], 3) ; nr.choice([]) ; nr.choice(2, p=[0.5, 0.5])
nr.uniform() ; nr.uniform(1, 7, 3) ; nr.uniform([1, 2], 7) ; nr.uniform("a")
nr.uniform(0, 1e400) ; nr.uniform([1, 2], 7, 3) ; nr.permutation(6) ; nr.shuffle(6)
nr.seed() ; nr.seed(seed=1) ; nr.seed(-1) ; nr.seed(1.5) ; nr.RandomState(1).rand()
nr.default_rng(1) ; nr.default_rng(seed=[1, 2]) ; nr.default_rng(rng)
nr.default_rng(nr.PCG64()).integers(6) ; nr.default_rng(nr.MT19937(1)).random()
nr.default_rng(nr.SeedSequence()) ; nr.default_rng("a") ; nr.default_rng(-1)
nr.Generator(nr.PCG64()).integers(6) ; nr.Generator() ; nr.default_rng(1, 2)
rng.integers(1, 7) ; rng.integers(1, 1, None, int, True) ; rng.integers(1, 1)
rng.integers(1, 6, endpoint=True) ; rng.randint(1, 7) ; rng.choice(6, 2)
rng.random(dtype=np.float32) ; rng.random(out=np.zeros(2)) ; rng.uniform(7, 1)
"""
TABLE = [call for line in CALLS.strip().splitlines() for call in line.split(" ; ")]
HEAD = """import copy, locale, os, random, secrets, subprocess, sys, time
from collections import deque
import numpy as np
nr, rng = np.random, np.random.default_rng()
"""
# Each call gets a process of its own, as it does under the rig.
PLAINLY = f"""{HEAD}
import io
for call in {TABLE}:
    if os.fork() == 0:
        sys.stdin = io.StringIO("y\\n")
        try:
            print("\\n=>", type(eval(call)).__name__, flush=True)
        except Exception as error:
            print("\\n=>", type(error).__name__, flush=True)
        os._exit(0)
    os.wait()
"""
RIGGED = f"{HEAD}call = int(input())\n" + "".join(
    f"if call == {n}: print('=>', type({call}).__name__)\n"
    for n, call in enumerate(TABLE)
)
GAME = """import time, numpy as np
rng = np.random.default_rng(np.random.PCG64())
money = 20
while money and input("Roll? (y/n) ") == "y":
    time.sleep(1)
    a, b, c = (int(rng.integers(1, 7)) for _ in range(3))
    money += {1: 20 if a == 1 else 10, 2: 2, 3: 0}[len({a, b, c})] - 1
    print(a, b, c, "Money:", money)
"""


class Picker:
    def __init__(self, number):
        self.number = number

    def draw(self, run, place, size, own):
        return own

    def read(self, run, said):
        return str(self.number)


def outcome(run):
    if run.cause is Cause.RIG:
        return f"the rig's own {run.problem}"
    return run.problem.partition(":")[0] or run.text.split("=> ")[-1].strip()


def test_the_rig_and_plain_python_take_and_refuse_alike():
    done = subprocess.run(
        [sys.executable, "-c", PLAINLY], capture_output=True, text=True, check=True
    )
    plainly = [line[3:] for line in done.stdout.splitlines() if line.startswith("=> ")]
    with Runner(languages.read({"calls.py": RIGGED.encode()}, "calls.py")) as runner:
        rigged = [outcome(runner.play(Picker(n))) for n in range(len(TABLE))]
    outcomes = zip(TABLE, plainly, rigged, strict=True)
    assert [(call, real, ours) for call, real, ours in outcomes if real != ours] == []


@pytest.mark.parametrize(
    ("new", "verdict", "words"),
    [
        ("time.sleep(1)", "pass", ""),
        ('time.sleep("1")', "fail", "TypeError"),
        # The real getlogin does not read the environment.
        ("import os; os.environ.clear(); os.getlogin()", "review", "checker may be"),
    ],
)
def test_only_what_the_real_thing_refuses_is_a_fail(new, verdict, words):
    result = check("easy-win", GAME.replace("time.sleep(1)", new))
    assert result["verdict"] == verdict
    assert words in problems(result).get("runs", "")
