"""The strategies that a rule file's source names, and their settings."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, Union

from ludometer._runtime.limits import LARGEST_NUMBER

Function = Union[ast.Lambda, ast.FunctionDef]

# How many arguments each call gives a strategy.
ARGUMENTS = {"choose": 1, "choose_together": 2}
NOT_STRATEGIES = ("by", "moves", "random")
BOTS_OWN_SETTINGS = ("noise", "opening")


class Catalogue:
    def __init__(self, nodes: Sequence[ast.AST], name_of: Callable[[ast.AST], str]) -> None:
        # For each strategy, the default of each setting.
        self.settings: dict[str, dict[str, Any]] = {}
        functions = [node for node in nodes if isinstance(node, (ast.Lambda, ast.FunctionDef))]
        self._literals = [pair for each in functions for pair in _literal_defaults(each, 0).items()]
        # Whether only playing can tell the rest.
        self.is_partial = False
        named = _definitions(nodes)
        for call in nodes:
            if isinstance(call, ast.Call) and name_of(call.func) in ARGUMENTS:
                for keyword in call.keywords:
                    rates = named.get(name_of(keyword.value), [keyword.value])
                    self._read(keyword.arg, rates, ARGUMENTS[name_of(call.func)])

    def _read(self, name: str | None, rates: Sequence[ast.AST], arguments: int) -> None:
        if name is None:
            self.is_partial = True
        elif name not in NOT_STRATEGIES:
            known = self.settings.get(name, {})
            if len(rates) == 1 and isinstance(rates[0], (ast.Lambda, ast.FunctionDef)):
                known = _literal_defaults(rates[0], arguments) | known
            elif self._literals:
                self.is_partial = True
            self.settings[name] = known

    def add(self, name: str, rate: object) -> None:
        """Takes note of a strategy that a game has passed."""
        if name.isidentifier() and name != "random":
            known = self.settings.setdefault(name, {})
            for key, default in defaults_of(rate).items():
                if _is_setting(key, default) and (key, default) in self._literals:
                    known.setdefault(key, default)


def defaults_of(rate: Any) -> dict[str, Any]:
    """The parameters that a function need not be given."""
    function = getattr(rate, "func", rate)
    function = getattr(function, "__wrapped__", function)
    code = getattr(function, "__code__", None)
    if code is None:
        return {}
    names = code.co_varnames[: code.co_argcount]
    defaults = dict(zip(reversed(names), reversed(function.__defaults__ or ())))
    return {**defaults, **(function.__kwdefaults__ or {}), **getattr(rate, "keywords", {})}


def _definitions(nodes: Sequence[ast.AST]) -> dict[str, list[ast.AST]]:
    """All that each name may stand for."""
    named: dict[str, list[ast.AST]] = defaultdict(list)
    values = {
        target: node.value
        for node in nodes
        if isinstance(node, ast.Assign)
        for target in node.targets
    }
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            named[node.name].append(node)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            named[node.id].append(values.get(node, node))
        elif isinstance(node, ast.arg):
            named[node.arg].append(node)
    return named


def _literal_defaults(function: Function, arguments: int) -> dict[str, Any]:
    """Its settings, if it is called with so many `arguments`."""
    given = function.args
    names = [parameter.arg for parameter in given.posonlyargs + given.args]
    free = names[max(arguments + (names[:1] == ["self"]), len(given.posonlyargs)) :]
    defaults = [
        *reversed(list(zip(reversed(free), reversed(given.defaults)))),
        *zip((parameter.arg for parameter in given.kwonlyargs), given.kw_defaults),
    ]
    literals = ((name, _literal(default)) for name, default in defaults)
    return {name: value for name, value in literals if _is_setting(name, value)}


def _literal(node: ast.expr | None) -> Any:
    try:
        return node and ast.literal_eval(node)
    except (ValueError, TypeError):
        return None


def _is_setting(name: str, default: object) -> bool:
    if name in BOTS_OWN_SETTINGS:
        return False
    if type(default) is int or type(default) is float:
        return abs(default) <= LARGEST_NUMBER
    return type(default) in (bool, str)
