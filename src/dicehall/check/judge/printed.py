"""The checks of what a program prints: its values and its players' names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from dicehall.check.drive import prompts
from dicehall.check.drive.script import Script
from dicehall.check.judge import players, seating, shown, slots, telling
from dicehall.check.judge.exam import Exam
from dicehall.check.judge.players import Games
from dicehall.check.judge.slots import ENOUGH
from dicehall.check.judge.throws import throws_in
from dicehall.check.verdict import DoesNotApply, Review, Untried

TOSSES = 8  # A coin hides from so many once in 256.
_WHOSE_TURN = re.compile(
    r"@.\W{0,2}s? turn\b(?! (total|score|points|is|was))|(?<!lose )(?<!lost )your turn"
    r"|(?<!this )\bturn\W*\d*\W*(of |for )?(player )?@"
)


def followed(exam: Exam, scripts: Iterable[Script]) -> Games:
    """The games that went by the rules; the others have been reported already."""
    games = []
    for script in scripts:
        played = exam.attempt(script)
        if played.follows(script):
            games.append((script, played))
    if not games:
        raise Untried("Not tried: no game went by the rules.")
    return games


def labels(exam: Exam, games: Games, guess: bool = True) -> list[str]:
    outline = exam.outline
    found = players.labels_in(games, exam.habits.names, outline.players, guess)
    is_open = outline.anyone_may_start or seating.may_toss(games)
    return seating.in_order_of_play(games, found) if is_open else found


def values(exam: Exam, games: Games, names: Iterable[str]) -> str:
    known = labels(exam, games)
    sightings = {name: shown.look(games, name, known) for name in names}
    slips = [sighting.slip for sighting in sightings.values() if sighting.slip]
    for moment, right, printed, how, is_sure in sorted(
        slips, key=lambda s: not s.is_sure
    ):
        name = telling.noun(moment.show.name)
        told = telling.after(moment.script, moment.event + 1)
        message = (
            f"The {name} shown is wrong. {told}, it should be {right}; "
            f"yours prints {printed}{f', which is {how}' if how else ''}."
        )
        hint = "Print the value once it is up to date, and print that very value."
        fail = exam.fail(message, hint, moment.script, moment.event)
        if is_sure:
            raise fail
        doubt = f"{told}, the {name} is {right}, but it also prints {printed}."
        raise Review(doubt, "See whether a player would be misled.", fail.args[2])
    if seen := [name for name, sighting in sightings.items() if sighting.is_shown]:
        return f"It shows the right {' and '.join(seen)}."
    raise DoesNotApply("It prints no such value that can be read, which is no fault.")


def names(exam: Exam, games: Games) -> str:
    """Wrong, if one player is always addressed as another."""
    if not exam.outline.anyone_may_start and seating.may_toss(games):
        _require_no_toss(exam, games)
    known = labels(exam, games, guess=False)
    addressed = defaultdict(list)
    for script, played in games:
        for event, player, said in players.questions(script, played):
            lines = prompts.last_lines(said, 4)
            turns = [s for s in lines if _WHOSE_TURN.search(players.marked(s, known))]
            for text in [*turns[-1:], prompts.question(said)]:
                seats = {seat for _, seat in players.named(text, known)}
                if len(seats) == 1 and not re.search(
                    r"\d\d|\b(over|ends?|has)\b", text
                ):
                    addressed[player, "turn" if text in turns else "question"].append(
                        (seats.pop() + 1, script, event)
                    )
    for throw in throws_in(games, exam.outline.sides):
        for slot, number in slots.in_text(throw.text, known):
            is_told = re.match(
                r"\W*(player )?@. (roll|thr[eo]w)\w* (an? )?#", slot.line
            )
            if (
                is_told
                and not slot.place
                and number in throw.faces
                and slot.seat is not None
            ):
                addressed[throw.player, "roll"].append(
                    (slot.seat + 1, throw.script, throw.event)
                )
    for (player, _), times in addressed.items():
        if len(times) >= ENOUGH and all(called != player for called, _, _ in times):
            called, script, event = times[0]
            message = f"On player {player}'s turn, it names player {called}."
            hint = "Which name goes with this player's turn?"
            raise exam.fail(message, hint, script, event)
    if not addressed:
        raise DoesNotApply("It names no player in a way that can be read.")
    return "Each turn goes under its own player's name."


def _require_no_toss(exam: Exam, games: Games) -> None:
    """Only for review, since the toss may be for who is to be player 1."""
    found = players.labels_in(games, exam.habits.names, exam.outline.players, False)
    for luck in range(TOSSES):
        other = exam.with_habits(replace(exam.habits, luck=luck))
        again = followed(other, (script for script, _ in games[:2]))
        if seating.in_order_of_play(again, found) != found:
            _, played = again[0]
            raise Review(
                "By the rules player 1 starts, but yours can start with another.",
                "See whether you allow a toss for the first turn.",
                played.run.excerpt(end=played.place(1)),
            )
