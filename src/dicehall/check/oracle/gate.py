"""The one gate: the only code in the engine that can fail a program that builds.

A check that sees something wrong raises a Divergence. It becomes a fail only if no
other table makes it go away, it happens again, each guess behind it was seen to
work, and it is plain. Otherwise a person must look.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from dicehall.check.adapter import prompts, reading
from dicehall.check.adapter.guesses import Aside, Role, is_made_up
from dicehall.check.adapter.search import Adapter, Test
from dicehall.check.adapter.table import Kind, Row, Table
from dicehall.check.adapter.trace import STRANGE, Trace
from dicehall.check.run.trace import Cause
from dicehall.check.verdict import Broken, Fail, Finding, OutOfReach, Review
from dicehall.model import telling
from dicehall.words import harmless

ANSWERS_HINT = "If it wants other answers, give them with --yes, --no and --first."
CONTROLS = 4  # Replays with other stray draws, and with other made-up answers.


class Basis(Enum):
    GAME = auto()  # What it did or printed in a game that it was dealt.
    TABLE = auto()  # How it draws, or what the search itself found.
    BREAK = auto()  # A crash or an endless loop.


@dataclass(eq=False)
class Divergence(Exception):
    message: str
    hint: str
    trace: Trace
    event: int | None = None  # The last that its reader must see; if None, all.
    is_mended: Test | None = None  # Of the same game, if another table could mend it.
    is_plain: bool = True  # False, if what it rests on has another reading.
    basis: Basis = Basis.GAME
    example: "Divergence | None" = None  # An earlier sign of it, to be told instead.
    dice: str = ""  # What to roll to see it, if the game was not dealt.
    share: float = 0  # Of the check's named cases, those that hold all the same.


class Refitted(Exception):
    """The fault was ours, and the table has changed. The checks must start again."""


def judge(adapter: Adapter, divergence: Divergence) -> Finding:
    trace, told = divergence.trace, divergence.example or divergence
    if divergence.is_mended and adapter.refit(trace.script, divergence.is_mended):
        raise Refitted
    excerpt, *repeat = _evidence(adapter, told)
    doubts = _doubts_of_a_break if trace.run.broke else _doubts
    doubt = adapter.runner.source.caveat or next(doubts(adapter, divergence), "")
    hint = "" if all(read.is_given for read in trace.reads) else ANSWERS_HINT
    if divergence.basis is Basis.BREAK:
        broken = Broken(told.message, told.hint, excerpt, *repeat)
        finding = OutOfReach(doubt, hint, excerpt) if doubt else broken
        return finding.at(trace.run.place)
    if doubt:
        return Review(f"{doubt}\nThat may be why: {told.message}", hint, excerpt)
    if not divergence.is_plain:
        message = f"It seems to be wrong, but may not be. {told.message}"
        return Review(message, "See for yourself.", excerpt, *repeat)
    fail = Fail(told.message, told.hint, excerpt, *repeat)
    fail.share = divergence.share
    return fail


def _evidence(adapter: Adapter, divergence: Divergence) -> tuple[str, ...]:
    """The end of its transcript, what to give to --dice and --type, and all of it."""
    trace, event, size = divergence.trace, divergence.event, adapter.alphabet.dice
    if trace.luck.free_dice or trace.luck.call:
        excerpt = trace.run.excerpt(trace.run.called_at or 0, lines=12)
        return excerpt, divergence.dice, "", trace.run.whole()
    count = 1 + (len(trace.timeline) if event is None else event)
    while count < len(trace.timeline) and len(trace.inputs(count)[0]) % size:
        count += 1
    end = None if event is None else trace.place(count)
    dice, typed = telling.as_lists(*trace.inputs(count), size)
    return trace.run.excerpt(end=end), dice, typed, trace.run.whole(end)


def _doubts_of_a_break(adapter: Adapter, divergence: Divergence) -> Iterator[str]:
    """Rule out the rig, the machine, and our own answers."""
    trace, run = divergence.trace, divergence.trace.run
    problem = adapter.runner.source.quote(run.problem, run.place)
    cause = None if run.looped else run.cause
    if cause is Cause.RIG:
        yield f"The checker may be the cause of a crash: {problem}"
    if cause is Cause.MACHINE:
        yield f"It needs something that is not here: {problem}"
    # An answer has been seen to work if dice came after it.
    since = trace.reads[trace.dice[-1].reads if trace.dice else 0 :]
    literal = {a.answer for a in trace.script.asks if a.answer not in a.options}
    for read in () if cause is Cause.PROGRAM and trace.dice else reversed(since):
        is_named = read.answer in {*literal, *prompts.keys(read.said)}
        may_be_refused = cause is Cause.VALUE and read is since[-1] and not is_named
        if may_be_refused or not read.is_given:
            guess = harmless(str(read.answer))
            yield f'The checker could not play it. After the guess "{guess}": {problem}'


def _doubts(adapter: Adapter, divergence: Divergence) -> Iterator[str]:
    trace, is_dealt = divergence.trace, divergence.basis is Basis.GAME
    last = len(trace.timeline) if divergence.event is None else divergence.event
    if is_dealt and not _repeats(adapter, divergence):
        yield "The same dice do not always give the same game."
    if trace.luck.call or trace.luck.is_own:
        return
    if is_dealt and (STRANGE in trace.events[: last + 1] or adapter.gave_up):
        yield "The checker found no way to answer all that it asks."
    picks = {len(names) for names in adapter.alphabet.names if len(names) > 3}
    if is_dealt and any(die.sides in picks and not die.is_seen for die in adapter.dice):
        yield "It does not print what it picks, so the order of its list is unknown."
    if is_dealt and any(map(reading.misnames_a_pick, adapter.games)):
        yield "The name that it prints is not always the one that it seems to pick."
    if is_dealt and _may_open_with_no_die(adapter):
        yield "What it draws first may be no part of the game."
    for row, read in {r.row: r for r in trace.reads if r.events <= last + 1}.items():
        is_proven = any(game.proves(row) for game in adapter.games) if row else True
        is_clear = read.is_labelled or prompts.offers_another_game(read.said)
        is_clear |= prompts.is_same_bare_prompt(read.said, trace.reads[0].said)
        is_understood = is_clear or is_proven or read.role is Role.DICE or not is_dealt
        if row and isinstance(read.role, Aside):
            is_understood = read.role.is_given or _is_harmless(adapter, row, divergence)
        if not is_understood:
            asked = harmless(prompts.question(read.said)).strip()[-60:]
            yield f'The checker had to guess how to answer "{asked}".'
    for row, use in trace.used.items() if is_dealt else ():
        is_key = row.kind is Kind.KEY and use.events <= last + 1
        if is_key and is_made_up(use.guess) and not _key_works(adapter, row):
            yield f'No key was seen to work for "{row.about[1]}".'


def _repeats(adapter: Adapter, divergence: Divergence) -> bool:
    """It must go wrong again, and whatever the draws that were taken for no dice."""
    trace, is_mended = divergence.trace, divergence.is_mended
    table = Table({row: use.guess for row, use in trace.used.items()})
    for strays in range(1 if trace.dice == trace.draws else 1 + CONTROLS):
        again = adapter.afresh(trace.script, trace.luck._replace(strays=strays), table)
        if again.events != trace.events or (is_mended and is_mended(again)):
            return False
    return True


def _may_open_with_no_die(adapter: Adapter) -> bool:
    """No game was whole, and other places draw all the dice but the first few."""
    if adapter.fit.is_stuck or any(game.is_whole for game in adapter.games):
        return False
    sites = [draw.site for draw in adapter.wander().dice]
    return len(sites) > 8 and sites[0] not in sites[len(sites) // 2 :]


def _is_harmless(adapter: Adapter, row: Row, divergence: Divergence) -> bool:
    """A made-up answer must change nothing, or be needed for a whole game."""
    trace, changed = divergence.trace, []
    aside = trace.used[row].guess
    others = [Aside(str(n), False, aside.is_anytime) for n in (1, 2, 3, 13)]
    others += [one for one in trace.used[row].candidates() if is_made_up(one)]
    for game in adapter.fit.traces + ([] if trace.luck.free_dice else [trace]):
        for other in () if adapter.fit.is_stuck else others[: 2 * CONTROLS]:
            again = adapter.try_out(game.script, table=adapter.table.but(row, other))
            is_taken = again.draws and not (again.run.broke or STRANGE in again.events)
            if is_taken and (again.events, again.sizes) != (game.events, game.sizes):
                changed.append(game)
    if divergence.basis is Basis.TABLE:  # A level may set the range of the dice.
        return not (changed and divergence.dice)
    is_needed = any(game in adapter.fit.whole_games for game in changed)
    return is_needed or (not changed and any(g.proves(row) for g in adapter.games))


def _key_works(adapter: Adapter, row: Row) -> bool:
    """Some whole game goes by the rules with this key, and not with another's."""
    chosen = adapter.table.chosen
    games = [game for game in adapter.games if game.is_whole and row in game.used]
    rows = [r for r in chosen if r.kind is Kind.KEY and r.about[0] == row.about[0]]
    others = [chosen[r] for r in rows if r.about[1] != row.about[1]]
    tables = [adapter.table.but(row, key) for key in others]
    return bool(games) and not any(
        all(adapter.try_out(game.script, table=table).conforms for game in games)
        for table in tables
    )
