"""What a prompt suggests typing. These are guesses, which the checker then tries."""

import re

NAMES = ("Joe", "Sue")
YES = ("y", "yes", "s", "si", "sí", "sim", "j", "ja", "o", "oui", "r", "roll", "play")
NO = ("n", "no", "non", "nein", "nee", "não", "q", "quit", "exit", "stop", "x")

_QUITTING = re.compile(
    r"(?i)\b(no|quit\w*|stop|exit|leave|cash|done|end|enough|walk|finish\w*|home|salir"
    r"|sair|beenden|ende|aufhören|arr[eê]ter)\b|\(q\)"
)
_GOING_ON = re.compile(r"(?i)\b(again|continue|another|keep|more|roll|play|go on)\b")
_ENTER = re.compile(
    r"(?i)(press|hit|push|just|puls|presion|dr[uü]ck|appu|aperte|premi|druk)\w*.{0,12}"
    r"(enter|return|key|intro|entrée|taste|invio)"
    r"|\b(enter|return)\W* (to|for|para|pour|zum|dr[uü]cken)\b"
    r"|\benter ?[=:] ?[a-z]|[\[<(]enter\b"
)
_NAME = re.compile(r"(?i)\b(names?|nombre|nom|nome|naam|who|hei(ß|ss)t|llamas)\b")
_WORD = rf"(?:{'|'.join(YES + NO)}|pass)"
_KEY = re.compile(
    rf"""(?ix)
      ["'(\[<] (\w|{_WORD}) ["')\]>]                     # (R)oll, 'yes'
    | (?<![$\w'’.-]) (\w|{_WORD}) (?=\s*/|\s+or\s)         # y/, yes or
    | (?:(?<=/)|(?<=/\s)|(?<=\sor\s)) (\w|{_WORD}) \b      # /n, or no
    | (?<![$\w'’.-]) (\w|{_WORD}) (?=\s*[=)]|\s+(?:to|for|para|pour|für|zum)\s)
    | (?:^|(?<=\s\s)|(?<=,\s)) (\w) (?=\s*[.:-]\s*[a-z])   # 1. Roll
    """
)
_PASS = re.compile(r"(?i)\bpass\b|(?<![\w'])p\b")
_ROLL = re.compile(r"(?i)\broll\b|(?<![\w'])r\b")
_LETTERS = re.compile(r"[^\W\d_]+")
_TYPED_NAMES = {name.lower() for name in NAMES}


def last_lines(said: str, count: int = 1) -> list[str]:
    """The last lines that have a letter in them."""
    lines = said[-1000:].split("\n")
    return [line for line in lines if _LETTERS.search(line)][-count:] or [""]


def signature(said: str) -> str:
    """The same for the same question, whatever money or name it mentions."""
    words = _LETTERS.findall(said.rstrip().rpartition("\n")[2].lower())
    words = words or _LETTERS.findall(last_lines(said)[0].lower())
    return " ".join([word for word in words if word not in _TYPED_NAMES][-4:])


def keys(said: str) -> dict[str, str]:
    """The answers that a prompt names, each with the words beside it.

    They are on its last line or, failing that, on the lines just above, as in a menu.
    """
    *above, last = last_lines(said, 7)
    named = _keys_in(last)
    if len(named) < 2 and "" not in named and not _NAME.search(last):
        for line in reversed(above):
            more = _keys_in(line)
            if named and not more:
                break
            named = more | named
    return named


def _keys_in(line: str) -> dict[str, str]:
    named = {"": ""} if _ENTER.search(line) else {}
    found = list(_KEY.finditer(line.strip()))
    for key, after in zip(found, [*found[1:], None], strict=False):
        label = line.strip()[key.start() : after and after.start()]
        named.setdefault(next(filter(None, key.groups())), label)
    return named


def stopping_keys(said: str) -> list[str]:
    named = keys(said)
    return [
        key
        for key, label in named.items()
        if key.lower() in NO
        or (key.lower() not in YES and _QUITTING.search(label))
        or (key == "0" and "1" in named)
    ]


def ways_on(said: str) -> list[str]:
    """Answers that might keep a game going, the likeliest first."""
    stopping = stopping_keys(said)
    named = [key for key in keys(said) if key not in stopping]
    named.sort(key=lambda key: key != "" and key.lower() not in YES)
    name = [NAMES[0]] if asks_name(said) else []
    if asks_to_quit(said):
        named, stopping = stopping, named
    usual = ["y", "Y", "yes", "", "1", "Yes", "YES", "r", "R", "s", "S", "j", "o", "2"]
    return list(dict.fromkeys([*name, *named, *usual, *stopping]))


def asks_name(said: str) -> bool:
    return bool(_NAME.search(last_lines(said)[0]))


def asks_to_quit(said: str) -> bool:
    """Like "Do you want to quit? (y/n)", where yes means stop."""
    question = re.search(r"([^.!?]*)\?|([^.!?(]*)\(", last_lines(said)[0])
    words = (
        re.sub(r"(?i)\b(yes|no|cash(?! out))\b", "", question[0]) if question else ""
    )
    has_yes = any(key.lower() in ("y", "yes") for key in keys(said))
    return has_yes and bool(_QUITTING.search(words)) and " or " not in words


def asks_to_go_on(said: str) -> bool:
    return bool(_GOING_ON.search(last_lines(said)[0])) and not asks_to_quit(said)


def mentions_enter(text: str) -> bool:
    """Whether Enter is offered as a way to pass or to roll."""
    offers = (
        line for line in text.split("\n") if _PASS.search(line) or _ROLL.search(line)
    )
    return any(_ENTER.search(line) or "default" in line.lower() for line in offers)


def is_pause(said: str) -> bool:
    return list(keys(said)) == [""] or "any key" in last_lines(said)[0].lower()


def offers_pass_or_roll(said: str, lines: int = 1) -> bool:
    text = "\n".join(last_lines(said, lines))
    return bool(_PASS.search(text) and _ROLL.search(text)) and not is_pause(said)
