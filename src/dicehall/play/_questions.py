"""What the command asks before and after a game."""

from dicehall.play._screen import Screen
from dicehall.words import clean_name


def choose(screen: Screen, games: list[str]) -> str:
    """The opening menu. Quitting is an end of input."""
    numbered = {str(number): game for number, game in enumerate(games, start=1)}
    screen.say("dicehall", "bold")
    for number, game in numbered.items():
        screen.say(f"  {number}  {game}")
    while True:
        answer = screen.ask(f"Which game? (1-{len(games)}, q to quit) ").lower()
        if answer in ("q", "quit"):
            raise EOFError
        if answer in numbered:
            screen.say()
            return numbered[answer]
        screen.say(f"Please type a number from 1 to {len(games)}, or q.", "yellow")


def ask_names(screen: Screen, seated: list[str]) -> tuple[str, ...]:
    """Fill the seats before those that are taken."""
    names: list[str] = []
    while len(names + seated) < 2:
        try:
            answer = screen.ask(f"Name of player {len(names) + 1}? ")
            names.append(clean_name(answer, taken=names + seated))
        except ValueError as problem:
            screen.say(str(problem), "yellow")
    screen.say()
    return tuple(names + seated)


def wants_rematch(screen: Screen, starter: str) -> bool:
    screen.say()
    while True:
        answer = screen.ask(f"Rematch, with {starter} starting? (y/N) ").lower()
        if answer in ("y", "yes"):
            screen.say()
            return True
        if answer in ("", "n", "no", "q", "quit"):
            return False
        screen.say("Please type y for a rematch or n to stop.", "yellow")
