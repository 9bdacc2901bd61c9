"""What kind of prompt this is, and which answers it names. These are only guesses."""

import re
from functools import lru_cache

NAMES = ("Joe", "Sue", "Tom", "Ann")
YES = ("y", "yes", "s", "si", "sí", "sim", "j", "ja", "o", "oui")
NO = ("n", "no", "non", "nein", "nee", "não")
LEAVING = (*NO, "q", "quit", "exit", "stop", "x")

QUITTING = (
    r"quit\w*|stop|exit|leave|cash(?:ing)? (?:out|in)|done|end|enough|walk|finish\w*"
    r"|home|salir|sair|beenden|ende|aufhören|arr[eê]ter|quitter"
)
_ENTER = (
    r"(?<!and )(?<!then )\b(?:press|hit|push|just|puls|presion|dr[uü]ck|appu|aperte"
    r"|premi|druk)\w*.{0,12}?(?:enter|return|any key|a key|intro|entrée|taste|invio)\b"
    r"|\b(?:enter|return)\W* (?=to|for|para|pour|zum|dr[uü]cken|\w+s the\b)"
    r"|\benter ?(?=[=:] ?[a-z])|[\[<(]enter(?=[\]>)])"
)
_KEY = re.compile(
    rf"""(?ix) (?P<enter>(?-x:{_ENTER}))
    | (?<!\w)["'] (\w{{1,12}}) ["'] | [(\[<] (\w|yes|no) [)\]>]         # 'bank', (R)oll
    | (?<![$\w'’.-]) (\d|[^\W\d]{{1,8}}) (?=\s?/\s?(?:\d\b|[^\W\d]))    # y/
    | (?:(?<=[^\d]/)|(?<=\b\d/)|(?<=/\s)) (\d|[^\W\d]{{1,8}}) \b        # /n
    | (?<![$\w'’.-]) (\w|yes|no) (?=\s+or\s) | (?<=\sor\s) (\w|yes|no) (?![\w'’]|\ \d)
    | (?<![$\w'’.-]) (?<!=\s) (-\d|99+|\w|yes|no|quit|exit|stop)
      (?=\s*[=)]|\s+(?:to|for|para|pour|für|zum)\s\D)
    | (?:(?<=type\s)|(?<=press\s)) (\w{{1,12}}) (?=\s+(?:to|for|or)\s|\W*$|,)
    | (?:^|(?<=\s\s)|(?<=[,:]\s)|(?<=[(\[])) (\w) (?=\s*[.:-]\s*[a-z])  # 1. Roll
    """
)
_MENU = re.compile(
    r"(?im)^\W*(?:press |type |enter )?\w(?:[.):\]]| ?[-=]+>?| to| for) *([^\W\d]+)"
)
_OFFER = re.compile(r"(?i)\b\d(?:[.):\]]| ?[-=]| to| for) *[a-z]")
_NAME = re.compile(
    r"(?i)\b(names?(?! (an?|your|the) (number|guess|bet|price|amount))"
    r"|nombre|nom|nome|naam|who|hei(ß|ss)t|llamas)\b"
)
_WHO_STARTS = re.compile(
    r"(?i)\b(who|which player)\b.*\b((go|play|roll|move)\w* first|start|begin)"
)
_ANOTHER_GAME = re.compile(
    r"(?i)\b(play(ing)? (\w+ )?(again|another|more)|(another|new|more) (game|match)"
    r"|rematch|start (over|again)|restart|replay)"
)
_DICE = re.compile(
    r"(?i)\b(dice?\d?|die\d?|d\d|faces?|dados?|w[uü]e?rfel|secret)\b"
    r"|\b(enter|type|input)\b.*\b(rolls?|values|numbers)\b"
)
_AMOUNT = re.compile(r"(?i)guess|number|how m|amount|\bbet|\bdi(e|ce)|\d\d|\d,? or \d")
_LETTERS = re.compile(r"[^\W\d_]+")
_TYPED_NAMES = {name.lower() for name in NAMES}


def last_lines(said: str, count: int = 1) -> list[str]:
    """The last lines that have a letter in them."""
    lines = said[-1000:].split("\n")
    return [line for line in lines if _LETTERS.search(line)][-count:] or [""]


def question(said: str) -> str:
    """The last sentence, with whatever follows it on its line."""
    last = said.rstrip().rpartition("\n")[2]
    return _last_sentence(last) or _last_sentence(last_lines(said)[0])


@lru_cache(maxsize=1024)
def _last_sentence(line: str) -> str:
    is_list = re.search(r"\b1\. .*\b2\. ", line)
    sentences = [line] if is_list else re.split(r"(?<=[.!])(?<!^\w\.)\s", line.strip())
    return next((s for s in reversed(sentences) if _LETTERS.search(s)), "")


@lru_cache(maxsize=4096)
def signature(said: str) -> str:
    """The same for the same question, whatever money or name it mentions."""
    asked = question(said)
    menu = _menu(said) if len(asked) < 40 else []
    return _signature(asked, *(menu[-2:] if len(menu) > 1 else []))


def _menu(said: str) -> list[str]:
    """From whole lines only: the end of "rolled 2. Pot $5" looks like a menu's."""
    return _MENU.findall(said[said.rfind("\n", 0, -300) + 1 :][-1000:])


@lru_cache(maxsize=1024)
def _signature(asked: str, *menu: str) -> str:
    words = [w for w in _LETTERS.findall(asked.lower()) if w not in _TYPED_NAMES]
    again = ["again:"] if _ANOTHER_GAME.search(asked) else []
    return " ".join([*again, *menu, *words[-6:]])


def are_alike(said: str, other: str) -> bool:
    """Whether two prompts end alike, as those do that differ only in a name."""
    return signature(said).split()[-2:] == signature(other).split()[-2:]


def is_same_bare_prompt(said: str, other: str) -> bool:
    """Whether both end in one mark, such as "> ", and this one asks nothing else."""
    mark = said.rpartition("\n")[2]
    is_bare = bool(mark.strip()) and not _LETTERS.search(mark) and not asks(said)
    return is_bare and not keys(said) and mark == other.rpartition("\n")[2]


def asks(said: str) -> bool:
    return bool(re.search(r"[?:]\W*$", question(said)))


@lru_cache(maxsize=1024)
def keys(said: str) -> dict[str, str]:
    """The answers that a prompt names, each with the words beside it.

    They are on its last line or, failing that, on the lines just above, as in a menu.
    """
    *above, last = last_lines(said, 7)
    named = _keys_in(question(last))
    named = named if len(named) > 1 else _keys_in(last)
    if len(named) < 2 and "" not in named and not _NAME.search(last):
        for line in reversed(above):
            # Up there, a lone digit is a die or a score unless a menu offers it.
            is_offer = _MENU.match(line) or len(_OFFER.findall(line)) > 1
            more = {
                k: v for k, v in _keys_in(line).items() if is_offer or not k.isdigit()
            }
            if (named and not more) or (len(named) > 1 and not is_offer):
                break
            named = more | named
    return named


def _keys_in(line: str) -> dict[str, str]:
    line = re.sub(r"(?i)\b([a-z]{2,}) ?= ?(\w)\b", r"\2=\1", line.strip())
    line = re.sub(r"(?i)(\([^()]*[a-z] \d+)\)", r"\1", line)  # As in "(score 4)".
    found = list(_KEY.finditer(line))
    if not found:
        return {}
    # The words go before each key if none follows the last, as in "hold (h)".
    if _LETTERS.search(line[found[-1].end() :]):
        cuts = [*(key.start() for key in found), len(line)]
    else:
        cuts = [0, *(key.end() for key in found)]
    named: dict[str, str] = {}
    for key, start, end in zip(found, cuts, cuts[1:], strict=False):
        text = "" if key["enter"] else next(filter(None, key.groups()))
        named.setdefault(text, line[start:end])
    return named


def is_yes_or_no(said: str) -> bool:
    named = {key.lower() for key in keys(said)}
    return bool(named & set(YES) and named & set(NO))


def stopping_keys(said: str) -> list[str]:
    named = keys(said)
    return [
        key
        for key, label in named.items()
        if key.lower() in LEAVING
        or (key.lower() not in YES and re.search(rf"(?i)\b(no|{QUITTING})\b", label))
        or (key == "0" and "1" in named)
    ]


def asks_name(said: str) -> bool:
    is_choice = is_yes_or_no(said) or asks_who_starts(said)
    return bool(_NAME.search(question(said))) and not is_choice


def asks_who_starts(said: str) -> bool:
    return bool(_WHO_STARTS.search(question(said))) and not is_yes_or_no(said)


def asks_for_seed(said: str) -> bool:
    return bool(re.search(r"(?i)\bseed\b(?! money)", question(said)))


def is_pause(said: str) -> bool:
    return list(keys(said)) == [""]


def is_open(said: str) -> bool:
    """Whether it may want a number: it is no pause, name, menu, or yes and no."""
    worded = [label for label in keys(said).values() if _LETTERS.search(label[1:])]
    is_amount = _AMOUNT.search(question(said)) and len(_menu(said)) < 2
    is_choice = len(worded) > 1 and not is_amount
    is_closed = "" in keys(said) or is_choice or is_yes_or_no(said)
    return not (is_closed or asks_name(said) or offers_another_game(said))


def asks_for_dice(said: str) -> bool:
    asked = question(said)
    is_offer = "?" in asked and not re.search(r"(?i)\b(what|which)\b", asked)
    is_choice = is_offer or any(key.isalpha() for key in keys(asked))
    return bool(_DICE.search(asked)) and is_open(asked) and not is_choice


def asks_for_several(said: str) -> bool:
    asked = question(said).lower()
    is_one = re.search(r"\b(first|1st|die|each)\b|(dice|d) ?#?1\b", asked)
    return bool(re.search(r"\b(dice|three|two|values|numbers)\b", asked) and not is_one)


def least_allowed(said: str) -> int:
    """The lower limit that a prompt states, as in "from $5 to $500"; or else 0."""
    found = re.search(
        r"(?i)(?:at least|min\w*)\D{0,9}(\d{1,6})|(\d{1,6}) ?(?:-|to|and) ?\$?\d", said
    )
    return int(found[1] or found[2]) if found else 0


def offers_another_game(said: str) -> bool:
    return bool(_ANOTHER_GAME.search(question(said)))


def leaving(said: str) -> str | None:
    """What helps a program to end, once its game is over."""
    if is_pause(said) and not offers_another_game(said):
        return ""
    if asks_name(said):
        return NAMES[0]
    if re.search(r"(?i)sure|really|confirm", question(said)):
        return next((key for key in keys(said) if key.lower() in YES), "y")
    return next(iter(stopping_keys(said)), None)
