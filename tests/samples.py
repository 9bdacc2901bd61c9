"""The sample programs, the faults planted in them, and a way to check a few."""

import io
import json
import tomllib
import zipfile
from itertools import chain
from pathlib import Path

from click.testing import CliRunner

from dicehall.check.classroom import gather
from dicehall.cli import dicehall
from doors import ROOT, run

PROGRAMS = ROOT / "tests" / "programs"
CORPUS = ROOT / "tests" / "corpus"
GAMES = ("easy-win", "pass-or-roll", "craps", "pig", "guess-the-number", "lucky-sevens")


def correct(game):
    return sorted((PROGRAMS / game.replace("-", "_")).glob("*.*"))


def corpus(game):
    tables = tomllib.loads((CORPUS / f"{game}.toml").read_text(encoding="utf-8"))
    return [{"game": game, "name": name, **row} for name, row in tables.items()]


def faults(game):
    """The rows that plant a fault in one of the game's correct programs."""
    right = correct(game)
    wrong = (row for row in corpus(game) if row.get("verdict", "").startswith("fail"))
    return [row for row in wrong if PROGRAMS / row["program"] in right]


def edited(path, *changes):
    """A program's text, after each pair of old and new."""
    text = (PROGRAMS / path).read_text(encoding="utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


def planted(row):
    """The text of a row's program."""
    home = ROOT if row["program"].startswith("examples/") else PROGRAMS
    return edited(home / row["program"], *chain(*row.get("edits", [])))


def check(game, text, *options, name="game.py", **env):
    """One program's result. The installed command is started if `env` needs that."""
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    line = ["check", game, name, *options, "--json"]
    done = run("", *line, status=None, **env) if env else run_here(*line)
    [result] = json.loads(done.stdout)["submissions"]
    return result


def run_here(*arguments):
    """The command in this process, for the hundreds of tests of a verdict alone."""
    gather._beside.cache_clear()
    return CliRunner().invoke(dicehall, arguments, catch_exceptions=False)


def problems(result):
    wrong = (c for c in result["checks"] if c["status"] in ("fail", "review"))
    return {check["id"]: check["message"] for check in wrong}


def statuses(result):
    return {one["id"]: one["status"] for one in result["checks"] + result["style"]}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def lay_out(root, files):
    for name, content in files.items():
        Path(root, name + "x").parent.mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            data = content if isinstance(content, bytes) else content.encode()
            Path(root, name).write_bytes(data)
