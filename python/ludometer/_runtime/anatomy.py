"""What objects are made of, and which of them all copies of a game share."""

from __future__ import annotations

import re
import types
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")

# By `id`: the object's number, the same in every process, and the object, to keep it alive.
Shared = dict[int, tuple[int, Any]]

ATOMS = frozenset({int, str, bool, float, type(None), bytes, complex, range})
SKETCH_DEPTH = 4

all_atoms = ATOMS.issuperset


class Shape:
    """How an object is taken apart. The order matters: the containers come first."""

    LIST, DICT, SET, DEQUE, TUPLE, FROZENSET, PLAIN = range(7)
    FUNCTION, CELL, METHOD, BUILTIN, MEMOIZED, CONSTANT, OTHER = range(7, 14)


_CONSTANTS = (type, types.ModuleType, Enum, types.CodeType, re.Pattern, types.MethodDescriptorType)
_SHAPES: list[tuple[Any, int]] = [
    (_CONSTANTS, Shape.CONSTANT),
    (list, Shape.LIST),
    (dict, Shape.DICT),
    (set, Shape.SET),
    (deque, Shape.DEQUE),
    (tuple, Shape.TUPLE),
    (frozenset, Shape.FROZENSET),
    (types.FunctionType, Shape.FUNCTION),
    (types.CellType, Shape.CELL),
    (types.MethodType, Shape.METHOD),
    (types.BuiltinFunctionType, Shape.BUILTIN),
]


def _by_class(find: Callable[[type], T]) -> Callable[[type], T]:
    """`cache`, but mypy takes a class for an argument of it."""
    return cache(find)


@_by_class
def shape_of(kind: type) -> int:
    for bases, shape in _SHAPES:
        if issubclass(kind, bases):
            return shape
    if hasattr(kind, "cache_info"):
        return Shape.MEMOIZED
    if any("__del__" in vars(base) for base in kind.__mro__):
        return Shape.OTHER
    try:
        # This is refused for a class with fields that Python cannot see.
        object.__new__(kind)
    except TypeError:
        return Shape.OTHER
    return Shape.PLAIN


@_by_class
def slots_of(kind: type) -> list[Any]:
    owners = (base for base in kind.__mro__ if "__slots__" in vars(base))
    fields = (field for owner in owners for field in vars(owner).values())
    return [field for field in fields if isinstance(field, types.MemberDescriptorType)]


def is_array(value: object) -> bool:
    kind = type(value)
    return kind.__name__ == "ndarray" and kind.__module__ == "numpy"


def own_dict(value: object) -> dict[str, Any] | None:
    """Its `__dict__`, without waking a `__getattr__`."""
    try:
        names: dict[str, Any] = object.__getattribute__(value, "__dict__")
    except AttributeError:
        return None
    return names


def filled_slots(value: object) -> list[tuple[Any, Any]]:
    filled = []
    for slot in slots_of(type(value)):
        try:
            filled.append((slot, slot.__get__(value)))
        except AttributeError:
            continue
    return filled


def fields_of(value: object) -> dict[str, Any]:
    slots = {slot.__name__: field for slot, field in filled_slots(value)}
    return {**(own_dict(value) or {}), **slots}


def cell_contents(cell: Any) -> list[Any]:
    try:
        return [cell.cell_contents]
    except ValueError:
        return []


def sketch(value: Any, shared: Shared, depth: int = SKETCH_DEPTH) -> str:
    """A text to sort a set's items by, which does not depend on addresses."""
    kind = type(value)
    if kind in ATOMS or (kind is tuple and all_atoms(map(type, value))):
        return repr(value)
    if id(value) in shared:
        return f"@{shared[id(value)][0]}"
    shape = shape_of(kind)
    if shape in (Shape.CONSTANT, Shape.FUNCTION):
        return f"{kind.__name__}.{getattr(value, '__name__', None) or getattr(value, 'name', '')}"
    if isinstance(value, (int, str, float)):
        return f"{kind.__name__}:{value}"
    parts = [sketch(part, shared, depth - 1) for part in _parts(value, shape)] if depth else []
    if shape in (Shape.SET, Shape.FROZENSET):
        parts.sort()
    return f"{kind.__name__}({','.join(parts)})"


def in_order(items: Iterable[Any], shared: Shared) -> list[Any]:
    listed = list(items)
    if set(map(type, listed)) in ({int}, {str}):
        return sorted(listed)
    return sorted(listed, key=lambda item: sketch(item, shared))


def _parts(value: Any, shape: int) -> list[Any]:
    if shape == Shape.FUNCTION:
        defaults = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        return [*defaults, *(value.__closure__ or ()), *vars(value).values()]
    if shape == Shape.CELL:
        return cell_contents(value)
    if shape == Shape.CONSTANT:
        return [value.value] if isinstance(value, Enum) else []
    if is_array(value) and value.dtype == object:
        return list(value.flat)
    if shape == Shape.DICT or (shape == Shape.OTHER and isinstance(value, Mapping)):
        return [*value, *value.values(), *fields_of(value).values()]
    if shape <= Shape.FROZENSET:
        return [*value, *fields_of(value).values()]
    return list(fields_of(value).values())


def shared_objects(modules: Mapping[str, types.ModuleType]) -> Shared:
    """All that the user's modules hold, so that `card is CASTLE` is true in a copy too."""
    shared: Shared = {}
    waiting = deque(value for module in modules.values() for value in members(module).values())
    sets: deque[Any] = deque()
    while waiting or sets:
        if not waiting:
            # Sets go last, so that their items are numbered by a list if they are in one.
            waiting.extend(in_order(sets.popleft(), shared))
            continue
        value = waiting.popleft()
        kind = type(value)
        if kind in ATOMS or id(value) in shared:
            continue
        shape = shape_of(kind)
        is_flat = shape <= Shape.FROZENSET and all_atoms(map(type, value))
        if kind is tuple and is_flat:
            continue
        shared[id(value)] = len(shared), value
        if isinstance(value, type):
            waiting.extend(members(value).values() if value.__module__ in modules else ())
        elif shape in (Shape.SET, Shape.FROZENSET):
            sets.append(() if is_flat else value)
        elif not (kind is list and is_flat) and _is_worth_entering(value, shape, modules):
            waiting.extend(_parts(value, shape))
    return shared


def _is_worth_entering(value: Any, shape: int, modules: Mapping[str, object]) -> bool:
    """A library's functions and loggers lead to state that differs between processes."""
    if shape == Shape.FUNCTION:
        return value.__module__ in modules
    return type(value).__module__.partition(".")[0] not in ("logging", "typing", "ludometer")


def members(owner: object) -> dict[str, Any]:
    return {name: value for name, value in vars(owner).items() if not name.startswith("__")}
