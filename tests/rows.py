"""The corpus: sample programs, and what the checker must say of each.

`PYTHONPATH=tests python tests/rows.py [WORD...]` checks the rows whose "file: name"
holds any of the words. With `--keep DIR` it only writes their programs there.

A row is a table in `corpus/GAME.toml`, named for what is special about its program.

    program  a path under programs/, or one of the project's "examples/..."
    edits    pairs of old and new text, applied in turn; each old text must occur
    model    a path under programs/, in place of the file's game
    rules    the text of house rules
    options  more words for the command line
    verdict  "pass" if left out; "pass|review" allows either, the first being better
    fails    the check that must fail, or be for review if the verdict is review
    also     true if other checks may have problems too
    says     words, or a list of them, in that check's message, or else in any problem's
    checks   the statuses of single checks

Where the verdict is a choice, `fails` and `says` bind its first word other than pass.
"""

import argparse
import json
import re
import shlex
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from samples import CORPUS, PROGRAMS, corpus, planted, problems, run_here, statuses

KEYS = {"game", "name", "program", "edits", "model", "rules", "options"}
KEYS |= {"verdict", "fails", "also", "says", "checks"}
FUNCTION_ROWS = {"play-turn", "pass-or-roll"}
# A fail of any other check rests on a game, which its reader must be able to replay.
MAY_LACK_A_COMMAND = {"runs", "dice", "dice-range", "dice-seeding", *FUNCTION_ROWS}
REFUSED = 2
ANSWERS = {"guess-the-number": "1", "rock-paper-scissors": "rock"}
ROWS = [row for path in sorted(CORPUS.glob("*.toml")) for row in corpus(path.stem)]


def title(row):
    return f"{row['game']}: {row['name']}"


def write(row, folder=Path()):
    """Write the row's files, and give the arguments that check them."""
    program, rules = folder / Path(row["program"]).name, folder / "rules.toml"
    program.write_text(planted(row), encoding="utf-8")
    game = f"--model={PROGRAMS / row['model']}" if "model" in row else row["game"]
    line = ["check", game, str(program), *row.get("options", [])]
    if "rules" in row:
        rules.write_text(row["rules"], encoding="utf-8")
        line += ["--rules", str(rules)]
    return line


def result(row):
    """The checker's result. The files stay in the current folder, for `faults_of`."""
    [found] = json.loads(run_here(*write(row), "--json").stdout)["submissions"]
    return found


def faults_of(row, result):
    """How the result misses the row, in sentences."""
    faults = [f"The key {key} is unknown." for key in sorted(row.keys() - KEYS)]
    verdict, allowed = result["verdict"], row.get("verdict", "pass").split("|")
    if verdict not in allowed:
        faults.append(f"The verdict is {verdict}, not {' or '.join(allowed)}.")
    elif verdict == "pass" and problems(result):
        faults.append("It passes, yet has problems.")
    elif verdict == next((word for word in allowed if word != "pass"), None):
        faults += faults_of_the_reason(row, result)
    for id, status in row.get("checks", {}).items():
        if (found := statuses(result).get(id, "absent")) != status:
            faults.append(f"The check {id} is {found}, not {status}.")
    replay = cache(run_here)  # Two checks may fail on one game.
    for check in result["checks"]:
        if check["status"] == "fail":
            faults += faults_of_the_command(row, check, replay)
    return faults


def faults_of_the_reason(row, result):
    messages = problems(result)
    if id := row.get("fails"):
        if (found := statuses(result).get(id, "absent")) != result["verdict"]:
            yield f"The check {id} is {found}, not {result['verdict']}."
            return
        # A fault inside a function also shows in that function's rows.
        others = messages.keys() - {id} - FUNCTION_ROWS
        others -= {"values-shown"} if id == "rules" else set()  # Its first sign.
        others -= {"prizes", "rules"} if id == "runs" else set()  # For their share.
        if others and not row.get("also"):
            yield f"There are problems beside {id}: {', '.join(sorted(others))}."
        messages = {id: messages[id]}
    says = row.get("says", [])
    for words in [says] if isinstance(says, str) else says:
        if not any(words in message for message in messages.values()):
            yield f'No message of {", ".join(messages)} says "{words}".'


def faults_of_the_command(row, check, replay):
    """A failed check's command must show what its message says."""
    id, message = check["id"], check["message"]
    wrong_range = message.startswith("The range is wrong")
    if not check["command"]:
        if wrong_range or id not in MAY_LACK_A_COMMAND:
            yield f"The check {id} fails without a command."
        return
    command = shlex.split(check["command"])[1:]
    if not any(word.startswith("--type") for word in command):
        answer = ANSWERS.get(row["game"], "roll")
        command.append(f"--type={answer}*300")  # What a person would type.
    done = replay(*command)
    if done.exit_code == REFUSED:
        yield f"The command of {id} is refused: {done.stderr}"
    elif wrong_range:
        face = command[command.index("--dice") + 1].split()[0]
        if not shows_the_wrong_range(row, message, face, done):
            yield f"The command of {id} shows nothing of a {face}: {check['command']}"
    else:
        wanted = [message] if id == "runs" else evidence(check["transcript"])
        shown = " ".join((done.stdout + done.stderr).split())
        if not wanted and done.stdout.strip():  # A silent program has none to give.
            yield f"The check {id} fails without a transcript."
        for line in wanted:
            if " ".join(line.split()) not in shown:
                yield f'The command of {id} does not show "{line}": {check["command"]}'
                return


def evidence(transcript):
    """Its last line may be a prompt, and what was typed past the evidence."""
    lines = transcript.strip().splitlines()
    return lines[:-1] or [line.rsplit(maxsplit=1)[0] for line in lines]


def shows_the_wrong_range(row, message, face, done):
    """The die lacks a face that it should have, or has one that it should not."""
    if picks := re.search(r"yours has (\d+) picks", message):
        is_lacking = int(face) > int(picks[1])
    else:
        is_lacking = 1 <= int(face) <= int(re.search(r"show 1 to (\d+)", message)[1])
    if is_lacking:
        return f"cannot show {face}," in done.stderr
    # It may be a secret, or a later die's. But --dice took it, so some die has it.
    may_be_unseen = picks or "model" in row or row["game"] == "guess-the-number"
    return may_be_unseen or face in re.findall(r"-?\d+", done.stdout)


def tried(row):
    """The row's verdict, faults, problems and seconds."""
    start = time.perf_counter()
    with TemporaryDirectory() as folder, chdir(folder):
        try:
            found = result(row)
            seconds = time.perf_counter() - start
            return found["verdict"], faults_of(row, found), problems(found), seconds
        except Exception as error:  # One row must not cost the others' results.
            fault = f"Checking it raised {error!r}."
            return "error", [fault], {}, time.perf_counter() - start


def keep(rows, root):
    """Each row gets a folder, since the checker looks at a program's neighbours."""
    for row in rows:
        folder = root / re.sub(r"\W+", "-", title(row)).strip("-")
        folder.mkdir(parents=True, exist_ok=True)
        print(shlex.join(["dicehall", *write(row, folder)]))


def check_all(rows):
    """Print each miss and each review, and a summary. Give the number of misses."""
    verdicts, times, missed = Counter(), [], []
    with ProcessPoolExecutor() as pool:
        for row, found in zip(rows, pool.map(tried, rows), strict=True):
            verdict, faults, messages, seconds = found
            verdicts[verdict] += 1
            times.append((seconds, title(row)))
            if faults:
                missed.append(row)
                lines = faults + [f"  {id}: {text}" for id, text in messages.items()]
                head = f"{title(row)} ({seconds:.1f} s)"
                print(head, *lines, sep="\n  ", flush=True)
            elif verdict == "review":
                print(f"review: {title(row)}", flush=True)
    print(f"\n{len(rows)} rows, {len(missed)} missed")
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    for seconds, name in sorted(times, reverse=True)[:5]:
        print(f"{seconds:5.1f} s  {name}")
    return len(missed)


def main():
    parser = argparse.ArgumentParser(description="Check rows of the corpus.")
    parser.add_argument("words", nargs="*", metavar="WORD", default=[""])
    parser.add_argument("--keep", type=Path, metavar="DIR", help="only write them here")
    given = parser.parse_args()
    rows = [row for row in ROWS if any(word in title(row) for word in given.words)]
    if not rows:
        parser.error("no row has any of those words")
    if given.keep:
        keep(rows, given.keep)
    elif check_all(rows):
        sys.exit(1)


if __name__ == "__main__":
    main()
