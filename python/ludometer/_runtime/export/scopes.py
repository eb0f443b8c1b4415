"""Which names a function binds, and which it takes from outside."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (ast.FunctionDef, ast.Lambda, *COMPREHENSIONS)


def parameters_of(node: Any) -> list[ast.arg]:
    """In the compiler's order, in which `*` and `**` are last."""
    if isinstance(node, COMPREHENSIONS):
        return [ast.arg(".items")]
    given = node.args
    starred = [it for it in (given.vararg, given.kwarg) if it]
    return [*given.posonlyargs, *given.args, *given.kwonlyargs, *starred]


def _outside(node: Any) -> list[ast.AST]:
    """The parts of a function that are worked out where it stands."""
    if isinstance(node, COMPREHENSIONS):
        return [node.generators[0].iter]
    defaults = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
    return [*getattr(node, "decorator_list", ()), *defaults]


def _inside(node: Any) -> list[ast.AST]:
    if not isinstance(node, COMPREHENSIONS):
        return node.body if isinstance(node.body, list) else [node.body]
    first, *later = node.generators
    results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
    return [first.target, *first.ifs, *later, *results]


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    pending = _inside(scope)[::-1]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, SCOPES):
            pending += _outside(node)
        elif isinstance(node, ast.AnnAssign):
            pending += [node.target, node.value] if node.value else []
        else:
            pending += ast.iter_child_nodes(node)


def _names_bound_by(node: Any) -> list[str]:
    if isinstance(node, ast.Name):
        return [] if isinstance(node.ctx, ast.Load) else [node.id]
    if isinstance(node, ast.alias):
        return [(node.asname or node.name).partition(".")[0]]
    # Definitions, handlers and patterns.
    name = getattr(node, "name", None) or getattr(node, "rest", None)
    return [name] if isinstance(name, str) else []


class Names:
    def __init__(self, scope: ast.AST) -> None:
        # How many places bind each of its own variables.
        self.bound = Counter(it.arg for it in parameters_of(scope))
        # The variables of outer functions that it binds, and those that it so much as names.
        self.rebound: set[str] = set()
        self.free: dict[str, None] = {}
        self.globals: set[str] = set()
        self.yields = 0
        # What `:=` binds in a comprehension belongs to the function around it.
        self.handed_up: set[str] = set()
        from_inner: set[str] = set()
        for node in _own_nodes(scope):
            self.bound.update(_names_bound_by(node))
            if isinstance(node, ast.Name):
                self.free[node.id] = None
            elif isinstance(node, SCOPES):
                inner = names_of(node)
                self.free.update(inner.free)
                from_inner |= inner.rebound
                self.handed_up |= inner.handed_up
            elif isinstance(node, ast.NamedExpr) and isinstance(scope, COMPREHENSIONS):
                self.handed_up.add(node.target.id)
            elif isinstance(node, (ast.Nonlocal, ast.Global)):
                (self.globals if isinstance(node, ast.Global) else self.rebound).update(node.names)
            self.yields += isinstance(node, (ast.Yield, ast.YieldFrom))
        if isinstance(scope, COMPREHENSIONS):
            self.rebound |= self.handed_up
        else:
            self.bound.update(self.handed_up)
            self.handed_up = set()
        for name in self.rebound | self.globals:
            del self.bound[name]
        self.bound.update(name for name in from_inner if name in self.bound)
        self.rebound |= from_inner - self.bound.keys()
        free = [*self.free, *sorted(self.rebound)]
        self.free = {it: None for it in free if it not in self.bound and it not in self.globals}


@lru_cache(maxsize=4096)
def names_of(scope: ast.AST) -> Names:
    return Names(scope)
