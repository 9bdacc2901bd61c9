"""Before a crash fails a program, rule out the rig, the machine and our answers."""

from dicehall.check.drive.played import Played, Read
from dicehall.check.drive.prompts import NAMES
from dicehall.check.run.source import Source
from dicehall.check.run.trace import Cause, Ending
from dicehall.check.verdict import Broken, Finding, OutOfReach
from dicehall.words import harmless

ANSWERS_HINT = "If it wants other answers, give them with --yes, --no and --first."


def breakage(
    source: Source, played: Played, invented: list[Read], dice: str, typed: str = ""
) -> Finding:
    """`invented` has the answers that the checker made up, and found no better for."""
    run = played.run
    problem, excerpt = source.quote(run.problem, run.place), run.excerpt()
    crashed = run.ending is Ending.CRASHED
    if crashed and run.cause is Cause.RIG:
        return OutOfReach(f"The checker may be the cause of a crash: {problem}")
    if crashed and run.cause is Cause.MACHINE:
        message = f"It needs something that is not here: {problem}"
        return OutOfReach(message, "", excerpt).at(run.place)
    if crashed and run.cause is Cause.VALUE and not played.draws:
        # Where we typed one name, it may have wanted two, or a surname as well.
        invented = invented or [r for r in played.reads[-1:] if r.answer in NAMES]
    # An answer has been seen to work if dice came after it.
    untried = [read for read in invented if read.draws == len(played.draws)]
    if untried and not (crashed and run.cause is Cause.PROGRAM and played.draws):
        answer = harmless(str(untried[-1].answer))
        return cannot_play(played, f'After the guess "{answer}": {problem}')
    if crashed:
        hint = "Check each value used there."
        return Broken(f"It crashes: {problem}", hint, excerpt, dice, typed).at(
            run.place
        )
    hint = "What must change for that loop to end, and does it ever change?"
    return Broken(f"It loops for ever, {problem}", hint, excerpt, dice, typed).at(
        run.place
    )


def cannot_play(played: Played, why: str, hint: str = ANSWERS_HINT) -> OutOfReach:
    message = f"The checker could not play it. {why}"
    return OutOfReach(message, hint if played.reads else "", played.run.excerpt())
