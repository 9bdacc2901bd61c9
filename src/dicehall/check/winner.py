"""Read who a Pass or Roll program says has won."""

import re
from typing import NamedTuple

from dicehall.check.findings import Fail, Review
from dicehall.check.turns import ASK, Played, Script
from dicehall.words import spaced

_WINS = re.compile(
    r"\b(w[io]n|wins|winner|victor\w*|champ\w*|congrat\w*|survive[sd]|1st|first place"
    r"|(?<!been )(?<!is )(?<!was )(beats?|beaten|defeats|defeated)(?! by)|on top"
    r"|(game|crown|trophy|round|match|prize) goes|takes (it|the (game|crown|trophy))"
    r"|gan[aóo]\w*|ganh\w+|gagn\w+|gew[io]nn\w*|sieg\w*|ven[cç]\w+|vin[ct]\w+|wint)\b|[🏆👑]"
)
_LOSES = re.compile(
    r"\b(los[et]|loses|loser|bust\w*|eliminated|is out|(beaten|defeated) by|bad luck"
    r"|pierde\w*|perd\w+|verl\w+)\b"
)
# A denial, a question, a rule, somebody unnamed, or a tally of earlier games.
_UNSURE = re.compile(
    r"\b(not|nothing|never|if|who|first to|against|opponent|rival|other)\b"
    r"|n['’]t|^wins\b|wins:? \d"
)
_BREAK = re.compile(r"[.!?;,\n|()]| - |\b(?:and|so|but|because|since|while|y|et|und)\b")
_PLAYER = r"(?:player|p|jugador|joueur|spieler|jogador|giocatore|speler)\s*#?"


class Clause(NamedTuple):
    text: str
    names: list[tuple[int, int]]  # Where each player is named, and their seat.


def check(labels: list[str], games: list[tuple[Script, Played]]) -> str:
    if len({script.states[-1].winner for script, _ in games}) < 2:
        raise Review("No game could be made to end in a win for each player.")
    unread = []
    for script, played in games:
        run, last = played.run, script.states[-1]
        said = announced(run.after_each_roll(1)[-1], labels)
        if said is None:
            unread.append(run)
        elif said != last.winner:
            raise Fail(
                f"The wrong winner is announced: player {said + 1} reached "
                f"{last.hands[said].total} and lost, so player {2 - said} has won.",
                "Reaching the target is a loss. Whose name is printed?",
                run.excerpt(),
                spaced(script.faces),
            )
    if unread:
        hint = "See for yourself whom it names."
        raise Review("The winner could not be read.", hint, unread[0].excerpt())
    return "The player who did not reach the target is announced as the winner."


def labels_for(names: list[str]) -> list[str]:
    """A pattern for each player: their number, or their name if that is known."""
    labels = [
        rf"\b{_PLAYER}({digit}|{word})\b|^{digit}(?= (w[io]n|los|is the))"
        for digit, word in (("1", "one"), ("2", "two"))
    ]
    for seat, name in enumerate(names):
        labels[seat] += rf"|\b{re.escape(name.lower())}\b"
    return labels


def announced(ending: str, labels: list[str]) -> int | None:
    """The seat that the text names as winner, if that is clear."""
    clauses = [Clause("", [])]
    for text in map(str.strip, _BREAK.split(ending.lower())):
        found = (re.finditer(label, text) for label in labels)
        names = [
            (name.start(), seat) for seat, each in enumerate(found) for name in each
        ]
        clauses += [Clause(text, sorted(names))] * bool(re.search(r"\w", text))
    clauses.append(Clause("", []))
    winners, losers = (
        {
            seat
            for number, clause in enumerate(clauses)
            if not _UNSURE.search(clause.text)
            for verb in verbs.finditer(clause.text)
            if (seat := _subject(verb, *clauses[number - 1 : number + 2])) is not None
        }
        for verbs in (_WINS, _LOSES)
    )
    if len(winners) == 1 and len(losers) < 2:
        return winners.pop()
    return 1 - losers.pop() if len(losers) == 1 and not winners else None


def _subject(
    verb: re.Match[str], last: Clause, this: Clause, then: Clause
) -> int | None:
    """Whom a word like "wins" is about."""
    before = [seat for at, seat in this.names if at < verb.start()]
    after = [seat for at, seat in this.names if at > verb.start()]
    is_noun = verb[0].endswith(("er", "or", "y", "ion"))
    link = r"\s*(is|was|to|goes|es|:|=)" if is_noun else r" by "
    leads_on = re.match(link, this.text[verb.end() :])
    if after and (leads_on or not before):
        return after[0]
    if before:
        return before[-1]
    if then.names and re.fullmatch(rf"\W*({_PLAYER})?\w+\W*", then.text):
        return then.names[0][1]  # "The winner is... Sue"
    if len(last.names) == 1:
        if re.match("(our|the) (new )?(champ|winner|victor)\\w*$", this.text):
            return last.names[0][1]  # "Hats off to Sue, our champion"
        if verb.re is _LOSES and verb.start() == 0:
            return last.names[0][1]  # "Joe has 22 and loses"
        if this.text.startswith("you") and not re.search(r"\d\d", last.text):
            return last.names[0][1]  # "Sorry Joe, you lose"
    return None


def names_in_prompts(game: Played) -> list[str]:
    """The words in which the two players' questions differ, turn after turn."""
    asked = {
        at for at, event in zip(game.places, game.events, strict=True) if event == ASK
    }
    said = [read.said.lower() for read in game.run.reads if read.at in asked][2:6]
    words = [re.findall(r"[^\W\d_]+", text)[::-1] for text in said]
    for column in zip(*words, strict=False):
        if column[0] != column[-1] and column[:2] == column[2:]:
            return list(column[:2])
    return []
