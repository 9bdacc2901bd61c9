"""A model's player 1 is whoever starts. A program may toss for that, or ask."""

import re
from collections import Counter
from collections.abc import Iterator

from dicehall.check.drive.played import Played
from dicehall.check.drive.script import Ask, Roll, Script
from dicehall.check.judge import meaning, players
from dicehall.check.judge.players import Games


def may_toss(games: Games) -> bool:
    """Whether it draws something other than a die before the game begins."""
    return any(p.idle and p.idle[0].at <= p.place(0) for _, p in games)


def in_order_of_play(games: Games, labels: list[str]) -> list[str]:
    """If the winners fit the usual order, it is the turns that are misnamed."""
    starters = {seat for game in games for seat in _starters(*game, labels)}
    if len(starters) != 1 or starters == {0} or _has_usual_winners(games, labels):
        return labels
    [first] = starters
    return labels[first:] + labels[:first]


def _starters(script: Script, played: Played, labels: list[str]) -> Iterator[int]:
    """Whom the first turn names, in a line that names another in the second."""
    turns: dict[int, list[str]] = {}
    for move, event in players.moves(script, Ask | Roll):
        if move.player not in turns:
            end = event + len(move.faces) if isinstance(move, Roll) else event
            told = played.between(event, end).strip().partition("\n")[0]
            turns[move.player] = [played.between(event - 1, event), told]
    for texts in zip(turns.get(1, ()), turns.get(2, ()), strict=False):
        first, second = (_headings(text, labels) for text in texts)
        yield from (s for line, s in first.items() if second.get(line, s) != s)


def _headings(text: str, labels: list[str]) -> dict[str, int]:
    """The lines that name one player, and are not said of each, as scores are."""
    lines = [
        (re.sub(r"@.|\d+", "", players.marked(line, labels)), seats)
        for line in text.split("\n")
        if (seats := {seat for _, seat in players.named(line, labels)})
    ]
    times = Counter(line for line, _ in lines)
    return {line: min(seats) for line, seats in lines if times[line] == len(seats) == 1}


def _has_usual_winners(games: Games, labels: list[str]) -> bool:
    agreements = {
        seat + 1 == winner
        for script, played in games
        if (winner := meaning.winner_in(script.ending))
        for ending in [played.between(len(script.events) - 1, len(script.events))]
        if (seat := players.announced(ending, labels)) is not None
    }
    return agreements == {True}
