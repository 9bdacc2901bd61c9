"""If a program offers another game, that one must go as a first game would."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from dicehall.check.adapter import keys, prompts
from dicehall.check.adapter.guesses import Aside
from dicehall.check.adapter.search import Adapter
from dicehall.check.adapter.table import SERIES, Kind
from dicehall.check.adapter.trace import Read, Trace
from dicehall.check.model.alphabet import ANOTHER_GAME
from dicehall.check.oracle import conformance, slots
from dicehall.check.oracle.gate import Divergence
from dicehall.check.oracle.values import Sighting
from dicehall.check.verdict import DoesNotApply
from dicehall.model import telling
from dicehall.model.script import Ask
from dicehall.words import harmless

_HINT = "Is everything set back to its first value before each game?"
_UNSEEN = "No second game could be played, which is no fault."
_ONCE_MORE = re.compile(r"(?i)\b(again|another|more|new|next|re(match|play|start))\b")
_OF_ALL_GAMES = re.compile(
    r"\b(total|overall|so far|in all|all (games|time)|best|record|average|ever)\b"
)


def check(adapter: Adapter, samples: Callable[[], Sequence[Trace]]) -> str:
    """`samples` gives varied first games, to tell which values it prints."""
    games = [game for game in adapter.fit.whole_games if not game.script.quits]
    if all(game.left_at is None for game in games) and adapter.fit.score == 1:
        return "It ends after one game."
    if adapter.table.chosen.get(SERIES):
        return "A second game goes as the first does."
    games = [game for game in games if _offer(game)]
    if not games:
        raise DoesNotApply(_UNSEEN)
    games.sort(key=lambda game: len(game.events))
    for first, alone in pairwise([*games, games[0]]):
        steps = (*first.script.steps, ANOTHER_GAME, *alone.script.steps)
        both = adapter.try_out(replace(alone.script, steps=steps))
        if both.run.broke or not both.conforms:
            raise _departure(adapter, first, alone, both)
        _require_values(alone, both, samples)
    return "A second game goes as the first does."


def _offer(game: Trace) -> Read | None:
    """The prompt that seems to offer a like game: not a loan, or other stakes."""
    for read in [read for read in game.reads if read.at == game.left_at][:1]:
        is_offer = _ONCE_MORE.search(prompts.last_lines(read.said)[0])
        labels = keys.labelled(read.said, ANOTHER_GAME.options)
        is_priced = re.search(r"\$ ?\d", prompts.question(read.said))
        if isinstance(read.role, Aside) or ((is_offer or labels) and not is_priced):
            return read
    return None


def _departure(adapter: Adapter, first: Trace, alone: Trace, both: Trace) -> Exception:
    at, known = both.agreed - len(first.events) - 1, first.used | alone.used
    if at < 0 or any(r.kind is Kind.PROMPT and r not in known for r in both.used):
        return DoesNotApply(_UNSEEN)
    offer = [read for read in both.reads if read.events <= len(first.events)][-1]
    told = telling.departure(alone.script, at, both.instead)
    message = f"A second game does not start afresh. {told}"
    opening = alone.script.moves[0]
    is_doubtful = not at and isinstance(opening, Ask) and not opening.options
    if not (at or both.instead):  # With a bet of our own, the money may have run out.
        key = harmless(str(offer.answer))
        message = f'It offers another game, but "{key}" does not start one.'
        is_doubtful = bool(adapter.fit.settings) or not offer.is_given
        is_doubtful |= not prompts.offers_another_game(offer.said)
    if is_doubtful:  # Or it may keep a number that was typed for the first game.
        return DoesNotApply(_UNSEEN)
    if both.run.broke:
        return conformance.breakage(adapter, both)

    def is_mended(again: Trace) -> bool:
        return again.conforms and again.script == both.script

    return Divergence(message, _HINT, both, both.agreed, is_mended)


def _require_values(
    alone: Trace, both: Trace, samples: Callable[[], Sequence[Trace]]
) -> None:
    """Players may change places, and a score that is kept shows in a game's length."""
    script = alone.script
    second = slots.moments(both)[-len(script.beats) :]
    for one, other in zip(slots.moments(alone), second, strict=True):
        for name, value, _ in (show for show in one.beat.shows if not show.player):
            then, now = (dict(slots.in_text(m.text, ())) for m in (one, other))
            kept = [slot for slot in now if then.get(slot) == value]
            if all(now[slot] == value for slot in kept):
                continue
            holders = Sighting(name, samples(), ()).holders
            own = [slot for slot in kept if slot in holders]
            if own and all(now[slot] != value for slot in own):
                message = (
                    f"In a second game, the {telling.noun(name)} shown is wrong. "
                    f"{telling.after(script, one.beat.end)}, it should be {value}; "
                    f"yours shows {now[own[0]]}."
                )
                is_plain = not _OF_ALL_GAMES.search(own[0].line)
                event = other.beat.end - 1
                raise Divergence(message, _HINT, both, event, None, is_plain)
