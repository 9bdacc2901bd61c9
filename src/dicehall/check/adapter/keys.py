"""Which key means which option. What a prompt's own labels say is binding."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from dicehall.check.adapter import prompts
from dicehall.check.adapter.guesses import Hints, Key
from dicehall.check.model.alphabet import Alphabet
from dicehall.model.script import Options

Keys = Mapping[str, str]  # What to type for each option.

# Words that programs use for one another. An option also means itself.
_ALIKE = (
    r"roll|throw|toss|play|again|continue|go on|go|another|more|hit|risk|spin|bet"
    r"|keep \w+ing|re(?:match|play|start)",
    r"hold|bank|stay|stand|stick|pass|skip|save|keep|lock|" + prompts.QUITTING,
    r"over|high|higher|above|more than",
    r"under|low|lower|below|less than",
)
_USUAL = (  # For the first of two options, and for the second.
    ("y", "Y", "yes", "", "1", "Yes", "YES", "s", "j", "o", "n"),
    ("n", "N", "no", "No", "q", "Q", "0", "quit", "exit", "stop", "x", "", "y"),
)
_SPELLINGS = (str, str.lower, str.upper, str.capitalize)
_LONGER = {"y": "yes", "n": "no", "q": "quit"}
_COMPARED = re.compile(r"""(?<=["'])\w{1,12}(?=["'])|(?<=[=!]= )-?\d+""")


class Givens(NamedTuple):
    """What is known before any game is played."""

    alphabet: Alphabet
    hints: Hints
    words: tuple[str, ...]  # Those that the program's source compares with.


@lru_cache(maxsize=1024)
def labelled(said: str, options: Options) -> Keys:
    """The key that the prompt gives for each option; nothing, if it leaves doubt."""
    if not (said and options):
        return {}
    named = prompts.keys(said)
    asked = prompts.question(said)
    words = _mentions(asked, options).values()
    if len(prompts.keys(asked)) < 2 and len(words) > 1 and not _is_menu(named, options):
        # As in "Roll or hold?", unless a key is given for some other word.
        own = [key for key in prompts.keys(asked) if key.lower() not in words]
        named = named if own else {word: word for word in words}
    found: dict[str, str] = {}
    if not prompts.is_yes_or_no(said):
        for option, word in _mentions(" ".join(named.values()), options).items():
            starts = [k for k in named if k and word.startswith(k.lower())]
            found |= {option: starts[0]} if starts else {}
    for key, label in named.items():
        meant = _meaning(key, label, said, options)
        if meant and key not in found.values():
            found.setdefault(meant, key)
    spare = [key for key in named if key not in found.values()]
    lacking = [option for option in options if option not in found]
    if found and len(spare) == len(lacking) == 1:
        found[lacking[0]] = spare[0]
    return found if len(found) == len(options) else {}


def compared(texts: Mapping[str, str]) -> tuple[str, ...]:
    """The words and numbers that a program's source may compare an answer with."""
    return tuple(dict.fromkeys(_COMPARED.findall("\n".join(texts.values()))))[:20]


def for_option(givens: Givens, said: str, options: Options, option: str) -> list[Key]:
    (alphabet, hints, words), place = givens, options.index(option)
    told = [hints.yes, hints.no, None][min(place, 2)]
    if told is not None and options in alphabet.choices:
        return [Key(told, is_given=True)]
    named, labels = list(prompts.keys(said)), labelled(said, options)
    if len(named) < 2 or {*map(str.upper, named)} == {*alphabet.keys.values()}:
        labels = labels or alphabet.keys
    given = _spellings(option, labels[option]) if option in labels else []
    named.sort(key=lambda key: key in prompts.stopping_keys(said))
    usual = _USUAL[place] if len(options) == 2 else ()
    made_up = named[place : place + 1] if len(named) >= len(options) else []
    made_up += [*usual[:1], *_spellings(option, option), str(place + 1)]
    made_up += [*named, *map(str.lower, named), *usual, str(place), *words]
    taken = {key.lower() for other, key in labels.items() if other != option}
    spare = [text for text in made_up if text.lower() not in taken]
    return [Key(text, text in given) for text in dict.fromkeys(given + spare)]


def _spellings(option: str, key: str) -> list[str]:
    """In either case, as a whole word and as a letter."""
    whole = option if key and option.startswith(key.lower()) else key
    forms = key, _LONGER.get(key.lower(), whole), key[:1]
    return list(dict.fromkeys(spell(form) for form in forms for spell in _SPELLINGS))


def _is_menu(named: Mapping[str, str], options: Options) -> bool:
    return len(named) > 1 and len(_mentions(" ".join(named.values()), options)) > 1


def _meaning(key: str, label: str, said: str, options: Options) -> str | None:
    rest = re.sub(rf"(?i)\W*\b{re.escape(key)}\b\W*", " ", label, count=1)
    words = re.findall(r"\w+", (key if prompts.is_yes_or_no(said) else rest).lower())
    polar = [
        word in prompts.YES for word in words[-1:] if word in prompts.YES + prompts.NO
    ]
    own = _mentions(label, options)
    has_own = len(own) == 1 and "?" not in label and "/" not in label
    if has_own or not polar:
        return next(iter(own)) if len(own) == 1 else None
    # A yes takes its meaning from the question.
    asked = re.sub(r"(?i)\(.*|\b(yes|no)\b", "", prompts.question(said))
    about = _mentions(asked.partition("?")[0], options)
    if len(about) != 1 or len(options) != 2:
        return None
    [yes] = about
    return yes if polar[0] else options[options[0] == yes]


def _mentions(text: str, options: Options) -> dict[str, str]:
    """The options that a text speaks of, each with its word for it."""
    text = re.sub(r"[(\[<](\w)[)\]>](?=\w)", r"\1", text.lower())
    found: dict[str, str] = {}
    for word in _pattern(options).finditer(text):
        option = options[int(str(word.lastindex)) - 1]
        if option not in found or word[0] == option:
            found[option] = word[0]
    return found


@cache
def _pattern(options: Options) -> re.Pattern[str]:
    """Where two options share their kin, as "hold" and "quit" do, each stands alone."""
    groups = []
    for option in options:
        kin = [
            words
            for words in _ALIKE
            if [o for o in options if re.match(rf"({words})\b", o.lower())] == [option]
        ]
        groups.append(f"({'|'.join([re.escape(option.lower()), *kin])})")
    return re.compile(rf"\b(?:{'|'.join(groups)})\b")
