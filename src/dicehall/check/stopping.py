"""Does an Easy Win program stop when it is told to?"""

import re
from collections import defaultdict

from dicehall.check import prompts
from dicehall.check.findings import Review
from dicehall.check.player import Player
from dicehall.check.trace import ENDED, FLOODED, LOOPED, Read, Run
from dicehall.rules import Move

USUAL_KEYS = ("n", "N", "no", "No", "q", "Q", "0", "2", "quit", "exit", "stop", "x")
MAX_WORDS = 150
HINT = "Where is the answer tested, and can a roll happen before that test?"


class Stopping:
    def __init__(self, player: Player) -> None:
        self._player = player
        best, loser = player.best, player.loser
        self._script = [best, loser, best, best, loser, best]

    def check(self) -> str:
        run = self._player.play(self._script)
        questions = self._questions(run)
        if not questions:
            message = "It never asks whether to go on, so it cannot be stopped."
            raise self._player.fail(message, HINT, run)
        refusals = []
        for reads in questions:
            self._try_nonsense(run.reads[reads[-1]], reads[-1])
            for key in self._promised(run.reads[reads[-1]]):
                tries = [(read, self._say(key, read, self._script)) for read in reads]
                ignored = [tried for read, tried in tries if self._ignored(read, tried)]
                if not ignored and all(tried.ending == ENDED for _, tried in tries):
                    return self._found(key, run.reads[reads[-1]])
                refusals += [(key, tried) for tried in ignored]
        for key, tried in refusals:
            if tried.broke:
                raise self._player.runner.breakage(tried)
            message = f'Saying no should stop the game; "{key}" does not stop yours.'
            raise self._player.fail(message, HINT, tried)
        return self._search(run, [reads[-1] for reads in questions])

    def _search(self, run: Run, questions: list[int]) -> str:
        """No prompt names a way out: try the usual ones, and every word it prints."""
        words = list(dict.fromkeys(re.findall(r"\w+", run.text)))[:MAX_WORDS]
        for read in questions:
            for key in (*prompts.keys(run.reads[read].said), *USUAL_KEYS, *words):
                tried = self._say(key, read, self._script)
                if tried.ending == ENDED and not self._ignored(read, tried):
                    return self._found(key, run.reads[read])
        for read in questions:
            tried = self._say("n", read, self._script)
            is_question = "?" in prompts.last_lines(run.reads[read].said)[0]
            if is_question and len(tried.draws) > run.reads[read].draws:
                message = "Saying no does not stop it, and nor does any word it prints."
                raise self._player.fail(message, HINT, tried)
        raise Review("No answer was found that stops it.", "Try --no.", run.excerpt())

    def _questions(self, run: Run) -> list[list[int]]:
        """For each prompt that comes between rolls, its first few reads."""
        reads = defaultdict(list)
        for number, read in enumerate(run.reads):
            reads[prompts.signature(read.said)].append(number)
        return [
            numbers[:3]
            for numbers in reads.values()
            if run.reads[numbers[-1]].draws > self._player.rules.dice
            and run.reads[numbers[0]].draws < len(run.draws)
        ]

    def _found(self, key: str, read: Read) -> str:
        self._player.way_out = prompts.signature(read.said), key
        return f'Typing "{key}" stops it.'

    def _promised(self, read: Read) -> list[str]:
        """The keys that the user, or the prompt itself, says will stop the game."""
        if (told := self._player.dialogue.hints.no) is not None:
            return [told]
        if prompts.asks_to_quit(read.said):
            return [
                key for key in prompts.keys(read.said) if key.lower() in prompts.YES
            ]
        keys = prompts.stopping_keys(read.said)
        if read.answer in keys and not prompts.asks_to_go_on(read.said):
            return []  # It may ask whether to quit, in words that we do not know.
        return keys

    def _try_nonsense(self, read: Read, number: int) -> None:
        """The rules do not say what a wrong key does, but it must not hang the game."""
        tried = self._say(
            "7" if str(read.answer).isdigit() else "k", number, self._script
        )
        if tried.ending in (LOOPED, FLOODED):
            raise self._player.runner.breakage(tried)

    def _say(self, key: str, at: int, script: list[Move]) -> Run:
        """Say yes up to a read, and the key at it."""

        def typist(run: Run, said: str) -> str | None:
            if len(run.reads) < at:
                return self._player.dialogue.answer(run, said)
            return leaving(key, run.reads[at:], said)

        return self._player.runner.play(self._player.case(script), typist)

    def _ignored(self, at: int, run: Run) -> bool:
        """Whether, after the key at this read, it played on or only asked again."""
        if run.broke or len(run.reads) <= at:
            return run.broke
        key, drawn = str(run.reads[at].answer), run.reads[at].draws
        if len(run.draws) == drawn:
            return run.ending != ENDED and run.reads[-2].answer == key
        # Dice that are drawn ahead and never used change nothing.
        played = self._script[: drawn // self._player.rules.dice]
        runs = (self._say(key, at, [*played, r, r]) for r in self._script[:2])
        return run.ending != ENDED or len({other.text for other in runs}) > 1


def leaving(key: str, since: list[Read], said: str) -> str | None:
    """Type the key, and then whatever helps a program to end."""
    if len(since) > 6:
        return None
    if not since or prompts.signature(said) == prompts.signature(since[0].said):
        return key
    if prompts.is_pause(said):
        return ""
    asked = [prompts.signature(read.said) for read in since]
    if asked.count(asked[0]) > 1 or re.search(r"(?i)sure|really|confirm", said):
        # It wants the no confirmed: it says so, or another no led back to the start.
        return next((k for k in prompts.keys(said) if k.lower() in prompts.YES), "y")
    return [*prompts.stopping_keys(said), key][0]
