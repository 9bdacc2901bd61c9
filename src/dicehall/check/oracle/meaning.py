"""Which of a model's outcomes a program's words mean."""

import re
from functools import lru_cache

from dicehall.check.adapter import prompts
from dicehall.check.oracle import players
from dicehall.check.oracle.players import Labels

_PLAYER_WINS = re.compile(r"player (\d) (wins|won|is the winner)")
_THE_OTHER_SIDE = (
    r"(house|dealer|casino|computer|cpu|bank|monster|enemy|i) "
    r"(always |has |have |is the (\w+ )?)?"
)
# Whoever else "wins" may be the player's hero, or the player's foe.
_THE_PLAYER = re.compile(rf"(?i)\b(you|player|shooter|{'|'.join(prompts.NAMES)})\b")
_SOMEBODY = re.compile(r"\w (wins|won|loses|lost|is the (\w+ )?(winner|loser))\b")
_ADVICE = re.compile(r"\b(try|aim|go|pick|choose|guess an?)\b(?!.*\btoo\b)")
_AS_A_CALL = {"win": "right", "lose": "wrong"}
_MORE = "higher|bigger|larger|greater|more|above|over|up"
_LESS = "lower|smaller|less|below|under|down"
_PLAIN = re.compile(r"\b(w[io]ns?|winner|los(e|es|er|t))\b")
_TALLY = re.compile(
    r"\b(wins|losses|ties|draws|won|lost)\s*:\s*\d|\d+ (wins|losses|ties|games?)"
    r"|\bwin (rate|ratio|percent)"
)
_KINDS = {
    "win": r"(you |player )?(win|wins|won)",
    "lose": r"(you |player )?(lose|loses|lost|loss)",
    "draw": r"draw|tie|push",
    "high": r"(too )?(high|big|large)",
    "low": r"(too )?(low|small)",
    "right": r"right|correct",
    "wrong": r"wrong|incorrect",
}
_WORDS = {
    "draw": r"\b(draw|drawn|ties?|tied|push)\b",
    "high": r"\b(high(?!.score)|big|large|too (much|great|many)|overshot"
    r"|alto|hoch|gro(ß|ss))\b",
    "low": r"\b(low|small|too (little|few)|undershot|bajo|niedrig|klein|petit)\b",
    "right": r"\b((correct\w*|right)(?! (number|answer|guess)( was| is|:| \d))"
    r"|got it|guessed (it|my|the)|found it|bingo|exactly"
    r"|well done|good (guess|call)|spot on|nailed|that's it|congrat\w*|w[io]n)\b",
}
_DENIED = re.compile(
    r"\b(no|not|never|wrong|if|or|until|to (win|lose)|must|needs?|almost|nearly)\b"
    r"|n['’]t"
)
_WRONG = re.compile(
    r"(?<!if )(?<![:\d] )\b(wrong|incorrect\w*|nope|(not|n['’]t) (right|correct)"
    r"|bad (guess|call))\b(?!\W*\d|.*(:|so far))"
)
# What "higher" is said of: the player's number, or the one to be found.
_THE_SECRET = re.compile(r"\b((the|my) (\w+ )?number|answer|secret)\b(?! you \w+ed)")
_THE_GUESS = re.compile(
    r"\b(your \w+|guess(ed)?|that|this|you|\d+)\W*(is|was|s|are|re|went|guessed)\b"
    r"|\bguessed\b|\btoo\b"
)


def winner_in(outcome: str) -> int | None:
    found = _PLAYER_WINS.fullmatch(outcome.lower())
    return int(found[1]) if found else None


def kind_of(outcome: str) -> str:
    kinds = (k for k, names in _KINDS.items() if re.fullmatch(names, outcome.lower()))
    return next(kinds, "")


def is_final(text: str) -> bool:
    return bool(told(text, frozenset(["win", "lose", "draw", "right"]), ()))


def counted(line: str) -> str:
    """The kind of the one game in a tally such as "wins: 1, losses: 0"."""
    words = re.findall(r"\b(w[io]ns?|los[st]\w*)\b", line.lower())
    counts = re.findall(r"\d+", line)
    kinds = ["win" if word[0] == "w" else "lose" for word in words]
    is_tally = sorted(kinds) == ["lose", "win"] and sorted(counts) == ["0", "1"]
    return kinds[counts.index("1")] if is_tally else ""


def clauses(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[.!?;,\n|()]| - |--", text.lower())]


@lru_cache(maxsize=4096)
def told(
    text: str, outcomes: frozenset[str], labels: Labels, plainly: bool = False
) -> set[str]:
    """The outcomes that the text seems to tell; or only those beyond misreading."""
    found = set()
    if any(map(winner_in, outcomes)):
        seat = players.announced(text, labels, plainly)
        found = {o for o in outcomes if seat is not None and winner_in(o) == seat + 1}
    for clause in clauses(text):
        kinds = set() if _DENIED.search(clause) else _kinds(clause, plainly)
        kinds |= {"wrong"} if _WRONG.search(clause) else set()
        words = _stems(clause)
        for outcome in outcomes:
            own = _stems(outcome.lower())
            is_quoted = all(any(w.startswith(o) for w in words) for o in own)
            if kind := kind_of(outcome):
                found |= {outcome} if kind in kinds else set()
            elif is_quoted and not winner_in(outcome):
                is_denied = _DENIED.search(clause) and not _DENIED.search(outcome)
                found |= set() if is_denied else {outcome}
    if not (found or plainly or outcomes & {*_AS_A_CALL.values()}):
        calls = told(text, frozenset(_AS_A_CALL.values()), ())
        found = {o for o in outcomes if _AS_A_CALL.get(o) in calls}
    # "Big win" holds "win", but tells only the longer.
    return {o for o in found if not any(o != p and o in p for p in found)}


def _stems(text: str) -> list[str]:
    same = _PLAIN.sub(lambda word: "win" if word[0][0] == "w" else "lose", text)
    return [word[:5] for word in re.findall(r"\w+", same)]


def _kinds(clause: str, plainly: bool) -> set[str]:
    kinds = {kind for kind, words in _WORDS.items() if re.search(words, clause)}
    if kinds in ({"high"}, {"low"}) and _ADVICE.search(clause):
        kinds = set() if plainly else {"high", "low"} - kinds
    is_tally = _TALLY.search(clause)
    kinds -= {"draw"} if is_tally else set()
    is_theirs = re.search(rf"\b{_THE_OTHER_SIDE}(w[io]n|los|bust|takes|beat)", clause)
    is_loose = (
        re.search(r"\bi\b", clause)
        or not _PLAIN.search(clause)
        or (_SOMEBODY.search(clause) and not (is_theirs or _THE_PLAYER.search(clause)))
    )
    if not (is_tally or players.UNSURE.search(clause) or (plainly and is_loose)):
        wins, loses = players.WINS.search(clause), players.LOSES.search(clause)
        if is_theirs:
            wins, loses = loses, wins
        kinds |= {kind for kind, said in (("win", wins), ("lose", loses)) if said}
    for words, same, other in (_MORE, "high", "low"), (_LESS, "low", "high"):
        found = re.search(rf"\b({words})\b", clause)
        if found and not re.search(
            r"game over|one more|give up|\bup (to|a)|^over$|\d (away|off)", clause
        ):
            subject = clause[: found.start()]
            is_guess, is_secret = (p.search(subject) for p in (_THE_GUESS, _THE_SECRET))
            if not (plainly and is_guess and is_secret):
                kinds.add(same if is_guess and not is_secret else other)
    return kinds
