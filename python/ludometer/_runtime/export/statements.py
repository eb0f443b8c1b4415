"""Statements, and the targets that they assign to."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from types import FunctionType
from typing import Any, NamedTuple

from ludometer._runtime.export.builder import UNKNOWN, Builder, Node, Tables
from ludometer._runtime.export.patterns import Patterns
from ludometer._runtime.export.unsupported import UnsupportedError
from ludometer._runtime.prelude import iteration, native, operators, sequences
from ludometer._runtime.prelude.marks import ABSENT

RETURN = 0


class Finally(NamedTuple):
    """A `try` with a `finally`, which a jump to any earlier label must pass through."""

    label: int
    # The variables that say where to go on, and with what value.
    target: int
    result: int
    crossed: list[int]


class Statements(Patterns):
    """Each `_do_` method takes the statement that it is named for."""

    def __init__(
        self, tables: Tables, function: FunctionType, tree: ast.AST, outer: Builder | None = None
    ) -> None:
        super().__init__(tables, function, tree, outer)
        # For each loop that is open, the labels of `break` and `continue`.
        self.open_loops: list[tuple[int, int]] = []
        # The variables that the open `for` loops set.
        self.targets: list[str] = []
        self.finals: list[Finally] = []
        # The exception of each open `except`, for a bare `raise`.
        self.handled: list[Node] = []

    def _yield(self, node: ast.Yield) -> Node:
        if self.finals:
            raise UnsupportedError("it yields inside `try` with `finally`; move the `yield` out")
        return self.node("Yield", self.expression(node.value))

    def _yieldfrom(self, node: ast.YieldFrom) -> Node:
        raise UnsupportedError("it uses the value of `yield from`; return that in another way")

    def _is_cheap_filter(self, test: ast.expr, item: ast.expr, bound: Container[str]) -> bool:
        """Whether `item` may be worked out even where `test` fails, given the names `bound`."""
        parts = item.elts if isinstance(item, (ast.Tuple, ast.List)) else [item]
        is_comparison = isinstance(test, ast.Compare) and len(test.ops) == 1
        return is_comparison and all(isinstance(it, ast.Name) and it.id in bound for it in parts)

    def _each(self, target: ast.expr, items: Node, body: Node) -> Node:
        item = self.temporary()
        bind = self.assign(target, self.node("Get", item))
        return self.node("For", item, items, self.sequence(bind, body))

    # Targets

    def assign(self, target: ast.expr, value: Node) -> Node:
        if isinstance(target, ast.Name):
            return self.write(target.id, value)
        if isinstance(target, ast.Attribute):
            return self.set_attribute(target.value, self.mangled(target.attr), value)
        if isinstance(target, ast.Subscript):
            whole = self.expression(target.value)
            if isinstance(target.slice, ast.Slice):
                return self.call(sequences.set_slice, value, whole, *self.bounds(target.slice))
            return self.call(operators.set_item, value, whole, self.expression(target.slice))
        return self._unpack(getattr(target, "elts", []), value)

    def _unpack(self, targets: Sequence[ast.expr], value: Node) -> Node:
        steps: list[Node] = []
        stars = [at for at, it in enumerate(targets) if isinstance(it, ast.Starred)]
        function = iteration.unpack_at_least if stars else iteration.unpack
        items = self.keep(self.call(function, value, self.value(len(targets) - len(stars))), steps)
        parts = []
        for at in range(len(targets)):
            if [at] == stars:
                after = self.value(len(targets) - 1 - at)
                part = self.call(iteration.middle, items, self.value(at), after)
            elif stars:
                index = at - len(targets) if at > stars[0] else at
                part = self.call(operators.get_item, items, self.value(index))
            else:
                part = self.call(native.item, items, self.value(at))
            parts.append(self.keep(part, steps) if stars else part)
        plain = (it.value if isinstance(it, ast.Starred) else it for it in targets)
        return self.sequence(*steps, *map(self.assign, plain, parts))

    # Statements

    def statements(self, nodes: Sequence[ast.stmt]) -> Node:
        steps = []
        for node in nodes:
            kind = type(node).__name__.lower()
            translate: Callable[[Any], Node] | None = getattr(self, f"_do_{kind}", None)
            steps += self.note_line(node)
            try:
                if translate is None:
                    raise UnsupportedError(f"it has a `{kind}` statement; do without")
                steps.append(translate(node))
            except UnsupportedError as error:
                steps.append(self.unsupported(str(error)))
        return self.node("Sequence", steps)

    def _do_classdef(self, node: ast.ClassDef) -> Node:
        raise UnsupportedError("it has a `class` statement; move it to the top level")

    def _do_pass(self, node: ast.stmt) -> Node:
        return self.value(None)

    _do_global = _do_nonlocal = _do_pass

    def _do_expr(self, node: ast.Expr) -> Node:
        if isinstance(node.value, ast.YieldFrom) and not self.finals:
            item = self.temporary()
            body = self.node("Yield", self.node("Get", item))
            return self.node("For", item, self.iterable(node.value.value), body)
        return self.expression(None if isinstance(node.value, ast.Constant) else node.value)

    def _do_assign(self, node: ast.Assign) -> Node:
        steps: list[Node] = []
        if isinstance(node.value, ast.Tuple) and isinstance(node.targets[0], ast.Tuple):
            value = self.written(node.value.elts)
        else:
            value = self.expression(node.value)
        if len(node.targets) > 1:
            value = self.keep(value, steps)
        return self.sequence(*steps, *(self.assign(target, value) for target in node.targets))

    def _do_annassign(self, node: ast.AnnAssign) -> Node:
        value = self.expression(node.value)
        return self.assign(node.target, value) if node.value else value

    def _do_augassign(self, node: ast.AugAssign) -> Node:
        steps: list[Node] = []
        target: Any = node.target
        if isinstance(target, ast.Attribute):
            target = ast.Attribute(self.named(target.value, steps), target.attr)
        elif isinstance(target, ast.Subscript):
            target = ast.Subscript(self.named(target.value, steps), self.named(target.slice, steps))
        old, change = self.expressions([target, node.value])
        new = self.operate(node.op, old, change, native.in_place)
        return self.sequence(*steps, self.assign(target, new))

    def _do_delete(self, node: ast.Delete) -> Node:
        steps = []
        for target in node.targets:
            if isinstance(target, ast.Name):
                steps += [self.read(target.id), self.write(target.id, self.value(ABSENT))]
            elif not isinstance(target, ast.Subscript):
                raise UnsupportedError("it deletes an attribute; set it to None instead")
            elif isinstance(target.slice, ast.Slice):
                steps.append(self.assign(target, self.value(ABSENT)))
            else:
                parts = self.expressions([target.value, target.slice])
                steps.append(self.call(native.delete_item_of, *parts))
        return self.sequence(*steps)

    def _do_if(self, node: ast.If) -> Node:
        test = self.expression(node.test)
        call: Any = getattr(node.body[0], "value", None) if len(node.body) == 1 else None
        if (
            isinstance(node.body[0], ast.Expr)
            and isinstance(call, ast.Call)
            and re.fullmatch(r"\w+\.append", ast.unparse(call.func))
            and (len(call.args), call.keywords, node.orelse) == (1, [], [])
            and self._is_cheap_filter(node.test, call.args[0], [*self.settled, *self.targets])
        ):
            parts = self.expressions([call.func.value, call.args[0]])  # type: ignore[attr-defined]
            return self.call(iteration.append_if, test, *parts)
        return self.node("If", test, self.statements(node.body), self.statements(node.orelse))

    def _do_match(self, node: Any) -> Node:
        steps: list[Node] = []
        subject, branches = self.keep(self.expression(node.subject), steps), []
        for case in node.cases:
            tests = [
                self.matches(case.pattern, subject),
                *self.expressions(filter(None, [case.guard])),
            ]
            branches.append((self.chain("And", tests), self.statements(case.body)))
        rest = self.value(None)
        for test, body in reversed(branches):
            rest = self.node("If", test, body, rest)
        return self.sequence(*steps, rest)

    def _loop(self, node: ast.While | ast.For, around: Callable[[Node], Node]) -> Node:
        """`around` makes the loop of its body."""
        broken, continued = self.label(), self.label()
        self.open_loops.append((broken, continued))
        self.loops += 1
        loop = around(self.node("Block", continued, self.statements(node.body)))
        self.loops -= 1
        self.open_loops.pop()
        return self.node("Block", broken, self.sequence(loop, self.statements(node.orelse)))

    def _do_while(self, node: ast.While) -> Node:
        def around(body: Node) -> Node:
            ended = self.label()
            test = self.sequence(*self.note_line(node), self.expression(node.test))
            turn = self.node("If", test, body, self.leave(ended))
            return self.node("Block", ended, self.node("Loop", turn))

        return self._loop(node, around)

    def _do_for(self, node: ast.For) -> Node:
        items, outer = self.iterable(node.iter), self.targets
        self.targets = [
            *outer,
            *(it.id for it in ast.walk(node.target) if isinstance(it, ast.Name)),
        ]
        loop = self._loop(node, lambda body: self._each(node.target, items, body))
        self.targets = outer
        return loop

    def _jump(self, label: int, value: Node) -> Node:
        if not self.finals or self.finals[-1].label < label:
            return self.node("Leave", label, value)
        final = self.finals[-1]
        final.crossed.append(label)
        steps = (
            self.node("Set", final.result, value),
            self.node("Set", final.target, self.value(label)),
        )
        return self.sequence(*steps, self.leave(final.label))

    def _do_return(self, node: ast.Return) -> Node:
        return self._jump(RETURN, self.expression(node.value))

    def _do_break(self, node: ast.Break) -> Node:
        return self._jump(self.open_loops[-1][0], self.value(None))

    def _do_continue(self, node: ast.Continue) -> Node:
        return self._jump(self.open_loops[-1][1], self.value(None))

    def _do_raise(self, node: ast.Raise) -> Node:
        if node.exc is None and not self.handled:
            raise UnsupportedError("it has a bare `raise` outside `except`; name the exception")
        error = self.expression(node.exc) if node.exc else self.handled[-1]
        return self.call(operators.throw, error)

    def _do_assert(self, node: ast.Assert) -> Node:
        error = self.call(AssertionError, *self.expressions(filter(None, [node.msg])))
        return self.when(
            self.node("Not", self.expression(node.test)), self.call(native.throw, error)
        )

    def _do_try(self, node: ast.Try) -> Node:
        if not node.finalbody:
            return self._handled(node)
        final = Finally(self.label(), self.temporary(), self.temporary(), [])
        self.finals.append(final)
        body = self._handled(node)
        self.finals.pop()
        target, result = self.node("Get", final.target), self.node("Get", final.result)
        thrown = self.node("Set", final.result, self.call(native.caught))
        handler = self.sequence(thrown, self.node("Set", final.target, self.value(-1)))
        steps = [self.node("Set", it, self.value(None)) for it in (final.target, final.result)]
        steps += [self.node("Block", final.label, self.node("Try", body, handler))]
        steps += [self.statements(node.finalbody)]
        ways = {label: self._jump(label, result) for label in final.crossed}
        for label, way in {**ways, -1: self.call(native.throw, result)}.items():
            steps.append(self.when(self.call(native.same, target, self.value(label)), way))
        return self.sequence(*steps)

    def _handled(self, node: ast.Try) -> Node:
        body = self.statements(node.body)
        if not node.handlers:
            return body
        done, steps = self.label(), list[Node]()
        error = self.keep(self.call(native.caught), steps)
        self.handled.append(error)
        for handler in node.handlers:
            kinds = self.kinds(handler.type) if handler.type else self.value(BaseException)
            bind = [self.write(handler.name, error)] if handler.name else []
            then = self.sequence(*bind, self.statements(handler.body), self.leave(done))
            steps.append(self.when(self.call(isinstance, error, kinds), then))
        self.handled.pop()
        attempt = self.node("Try", body, self.sequence(*steps, self.call(native.throw, error)))
        return self.node("Block", done, self.sequence(attempt, self.statements(node.orelse)))

    def _do_with(self, node: ast.With) -> Node:
        manager, target = node.items[0].context_expr, node.items[0].optional_vars
        is_plain = len(node.items) == 1 and not target
        if not (
            is_plain and isinstance(manager, ast.Call) and self.known(manager.func) is suppress
        ):
            raise UnsupportedError("it has a `with` statement; use `try` with `finally` instead")
        handler = ast.ExceptHandler(ast.Tuple(manager.args), None, [])
        return self._handled(ast.Try(node.body, [handler], [], []))

    def _do_import(self, node: ast.Import) -> Node:
        names = {it.asname or it.name: self._module(it.name) for it in node.names}
        return self._bind_imported(names)

    def _do_importfrom(self, node: ast.ImportFrom) -> Node:
        module = self._module("." * node.level + (node.module or ""))
        names = {it.asname or it.name: getattr(module, it.name, UNKNOWN) for it in node.names}
        return self._bind_imported(names)

    def _module(self, name: str) -> Any:
        """To import any other could have effects."""
        if "." in name or name not in sys.modules:
            raise UnsupportedError(f"it imports `{name}` in play; import it at the top")
        return sys.modules[name]

    def _bind_imported(self, names: dict[str, Any]) -> Node:
        if any(self.names.bound[name] != 1 or value is UNKNOWN for name, value in names.items()):
            raise UnsupportedError("it imports a name that it also sets; import it at the top")
        self.imported.update(names)
        # A closure may capture the variable, though it never reads it.
        return self.sequence(*(self.write(name, self.value(None)) for name in names))
