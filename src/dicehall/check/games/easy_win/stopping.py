"""Does a program ask after every roll, and stop when it is told to?"""

from dataclasses import replace

from dicehall.check.adapter.guesses import Question
from dicehall.check.adapter.trace import Trace
from dicehall.check.games.easy_win import model
from dicehall.check.games.easy_win.model import ROLL, STOP
from dicehall.check.games.easy_win.purse import Drain
from dicehall.check.oracle import conformance
from dicehall.check.oracle.gate import ANSWERS_HINT, Divergence
from dicehall.check.verdict import Review, Untried
from dicehall.model.script import ASK, DIE, Ask, Script
from dicehall.words import spaced

HINT = "Where is the answer tested, and can a roll happen before that test?"


def check(drain: Drain) -> str:
    exam, rules = drain.purse.exam, drain.purse.rules
    best, loser = model.best_and_worst(rules)
    rich = replace(rules, bankroll=rules.bankroll + 1000 * rules.stake)
    games = [[best], [best, loser], [best, loser, best], [best, *model.required(rules)]]
    if drain.is_single:
        raise Untried("Not tried: it does not play more than one roll yet.")
    traces = [exam.play(model.script(rich, rolls[:12], stop=True)) for rolls in games]
    if not any(ASK in trace.events for trace in (*traces, drain.spell.trace)):
        message = "It never asks whether to go on, so it cannot be stopped."
        raise conformance.departure(traces[0], message, HINT)
    conformance.require_true_labels(exam.adapter)
    for trace in traces:
        if not trace.conforms:
            raise _departure(trace)
    # The rules do not say what a wrong key does, but it must not hang the game.
    first, key = traces[0], _last_key(traces[0])
    nonsense = Ask((ROLL, STOP), "7" if key.isdigit() else "k")
    odd = exam.attempt(Script((*first.script.steps[:-1], nonsense), finished=False))
    if odd.run.looped:
        raise conformance.breakage(exam.adapter, odd)
    # If it asks its question before the first roll too, the answer must count.
    if any(isinstance(read.role, Question) for read in first.reads if not read.events):
        at_once = exam.attempt(Script(first.script.steps[-1:]))
        if at_once.instead == DIE and at_once.events.endswith(ASK):
            message = f'Saying no before the first roll does not stop it ("{key}").'
            raise Divergence(message, HINT, at_once, 1)
    return f'Typing "{key}" stops it.'


def _last_key(trace: Trace) -> str:
    last = len(trace.script.events) - 1
    return [str(read.answer) for read in trace.reads if read.events == last][-1]


def _departure(trace: Trace) -> Divergence | Review:
    script, at = trace.script, trace.agreed
    if at == len(script.events):
        key = _last_key(trace)
        message = f'Saying no should stop the game; "{key}" does not stop yours.'
        return conformance.departure(trace, message, HINT)
    if trace.instead != DIE and not trace.run.broke:
        message = "Its questions between rolls could not be followed."
        return Review(message, ANSWERS_HINT, trace.run.excerpt())
    last = spaced(script.until(at).rolls[-1].faces)
    message = f"It should ask after every roll; after {last} yours rolls unasked."
    hint = "Is the question on every path through the loop?"
    return conformance.departure(trace, message, hint)
