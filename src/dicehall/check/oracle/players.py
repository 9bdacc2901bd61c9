"""Read which player a text speaks of, and who it says has won."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from dicehall.check.adapter import prompts
from dicehall.check.adapter.trace import Trace
from dicehall.model.script import Ask, Roll

WINS = re.compile(
    r"\b(w[io]n|wins|winner|victor\w*|champ\w*|congrat\w*|survive[sd]|1st|first place"
    r"|(?<!been )(?<!is )(?<!was )(beats?|beaten|defeats|defeated)(?! by)|on top"
    r"|last \w+ standing"
    r"|(game|crown|trophy|round|match|prize) goes|takes (it|the (game|crown|trophy))"
    r"|gan[aóo]\w*|ganh\w+|gagn\w+|gew[io]nn\w*|sieg\w*|ven[cç]\w+|vin[ct]\w+|wint)\b|[🏆👑]"
)
LOSES = re.compile(
    r"\b(los[et]|loses|loser|bust\w*|eliminated|is out|(beaten|defeated) by|bad luck"
    r"|you (have |are )?(died|dead)|(is|['’]s) a loss"
    r"|pierde\w*|perd\w+|verl\w+)\b"
)
# A denial, a question, a rule, somebody unnamed, or a tally of earlier games.
UNSURE = re.compile(
    r"\b(not|nothing|nobody|no one|never|if|who|first to|against|opponent|rival"
    r"|other)\b|n['’]t|^wins\b(?!$| (the|by|with)\b)"
    r"|wins:? \d+\b(?! ?(to|-|–|:|points))"
    r"|\b(games|rounds|matches|total|times) (won|wins|lost)\b|\bw[io]n (count|tally)"
    r"|\b(busted|won|lost) \d+ (times?|(out )?of \d+)\b|\bbusts: ?\d|\b\d+ busts\b"
)
BREAK = re.compile(r"[.!?;,\n|()]| - |\b(?:and|so|but|because|since|while|y|et|und)\b")
_PLAYER = r"(?:player|p|jugador|joueur|spieler|jogador|giocatore|speler)\s*#?"
_AFTER_A_NAME = (
    r"'s| (wins|won|loses|lost|is|has|gets|got|reach\w+|rolls|rolled)\b"
    r"| (score|total):? \d"
)
_BESIDE = re.compile(
    rf"({_PLAYER})?\w+( \d)?\W*((ha(s|ve)|is|are|was|the|our|a|you|just|new|\d+)\W+)*"
)
SEATS = "abcd"
_NUMBERS = ("zero", "one", "two", "three", "four")

Labels = tuple[str, ...]  # A pattern for each player.


class Clause(NamedTuple):
    text: str
    names: list[tuple[int, int]]  # Where each player is named, and their seat.


def labels_for(names: Sequence[str], players: int = 2, first: int = 1) -> Labels:
    """A pattern for each player: their number, or their name if that is known."""
    labels = [
        rf"\b{_PLAYER}({n}|{_NUMBERS[n]})\b|^{n}(?= (w[io]n|los|is the))"
        for n in range(first, first + players)
    ]
    for seat, name in enumerate(names):
        word = rf"{re.escape(name.lower())}\b"
        if len(name) == 1 and name.isalpha():  # Not the word "a", nor a key.
            word = rf"{_PLAYER}{word}|\b{word}(?={_AFTER_A_NAME})"
        labels[seat] += rf"|\b{word}"
    return tuple(labels)


def labels_in(traces: Sequence[Trace], players: int, guess: bool) -> Labels:
    """With `guess`, names that the program gives are found where its turns begin."""
    if not players:
        return ()
    games = [trace.between(-1, len(trace.timeline) - 1)[:3000] for trace in traces[-3:]]
    first = 0 if re.search(r"(?i)\bplayer #?0", "".join(games)) else 1
    names = [
        str(read.answer)
        for read in traces[0].asides
        if not read.events
        and (read.answer in prompts.NAMES or prompts.asks_name(read.said))
    ]
    text = "".join(trace.run.text[trace.place(0) :][:3000] for trace in traces[-3:])
    numbered = {seat for _, seat in named(text, labels_for((), players, first))}
    if len(names) < players:
        is_unknown = guess and len(numbered) < min(2, players)
        names = _names_in_turns(traces, players) if is_unknown else []
    return labels_for(names[:players], players, first)


def named(text: str, labels: Labels) -> list[tuple[int, int]]:
    """Where each player is named, and their seat."""
    found = (re.finditer(label, text.lower()) for label in labels)
    return sorted((n.start(), seat) for seat, each in enumerate(found) for n in each)


def marked(text: str, labels: Labels) -> str:
    """In lower case, with @a for the first player's name, @b for the second's."""
    text = text.lower()
    for seat, label in zip(SEATS, labels, strict=False):
        text = re.sub(label, f"@{seat}", text)
    return text


def announced(ending: str, labels: Labels, plainly: bool = False) -> int | None:
    """The seat that the text names as winner, if that is clear.

    Plainly, a name must stand right beside its word: "Sue has won".
    """
    clauses = [Clause("", [])]
    for text in map(str.strip, BREAK.split(ending.lower())):
        if re.search(r"\w", text):
            clauses.append(Clause(text, named(text, labels)))
    clauses.append(Clause("", []))
    winners, losers = (
        {
            seat
            for number, clause in enumerate(clauses)
            if not UNSURE.search(clause.text)
            for verb in verbs.finditer(clause.text)
            if not (plainly and _stands_apart(verb, clause))
            if (seat := _subject(verb, *clauses[number - 1 : number + 2])) is not None
        }
        for verbs in (WINS, LOSES)
    )
    if len(winners) == 1 and len(losers) < 2:
        return winners.pop()
    is_clear = len(losers) == 1 and len(labels) == 2 and not winners
    return 1 - losers.pop() if is_clear else None


def _stands_apart(verb: re.Match[str], clause: Clause) -> bool:
    before = [at for at, _ in clause.names if at < verb.start()]
    return bool(before) and not _BESIDE.fullmatch(clause.text, before[-1], verb.start())


def _subject(
    verb: re.Match[str], last: Clause, this: Clause, then: Clause
) -> int | None:
    """Whom a word like "wins" is about."""
    before = [seat for at, seat in this.names if at < verb.start()]
    after = [seat for at, seat in this.names if at > verb.start()]
    is_noun = verb[0].endswith(("er", "or", "y", "ion"))
    passive = " by " if verb.re is LOSES else " (by|to) "  # Joe loses to Sue.
    link = r"\s*(is|was|to|goes|es|:|=)" if is_noun else rf"{passive}(?!\d)"
    leads_on = re.match(link, this.text[verb.end() :])
    has_object = verb[0].startswith(("beat", "defeat")) and verb.re is WINS
    if after and (leads_on or not (before or has_object)):
        return after[0]
    if before:
        return before[-1]
    if not after and then.names and re.fullmatch(rf"\W*({_PLAYER})?\w+\W*", then.text):
        return then.names[0][1]  # "The winner is... Sue"
    # "Hats off to Sue, our champion"; "Joe has 22 and loses"; "Sorry Joe, you lose".
    is_title = re.match(r"(our|the) (new )?(champ|winner|victor)\w*$", this.text)
    is_verb = verb.re is LOSES or has_object or verb[0] in ("wins", "won")
    goes_on = (is_verb and not verb.start()) or re.match("(is|has) ", this.text)
    is_addressed = this.text.startswith("you") and not re.search(r"\d\d", last.text)
    is_about_last = len(last.names) == 1 and (is_title or goes_on or is_addressed)
    return last.names[0][1] if is_about_last else None


def _names_in_turns(traces: Sequence[Trace], players: int) -> list[str]:
    """The word that comes with each player's turns, and nobody else's."""
    for texts in _turns(traces):
        for lines in range(1, 5):
            always = [_common_words(texts[n + 1], lines) for n in range(players)]
            own = [
                mine.difference(*(o for o in always if o is not mine))
                for mine in always
            ]
            if all(own):
                return [min(mine) for mine in own]
    return []


def _turns(traces: Sequence[Trace]) -> list[dict[int, list[str]]]:
    """By player: what comes before a turn's question; its rolls; and what opens it."""
    asked, rolled, opened = (defaultdict[int, list[str]](list) for _ in range(3))
    for trace in traces:
        for last, (move, first, end, *_) in pairwise(trace.beats):
            if isinstance(move, Roll):
                told = trace.between(first, end).strip().partition("\n")[0]
                rolled[move.player].append(re.sub(r"\d+", "", told))
            if move.player != last.move.player:
                opened[move.player].append(before := trace.between(first - 1, first))
                asked[move.player] += [before] if isinstance(move, Ask) else []
    return [asked, rolled, opened]


def _common_words(texts: list[str], lines: int) -> set[str]:
    last = (" ".join(prompts.last_lines(text.lower(), lines)) for text in texts[:30])
    return set.intersection(
        *[set(re.findall(r"[^\W\d_]+(?: [1-4]\b)?", t)) for t in last] or [set()]
    )
