"""The signs in a file's source that its players may not see everything."""

from __future__ import annotations

import ast
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from types import ModuleType
from typing import NamedTuple

from ludometer._runtime.faults import shown
from ludometer._runtime.scripts import Script

OWN_MODULES = ("ludometer.rules", "ludometer._runtime.chance")
DRAWS = "draws from a list"
DEEDS = {"shuffle": "shuffles", "take_at_random": DRAWS, "choice": DRAWS, "sample": DRAWS}
DICE = ("roll", "randint", "randrange")
CONSTRUCTORS = ("__init__", "__post_init__")
SUMS = (ast.BinOp, ast.Call, ast.Name)
FUNCTIONS = (ast.FunctionDef, ast.Lambda)


class Sign(NamedTuple):
    path: str
    line: int
    deed: str

    def __str__(self) -> str:
        return f"line {self.line} of {shown(self.path) or os.path.basename(self.path)} {self.deed}"


def sign_of_secrets(script: Script, game: type) -> Sign | None:
    """The first, in the loaded file or in a module beside it."""
    sources = [_Source(script, module) for module in script.modules.values()]
    for source in sources:
        if signs := list(source.signs()):
            return min(signs)
    return _roll_in_set_up(sources, game)


class _Source:
    """A module's syntax. Names are looked up in the loaded module, so no alias hides a call."""

    def __init__(self, script: Script, module: ModuleType) -> None:
        self.path: str = getattr(module, "__file__", None) or ""
        self.tree = script.tree_of(self.path)
        self.names = dict(vars(module))
        for node in ast.walk(self.tree):
            # What functions import or define is not among the module's names.
            if isinstance(node, ast.Import):
                for alias in node.names:
                    name = alias.name if alias.asname else alias.name.partition(".")[0]
                    self.names.setdefault(alias.asname or name, sys.modules.get(name))
            elif isinstance(node, ast.ImportFrom):
                members = getattr(sys.modules.get(node.module or ""), "__dict__", {})
                for alias in node.names:
                    self.names.setdefault(alias.asname or alias.name, members.get(alias.name))
        self.defined = {it.name for it in ast.walk(self.tree) if isinstance(it, ast.FunctionDef)}
        self.assigned = _assigned_values(self.tree)

    def value_of(self, node: ast.AST) -> object:
        if isinstance(node, ast.Attribute):
            owner = self.value_of(node.value)
            return vars(owner).get(node.attr) if isinstance(owner, ModuleType) else None
        is_read = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
        return self.names.get(getattr(node, "id", "")) if is_read else None

    def call_of_ours(self, node: ast.AST) -> str:
        """The name of the call of play that this stands for, if any."""
        value = self.value_of(node)
        is_ours = callable(value) and getattr(value, "__module__", None) in OWN_MODULES
        return getattr(value, "__name__", "") if is_ours else ""

    def signs(self) -> Iterator[Sign]:
        # A call while the file loads only makes a constant.
        loading = {node.func for node in _outside_functions(self.tree) if type(node) is ast.Call}
        for node in ast.walk(self.tree):
            if isinstance(node, ast.expr) and node not in loading:
                if deed := DEEDS.get(self.call_of_ours(node)):
                    yield Sign(self.path, node.lineno, deed)
                elif isinstance(node, ast.Call) and self._asks_another_seat(node):
                    yield Sign(self.path, node.lineno, "passes `by=`")
                elif isinstance(node, ast.Subscript) and self._rolls_for_a_place(node.slice):
                    yield Sign(self.path, node.lineno, DRAWS)
                elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "pop":
                    places = filter(self._rolls_for_a_place, node.args)
                    yield from (Sign(self.path, place.lineno, DRAWS) for place in places)

    def _asks_another_seat(self, call: ast.Call) -> bool:
        if all(keyword.arg != "by" for keyword in call.keywords):
            return False
        is_local = isinstance(call.func, ast.Name) and not (
            call.func.id in self.names or call.func.id in self.defined
        )
        # It is the first argument of a `partial`.
        return is_local or "choose" in map(self.call_of_ours, [call.func, *call.args[:1]])

    def _rolls_for_a_place(self, index: ast.AST) -> bool:
        """As in `deck.pop(roll(len(deck)) - 1)`, even if local variables hold its parts."""
        return any(
            getattr(part, "id", "") == "len"
            for call in self._parts(index)
            if isinstance(call, ast.Call) and self.call_of_ours(call.func) in DICE
            for part in self._parts(call)
        )

    def _parts(self, expression: ast.AST) -> list[ast.AST]:
        """Its nodes, and those of the sums that its local variables were given."""
        parts = list(ast.walk(expression))
        seen = set(parts)
        for part in parts:
            for value in self.assigned.get(part, ()):
                fresh = [node for node in ast.walk(value) if node not in seen]
                seen.update(fresh)
                parts += fresh
        return parts

    def definitions(self) -> Iterator[tuple[str, ast.AST]]:
        """Each name, with code that may run when it is called."""
        for node in ast.walk(self.tree):
            if isinstance(node, ast.FunctionDef) and node.name not in CONSTRUCTORS:
                yield node.name, node
            elif isinstance(node, ast.ClassDef):
                for part in (*node.bases, *node.body):
                    if not isinstance(part, ast.FunctionDef) or part.name in CONSTRUCTORS:
                        yield node.name, part
        for node in _outside_functions(self.tree):
            is_stored = isinstance(node, (ast.Assign, ast.AnnAssign))
            for target in ast.iter_child_nodes(node) if is_stored else ():
                if isinstance(target, ast.Name) and self._may_be_called(target):
                    yield target.id, node

    def _may_be_called(self, target: ast.Name) -> bool:
        """A number that was rolled while the file loaded is only a constant."""
        return isinstance(target.ctx, ast.Store) and callable(self.names.get(target.id, callable))


def _assigned_values(tree: ast.AST) -> dict[ast.AST, list[ast.AST]]:
    """For each use of a local variable, the sums and calls that its function assigns to it."""
    assigned: dict[ast.AST, list[ast.AST]] = {}
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            values: dict[str, list[ast.AST]] = defaultdict(list)
            for node in _outside_functions(function):
                if isinstance(node, ast.Name):
                    assigned[node] = values[node.id]
                elif isinstance(node, (ast.Assign, ast.AnnAssign, ast.NamedExpr)):
                    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                        if isinstance(target, ast.Name) and isinstance(node.value, SUMS):
                            values[target.id].append(node.value)
    return assigned


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, FUNCTIONS):
            yield child
            yield from _outside_functions(child)


def _roll_in_set_up(sources: list[_Source], game: type) -> Sign | None:
    """Follows the game's `__init__` into whatever it names."""
    unvisited = defaultdict(list)
    for source in sources:
        for name, code in source.definitions():
            unvisited[name].append((source, code))
    waiting = unvisited.pop(game.__name__, [])
    for source, code in waiting:
        for node in ast.walk(code):
            if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
                if source.call_of_ours(node) in DICE:
                    return Sign(source.path, node.lineno, "rolls in `__init__`")
                written = node.id if isinstance(node, ast.Name) else node.attr
                value = source.value_of(node)
                own = getattr(value, "__name__", written) if callable(value) else written
                waiting += unvisited.pop(written, []) + unvisited.pop(own, [])
    return None
