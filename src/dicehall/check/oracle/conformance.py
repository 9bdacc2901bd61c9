"""Does a program draw, ask and end just when its model does?"""

from operator import attrgetter

from dicehall.check.adapter import prompts
from dicehall.check.adapter.guesses import Question
from dicehall.check.adapter.search import Adapter
from dicehall.check.adapter.trace import Trace
from dicehall.check.oracle.gate import ANSWERS_HINT, Basis, Divergence
from dicehall.check.verdict import OutOfReach
from dicehall.model import telling
from dicehall.model.script import ASK

_NO_DICE_HINT = (
    "If it does not roll yet, that is the next thing to write. If its dice are "
    "typed, add --test-mode. Dice made from the clock cannot be controlled."
)


def departure(trace: Trace, message: str = "", hint: str = "") -> Divergence:
    """The first event at which a trace leaves its script."""
    script, at = trace.script, trace.agreed
    did = trace.instead or (telling.CRASH if trace.run.broke else "")
    message = message or telling.departure(script, at, did)
    hint = hint or "Play that game by hand, and compare it with yours step by step."
    # It may state a least bet of its own, which the teacher may allow.
    bets = [int(ask.answer) for ask in script.asks[:1] if not ask.options]
    is_low = any(bet < prompts.least_allowed(trace.between(-1, 1)) for bet in bets)
    is_plain = not (is_low and trace.events[: at + 1] == ASK * 2)
    return Divergence(message, hint, trace, at, attrgetter("conforms"), is_plain)


def breakage(adapter: Adapter, trace: Trace) -> Divergence:
    problem = adapter.runner.source.quote(trace.run.problem, trace.run.place)
    message, hint = f"It crashes: {problem}", "Check each value used there."
    if trace.run.looped:
        message = f"It loops for ever, {problem}"
        hint = "What must change for that loop to end, and does it ever change?"

    def is_mended(again: Trace) -> bool:
        return not again.run.broke and (again.conforms or again.agreed > trace.agreed)

    return Divergence(message, hint, trace, None, is_mended, basis=Basis.BREAK)


def require_a_game(adapter: Adapter) -> None:
    """Raises if a probe breaks it, or if it draws nothing."""
    traces, unstarted = adapter.fit.traces, adapter.runner.built.unstarted
    for trace in (trace for trace in traces if trace.run.broke):
        raise breakage(adapter, trace)
    if unstarted and not (traces[0].reads or traces[0].draws):
        hint = "Add a last line that calls it: main()"
        raise Divergence(unstarted, hint, traces[0], basis=Basis.BREAK)
    if not any(trace.draws for trace in traces):
        sure = [r.is_given or prompts.asks_for_dice(r.said) for r in traces[0].reads]
        hint = _NO_DICE_HINT if all(sure) else ANSWERS_HINT
        message = "No dice were drawn in a way that can be controlled."
        raise OutOfReach(message, hint, traces[0].run.excerpt())


def require_true_labels(adapter: Adapter) -> None:
    for trace, read in ((t, read) for t in adapter.fit.traces for read in t.reads):
        if isinstance(read.role, Question) and read.role.is_swapped:
            first, second = read.role.options
            message = f'Its keys are swapped: the key for "{first}" does "{second}".'
            hint = "Compare the prompt with the test of the answer."
            raise Divergence(message, hint, trace, read.events + 1, basis=Basis.TABLE)
