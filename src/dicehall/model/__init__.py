"""A game as a short function: its verbs, its source, and what playing it leaves."""

from pathlib import Path

MODELS = {
    path.stem.replace("_", "-"): path
    for path in sorted(Path(__file__).with_name("built_in").glob("*.py"))
}
