"""If a program offers another game, that one must go as a first game would."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from dicehall.check.drive import blame, prompts
from dicehall.check.drive.played import STRANGE, Played
from dicehall.check.drive.rematch import Rematch, accepting
from dicehall.check.drive.script import ASK, Script, Show
from dicehall.check.judge import meaning, shown, slots, telling
from dicehall.check.judge.exam import Exam
from dicehall.check.judge.moments import moments_in
from dicehall.check.judge.players import Games
from dicehall.check.verdict import DoesNotApply, Fail, Review
from dicehall.words import harmless

_HINT = "Is everything set back to its first value before each game?"
_UNSEEN = "No second game could be played, which is no fault."
_OF_ALL_GAMES = re.compile(
    r"(?i)\b(total|overall|so far|in all|all (games|time)|best|record|average|ever)\b"
)


class Pair(NamedTuple):
    """Two games in one run."""

    exam: Exam
    script: Script  # The second game's.
    before: Played
    between: list[str]
    played: Played

    def to_repeat(self, event: int) -> tuple[str, str]:
        faces, answers = self.played.moves(self.script, event + 1, self.exam.outline)
        return telling.as_lists(
            self.before.faces + faces,
            [*self.before.answers, *self.between, *answers],
            self.exam.outline,
        )

    def fail(self, message: str, event: int) -> Fail:
        excerpt = self.played.run.excerpt(end=self.played.place(event + 1))
        return Fail(message, _HINT, excerpt, *self.to_repeat(event))


def check(exam: Exam, samples: Callable[[Exam], Games]) -> str:
    """`samples` gives varied first games, to tell which values it prints."""
    scripts = exam.habits.rematches
    if not scripts and exam.habits.fits:
        return "It ends after one game."
    if not scripts:
        raise DoesNotApply(_UNSEEN)
    pairs = [
        _played(exam, first, second)
        for first, second in zip(scripts, [*scripts[1:], scripts[0]], strict=True)
    ]
    pairs.sort(key=lambda pair: len(pair.before.events + pair.script.events))
    for pair in pairs:
        _require_rules(pair)
    # Players may change places, and a score that is kept shows in the game's length.
    shows = (s for one in scripts for s in one.steps if isinstance(s, Show))
    for name in dict.fromkeys(show.name for show in shows if not show.player):
        for pair in pairs:
            _require_value(pair, name, samples)
    return "A second game goes as the first does."


def _played(exam: Exam, first: Script, second: Script) -> Pair:
    alone = exam.attempt(first)
    offer = next(read.said for read in alone.reads if read.at == alone.left_at)
    tried, is_decided = [], False
    for key in accepting(exam.habits, offer):
        rematch = Rematch(exam.habits, first, second, key)
        before, played = rematch.play(exam.runner)
        tried.append(Pair(exam, second, before, rematch.between, played))
        if played.timeline:
            return tried[-1]
        if prompts.signature(rematch.unknown) not in ("", prompts.signature(offer)):
            raise DoesNotApply(_UNSEEN)
        is_decided |= key in prompts.YES and meaning.is_final(rematch.unknown)
    # With a bet of the checker's own making, the money may have run out.
    has_bet = any(answer.isdigit() for _, answer in exam.habits.opening)
    is_plain = prompts.offers_another_game(offer) or is_decided
    if has_bet or not (tried and is_plain and prompts.is_yes_or_no(offer)):
        raise DoesNotApply(_UNSEEN)
    _require_no_breakage(tried[0])
    key = harmless(tried[0].between[0])
    raise tried[0].fail(f'It offers another game, but "{key}" does not start one.', 0)


def _require_no_breakage(pair: Pair) -> None:
    played = pair.played
    if played.run.broke and played.left_at is None:
        guesses = played.reads[-1:] if played.guessed else []
        dice, typed = pair.to_repeat(len(played.timeline))
        raise blame.breakage(pair.exam.runner.source, played, guesses, dice, typed)


def _require_rules(pair: Pair) -> None:
    exam, script, _, _, played = pair
    _require_no_breakage(pair)
    at = played.departure(script)
    if at is None:
        return
    did = played.events[at : at + 1]
    usual = {draw.site for draw in exam.attempt(script).idle}
    has_other_dice = any(draw.site not in usual for draw in played.idle)
    keeps_a_setting = at == 0 and script.events[0] == ASK and not script.asks[0].options
    if played.guessed or did == STRANGE or has_other_dice or keeps_a_setting:
        raise DoesNotApply(_UNSEEN)
    told = telling.departure(script, at, did)
    raise pair.fail(f"A second game does not start afresh. {told}", at)


def _require_value(pair: Pair, name: str, samples: Callable[[Exam], Games]) -> None:
    """Where it prints a value in a first game, it must in that game played second."""
    exam, script = pair.exam, pair.script
    first, second = (
        moments_in(script, played, name)
        for played in (exam.attempt(script), pair.played)
    )
    holders = cache(lambda: shown.look(samples(exam), name, []).holders)
    for alone, moment in zip(first, second, strict=True):
        value = moment.show.value
        then, now = (dict(slots.in_text(one.text, [])) for one in (alone, moment))
        kept = {slot for slot in then.keys() & now.keys() if then[slot] == value}
        if all(now[slot] == value for slot in kept):
            continue
        own = sorted(kept & holders(), key=list(now).index)
        if not own or any(now[slot] == value for slot in own):
            continue
        message = (
            f"In a second game, the {telling.noun(name)} shown is wrong. "
            f"{telling.after(script, moment.event + 1)}, it should be {value}; "
            f"yours prints {now[own[0]]}."
        )
        fail = pair.fail(message, moment.event)
        if all(_OF_ALL_GAMES.search(slot.line) for slot in own):
            raise Review(message, "See whether it means all the games.", fail.args[2])
        raise fail
