"""Calls, and those that are simpler for what is known of them before a game runs."""

from __future__ import annotations

import ast
import sys
from enum import Enum
from types import SimpleNamespace
from typing import Any

from ludometer._runtime.export import templates
from ludometer._runtime.export.builder import UNKNOWN, Node
from ludometer._runtime.export.expressions import Expressions, has_stars
from ludometer._runtime.export.unsupported import UnsupportedError
from ludometer._runtime.prelude import functions, iteration, native, tools
from ludometer._runtime.prelude.marks import ABSENT

LOG_LEVELS = ("debug", "info", "warning", "error")


class Calls(Expressions):
    def _call(self, node: ast.Call) -> Node:
        is_plain = not has_stars(node.args) and all(it.arg for it in node.keywords)
        special = self._special_call(node) if is_plain else None
        return self._ordinary_call(node) if special is None else special

    def _ordinary_call(self, node: ast.Call) -> Node:
        starred = [at for at, it in enumerate(node.args) if isinstance(it, ast.Starred)]
        plain = starred[0] if starred else len(node.args)
        call: dict[str, Any] = {"function": self.expression(self._bare(node.func)), "named": []}
        call["positional"] = self.expressions(node.args[:plain])
        call["rest"] = self.written(node.args[plain:]) if starred else None
        for keyword in node.keywords:
            name, given = keyword.arg, keyword.value
            if "keywords" in call:
                more = self.expression(ast.Dict([ast.Constant(name)], [given]) if name else given)
                call["keywords"] = self.call(iteration.all_keywords, call["keywords"], more)
            elif name:
                call["named"].append([self.tables.constant(name), self.expression(given)])
            else:
                call["keywords"] = self.expression(given)
        return self.node("Call", call)

    def _bare(self, function: ast.expr) -> ast.expr:
        """`Pile[Card]()` is `Pile()`."""
        if isinstance(function, ast.Subscript):
            kind = self.known(function.value)
            if (
                isinstance(kind, type)
                and hasattr(kind, "__class_getitem__")
                and not issubclass(kind, Enum)
            ):
                return function.value
        return function

    def _special_call(self, node: ast.Call) -> Node | None:
        function, given = self.known(node.func), node.args
        method = node.func.attr if isinstance(node.func, ast.Attribute) else None
        owner = self.known(node.func.value) if isinstance(node.func, ast.Attribute) else UNKNOWN
        if function is print or (method in LOG_LEVELS and _is_log(owner)):
            return self._printed(node)
        if method == "format" and type(owner) is str:
            return self._format(node, owner)
        if method in ("items", "keys", "values") and not given and (read := self._vars(node.func)):
            return self.apply(
                self.attribute(self.call(tools.vars_of, self.expression(read)), method)
            )
        if function is SimpleNamespace and not given:
            return self._namespace(node)
        if node.keywords or len(given) not in (2, 3):
            return None
        if function is isinstance and len(given) == 2:
            return self.call(isinstance, self.expression(given[0]), self.kinds(given[1]))
        name = self.known(given[1])
        return self._by_name(function, name, *given[::2]) if type(name) is str else None

    def _by_name(self, function: Any, name: str, owner: ast.expr, *more: ast.expr) -> Node | None:
        """For a function that is given the name of an attribute."""
        steps: list[Node] = []
        if type(function) is native.Primitive and function.name in ("has", "defines"):
            self.tables.attribute(name)
        if function is hasattr and not more:
            return self.is_present(self.attribute(self.expression(owner), name, self.value(ABSENT)))
        if function is getattr:
            kept, *default = (self.keep(it, steps) for it in self.expressions([owner, *more]))
            return self.sequence(*steps, self.attribute(kept, name, *default))
        if more and (function is setattr or function is object.__setattr__):
            owner = self.named(owner, steps)
            value, is_forced = self.expression(more[0]), function is not setattr
            if is_forced and self.function.__name__ not in ("__init__", "__post_init__"):
                self.tables.thawed.add(name)
            return self.sequence(*steps, self.set_attribute(owner, name, value, is_forced))
        return None

    def _vars(self, method: Any) -> ast.expr | None:
        """The `x` of `vars(x).items`."""
        call = method.value
        is_vars = isinstance(call, ast.Call) and self.known(call.func) is vars
        return call.args[0] if is_vars and len(call.args) == 1 else None

    def _namespace(self, node: ast.Call) -> Node:
        steps: list[Node] = []
        made = self.keep(self.call(SimpleNamespace), steps)
        for keyword in node.keywords:
            name = self.tables.attribute(str(keyword.arg), stored_by=SimpleNamespace.__name__)
            steps.append(
                self.node("SetAttribute", made, name, self.expression(keyword.value), False)
            )
        return self.sequence(*steps, made)

    def _printed(self, node: ast.Call) -> Node:
        """Works out what is printed or logged, but does not write it."""
        streams = ("sys.stdout", "sys.stderr")
        given = [it for it in node.keywords if ast.unparse(it.value) not in streams]
        if any(it.arg == "file" for it in given):
            raise UnsupportedError("it prints to a file; use tally() instead")
        parts = map(self._ignored, [*node.args, *(it.value for it in given)])
        return self.sequence(*parts, self.value(None))

    def _ignored(self, node: ast.expr) -> Node:
        if isinstance(node, ast.JoinedStr):
            return self.sequence(*map(self._ignored, node.values), self.value(None))
        if isinstance(node, ast.FormattedValue) and node.conversion < 0 and not node.format_spec:
            node = node.value
        return self.call(functions.ignore_text, self.expression(node))

    def _format(self, node: ast.Call, template: str) -> Node:
        steps: list[Node] = []
        given = [*enumerate(node.args), *((it.arg, it.value) for it in node.keywords)]
        values = {key: self.keep(self.expression(value), steps) for key, value in given}
        try:
            text = self.fill(templates.of_format(template), values.__getitem__)
        except (KeyError, ValueError):
            raise UnsupportedError("its template does not fit the values; mend it") from None
        return self.sequence(*steps, text)


def _is_log(value: Any) -> bool:
    logging = sys.modules.get("logging")
    return logging is not None and (value is logging or isinstance(value, logging.Logger))
