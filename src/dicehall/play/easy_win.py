"""Easy Win in the terminal."""

from dicehall.play._pictures import draw_dice
from dicehall.play._screen import Screen, say_why_stopped
from dicehall.play._table import PLAIN_TABLE, Table
from dicehall.rules import Move
from dicehall.rules.easy_win import Rules, State
from dicehall.words import condition, dollars, plural, roll_told

__all__ = ["main"]

STANDARD_RULES = Rules()


def main(
    *,
    rules: Rules = STANDARD_RULES,
    table: Table = PLAIN_TABLE,
    rolls: int | None = None,
) -> None:
    """Play one game of Easy Win."""
    screen = table.screen
    state = table.saved_state or rules.start()
    show_start(screen, rules, state)
    try:
        while not rules.is_over(state) and state.rolls != rolls:
            screen.say()
            table.coach(state)
            if rolls is None and not wants_to_roll(screen, rules):
                break
            faces = table.dice.roll(rules.dice, rules.sides)
            table.record(faces)
            state = rules.apply(state, faces)
            show_roll(screen, rules, faces, state)
    except EOFError as stop:
        say_why_stopped(screen, stop)
    show_summary(screen, rules, state)


def wants_to_roll(screen: Screen, rules: Rules) -> bool:
    while True:
        answer = screen.ask(f"Roll for {dollars(rules.stake)}? (Y/n) ").strip().lower()
        if answer in ("", "y", "yes"):
            return True
        if answer in ("n", "no", "q", "quit"):
            return False
        screen.say("Please type y to roll or n to stop.", "yellow")


def show_start(screen: Screen, rules: Rules, state: State) -> None:
    dice = plural(rules.dice, "die", "dice")
    screen.say(rules.title, "bold")
    screen.say(f"A roll of {dice} costs {dollars(rules.stake)}. It pays:")
    names = max(len(prize.name) for prize in rules.prizes)
    amounts = max(len(dollars(prize.pays)) for prize in rules.prizes)
    for prize in rules.prizes:
        pays, wins = dollars(prize.pays), condition(prize, rules)
        screen.say(f"  {prize.name:{names}}  {pays:>{amounts}}  {wins}")
    screen.say(f"You have {dollars(state.money)}.")


def show_roll(screen: Screen, rules: Rules, faces: Move, state: State) -> None:
    draw_dice(screen, faces, rules.sides)
    prize = rules.prize_for(faces)
    screen.say(roll_told(faces, prize), "green" if prize and prize.pays else "")
    screen.say(f"You have {dollars(state.money)}.")


def show_summary(screen: Screen, rules: Rules, state: State) -> None:
    change = state.money - rules.bankroll
    if change == 0:
        result = "just what you came with"
    else:
        result = f"{'up' if change > 0 else 'down'} {dollars(abs(change))}"
    screen.say()
    if rules.is_over(state):
        screen.say("You are broke.", "red")
    rolls = plural(state.rolls, "roll")
    screen.say(
        f"After {rolls} you leave with {dollars(state.money)}, {result}.", "bold"
    )
    if state.peak > max(state.money, rules.bankroll):
        screen.say(f"At best you had {dollars(state.peak)}.")
