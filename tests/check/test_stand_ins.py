"""In Java, C and C++, a stand-in takes and refuses what the real thing does."""

import shutil
import subprocess
from pathlib import Path

import pytest

from dicehall.check.run.runner import Runner
from dicehall.check.run.source import Source
from dicehall.check.run.trace import Cause
from samples import check, edited, problems

# Each call is marked + if it is taken, and - if it crashes.
JAVA_CALLS = """
+ new Random(7).nextInt(6)
- new Random().nextInt(0)
+ new Random().nextInt(Integer.MIN_VALUE, Integer.MAX_VALUE)
- new Random().nextInt(6, 1)
+ new Random().nextLong(Long.MIN_VALUE, Long.MAX_VALUE)
- new Random().nextLong(0)
- new Random().nextDouble(0)
- new Random().nextFloat(2, 1)
+ new Random().ints(3, 1, 7).sum()
- new Random().ints(6, 1)
- new Random().ints(-1, 1, 7)
+ new Random().nextBytes(new byte[5])
+ Random any = ThreadLocalRandom.current(); any.nextInt(1, 7)
- ThreadLocalRandom.current().setSeed(7)
+ new SplittableRandom(7).split().nextInt(6)
+ new SecureRandom(new byte[1]).setSeed(new SecureRandom().generateSeed(2))
+ SecureRandom.getInstance("SHA1PRNG").nextInt(6)
- Collections.shuffle(List.of(1, 2), new Random())
+ Thread.sleep(1, 5)
- Thread.sleep(-1)
- Thread.sleep(1, -1)
- Thread.currentThread().interrupt(); Thread.sleep(1)
+ TimeUnit.DAYS.sleep(-1); TimeUnit.SECONDS.toMillis(1)
+ new ProcessBuilder(List.of("true")).inheritIO().start().waitFor()
+ in.close()
- in.close(); new Scanner(System.in).nextLine()
- in.close(); new BufferedReader(new InputStreamReader(System.in)).readLine()
+ System.err.close()
"""
JAVA = """import java.io.*; import java.security.*;
import java.util.*; import java.util.concurrent.*;
public class Calls { public static void main(String[] words) throws Exception {
    Scanner in = new Scanner(System.in);
    switch (Integer.parseInt(in.nextLine())) { CASES }
    System.out.println("taken");
} }"""
C_CALLS = """
+ srand(-1); assert(rand() >= 0)
+ srandom(time(NULL)); assert(random() >= 0)
+ srand48(1); assert(drand48() < 1 && lrand48() >= 0)
+ time_t now; time_t told = time(&now); assert(told == now)
- time((time_t *)8)
+ assert(system(NULL) && !system("true"))
+ struct timespec pause = {0, 1}; assert(!nanosleep(&pause, NULL))
- struct timespec pause = {0, 1000000000}; assert(!nanosleep(&pause, NULL))
+ assert(!sleep(0) && !usleep(1))
+ int (*flush)(FILE *) = fflush; assert(!flush(NULL))
- assert(fopen("absent", "r"))
+ ungetc('x', stdin); assert(getchar() == 'x')
"""
C = """#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
int main(void) {
    int call; scanf("%d", &call);
    switch (call) { CASES }
    puts("taken");
}"""
CPP_CALLS = """
+ random_device device("/dev/urandom"); device(); device.entropy()
- random_device device("no such device")
+ std::random_device random_device; std::mt19937 mt19937(random_device()); mt19937()
+ default_random_engine default_random_engine; default_random_engine.seed()
+ seed_seq seeds{1, 2}; mt19937_64 one(seeds), two(one); two.seed(seeds); two.discard(1)
+ minstd_rand one(random_device{}()); uniform_int_distribution die(1, 6); die(one)
+ mt19937 one; uniform_int_distribution<> die; die(one, decltype(die)::param_type(1, 6))
+ mt19937 one; auto roll = bind(uniform_real_distribution<>(1, 7), one); roll()
+ int all[] = {1, 2, 3}; shuffle(all, all + 3, random_device())
- assert((is_constructible_v<random_device, int>))
- assert(is_copy_constructible_v<random_device>)
- assert((is_constructible_v<mt19937, const char *>))
- assert((is_convertible_v<int, mt19937>))
+ ios::sync_with_stdio(false); cin.tie(nullptr); cin.unget()
"""
CPP = """#include <algorithm>
#include <cassert>
#include <functional>
#include <iostream>
#include <random>
using namespace std;
int main() {
    int call; cin >> call;
    switch (call) { CASES }
    cout << "taken";
}"""
TABLES = {
    "Calls.java": ("Java", JAVA, JAVA_CALLS, "javac", "java -cp . Calls"),
    "calls.c": ("C", C, C_CALLS, "cc", "./a.out"),
    "calls.cpp": ("C++", CPP, CPP_CALLS, "c++ -std=gnu++17", "./a.out"),
}
GAME = edited("stand_ins/Game.java")


class Caller:
    def __init__(self, number):
        self.number = number

    def draw(self, run, place, size, own):
        return own

    def read(self, run, said):
        return str(self.number)


@pytest.mark.parametrize("name", TABLES)
def test_calls_are_taken_and_refused_as_without_the_rig(name):
    language, frame, table, compiler, command = TABLES[name]
    calls = table.strip().splitlines()
    cases = (f"case {n}: {{ {call[2:]}; break; }}\n" for n, call in enumerate(calls))
    text = frame.replace("CASES", "".join(cases))
    Path(name).write_text(text, encoding="utf-8")
    subprocess.run([*compiler.split(), name], check=True)
    with Runner(Source(language, {name: text}, name)) as runner:
        for number, call in enumerate(calls):
            typed = f"{number}\n".encode() * 2
            plain = subprocess.run(command.split(), input=typed, capture_output=True)
            rigged = runner.play(Caller(number))
            taken = (b"taken" in plain.stdout, "taken" in rigged.text)
            assert taken == (call[0] == "+",) * 2, (call, rigged.problem)
            is_excused = rigged.cause in (Cause.RIG, Cause.MACHINE)
            assert is_excused == ("absent" in call), call


@pytest.fixture
def java(needs):
    """The version of this machine's JDK."""
    needs(shutil.which("javac"), "a JDK: apt install default-jdk-headless")
    said = subprocess.check_output(["javac", "-version"], text=True)
    return int(said.split()[1].split(".")[0])


def test_a_closed_scanner_cannot_be_opened_again(java):
    text = GAME.replace("in.nextLine();", "new Scanner(System.in).next(); in.close();")
    result = check("easy-win", text, name="Game.java")
    assert result["verdict"] == "fail" and "NoSuchElement" in problems(result)["runs"]


@pytest.mark.parametrize(
    ("since", "changes"),
    [
        (25, ["static void main", "void main"]),
        (
            25,
            [
                *("public class Game {", "", "    }\n}", "}"),
                *("public static void main(String[] args)", "void main()"),
                *("in.nextLine()", "IO.readln()"),
            ],
        ),
        (21, ["int prize = 0", "int prize = List.of(0).getFirst()"]),
        (19, ["money--;", "money--; Thread.sleep(java.time.Duration.ofDays(1));"]),
        (17, ["nextInt(6) + 1", "nextInt(1, 7)"]),
        (14, ["money--;", "switch (0) { case 0 -> money--; }"]),
    ],
)
def test_newer_java_passes_or_says_which_it_needs(java, since, changes):
    text = edited("stand_ins/Game.java", *changes)
    result = check("easy-win", text, name="Game.java")
    assert result["verdict"] == ("pass" if java >= since else "review")
    assert java >= since or f"Java {since}" in problems(result)["runs"]


def test_a_slip_beside_java_that_is_here_is_a_fail(java):
    text = GAME.replace("money--;", "money = List.of(1).repeet(2);")
    assert check("easy-win", text, name="Game.java")["verdict"] == "fail"


ROLL = "rand() * 6 / (RAND_MAX + 1)"
SOUND = ["#include <ctime>", "#include <windows.h>", "money--;"]


@pytest.mark.parametrize(
    ("changes", "verdict", "words"),
    [
        ([], "pass", ""),
        ([ROLL, "int(rand() / 32768.0 * 6)"], "pass", ""),
        ([ROLL, "rand() / (RAND_MAX + 1) * 6"], "fail", ""),
        (
            [
                *("srand(time(0))", "std::random_device random_device"),
                *(ROLL, "random_device() % 6"),
            ],
            "pass",
            "",
        ),
        (
            [
                *("char key;", "char key[9];", "key != ", "*key != "),
                *("std::cin >> key", 'scanf_s("%s%n", key, 9, &n)'),
                *("int money", "int n, money"),
            ],
            "pass",
            "",
        ),
        ([*SOUND, 'PlaySound(TEXT("a.wav"), NULL, SND_ASYNC);'], "review", "Windows"),
        (["char key;", "char key, fopen, dicehall_fopen;"], "review", "checker's own"),
    ],
)
def test_cpp_that_runs_for_its_author_does_not_fail(changes, verdict, words):
    result = check("easy-win", edited("stand_ins/game.cpp", *changes), name="game.cpp")
    assert result["verdict"] == verdict and words in " ".join(problems(result).values())
