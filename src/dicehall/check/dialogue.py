"""Find out what to type, by trying: the right answers keep dice flowing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from dicehall.check import prompts, trace
from dicehall.check.findings import OutOfReach
from dicehall.check.runner import Case, Runner, Typist
from dicehall.check.trace import Run

MAX_READS = 24
MAX_TRIES = 150


class Hints(NamedTuple):
    """What the user says to type: --yes, --no and --first."""

    yes: str | None = None
    no: str | None = None
    first: tuple[str, ...] = ()

    def as_options(self) -> list[str]:
        given = [
            ("yes", self.yes),
            ("no", self.no),
            *(("first", f) for f in self.first),
        ]
        return [f"--{name}={text}" for name, text in given if text is not None]


@dataclass
class Dialogue:
    """An answer for each prompt. One not seen before gets its likeliest."""

    guesses: Callable[[str], list[str]]
    hints: Hints
    answers: dict[str, str] = field(default_factory=dict)

    def options(self, said: str) -> list[str]:
        if self.hints.yes is None or prompts.is_pause(said):
            return self.guesses(said)
        return [self.hints.yes]

    def answer(self, run: Run, said: str) -> str:
        if len(run.reads) < len(self.hints.first):
            return self.hints.first[len(run.reads)]
        prompt = prompts.signature(said)
        if prompt not in self.answers:
            self.answers[prompt] = self.options(said)[0]
        return self.answers[prompt]

    def typist(self, reads: int = MAX_READS) -> Typist:
        return lambda run, said: (
            self.answer(run, said) if len(run.reads) < reads else None
        )

    def changed(self, prompt: str, answer: str) -> "Dialogue":
        return Dialogue(self.guesses, self.hints, self.answers | {prompt: answer})


def discover(runner: Runner, dialogue: Dialogue, enough: int) -> tuple[Dialogue, Run]:
    """Change one answer at a time, keeping each change that gets further."""

    def progress(run: Run) -> tuple[int, bool, int]:
        seen = {prompts.signature(read.said) for read in run.reads} - {""}
        return len(run.bursts()), not run.broke, len(seen)

    best = runner.play(Case(), dialogue.typist())
    tried: set[tuple[str, str]] = set()
    loops = int(best.ending == trace.LOOPED)
    while len(best.bursts()) < enough and len(tried) < MAX_TRIES and loops < 2:
        if best.broke and _typed_as_asked(best):
            break
        changes = (
            (prompts.signature(read.said), answer)
            for read in best.reads[len(dialogue.hints.first) :]
            for answer in dialogue.options(read.said)
            if answer != read.answer
        )
        change = next((change for change in changes if change not in tried), None)
        if change is None:
            break
        tried.add(change)
        other = dialogue.changed(*change)
        run = runner.play(Case(), other.typist())
        loops += run.ending == trace.LOOPED
        if progress(run) > progress(best):
            dialogue, best = other, run
    return dialogue, best


def require_dice(runner: Runner, run: Run) -> None:
    """Say why not, if the best run that was found is of no use."""
    if run.broke and _typed_as_asked(run):
        raise runner.breakage(run)
    if run.broke:
        raise cannot_drive(run, f"With the answers that were tried: {run.problem}.")
    if not run.draws:
        raise cannot_drive(run, "No dice were drawn in a way that can be controlled.")


def cannot_drive(run: Run, why: str) -> OutOfReach:
    hint = "If it wants other answers, give them with --yes, --no and --first."
    return OutOfReach(f"The checker could not play it. {why}", hint, run.excerpt())


def _typed_as_asked(run: Run) -> bool:
    """A crash is evidence only if our own answer cannot be the cause."""
    if not run.reads or len(run.draws) > run.reads[-1].draws:
        return True
    last = run.reads[-1]
    if run.ending == trace.CRASHED and not run.problem.startswith(
        ("ValueError", "IndexError", "KeyError", "Abort")
    ):
        return True
    return all(
        read.answer in (*prompts.keys(read.said), *prompts.NAMES)
        for read in run.reads
        if read.draws == last.draws
    )
