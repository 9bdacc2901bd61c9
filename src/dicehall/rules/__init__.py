"""The rules turn a state and a move into the next state.

They never roll, print, read or look at a clock.
"""

# A move is what happened: the faces that were rolled, or none for a pass.
Move = tuple[int, ...]


class IllegalMove(ValueError):
    """A well-formed move that the rules do not allow here."""


def check_roll(faces: Move, dice: int, sides: int) -> None:
    """Refuse faces that these dice cannot have shown."""
    if len(faces) != dice:
        needed = "1 die" if dice == 1 else f"{dice} dice"
        raise IllegalMove(f"a roll is {needed}, not {len(faces)}")
    for face in faces:
        if not 1 <= face <= sides:
            raise IllegalMove(f"a die shows 1 to {sides}, not {face}")


class TooLarge(ValueError):
    """A fair question whose answer would take too long to work out."""

    def __str__(self) -> str:
        what, remedy = self.args
        return f"{what} is too large to work out. Try {remedy}."
