"""Show a saved game with the same words as the game itself."""

from dicehall.play import easy_win, pass_or_roll
from dicehall.play._screen import Screen
from dicehall.play._table import Table
from dicehall.records import Record
from dicehall.rules.easy_win import Rules as EasyWinRules


def replay(screen: Screen, record: Record) -> None:
    rules, players = record.setup.rules, record.setup.players
    if isinstance(rules, EasyWinRules):
        easy_win.show_start(screen, rules, record.states[0])
        for _, move, after in record.steps():
            screen.say()
            easy_win.show_roll(screen, rules, move, after)
        easy_win.show_summary(screen, rules, record.states[-1])
        return
    table = Table(screen, players=players)
    pass_or_roll.show_start(table, rules, record.states[0])
    for before, move, after in record.steps():
        seat = before.turn
        pass_or_roll.show_move(screen, rules, players[seat], move, after.hands[seat])
        pass_or_roll.show_end_of_turn(table, rules, after)
    if not record.finished:
        screen.say("The game is not finished.")
