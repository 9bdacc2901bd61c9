"""Choose the games of a model's test plan, and say what each one tests."""

import ast
from collections.abc import Iterable, Iterator
from itertools import islice

from dicehall.model import telling
from dicehall.model.script import Freedoms, Say, Script
from dicehall.model.shrinking import shrunk
from dicehall.model.source import Model, Playing, Way
from dicehall.model.verbs import Enough, Listed, moves_of

FEW_GAMES, FEW_MOVES = 20, 8
_WORDS = {  # When a comparison holds, and when it does not.
    ast.Eq: ("is", "is not"),
    ast.NotEq: ("is not", "is"),
    ast.In: ("is", "is not"),
    ast.NotIn: ("is not", "is"),
    ast.Lt: ("is under", "is at least"),
    ast.LtE: ("is at most", "is over"),
    ast.Gt: ("is over", "is at most"),
    ast.GtE: ("is at least", "is under"),
}


def rows(model: Model, cases: Iterable[Playing], top: int) -> list[tuple[str, Script]]:
    """Every game, if they are few; or else a short one for each thing to test."""
    cases = sorted(cases, key=lambda case: len(case.script.events))
    every = list(islice(_every_game(model, cases[0].script.freedoms), FEW_GAMES + 1))
    if len(every) <= FEW_GAMES and all(game.finished for game in every):
        games = (game for game in every if max(game.faces, default=0) <= top)
        return [(_titled(game, [telling.moves(game)]), game) for game in games]
    found, reached = [], set[object]()
    for case in cases:
        tests = _tests(model, case)
        for test in sorted(tests, key=lambda one: _is_denial(tests[one])):
            if test not in reached:
                script = _cut_to(test, model, case, top)
                before, after = (_tests(model, g) for g in _last_move(model, script))
                last = {key: text for key, text in after.items() if key not in before}
                reached |= {test, *last, *(k for k in after if _is_denial(after[k]))}
                found.append((_titled(script, _telling(last.values())), script))
    return sorted(found, key=lambda row: len(row[1].events))


def _tests(model: Model, game: Playing) -> dict[object, str]:
    """What a game tests, each thing with its words. An outcome needs none."""
    asks, ways = game.script.asks, sorted(game.ways, key=lambda w: (w.is_exact, str(w)))
    tests: dict[object, str] = {
        a.answer: f"choosing {a.answer}" for a in asks if a.options
    }
    for way in ways:
        if text := _tested(model, way):
            tests[way.spot, text] = text
    return tests | {Say(outcome): "" for outcome in game.script.outcomes}


def _cut_to(test: object, model: Model, case: Playing, top: int) -> Script:
    return shrunk(model, case.script, top, lambda game: test in _tests(model, game))


def _last_move(model: Model, script: Script) -> Iterator[Playing]:
    """The game before it, and after it."""
    moves = moves_of(script)
    return (model.play(Listed(some), script.freedoms) for some in (moves[:-1], moves))


def _is_denial(text: str) -> bool:
    return "not" in text.split()


def _telling(texts: Iterable[str]) -> list[str]:
    """At most two things, each said once. What is so says more than what is not."""
    texts = list(filter(None, texts))
    texts = [text for text in texts if not _is_denial(text)] or texts
    return [*{text.partition(" is ")[0]: text for text in texts}.values()][-2:]


def _titled(script: Script, tests: list[str]) -> str:
    told = ", ".join(say.outcome for beat in script.beats[-1:] for say in beat.says)
    title = ": ".join(filter(None, ["; ".join(tests), told])) or "the game ends"
    return title[0].upper() + title[1:]


def _tested(model: Model, way: Way) -> str:
    """A branch, an edge that is met exactly, or a product; nothing, for other ways."""
    node = model.tests.get((way.spot, way.is_branch))
    if node and way.is_branch:
        return _condition(model, node, bool(way.outcome))
    if isinstance(node, ast.BinOp):
        return f"{_phrase(model, node)} is worked out"
    if isinstance(node, ast.Compare) and way.is_exact and not _is_no_rule(node):
        left, right = (_phrase(model, one) for one in (node.left, *node.comparators))
        is_bound = not isinstance(node.ops[0], ast.Eq | ast.NotEq)
        return f"{left} is {'exactly ' if is_bound else ''}{right}"
    return ""


def _condition(model: Model, node: ast.expr, holds: bool) -> str:
    match node:
        case _ if isinstance(node, ast.Constant) or _is_no_rule(node):
            return ""
        case ast.UnaryOp(ast.Not(), operand):
            return _condition(model, operand, not holds)
        case ast.BoolOp(op, values):
            link = " and " if isinstance(op, ast.And) == holds else " or "
            return link.join(_condition(model, value, holds) for value in values)
        case ast.Compare(left, [op], [right]) if type(op) in _WORDS:
            verb = _WORDS[type(op)][0 if holds else 1]
            if isinstance(op, ast.In | ast.NotIn) and " or " not in _phrase(
                model, right
            ):
                verb += " in"
            return f"{_phrase(model, left)} {verb} {_phrase(model, right)}"
    return f"{'' if holds else 'not '}{_phrase(model, node).removeprefix('is ')}"


def _is_no_rule(node: ast.expr) -> bool:
    """A freedom is not tested, and a choice is told by its name."""
    return any(f".{verb}(" in ast.unparse(node) for verb in ("may", "ask"))


def _phrase(model: Model, node: ast.expr) -> str:
    """With the model's constants filled in."""
    match node:
        case ast.Name(name) if isinstance(model.names.get(name), int | tuple):
            return _phrase(model, ast.parse(repr(model.names[name]), mode="eval").body)
        case ast.Constant(value):
            return str(value)
        case ast.NamedExpr(name, _):
            return _phrase(model, name)
        case ast.Subscript(name, _):
            return _phrase(model, name).removesuffix("s")
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return " or ".join(_phrase(model, item) for item in items)
        case ast.Call(ast.Name("sum"), [dice]):
            return f"the total of {_phrase(model, dice)}"
        case ast.Call(ast.Attribute(_, "roll" | "pick" as verb)):
            return f"the {verb}"
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() as op, right):
            sign = {ast.Add: "+", ast.Sub: "-", ast.Mult: "times"}[type(op)]
            if not any(isinstance(one, ast.BinOp | ast.IfExp) for one in (left, right)):
                return f"{_phrase(model, left)} {sign} {_phrase(model, right)}"
    return ast.unparse(node).replace("_", " ")


def _every_game(model: Model, freedoms: Freedoms) -> Iterator[Script]:
    """Like an odometer: each game turns the last choice that has not come round."""
    mover = _Counting([])
    while True:
        yield model.play(mover, freedoms).script
        made = list(zip(mover.choices, mover.counts, strict=False))
        while made and made[-1][0] == made[-1][1] - 1:
            made.pop()
        if not made:
            return
        *same, last = (choice for choice, _ in made)
        mover = _Counting([*same, last + 1])


class _Counting:
    """Makes these choices, by number, and after them always the first."""

    def __init__(self, choices: list[int]) -> None:
        self.choices, self.counts = choices, list[int]()

    def roll(self, dice: int, sides: int) -> tuple[int, ...]:
        return tuple(1 + self._next(sides) for _ in range(dice))

    def ask(self, options: tuple[str, ...]) -> str:
        return options[self._next(len(options))]

    def number(self, name: str, low: int, high: int) -> int:
        return low + self._next(high - low + 1)

    def _next(self, count: int) -> int:
        if len(self.counts) == FEW_MOVES:
            raise Enough
        self.counts.append(count)
        self.choices += [0] if len(self.choices) < len(self.counts) else []
        return self.choices[len(self.counts) - 1]
