"""Options and errors that several commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from dicehall.dice import MAX_SEED

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class Whole(click.IntRange):
    name = "whole number"


seed_option = click.option(
    "--seed",
    type=Whole(0, MAX_SEED),
    metavar="N",
    help="The same N gives the same dice.",
)
plain_option = click.option(
    "--plain", is_flag=True, help="Words only, for screen readers."
)


def options(*decorators: Decorator) -> Decorator:
    """Several options as one."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


@contextmanager
def blame(option: str) -> Iterator[None]:
    """Report a ValueError as a fault in this option."""
    try:
        yield
    except ValueError as problem:
        raise click.BadParameter(str(problem), param_hint=option) from problem
