"""What the marking items need to know of a file, whatever its language."""

from typing import NamedTuple


class Comment(NamedTuple):
    """One line of a comment, and the columns that it takes up there."""

    line: int
    start: int
    end: int
    raw: str  # Without the comment's marks, but with its indentation.

    @property
    def text(self) -> str:
        return self.raw.strip()


class Name(NamedTuple):
    line: int
    text: str


class Syntax(NamedTuple):
    comments: list[Comment]
    first_code_line: int
    # Named constants, and the numbers in each; None stands for one that is worked out.
    constants: dict[str, set[float | None]]
    used: set[str]
    variables: list[Name]
    unindented: list[int]
    is_sure: bool = True  # Whether all of it could be parsed.
