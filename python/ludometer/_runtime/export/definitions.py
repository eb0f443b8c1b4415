"""Definitions: functions, lambdas and comprehensions."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import Any

from ludometer._runtime.export.builder import UNKNOWN, Node
from ludometer._runtime.export.scopes import COMPREHENSIONS, parameters_of
from ludometer._runtime.export.sources import is_of_prelude
from ludometer._runtime.export.statements import Statements
from ludometer._runtime.prelude import iteration, native
from ludometer._runtime.prelude.marks import OUTLINED


class Definition(Statements):
    def define(self, defaults: Sequence[Any], captured_defaults: int = 0) -> dict[str, Any]:
        """`defaults` has one for each parameter that has a name, in the export's form."""
        tree: Any = self.tree
        self.declare(captured_defaults)
        start, is_comprehension = len(self.tables.nodes), isinstance(tree, COMPREHENSIONS)
        if is_comprehension:
            body = self._comprehension_body(tree)
        elif isinstance(tree, ast.Lambda):
            body = self.sequence(*self.note_line(tree), self.expression(tree.body))
        else:
            body = self.sequence(self.statements(tree.body), self.value(None))
        given = getattr(tree, "args", None)
        names = [self.tables.constant(it.arg) for it in parameters_of(tree)]
        return {
            "origin": self._origin(is_comprehension),
            "captures": [it not in self.settled for it in self.captured]
            + [False] * captured_defaults,
            "parameters": [{"name": name, "default": it} for name, it in zip(names, defaults)],
            "positional_only": len(given.posonlyargs) if given else 0,
            "positional": len(given.posonlyargs + given.args) if given else 1,
            "takes_rest": bool(given and given.vararg),
            "takes_keywords": bool(given and given.kwarg),
            "variables": self.count,
            "body": body,
            "yields": self.names.yields + isinstance(tree, ast.GeneratorExp),
            "iterated": self._iterated(),
            "size": len(self.tables.nodes) - start,
        }

    def _iterated(self) -> int | None:
        """Which parameter a generator loops over. In the prelude, it is named `iterable`."""
        names = [it.arg for it in parameters_of(self.tree)]
        if is_of_prelude(self.function) and "iterable" in names:
            return names.index("iterable")
        return 0 if isinstance(self.tree, ast.GeneratorExp) else None

    def _origin(self, is_comprehension: bool) -> str:
        if is_of_prelude(self.function):
            return "Outlined" if self.function in OUTLINED and not self.outer else "Prelude"
        return "Comprehension" if is_comprehension else "User"

    # Definitions within this one

    def _closure(self, node: Any) -> Node:
        inner, computed = Definition(self.tables, self.function, node, self), list[Node]()
        defaults: list[Any] = [None]
        if not isinstance(node, COMPREHENSIONS):
            given = node.args
            missing = len(given.posonlyargs + given.args) - len(given.defaults)
            defaults = [None] * missing + given.defaults + given.kw_defaults
        for at, default in enumerate(defaults):
            if default is None:
                continue
            if (constant := self.known(default)) is UNKNOWN or self.tables.is_refused(constant):
                defaults[at] = {"Captured": len(inner.captured) + len(computed)}
                computed.append(self.expression(default))
            else:
                defaults[at] = {"Constant": self.tables.constant(constant)}
        definition = inner.define(defaults, len(computed))
        self.tables.defs.append(definition)
        captured = [self.variables[name] for name in inner.captured]
        return self.node("Closure", len(self.tables.defs) - 1, captured, computed)

    _lambda = _closure

    def _do_functiondef(self, node: ast.FunctionDef) -> Node:
        decorators, function = self.expressions(node.decorator_list), self._closure(node)
        for decorator in reversed(decorators):
            function = self.apply(decorator, function)
        return self.write(node.name, function)

    def _comprehension(self, node: Any) -> Node:
        items = self.iterable(node.generators[0].iter)
        return self.apply(self._closure(node), items)

    _listcomp = _setcomp = _dictcomp = _generatorexp = _comprehension

    def _comprehension_body(self, node: Any) -> Node:
        steps: list[Node] = []
        self.loops += 1
        ifs = list(node.generators[-1].ifs)
        if isinstance(node, ast.GeneratorExp):
            result, body = self.value(None), self.node("Yield", self.expression(node.elt))
        elif isinstance(node, ast.ListComp):
            result = self.keep(self.call(native.new_list), steps)
            if ifs and self._is_cheap_filter(ifs[-1], node.elt, self.variables):
                test, item = self.expressions([ifs.pop(), node.elt])
                body = self.call(iteration.append_if, test, result, item)
            else:
                body = self.call(native.append, result, self.expression(node.elt))
        else:
            is_set = isinstance(node, ast.SetComp)
            result = self.keep(self.call(native.blank, self.value(set if is_set else dict)), steps)
            parts = self.expressions([node.elt] if is_set else [node.key, node.value])
            body = self.call(native.set_add if is_set else native.dict_set, result, *parts)
        for clause in reversed(node.generators):
            if tests := ifs if clause is node.generators[-1] else clause.ifs:
                body = self.when(self.chain("And", self.expressions(tests)), body)
            is_first = clause is node.generators[0]
            items = self.read(".items") if is_first else self.iterable(clause.iter)
            body = self._each(clause.target, items, body)
        return self.sequence(*steps, body, result)
