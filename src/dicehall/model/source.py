"""Load a model's source, so that each playing of it tells which ways it went."""

import ast
import io
import operator
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from typing import Any, NamedTuple

from dicehall.model.script import Freedoms, Script
from dicehall.model.verbs import Listed, Mover, Tell, Verbs
from dicehall.words import harmless

MAX_TESTS = 300_000  # In one game. Past this, it is taken never to end.
NEAR = 10
_FILE = "<model>"
_A_TUPLE = "game.roll gives a tuple; write [face] = game.roll()"
_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "In": lambda item, items: item in items,
    "NotIn": lambda item, items: item not in items,
}

Spot = tuple[int, int]  # A line and a column.


class ModelError(ValueError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {harmless(problem)[:200]}")


class Way(NamedTuple):
    """Something that a case should reach: a branch, a comparison's edge, a product."""

    spot: Spot
    outcome: object
    is_branch: bool = False
    player: int = 0

    @property
    def is_exact(self) -> bool:
        """Whether two numbers were compared, and were equal."""
        return type(self.outcome) is int and self.outcome == 0


class Playing(NamedTuple):
    script: Script
    ways: frozenset[Way]
    offered: tuple[str, ...]  # The freedoms that it asked about.
    # For each comparison and player: after how many steps it last came near its edge.
    near: tuple[tuple[tuple[Spot, int], int], ...]


class Model:
    def __init__(self, name: str, text: str) -> None:
        self._ways: set[tuple[Any, ...]] = set()
        self._near: dict[tuple[Spot, int], int] = {}
        self._tests = 0
        self._verbs = Verbs(Listed(()), frozenset())
        names: dict[str, Any] = {"__name__": "model", "input": _no_input}
        names |= {"_branch_": self._branch, "_compare_": self._compare}
        names |= {"_times_": self._times}
        self.names, watcher = names, _Watcher()
        with self._blamed():
            tree = ast.parse(text, _FILE)
            _refuse_own_chance(tree)
            about = ast.get_docstring(tree) or ""
            tree = ast.fix_missing_locations(watcher.visit(tree))
            self._code, self._given = compile(tree, _FILE, "exec"), dict(names)
            exec(self._code, names)
        self.tests = watcher.tests
        title, _, rest = about.partition("\n")
        has_title = 0 < len(title) <= 40
        self.title = title.rstrip(".") if has_title else name
        self.about = (rest if has_title else about).strip()
        code = getattr(names.get("play"), "__code__", None)
        if not code or not code.co_argcount:
            line = code.co_firstlineno if code else 1
            raise ModelError(line, "a model needs a function play(game)")
        self.line: int = code.co_firstlineno
        numbers = [value for value in names.values() if type(value) is int]
        self.constants = tuple(dict.fromkeys(numbers))

    def perform(self, mover: Mover, tell: Tell = lambda step: None) -> Script:
        """One real game, in which no freedom is taken."""
        return self._played(Verbs(mover, frozenset(), tell))

    def play(self, mover: Mover, freedoms: Freedoms) -> Playing:
        script = self._played(verbs := Verbs(mover, freedoms))
        ways = frozenset(Way(*way) for way in self._ways)
        return Playing(script, ways, tuple(verbs.offered), tuple(self._near.items()))

    def _played(self, verbs: Verbs) -> Script:
        self._verbs, self._ways, self._near, self._tests = verbs, set(), {}, 0
        with self._blamed():
            # Each game starts afresh, even if the model keeps its score in a global.
            exec(self._code, names := dict(self._given))
            return verbs.played(names["play"])

    def _times(self, spot: Spot, left: Any, right: Any) -> Any:
        if type(left) is type(right) is int and min(abs(left), abs(right)) > 1:
            self._ways.add((spot, "product", False, 0))
        return left * right

    def _branch(self, spot: Spot, test: object) -> bool:
        self._tests += 1
        if self._tests > MAX_TESTS:
            raise _Endless(spot[0])
        self._ways.add((spot, bool(test), True))
        return bool(test)

    def _compare(self, spot: Spot, kind: str, left: Any, right: Any) -> Any:
        if {type(left), type(right)} == {tuple, int} and not kind.endswith("In"):
            raise TypeError(_A_TUPLE)
        result = _COMPARISONS[kind](left, right)
        edge: object = bool(result)
        player = self._verbs._player
        if type(left) is int and type(right) is int:
            edge = max(-2, min(2, left - right))
            if abs(left - right) <= NEAR:
                self._near[spot, player] = len(self._verbs.steps)
        if type(left) is int and 0 < left <= 12 and (edge == 0 or kind.endswith("In")):
            self._ways.add((spot, (edge, left), False, 0))  # So is each small match.
        self._ways.add((spot, edge, False, player))
        return result

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        """What a model prints is dropped, so that it cannot spoil the results."""
        try:
            with redirect_stdout(io.StringIO()):
                yield
        except _Endless as endless:
            raise ModelError(endless.args[0], "this loop never ends") from None
        except SyntaxError as error:
            raise ModelError(error.lineno or 1, error.msg) from None
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno or 1 for frame in frames if frame.filename == _FILE]
            problem = f"{type(error).__name__}: {error}".replace("Verbs", "game")
            problem += f" ({_A_TUPLE})" if "'tuple'" in problem else ""
            raise ModelError([1, *lines][-1], problem) from None


class _Endless(BaseException):
    pass


def _refuse_own_chance(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom) and {
            "random",
            "secrets",
        } & set(ast.unparse(node).split()):
            where = _FILE, node.lineno, 0, ""
            raise SyntaxError("a model takes all its chance from game.roll", where)


def _no_input(*prompt: object) -> None:
    raise TypeError("a model asks with game.ask or game.number, not with input")


class _Watcher(ast.NodeTransformer):
    """Sends each test and each comparison through the model's own record."""

    def __init__(self) -> None:
        # As they were written, by their spot and by whether each is a branch's.
        self.tests: dict[tuple[Spot, bool], ast.expr] = {}

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if not isinstance(node.op, ast.Mult):
            return self.generic_visit(node)
        self.tests[_spot(node), False] = deepcopy(node)
        self.generic_visit(node)
        return _call("_times_", node, node.left, node.right)

    def visit_If(self, node: ast.If | ast.While | ast.IfExp) -> ast.AST:
        self.tests[_spot(node), True] = deepcopy(node.test)
        self.generic_visit(node)
        node.test = _call("_branch_", node, node.test)
        return node

    visit_While = visit_IfExp = visit_If

    def visit_For(self, node: ast.For | ast.match_case) -> ast.AST:
        self.generic_visit(node)
        entered = _call("_branch_", node.body[0], ast.Constant(1))
        node.body.insert(0, ast.Expr(entered))
        return node

    visit_match_case = visit_For

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if len(node.ops) == 1:
            self.tests[_spot(node.comparators[0]), False] = deepcopy(node)
        self.generic_visit(node)
        kinds = [type(op).__name__ for op in node.ops]
        sides = [node.left, *node.comparators]
        # In a chain the middle is read twice, which only a name can bear.
        is_plain = all(
            isinstance(side, ast.Name | ast.Constant) for side in sides[1:-1]
        )
        if not (is_plain and set(kinds) <= _COMPARISONS.keys()):
            return node
        calls = [
            _call("_compare_", right, ast.Constant(kind), left, right)
            for kind, left, right in zip(kinds, sides, sides[1:], strict=False)
        ]
        return calls[0] if len(calls) == 1 else ast.BoolOp(ast.And(), calls)


def _spot(node: ast.expr | ast.stmt) -> Spot:
    return node.lineno, node.col_offset


def _call(name: str, at: ast.expr | ast.stmt, *arguments: ast.expr) -> ast.expr:
    spot = ast.Tuple(list(map(ast.Constant, _spot(at))), ast.Load())
    call = ast.Call(ast.Name(name, ast.Load()), [spot, *arguments], [])
    return ast.copy_location(call, at)
