"""Which key means which option. What a prompt's own labels say is binding."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product

from dicehall.check.drive import prompts
from dicehall.check.drive.script import Options

Keys = Mapping[str, str]  # What to type for each option.

# Words that programs use for one another. An option also means itself.
_ALIKE = (
    r"roll|throw|toss|play|again|continue|go on|go|another|more|hit|risk|spin|bet"
    r"|keep \w+ing",
    r"hold|bank|stay|stand|stick|pass|skip|save|keep|lock|" + prompts.QUITTING,
    r"over|high|higher|above|more than",
    r"under|low|lower|below|less than",
)
_USUAL = ("n", "N", "no", "No", "q", "Q", "0", "2", "quit", "exit", "stop", "x", "")
_SPELLINGS = (str, str.lower, str.upper, str.capitalize)
_LONGER = {"y": "yes", "n": "no", "q": "quit"}


def labelled(said: str, options: Options) -> Keys:
    """The key that the prompt gives for each option; nothing, if it leaves doubt."""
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


def spellings(keys: Keys) -> list[Keys]:
    """The same keys in either case, as whole words and as letters."""
    longer = {o: _LONGER.get(k.lower()) or _whole(o, k) for o, k in keys.items()}
    letters = {option: key[:1] for option, key in keys.items()}
    every = [
        {option: spell(key) for option, key in form.items()}
        for form in (keys, letters, longer)
        for spell in _SPELLINGS
    ]
    distinct = [one for one in every if len(set(one.values())) == len(one)]
    return list({tuple(one.values()): one for one in distinct}.values())


def guesses(
    said: str, options: Options, going: str, words: list[str]
) -> Iterator[Keys]:
    """Keys that are worth a try where the labels do not say, the likeliest first."""
    first, *others = options
    named = list(prompts.keys(said))
    own = spellings({option: option for option in options})
    yield from (keys for keys in own if keys[first] == going)
    if len(others) == 1:
        for key in dict.fromkeys([*named, others[0][0], *_USUAL]):
            if key != going:
                yield {first: going, others[0]: key}
    for order in product(named[:4], repeat=len(options)):
        if len(set(order)) == len(order):
            yield dict(zip(options, order, strict=True))
    yield from own
    if len(others) == 1:
        yield from ({first: going, others[0]: word} for word in words if word != going)


def _is_menu(named: Mapping[str, str], options: Options) -> bool:
    return len(named) > 1 and len(_mentions(" ".join(named.values()), options)) > 1


def _whole(option: str, key: str) -> str:
    return option if key and option.startswith(key.lower()) else key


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
