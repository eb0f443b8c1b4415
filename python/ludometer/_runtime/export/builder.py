"""The nodes, variables and labels of one definition, as `compiler/src/export.rs` reads them."""

from __future__ import annotations

import ast
from types import FunctionType, GeneratorType, ModuleType
from typing import Any, Protocol

from ludometer._runtime.export.scopes import names_of, parameters_of
from ludometer._runtime.export.unsupported import UnsupportedError, used_in_play
from ludometer._runtime.prelude import native
from ludometer._runtime.prelude.marks import ABSENT

Node = int
# Stands for an expression whose value is not known before the game runs.
UNKNOWN: Any = object()


class Tables(Protocol):
    """What the definitions of a program share."""

    nodes: list[Any]
    defs: list[Any]
    thawed: set[str]

    def constant(self, value: Any) -> int:
        """It raises `UnsupportedError` for a value that compiled code could do nothing with."""

    def attribute(self, name: str, stored_by: str | None = None) -> int:
        """Notes a name. If it is set, `stored_by` is the class of `self`, or empty for any."""

    def file_number(self, function: FunctionType) -> int | None:
        """The number of its file, if that is the user's."""

    def is_refused(self, value: Any) -> bool: ...


class Builder:
    def __init__(
        self, tables: Tables, function: FunctionType, tree: ast.AST, outer: Builder | None
    ) -> None:
        """`function` is the loaded one that `tree` is, or is within."""
        self.tables, self.function, self.tree, self.outer = tables, function, tree, outer
        self.names = names_of(tree)
        self.captured: list[str] = [
            name for name in self.names.free if outer and name in outer.variables
        ]
        self.variables: dict[str, int] = {name: at for at, name in enumerate(self.captured)}
        self.count = len(self.variables)
        # The variables that have the value that they will keep.
        self.settled: set[str] = outer.settled.intersection(self.captured) if outer else set()
        # The variables that an `import` has bound.
        self.imported: dict[str, Any] = dict(outer.imported) if outer else {}
        self.loops = self.labels = 0
        self.file = tables.file_number(function)
        self.line: int = getattr(tree, "lineno", 0)
        owner = function.__qualname__.split(".")[-2:-1]
        self.owner = owner[0] if owner and owner != ["<locals>"] else ""

    def declare(self, defaults: int) -> None:
        """The values of so many defaults come between the captures and the parameters."""
        self.count += defaults
        parameters = [it.arg for it in parameters_of(self.tree)]
        for name in dict.fromkeys([*parameters, *sorted(self.names.bound)]):
            self.variables[name] = self.temporary()
        self.settled.update(name for name in parameters if self.names.bound[name] == 1)

    def node(self, kind: str, *parts: Any) -> Node:
        self.tables.nodes.append({kind: parts[0] if len(parts) == 1 else parts})
        return len(self.tables.nodes) - 1

    def value(self, constant: Any) -> Node:
        try:
            if self.file is not None and (constant is FunctionType or constant is GeneratorType):
                # In compiled code, builtins and their iterators are of these classes too.
                raise used_in_play(constant)
            return self.node("Constant", self.tables.constant(constant))
        except UnsupportedError as error:
            return self.unsupported(str(error))

    def unsupported(self, reason: str) -> Node:
        return self.sequence(
            *self.note_line(), self.node("Unsupported", self.tables.constant(reason))
        )

    def note_line(self, node: Any = None) -> list[Node]:
        self.line = getattr(node, "lineno", self.line)
        return [] if self.file is None else [self.node("Line", self.file, self.line)]

    def sequence(self, *nodes: Node) -> Node:
        return nodes[0] if len(nodes) == 1 else self.node("Sequence", nodes)

    def call(self, function: Any, *arguments: Node) -> Node:
        return self.apply(self.value(function), *arguments)

    def apply(self, function: Node, *arguments: Node) -> Node:
        return self.node("Call", {"function": function, "positional": arguments, "named": []})

    def when(self, test: Node, then: Node) -> Node:
        return self.node("If", test, then, self.value(None))

    def leave(self, label: int) -> Node:
        return self.node("Leave", label, self.value(None))

    def is_present(self, value: Node) -> Node:
        return self.node("Not", self.call(native.same, value, self.value(ABSENT)))

    def temporary(self) -> int:
        self.count += 1
        return self.count - 1

    def keep(self, node: Node, steps: list[Node]) -> Node:
        """Adds a step that works `node` out, and gives a node that then reads it."""
        variable = self.temporary()
        steps.append(self.node("Set", variable, node))
        return self.node("Get", variable)

    def label(self) -> int:
        self.labels += 1
        return self.labels

    def mangled(self, name: str) -> str:
        is_private = name.startswith("__") and not name.endswith("__") and self.owner
        return f"_{self.owner.lstrip('_')}{name}" if is_private else name

    def known(self, node: ast.AST) -> Any:
        """The value of a constant, of a name from outside, or of a part of a module or a class."""
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Name):
            return self._outside(node.id)
        if isinstance(node, ast.Attribute):
            owner = self.known(node.value)
            if isinstance(owner, (ModuleType, type)):
                return getattr(owner, self.mangled(node.attr), UNKNOWN)
        elif isinstance(node, ast.Tuple):
            items = tuple(map(self.known, node.elts))
            if not any(item is UNKNOWN or self.tables.is_refused(item) for item in items):
                return items
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            number = self.known(node.operand)
            return -number if type(number) in (int, float, complex) else UNKNOWN
        return UNKNOWN

    def _outside(self, name: str) -> Any:
        if name in self.variables:
            return self.imported.get(name, UNKNOWN)
        function = self.function
        if name in function.__code__.co_freevars and function.__closure__:
            try:
                return function.__closure__[function.__code__.co_freevars.index(name)].cell_contents
            except ValueError:
                return UNKNOWN
        builtins = function.__globals__["__builtins__"]
        builtins = builtins if isinstance(builtins, dict) else vars(builtins)
        return function.__globals__.get(name, builtins.get(name, UNKNOWN))

    def read(self, name: str) -> Node:
        if (constant := self._outside(name)) is not UNKNOWN:
            return self.value(constant)
        if name in self.variables:
            return self.node("Get", self.variables[name])
        return self.unsupported(f"it reads `{name}`, which has no value as the file loads")

    def write(self, name: str, value: Node) -> Node:
        if name not in self.variables:
            return self.unsupported(f"it sets `{name}` outside the game; keep it on self")
        if self.names.bound[name] == 1 and not self.loops:
            self.settled.add(name)
        return self.node("Set", self.variables[name], value)
