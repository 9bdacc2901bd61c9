"""Does a program ask after every roll, and stop when it is told to?"""

from dataclasses import replace

from dicehall.check.drive import prompts
from dicehall.check.drive.fit import with_answer
from dicehall.check.drive.follow import follow
from dicehall.check.drive.script import ASK, DIE, Ask, Roll, Script
from dicehall.check.games.easy_win import model
from dicehall.check.games.easy_win.model import ROLL, STOP
from dicehall.check.games.easy_win.purse import Drain
from dicehall.check.judge.exam import Exam
from dicehall.check.run.trace import Ending
from dicehall.check.verdict import Fail, Review, Untried
from dicehall.words import spaced

HINT = "Where is the answer tested, and can a roll happen before that test?"


def check(drain: Drain) -> str:
    exam, rules = drain.purse.exam, drain.purse.rules
    habits, (best, loser) = exam.habits, model.best_and_worst(rules)
    rich = replace(rules, bankroll=rules.bankroll + 1000 * rules.stake)
    games = [[best], [best, loser], [best, loser, best], [best, *model.required(rules)]]
    scripts = [model.script(rich, rolls[:12], stop=True) for rolls in games]
    if drain.is_single:
        raise Untried("Not tried: it does not play more than one roll yet.")
    if not any(ASK in exam.play(s).events for s in (scripts[-1], drain.spell.script)):
        message = "It never asks whether to go on, so it cannot be stopped."
        raise exam.fail(message, HINT, scripts[0])
    exam.require_true_labels(scripts)
    _try_nonsense(exam, scripts[1])
    key = habits.key(STOP)
    for script in scripts:
        played = exam.play(script)
        at = played.departure(script)
        if at is None or _only_draws_ahead(exam, script):
            continue
        if at < len(script.events):
            raise _out_of_step(exam, script, at)
        if habits.labelled or STOP in habits.proven:
            message = f'Saying no should stop the game; "{key}" does not stop yours.'
        elif "?" in prompts.question(played.timeline[at - 1].said):
            message = "Saying no does not stop it, and nor does any word that it holds."
        else:
            raise Review(
                "No answer was found that stops it.", "Try --no.", played.run.excerpt()
            )
        raise exam.fail(message, HINT, script, at)
    _try_at_the_start(exam, scripts[0])
    return f'Typing "{key}" stops it.'


def _out_of_step(exam: Exam, script: Script, at: int) -> Fail | Review:
    played = exam.play(script)
    if played.events[at : at + 1] != DIE:
        message = "Its questions between rolls could not be followed."
        return Review(message, "Try --yes and --no.", played.run.excerpt())
    last = script.rolls[script.events.count(ASK, 0, at)].faces
    message = (
        f"It should ask after every roll; after {spaced(last)} yours rolls unasked."
    )
    return exam.fail(
        message, "Is the question on every path through the loop?", script, at
    )


def _only_draws_ahead(exam: Exam, script: Script) -> bool:
    """Dice that are drawn after a no, and never used, change nothing."""
    first = script.rolls[0]
    others = [first, first._replace(faces=(first.faces[0] % 2 + 1, *first.faces[1:]))]
    runs = [exam.attempt(Script((*script.steps, roll))) for roll in others]
    is_same = runs[0].run.text == runs[1].run.text
    return is_same and all(
        r.run.ended
        and r.events.startswith(script.events)
        and ASK not in r.events[len(script.events) :]
        for r in runs
    )


def _try_nonsense(exam: Exam, script: Script) -> None:
    """The rules do not say what a wrong key does, but it must not hang the game."""
    nonsense = "7" if str(exam.habits.key(ROLL)).isdigit() else "k"
    odd = Script((*script.steps[:-1], Ask((ROLL, STOP), nonsense)), finished=False)
    played = exam.attempt(odd)
    if played.run.ending in (Ending.LOOPED, Ending.FLOODED):
        raise exam.breakage(odd, played)


def _try_at_the_start(exam: Exam, script: Script) -> None:
    """If it asks its question before the first roll too, the answer must count."""
    habits = exam.habits
    for place, (prompt, _) in list(enumerate(habits.opening))[-1:]:
        if key := habits.questions.get(prompt, {}).get(STOP):
            rolls = [step for step in script.steps if isinstance(step, Roll)]
            played = follow(
                exam.runner, with_answer(habits, place, key), Script((*rolls,))
            )
            if (
                played.draws
                and played.run.text[played.draws[0].at :].strip()
                and played.reads[-1].draws
            ):
                message = f'Saying no before the first roll does not stop it ("{key}").'
                raise Fail(message, HINT, played.run.excerpt(), spaced(rolls[0].faces))
