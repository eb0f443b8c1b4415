"""How the runtime compares, hashes, copies and writes the instances of a class."""

from __future__ import annotations

import dataclasses
from collections import deque
from collections.abc import Iterator
from types import GeneratorType, SimpleNamespace
from typing import Any

from ludometer._runtime.export.catalogue import Internal
from ludometer._runtime.export.classes import DIRECT, NATIVE, OWN_WORDS, Class
from ludometer._runtime.export.unsupported import UnsupportedError
from ludometer._runtime.faults import place_of_function
from ludometer._runtime.prelude.objects import Comparable, Enum, Ordered

OPERATORS = "add sub mul truediv floordiv mod pow lshift rshift and or xor"
PROTOCOLS = (
    "eq ne hash bool len contains getitem setitem delitem missing str repr format lt gt le ge"
)
# The special methods that `compiler/src/runtime/hook.rs` calls.
HOOKS = [
    *(f"__{name}__" for name in PROTOCOLS.split()),
    *(f"__{form}{name}__" for form in ("", "r", "i") for name in OPERATORS.split()),
]
# The prelude gives these to a class only so that a file can name them.
NEVER_HOOKS = {id(method) for kind in (Ordered, Comparable) for method in vars(kind).values()}
COPYING = [
    f"__{it}__" for it in ("copy", "deepcopy", "reduce", "reduce_ex", "getstate", "setstate")
]


def hooks(kind: Class) -> Iterator[tuple[str, Any]]:
    for name in HOOKS:
        method = kind.find(name)
        if method is Enum.__format__ and kind.base == "Enum":
            method = Enum._format_as_text_
        is_native = name in DIRECT and (kind.base in OWN_WORDS or kind.real is str)
        if callable(method) and not is_native and id(method) not in NEVER_HOOKS:
            yield name, method


def _fields_used(kind: Class, method: str, slots: list[str]) -> list[int] | None:
    """The slots that `method` goes by, if `dataclass` has made it."""
    if kind.real is SimpleNamespace and method == "__eq__":
        return list(range(len(slots)))
    owner = kind.owner_of(method)
    if (
        kind.base != "Object"
        or kind.find(method) is not NATIVE
        or not dataclasses.is_dataclass(owner)
    ):
        return None
    used = {
        it.name: it.hash if method == "__hash__" and it.hash is not None else it.compare
        for it in dataclasses.fields(owner)
    }
    return [slots.index(name) for name in used if used[name] and name in slots]


def comparison(kind: Class, slots: list[str], thawed: set[str]) -> dict[str, Any]:
    equal, ordered, hashed = (_fields_used(kind, f"__{it}__", slots) for it in ("eq", "lt", "hash"))
    fields = next((it for it in (equal, ordered, hashed) if it is not None), None)
    if fields is not None and fields != list(range(len(fields))):
        raise UnsupportedError(f"{kind.real.__name__} inherits how it is compared; say that anew")
    # The runtime knows one list of fields.
    is_mixed = any(it not in (None, fields) for it in (ordered, hashed))
    copies_itself = any(kind.sources.is_users(kind.find(name)) for name in COPYING)
    return {
        "fields": None if fields is None else len(fields),
        "is_ordered": ordered is not None and not is_mixed,
        "hashes_fields": hashed is not None,
        "is_frozen": kind.is_frozen
        and equal is not None
        and thawed.isdisjoint(slots[: len(equal)]),
        "is_unhashable": kind.real.__hash__ is None or is_mixed or kind.real is Internal,
        "is_uncopyable": copies_itself or kind.real in (Internal, GeneratorType),
    }


def has_only_fields(kind: Class, slots: list[str]) -> bool:
    """Whether `vars` of an instance has just its fields, in their order."""
    if not (kind.has_dict and "__dataclass_fields__" in vars(kind.real)):
        return False
    fields = dataclasses.fields(kind.real)
    is_made = not kind.sources.is_users(kind.find("__init__")) and all(it.init for it in fields)
    return is_made and len(slots) <= len(fields)


def style(kind: Class) -> Any:
    """How `notation` writes an instance."""
    real = kind.real
    if real in (int, float, complex, str, bool, type(None)) or place_of_function(real.__str__):
        return "text"
    if kind.is_enum or real is type:
        return "name"
    if place_of_function(real.__repr__):
        return "text"
    if kind.base in OWN_WORDS and real is not deque:
        return kind.base.lower()
    is_plain = real.__str__ is object.__str__ and not callable(kind.find("__call__"))
    return "fields" if is_plain and dataclasses.is_dataclass(real) else NATIVE
