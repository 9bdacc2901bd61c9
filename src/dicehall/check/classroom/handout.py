"""A game's test plan, in Markdown."""

from dicehall.check.games.game import Game

_HEADINGS = ("Description", "Inputs", "Expected")


def markdown(game: Game) -> str:
    rows = [_HEADINGS, ("---",) * 3, *(row[:3] for row in game.plan())]
    table = "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in rows)
    parts = [
        f"# {game.title}",
        game.about,
        f"## {game.test_title}",
        game.test_note,
        table,
    ]
    return "\n\n".join(filter(None, parts))


def _cell(text: str) -> str:
    return text.replace("|", "\\|")
