"""Seat the players for `play` and `resume`: the dice, the save, the coach."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from dicehall import saves
from dicehall.cli._options import blame, warn
from dicehall.dice import Dice, dice_after
from dicehall.play import _questions, easy_win, pass_or_roll
from dicehall.play._screen import Console
from dicehall.play._table import Table
from dicehall.play._typed_dice import TypedDice
from dicehall.records import Record, Setup
from dicehall.rules import Move
from dicehall.rules.easy_win import Rules as EasyWinRules
from dicehall.saves import Save
from dicehall.words import command_line


def start(
    screen: Console,
    setup: Setup,
    path: Path | None,
    no_save: bool,
    rolls: int | None = None,
) -> None:
    record = Record(setup)
    require_coach(record)
    save = Save(setup, warn) if path or (screen.interactive and not no_save) else None
    if save and path:
        with blame(str(path)):
            save.create(path)
        if screen.interactive:
            saves.remember(path)
    go_on(screen, record, save, rolls, named=bool(path))


def go_on(
    screen: Console,
    record: Record,
    save: Save | None,
    rolls: int | None = None,
    *,
    named: bool,
) -> None:
    """Play until the players have had enough, rematches included."""
    wins = dict.fromkeys(record.setup.players, 0)
    while True:
        try:
            _play(screen, record, save, rolls)
        except KeyboardInterrupt:
            screen.say()
            raise
        finally:
            if save:
                save.close()
                _say_how_to_resume(screen, record, save, named)
        if winner := record.setup.players and record.summary()["winner"]:
            wins[winner] += 1
        if not _rematch_wanted(screen, record, wins):
            return
        record = record.rematch()
        save, named = save and Save(record.setup, warn), False


def require_coach(record: Record) -> None:
    """Refuse, before play begins, a coach whose odds cannot be worked out."""
    if record.setup.coach:
        _advice(record.setup, record.states[-1])


def say_review(screen: Console, record: Record) -> None:
    from dicehall.odds._coach import review

    with blame():
        sentences = review(record).sentences
    screen.say()
    screen.say("Review", "bold")
    for sentence in sentences:
        screen.say(sentence)


def _play(
    screen: Console, record: Record, save: Save | None, rolls: int | None
) -> None:
    setup = record.setup

    def keep(move: Move) -> None:
        if save:
            save.append(move)
        if save or setup.coach or setup.players:  # Or nothing would ever read it.
            record.play(move)

    reasons_given = {""}

    def coach(state: Any) -> None:
        if setup.coach:
            odds, reason = _advice(setup, state)
            why = "" if reason in reasons_given else f" {reason}"
            reasons_given.add(reason)
            screen.say(f"Coach: {odds}{why}", "cyan")

    dice: Dice = dice_after(record.faces_drawn, setup.seed, setup.listed)
    dice = TypedDice(screen) if setup.test else dice
    table = Table(
        screen, dice, keep, coach, setup.players, setup.computer, record.states[-1]
    )
    if isinstance(setup.rules, EasyWinRules):
        easy_win.main(rules=setup.rules, table=table, rolls=rolls)
    else:
        pass_or_roll.main(rules=setup.rules, table=table)
    if setup.coach and record.moves:
        say_review(screen, record)


def _advice(setup: Setup, state: Any) -> tuple[str, str]:
    from dicehall.odds._coach import advice  # Too heavy for a game without a coach.

    with blame("--coach"):
        return advice(setup.rules, state)


def _say_how_to_resume(
    screen: Console, record: Record, save: Save, named: bool
) -> None:
    if save.path and not save.failed and not record.finished:
        screen.say("Your game is saved. To go on with it:")
        print(" ", command_line("resume", *([save.path] if named else [])))


def _rematch_wanted(screen: Console, record: Record, wins: dict[str, int]) -> bool:
    players = record.setup.players
    with suppress(EOFError):
        if players and record.finished and screen.interactive:
            return _questions.wants_rematch(screen, players[1], wins)
    return False
