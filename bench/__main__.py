import compileall
import importlib
import os
import sys

from bench import ROOT

PARTS = ["play", "replay", "odds", "check", "classroom", "web", "desk"]

# Measure what users run: an installed package is compiled, and its output buffered.
compileall.compile_dir(ROOT / "src", quiet=1)
os.environ.pop("PYTHONUNBUFFERED", None)

for part in sys.argv[1:] or PARTS:
    print(f"\n== {part} ==", flush=True)
    importlib.import_module(f"bench.{part}").main()
