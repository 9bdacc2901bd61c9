"""Pass or Roll in the terminal: the three functions of the test plan."""

from dicehall.play._pictures import draw_bar, draw_dice
from dicehall.play._screen import Screen, say_why_stopped
from dicehall.play._table import PLAIN_TABLE, Table
from dicehall.rules import Move
from dicehall.rules.pass_or_roll import PASS, Hand, Rules, State
from dicehall.words import player, plural, turn_told

__all__ = ["main", "pass_or_roll", "play_turn"]

STANDARD_RULES = Rules()


def main(*, rules: Rules = STANDARD_RULES, table: Table = PLAIN_TABLE) -> None:
    """Play one game of Pass or Roll."""
    state = table.saved_state or rules.start()
    show_start(table, rules, state)
    try:
        while state.winner is None:
            name = table.players[state.turn]
            total, passes = state.hands[state.turn]
            if passes > 0 and name != table.computer:
                table.coach(state)
            total, passes = play_turn(name, total, passes, rules=rules, table=table)
            state = rules.end_turn(state, Hand(total, passes))
            show_end_of_turn(table, rules, state)
    except EOFError as stop:
        say_why_stopped(table.screen, stop)


def play_turn(
    name: str,
    total: int,
    passes: int,
    *,
    rules: Rules = STANDARD_RULES,
    table: Table = PLAIN_TABLE,
) -> tuple[int, int]:
    """Play one player's turn, and return their new total and passes."""
    if passes == 0:
        table.screen.pause()
        choice = "R"
    elif name == table.computer:
        table.screen.pause()
        choice = "P" if rules.should_pass(total, passes) else "R"
    else:
        choice = pass_or_roll(name, table=table)

    move = PASS if choice == "P" else table.dice.roll(rules.dice, rules.sides)
    table.record(move)
    hand = rules.move_hand(Hand(total, passes), move)
    show_move(table.screen, rules, name, move, hand)
    return hand.total, hand.passes


def pass_or_roll(name: str, *, table: Table = PLAIN_TABLE) -> str:
    """Ask until the player chooses, and return "P" or "R"."""
    while True:
        answer = table.screen.ask(f"{player(name)} (P)ass or (R)oll? ").strip().upper()
        if answer in ("P", "PASS"):
            return "P"
        if answer in ("R", "ROLL"):
            return "R"
        way_out = " Ctrl-C leaves the game." if table.screen.interactive else ""
        table.screen.say(f"Please type P to pass or R to roll.{way_out}", "yellow")


def show_start(table: Table, rules: Rules, state: State) -> None:
    screen = table.screen
    passes = plural(rules.passes, "pass", "passes")
    screen.say(rules.title, "bold")
    screen.say("Take turns: roll the die and add it to your total, or spend a pass.")
    screen.say(f"You each have {passes}. The first to reach {rules.target} loses.")
    show_hands(table, rules, state)


def show_move(screen: Screen, rules: Rules, name: str, move: Move, hand: Hand) -> None:
    if move != PASS and hand.passes == 0:
        screen.say(f"{player(name)} has no pass left and must roll.")
    draw_dice(screen, move, rules.sides)
    screen.say(turn_told(name, move, hand))


def show_end_of_turn(table: Table, rules: Rules, state: State) -> None:
    if state.turn == 0 or state.winner is not None:
        show_hands(table, rules, state)
    if state.winner is not None:
        table.screen.say(f"{player(table.players[state.winner])} won!", "bold")


def show_hands(table: Table, rules: Rules, state: State) -> None:
    table.screen.say()
    for name, hand in zip(table.players, state.hands, strict=True):
        passes = plural(hand.passes, "pass", "passes")
        table.screen.say(f"  {name}: total {hand.total}, {passes} left")
        draw_bar(table.screen, rules, hand.total)
    table.screen.say()
