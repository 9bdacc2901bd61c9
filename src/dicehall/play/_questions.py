"""What the command asks before and after a game."""

from dicehall.play._screen import Screen
from dicehall.words import MAX_NAME_LENGTH, clean_name, player


def choose(screen: Screen, title: str, games: list[str]) -> int:
    """The place of the chosen game. Quitting is an end of input."""
    numbered = {str(place + 1): place for place in range(len(games))}
    screen.say(title, "bold")
    for number, place in numbered.items():
        screen.say(f"{number:>3}  {games[place]}")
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
    screen.say(f"A name has up to {MAX_NAME_LENGTH} letters.")
    while len(names + seated) < 2:
        try:
            answer = screen.ask(f"Name of player {len(names) + 1}? ")
            names.append(clean_name(answer, taken=names + seated))
        except ValueError as problem:
            screen.say(str(problem), "yellow")
    screen.say()
    return tuple(names + seated)


def wants_rematch(screen: Screen, starter: str, wins: dict[str, int]) -> bool:
    score = ", ".join(f"{player(name)} has {won}" for name, won in wins.items())
    screen.say()
    screen.say(f"Games won: {score}.")
    while True:
        answer = screen.ask(f"Rematch, with {starter} starting? (y/N) ").lower()
        if answer in ("y", "yes"):
            screen.say()
            return True
        if answer in ("", "n", "no", "q", "quit"):
            return False
        screen.say("Please type y for a rematch or n to stop.", "yellow")
