"""What a prompt might be asking. Each list has the likeliest guess first."""

import re
from dataclasses import replace
from typing import NamedTuple

from dicehall.check.adapter import keys, prompts
from dicehall.check.adapter.guesses import Aside, Hints, Question, Role, Typing
from dicehall.check.model.alphabet import Alphabet
from dicehall.model.script import Ask, Roll

A_NAME = "\0name"  # The answer that stands for the next player's name.
_USUAL = ("", "yes", "Y", "2", "r", "Yes", "R", "play", "roll", "s", "10", "0")
_OFFERED = re.compile(r"\b[^\W\d]{2,12}(?=,| or )|(?<= or )\w{2,12}")

Guess = Question | Aside | Role


class Prompt(NamedTuple):
    """A prompt, and how the game stood when it first met it."""

    said: str
    due: Roll | Ask | None
    is_opening: bool
    is_typed: bool
    asked: str  # The last of the model's questions, in the program's words.

    @property
    def is_same_mark(self) -> bool:
        """A bare "> " that was the question still is, whatever comes before it."""
        return bool(self.asked) and prompts.is_same_bare_prompt(self.said, self.asked)

    @property
    def is_offer(self) -> bool:
        return prompts.offers_another_game(self.said) and not self.is_opening


def for_prompt(alphabet: Alphabet, hints: Hints, prompt: Prompt) -> list[Guess]:
    asides = [] if prompt.is_offer else _asides(alphabet, hints, prompt)
    labelled = [one for one in alphabet.choices if keys.labelled(prompt.said, one)]
    every: list[Guess] = [
        _likeliest(alphabet, hints, prompt, asides),
        *([Role.DICE] if prompt.is_typed else []),
        *(Question(one, is_swapped=True) for one in labelled if len(one) == 2),
        *asides[:1],
        *map(Question, [*alphabet.choices, *([()] if alphabet.numbers else [])]),
        *([] if prompt.is_same_mark else [Role.OVER]),
        *(replace(one, is_anytime=not prompt.is_opening) for one in asides[:1]),
        *(replace(one, is_anytime=True) for one in asides[:1]),
        *asides,
    ]
    return list(dict.fromkeys(every))


def for_typing(alphabet: Alphabet, hints: Hints) -> list[Typing | None]:
    ways = [Typing(0)]
    if alphabet.dice > 1:
        ways += [Typing(1), *(Typing(alphabet.dice, mark) for mark in (" ", ",", ""))]
    unasked = ways if alphabet.rolls_again else []  # A secret is typed only if told.
    return [*ways, None] if hints.test_mode else [None, *unasked]


def _likeliest(
    alphabet: Alphabet, hints: Hints, prompt: Prompt, asides: list[Aside]
) -> Guess:
    said, due, is_opening, is_typed, asked = prompt
    wanted = due.options if isinstance(due, Ask) else None
    had_keys = keys.labelled(asked, wanted or ())
    is_bare = prompts.is_open(said) and not prompts.keys(said) and "?" not in said
    may_be_dice = prompts.asks_for_dice(said) or (hints.test_mode and is_bare)
    if is_typed and isinstance(due, Roll) and may_be_dice:
        return Role.DICE
    if prompt.is_offer:
        is_own = wanted in alphabet.ways_out and not had_keys
        return Question(wanted or ()) if is_own else Role.OVER
    for options in sorted(alphabet.choices, key=lambda options: options != wanted):
        labels = keys.labelled(said, options)
        is_as_before = labels == keys.labelled(asked, options)
        if labels and (due or is_as_before or not (asked or is_opening)):
            return Question(options)
    is_told = asides[0].is_given and asides[0].text in ("", A_NAME)
    is_new = had_keys and prompts.is_yes_or_no(said)
    is_no_number = wanted == () and not prompts.is_open(said)
    if is_told or is_new or is_no_number or prompts.asks_who_starts(said):
        return asides[0]
    if wanted is not None:
        return Question(wanted)
    if not (prompts.keys(said) or said.rpartition("\n")[2] or prompts.asks(said)):
        return Aside("")
    is_again = prompt.is_same_mark or (not due and prompts.are_alike(said, asked))
    if alphabet.numbers and asked and is_again:
        return Question(())
    return asides[0] if due else Role.OVER


def _asides(alphabet: Alphabet, hints: Hints, prompt: Prompt) -> list[Aside]:
    said, question = prompt.said, prompts.question(prompt.said).lower()
    is_anytime = not prompt.is_opening or bool(re.search(r"\b(roll|throw)", question))
    stopping = prompts.stopping_keys(said)
    named = [key for key in prompts.keys(said) if key not in stopping]
    named.sort(key=lambda key: key != "" and key.lower() not in prompts.YES)
    given = []
    if prompts.is_pause(said) or prompts.asks_for_seed(said):
        given.append(Aside("", True))
    elif prompts.asks_name(said):
        given.append(Aside(A_NAME, True, is_anytime))
    if hints.yes is not None and not alphabet.choices:
        given.append(Aside(hints.yes, True))
    if prompts.is_yes_or_no(said) or (len(named) == 1 and not named[0].isdigit()):
        given += [Aside(key, True, is_anytime) for key in named[:1]]
    answers = [str(alphabet.players or 2), *named] if "players" in question else named
    answers += [A_NAME] if re.search(r"\b(player|who)\b", question) else []
    answers += [*map(str, alphabet.constants[:6]), "y", "1", *stopping, A_NAME, *_USUAL]
    answers += _OFFERED.findall(said[-200:])[-4:] + re.findall(r"\d{1,4}", question)[:2]
    answers.append(" ".join(prompts.NAMES[:2]))
    return given + [Aside(text, False, is_anytime) for text in dict.fromkeys(answers)]
