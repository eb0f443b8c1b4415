"""Expressions. Each operator becomes a call of the prelude's."""

from __future__ import annotations

import ast
import types
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import chain
from typing import Any, Union, get_args, get_origin

from ludometer._runtime.export import templates
from ludometer._runtime.export.builder import UNKNOWN, Builder, Node
from ludometer._runtime.export.scopes import parameters_of
from ludometer._runtime.export.sources import codes_in
from ludometer._runtime.export.unsupported import UnsupportedError
from ludometer._runtime.prelude import (
    iteration,
    native,
    operators,
    sequences,
    sets,
    texts,
)
from ludometer._runtime.prelude.marks import ABSENT, MINOR

OPERATORS: dict[type, Any] = {
    ast.Add: operators.add,
    ast.Sub: operators.sub,
    ast.Mult: operators.mul,
    ast.Div: operators.truediv,
    ast.FloorDiv: operators.floordiv,
    ast.Mod: operators.mod,
    ast.Pow: operators.power,
    ast.LShift: operators.lshift,
    ast.RShift: operators.rshift,
    ast.BitAnd: operators.and_,
    ast.BitOr: operators.or_,
    ast.BitXor: operators.xor,
    ast.USub: operators.negative,
    ast.UAdd: operators.positive,
    ast.Invert: operators.invert,
    ast.Eq: operators.equal,
    ast.NotEq: operators.unequal,
    ast.Lt: operators.less,
    ast.Gt: operators.greater,
    ast.LtE: operators.at_most,
    ast.GtE: operators.at_least,
    ast.Is: operators.identical,
    ast.IsNot: operators.identical,
    ast.In: operators.contains,
    ast.NotIn: operators.contains,
}
UNIONS = (Union, getattr(types, "UnionType", Union))
SINGLETONS = (None, True, False, ABSENT, NotImplemented)
# `in` tries so many items one by one, rather than in a helper.
WRITTEN_ITEMS = 4
# The most keys of a dict that has no index.
SCANNED_KEYS = 8


def has_stars(nodes: Iterable[ast.AST]) -> bool:
    return any(isinstance(node, ast.Starred) for node in nodes)


class Expressions(Builder):
    """Each method that is named for a class of `ast` takes a node of that class."""

    def expression(self, node: ast.AST | None) -> Node:
        self.line = getattr(node, "lineno", self.line)
        if node is None or (constant := self.known(node)) is not UNKNOWN:
            return self.value(node and constant)
        kind = type(node).__name__
        try:
            translate: Callable[[Any], Node] | None = getattr(self, f"_{kind.lower()}", None)
            if translate is None:
                raise UnsupportedError(f"it has an expression of the kind {kind}; do without")
            return translate(node)
        except UnsupportedError as error:
            return self.unsupported(str(error))

    def expressions(self, nodes: Iterable[ast.AST | None]) -> list[Node]:
        return [self.expression(node) for node in nodes]

    def _name(self, node: ast.Name) -> Node:
        return self.read(node.id)

    def _namedexpr(self, node: ast.NamedExpr) -> Node:
        return self.write(node.target.id, self.expression(node.value))

    def _ifexp(self, node: ast.IfExp) -> Node:
        return self.node("If", *self.expressions([node.test, node.body, node.orelse]))

    def _boolop(self, node: ast.BoolOp) -> Node:
        return self.chain(type(node.op).__name__, self.expressions(node.values))

    def chain(self, kind: str, nodes: Sequence[Node]) -> Node:
        """Joins them by `And` or by `Or`."""
        first, *later = nodes
        return self.node(kind, first, self.chain(kind, later)) if later else first

    def _unaryop(self, node: ast.UnaryOp) -> Node:
        operand = self.expression(node.operand)
        if isinstance(node.op, ast.Not):
            return self.node("Not", operand)
        return self.call(OPERATORS[type(node.op)], operand)

    def operate(self, operator: ast.operator, first: Node, second: Node, slow: Any) -> Node:
        if type(operator) not in OPERATORS:
            raise UnsupportedError("it uses `@`; call a method instead")
        return self.call(OPERATORS[type(operator)], first, second, self.value(slow))

    def _binop(self, node: ast.BinOp) -> Node:
        if isinstance(node.op, ast.Mod) and type(template := self.known(node.left)) is str:
            parts = list(templates.of_percent(template))
            count, steps = sum(isinstance(it, templates.Field) for it in parts), list[Node]()
            given = self.expression(node.right)
            values = self.keep(self.call(texts.percent_arguments, given, self.value(count)), steps)
            fields = {at: self.call(native.item, values, self.value(at)) for at in range(count)}
            return self.sequence(*steps, self.fill(parts, fields.__getitem__))
        left, right = self.expressions([node.left, node.right])
        return self.operate(node.op, left, right, native.binary)

    def _compare(self, node: ast.Compare) -> Node:
        tests, left = [], self.expression(node.left)
        for operator, right in zip(node.ops, node.comparators):
            function, steps = OPERATORS[type(operator)], list[Node]()
            is_search = function is operators.contains
            value = self.container(right) if is_search else self.expression(right)
            if right is not node.comparators[-1]:
                left, value = self.keep(left, steps), self.keep(value, steps)
            is_singleton = any(self.known(right) is it for it in SINGLETONS)
            if function is operators.identical and is_singleton:
                function = native.same
            test = self.call(function, left, value)
            is_negated = isinstance(operator, (ast.IsNot, ast.NotIn))
            tests.append(self.sequence(*steps, self.node("Not", test) if is_negated else test))
            left = value
        return self.chain("And", tests)

    def container(self, node: ast.expr) -> Node:
        """What `in` searches."""
        if isinstance(node, (ast.List, ast.Tuple)) and len(node.elts) <= WRITTEN_ITEMS:
            return self.written(node.elts)
        return self.iterable(node)

    def iterable(self, node: ast.expr) -> Node:
        """A list or set literal that is only read need not be built."""
        if isinstance(node, ast.List):
            return self.expression(ast.Tuple(node.elts, ast.Load()))
        if isinstance(node, ast.Set) and (constant := self._frozen(node)) is not None:
            return self.value(constant)
        return self.expression(node)

    def _frozen(self, node: ast.Set) -> frozenset[Any] | None:
        """The very set that Python has made of a display of constants, as that has its order."""
        try:
            items = ast.literal_eval(node)
        except (ValueError, TypeError):
            items = self._folded(node)
        constants = (it for code in codes_in(self.function.__code__) for it in code.co_consts)
        found = [it for it in constants if type(it) is frozenset and it == items]
        if len({repr(it) for it in found}) > 1:
            raise UnsupportedError("it writes one set in two ways; give the set a name")
        return found[0] if found else None

    def _folded(self, node: ast.Set) -> Any:
        """Python works out sums of constants too."""
        parts = (ast.Set, ast.Tuple, ast.Constant, ast.BinOp, ast.UnaryOp, ast.Load)
        if all(isinstance(it, (*parts, ast.operator, ast.unaryop)) for it in ast.walk(node)):
            return eval(compile(ast.Expression(node), "<set>", "eval"))
        return None

    def written(self, items: Sequence[ast.expr]) -> Node:
        """A tuple whose items the compiler knows one by one, unless some are starred."""
        if not has_stars(items):
            return self.node("Tuple", self.expressions(items))
        if len(items) == 1 and isinstance(items[0], ast.Starred):
            return self.call(iteration.to_tuple, self.expression(items[0].value))
        parts = [
            self.expression(it.value) if isinstance(it, ast.Starred) else self.written([it])
            for it in items
        ]
        steps: list[Node] = []
        kept = [self.keep(self.call(iteration.to_tuple, part), steps) for part in parts]
        return self.sequence(*steps, self.call(native.concatenation, *kept))

    def kinds(self, node: ast.expr) -> Node:
        """A class, or a tuple or a union of them, as `isinstance` takes."""
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr) and MINOR >= 10:
            sides = [node.left, node.right]
            kinds = (
                self.value(type(None)) if self.known(it) is None else self.kinds(it) for it in sides
            )
            return self.node("Tuple", list(kinds))
        if get_origin(union := self.known(node)) in UNIONS and MINOR >= 10:
            return self.node("Tuple", list(map(self.value, get_args(union))))
        return self.written(node.elts) if isinstance(node, ast.Tuple) else self.expression(node)

    def _tuple(self, node: ast.Tuple) -> Node:
        return self.written(node.elts)

    def _filled(self, empty: Node, items: Sequence[ast.expr], add: Any, extend: Any) -> Node:
        steps: list[Node] = []
        whole = self.keep(empty, steps)
        for item in items:
            function, value = (extend, item.value) if isinstance(item, ast.Starred) else (add, item)
            steps.append(self.call(function, whole, self.expression(value)))
        return self.sequence(*steps, whole)

    def _list(self, node: ast.List) -> Node:
        if has_stars(node.elts):
            empty = self.call(native.new_list)
            return self._filled(empty, node.elts, native.append, iteration.extend)
        return self.call(native.new_list, *self.expressions(node.elts))

    def _set(self, node: ast.Set) -> Node:
        empty = self.call(native.blank, self.value(set))
        if len(node.elts) > 2 and (constant := self._frozen(node)) is not None:
            return self.call(sets.update, empty, self.value(constant))
        return self._filled(empty, node.elts, native.set_add, sets.update)

    def _constant_dict(self, node: ast.AST) -> dict[Any, Any] | None:
        if not isinstance(node, ast.Dict) or None in node.keys or not node.keys:
            return None
        entries = [
            self.known(ast.Tuple([key, it])) for key, it in zip(node.keys, node.values) if key
        ]
        is_plain = all(it is not UNKNOWN and type(it[0]) in (int, str) for it in entries)
        return dict(entries) if is_plain else None

    def _dict(self, node: ast.Dict) -> Node:
        keys = [it and self.known(it) for it in node.keys]
        are_plain = all(type(it) is str or (type(it) is int and abs(it) < 2**32) for it in keys)
        if are_plain and len(set(keys)) == len(keys) <= SCANNED_KEYS:
            return self.call(
                native.new_dict, *self.expressions(chain(*zip(node.keys, node.values)))
            )
        if (constant := self._constant_dict(node)) is not None:
            return self.call(native.copy_dict, self.value(constant))
        steps: list[Node] = []
        whole = self.keep(self.call(native.blank, self.value(dict)), steps)
        for key, value in zip(node.keys, node.values):
            function = native.update_dict if key is None else native.dict_set
            steps.append(self.call(function, whole, *self.expressions(filter(None, [key, value]))))
        return self.sequence(*steps, whole)

    def bounds(self, part: ast.Slice) -> list[Node]:
        return self.expressions([part.lower, part.upper, part.step])

    def _subscript(self, node: ast.Subscript) -> Node:
        if isinstance(node.slice, ast.Slice):
            whole = self.expression(node.value)
            return self.call(sequences.get_slice, whole, *self.bounds(node.slice))
        constant = self._constant_dict(node.value)
        whole = self.iterable(node.value) if constant is None else self.value(constant)
        return self.call(operators.get_item, whole, self.expression(node.slice))

    def attribute(self, owner: Node, name: str, default: Node | None = None) -> Node:
        return self.node("Attribute", owner, self.tables.attribute(name), default)

    def _attribute(self, node: ast.Attribute) -> Node:
        name, owner = self.mangled(node.attr), node.value
        if not (isinstance(owner, ast.Call) and self.known(owner.func) is super):
            return self.attribute(self.expression(owner), name)
        if owner.args:
            kind, receiver = self.known(owner.args[0]), owner.args[-1]
        else:
            kind, receiver = self._outside("__class__"), ast.Name(parameters_of(self.tree)[0].arg)
        if not isinstance(kind, type):
            raise UnsupportedError("it calls super() of a class that is not known; name the base")
        # Which class comes next depends on the instance, as any other attribute does.
        name += f" after {self.tables.constant(kind)}"
        return self.attribute(self.expression(receiver), name)

    def is_self(self, node: ast.expr) -> bool:
        outermost: Builder = self
        while outermost.outer:
            outermost = outermost.outer
        first = [it.arg for it in parameters_of(outermost.tree)[:1]]
        return isinstance(node, ast.Name) and [node.id] == first

    def named(self, part: Any, steps: list[Node]) -> Any:
        """Adds a step that works `part` out, and gives syntax that then reads it."""
        if part is None or self.is_self(part) or self.known(part) is not UNKNOWN:
            return part
        if isinstance(part, ast.Slice):
            return ast.Slice(*(self.named(it, steps) for it in (part.lower, part.upper, part.step)))
        name = f".{self.count}"
        self.variables[name] = self.temporary()
        steps.append(self.node("Set", self.variables[name], self.expression(part)))
        return ast.Name(name)

    def set_attribute(
        self, owner: ast.expr, name: str, value: Node, is_forced: bool = False
    ) -> Node:
        number = self.tables.attribute(name, stored_by=self.owner if self.is_self(owner) else "")
        return self.node("SetAttribute", self.expression(owner), number, value, is_forced)

    def _joinedstr(self, node: ast.JoinedStr) -> Node:
        return self._joined(self.expressions(node.values))

    def _formattedvalue(self, node: ast.FormattedValue) -> Node:
        conversion = None if node.conversion < 0 else chr(node.conversion)
        spec = self.expression(node.format_spec or ast.Constant(""))
        return self._formatted(self.expression(node.value), conversion, spec)

    def _formatted(self, value: Node, conversion: str | None, spec: Node) -> Node:
        if conversion == "d":
            value = self.call(native.whole, value, self.value(0))
        elif conversion:
            value = self.call({"s": str, "r": repr, "a": ascii}[conversion], value)
        return self.call(format, value, spec)

    def _joined(self, parts: Sequence[Node]) -> Node:
        if len(parts) > 3:
            return self.call(native.join, self.value(""), self.node("Tuple", parts))
        if len(parts) == 3:
            return self.call(native.join_three, *parts)
        if len(parts) < 2:
            return parts[0] if parts else self.value("")
        return self.call(native.join_two, *parts)

    def fill(self, parts: Iterable[str | templates.Field], argument: Callable[[Any], Node]) -> Node:
        def filled(part: str | templates.Field) -> Node:
            if isinstance(part, str):
                return self.value(part)
            value = reduce(self.attribute, part.path, argument(part.argument))
            return self._formatted(value, part.conversion, self.fill(part.spec, argument))

        return self._joined([filled(part) for part in parts if part])
