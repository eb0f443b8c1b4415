"""Digests of a canonical form: equal for objects that are alike, in every process."""

from __future__ import annotations

import types
from collections import defaultdict, deque
from enum import Enum
from functools import cache
from hashlib import blake2b
from typing import Any

from ludometer._runtime.anatomy import (
    ATOMS,
    Shape,
    Shared,
    all_atoms,
    cell_contents,
    fields_of,
    in_order,
    shape_of,
)
from ludometer._runtime.copying import reduced
from ludometer._runtime.faults import ADDRESS


def digest(plain: object) -> str:
    return blake2b(repr(plain).encode(), digest_size=16).hexdigest()


@cache
def _label(code: types.CodeType, line: int) -> str:
    constants = [
        code_label(value) if isinstance(value, types.CodeType) else value
        for value in code.co_consts
    ]
    return digest((code.co_name, line, code.co_code, code.co_names, constants))


def code_label(code: types.CodeType) -> str:
    """Tells apart even two lambdas on one line, and does not depend on the file's folder."""
    return _label(code, code.co_firstlineno)


class Form:
    """Lists an object's parts breadth first. One met again is named by its number."""

    def __init__(self, root: object, shared: Shared) -> None:
        self.shared = shared
        self.numbers: Shared = {}
        self.waiting: deque[Any] = deque()
        self.sets: deque[Any] = deque()
        # A set's order and the sharing of a closure's variables with a frame are not in the form.
        self.has_sets = self.has_closures = False
        self.rows = [self._name(root)]
        while self.waiting or self.sets:
            if self.waiting:
                self.rows.append(self._row(self.waiting.popleft()))
            else:
                # Sets go last, so that their items have their numbers from any list they are in.
                items = self.sets.popleft()
                known = {
                    i: (-1 - self.numbers[i][0], None) for i in map(id, items) if i in self.numbers
                }
                self.rows.append(
                    self._names(in_order(items, {**shared, **known} if known else shared))
                )

    def digest(self) -> str:
        return digest(self.rows)

    def _names(self, values: Any) -> list[Any]:
        return [value if type(value) in ATOMS else self._name(value) for value in values]

    def _name(self, value: Any) -> Any:
        """An atom is itself, a tuple its items, and anything else a list with a mark first."""
        kind = type(value)
        if kind in ATOMS:
            return value
        if kind is tuple:
            return value if all_atoms(map(type, value)) else tuple(self._names(value))
        identity = id(value)
        if identity in self.numbers:
            return ["#", self.numbers[identity][0]]
        if identity in self.shared:
            return ["@", self.shared[identity][0]]
        shape = shape_of(kind)
        if shape == Shape.CONSTANT:
            return ["=", _constant_name(value)]
        if shape == Shape.TUPLE and not fields_of(value):
            return ["(", self._name(kind), self._names(tuple.__iter__(value))]
        self.numbers[identity] = len(self.numbers), value
        self.waiting.append(value)
        return ["+"]

    def _row(self, value: Any) -> Any:
        kind = type(value)
        if kind is list:
            return value if all_atoms(map(type, value)) else self._names(value)
        shape = shape_of(kind)
        fields = fields_of(value) if shape <= Shape.FUNCTION else {}
        parts = self._names(self._contents(value, shape))
        return self._name(kind), parts, list(fields), self._names(fields.values())

    def _contents(self, value: Any, shape: int) -> Any:
        if shape == Shape.PLAIN:
            return ()
        if shape == Shape.DICT:
            factory = value.default_factory if isinstance(value, defaultdict) else None
            return [factory, *value, *value.values()]
        if shape in (Shape.SET, Shape.FROZENSET):
            self.has_sets = True
            self.sets.append(value)
            return ()
        if shape <= Shape.TUPLE:
            return [getattr(value, "maxlen", None), *value]
        if shape == Shape.FUNCTION:
            code = code_label(value.__code__)
            return code, value.__defaults__, value.__kwdefaults__, value.__closure__
        if shape == Shape.CELL:
            self.has_closures = True
            return cell_contents(value)
        if shape == Shape.METHOD:
            return value.__func__, value.__self__
        if shape == Shape.BUILTIN:
            return value.__name__, value.__self__
        if shape == Shape.MEMOIZED:
            return [value.__wrapped__]
        return [reduced(value)]


def _constant_name(value: Any) -> str:
    if isinstance(value, types.CodeType):
        return code_label(value)
    if isinstance(value, types.ModuleType):
        return value.__name__
    if isinstance(value, Enum):
        return f"{type(value).__qualname__}.{value.name or value.value}"
    if isinstance(value, type):
        return f"{value.__module__}.{value.__qualname__}"
    return ADDRESS.sub("", repr(value))
