"""Describes each class for the compiler: how instances are made, and what each attribute is."""

from __future__ import annotations

import enum
from collections import Counter
from types import FunctionType, GeneratorType, MemberDescriptorType
from typing import Any

from ludometer._runtime.export import generated, traits
from ludometer._runtime.export.catalogue import FIRST_CLASSES, Internal, Slots
from ludometer._runtime.export.classes import MISSING, NATIVE, OWN_WORDS, Class
from ludometer._runtime.export.tables import Tables
from ludometer._runtime.export.unsupported import UnsupportedError, qualified_name
from ludometer._runtime.prelude import mappings

NEVER_CALLED = (mappings.KEYS, mappings.VALUES, mappings.ITEMS, GeneratorType, enum.Enum, enum.Flag)
# The runtime has these for Python's own classes, and the prelude asks only to find a file's.
LEFT_TO_RUNTIME = {f"__{it}__" for it in ("abs", "call", "floordiv", "int", "invert", "neg", "pos")}


class Members:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def describe(self, kind: Class, slots: list[str]) -> dict[str, Any]:
        tables, numbered = self.tables, enumerate(self.tables.classes.numbered)
        hooks = traits.hooks(kind) if _has_instances(kind) else ()
        return {
            "base": kind.base,
            "words": OWN_WORDS.get(kind.base, 0) + len(slots) or 1,
            "object": tables.constant(kind.real),
            "subclasses": [number for number, it in numbered if it.is_subclass(kind)],
            "constructor": tables.constant(_constructor(kind)),
            "hooks": [[name, tables.constants.held(method)] for name, method in hooks],
            "comparison": traits.comparison(kind, slots, tables.thawed),
        }

    def tabulate(self, slots: Slots) -> dict[str, Any]:
        """For each name: what it is in the instances of each class, and in the classes."""
        tables: dict[str, Any] = {"members": [], "statics": []}
        for name in self.tables.names:
            found = [self.find(kind, name, slots[kind]) for kind in self.tables.classes.numbered]
            for table, column in zip(tables.values(), zip(*found)):
                cases = [[number, member] for number, member in enumerate(column) if member]
                table.append([self.tables.constant(name), cases])
        return tables

    def find(self, kind: Class, name: str, slots: list[str]) -> tuple[Any, Any]:
        """What `name` is in an instance, and in the class itself; or None."""
        plain, _, after = name.partition(" after ")
        value = self._value(kind, plain, after)
        if name == "_vars_":
            value = kind.find("_fields_") if traits.has_only_fields(kind, slots) else NATIVE
        member = None
        if value is not MISSING and not isinstance(value, MemberDescriptorType):
            member = self._member(kind, plain, value)
        if name in slots:
            word = OWN_WORDS.get(kind.base, 0) + slots.index(name)
            default = member and member.get("Value")
            member = {"Slot": {"word": word, "default": default, "is_frozen": kind.is_frozen}}
        return member if _has_instances(kind) else None, self._static(kind, plain, value)

    def _value(self, kind: Class, name: str, after: str) -> Any:
        """For `super`, `after` is the number of the constant that is the class to skip."""
        if after:
            number, _ = self.tables.constants.entries[int(after)]["Type"]
            return kind.find(name, self.tables.classes.numbered[number].real)
        if name == "_style_":
            return traits.style(kind)
        if name == "_counts_":
            return kind.find("__missing__") is Counter.__missing__ or MISSING
        if name == "_is_users_":
            return kind.is_users or MISSING
        value = kind.find(name)
        return MISSING if value is NATIVE and name in LEFT_TO_RUNTIME else value

    def _member(self, kind: Class, name: str, value: Any) -> dict[str, Any]:
        define, constant = self.tables.define, self.tables.constant
        try:
            if isinstance(value, classmethod):
                return {"ClassMethod": define(value.__func__)}
            if isinstance(value, staticmethod):
                return {"Value": constant(value.__func__)}
            if isinstance(value, property):
                return {"Property": [define(value.fget), value.fset and define(value.fset)]}
            if isinstance(value, FunctionType) or hasattr(value, "cache_info"):
                return {"Method": define(value)}
            if value is not NATIVE and not hasattr(type(value), "__get__"):
                return {"Value": constant(value)}
            owner = kind.real.__name__
            lacked = f"vars({owner})" if name == "_vars_" else f"{owner}.{name}"
            reason = f"it uses `{lacked}`, which the compiler lacks; do without"
            if name == "_style_":
                reason = f"a move holds a `{owner}`, which has no text; give its class a __str__"
        except UnsupportedError as error:
            reason = str(error)
        return {"Unsupported": constant(reason)}

    def _static(self, kind: Class, name: str, value: Any) -> dict[str, Any] | None:
        if name in ("__name__", "__qualname__"):
            value = getattr(kind.real, name)
        elif name in kind.enum_attributes:
            value = kind.enum_attributes[name]
        elif isinstance(value, classmethod) or (kind.is_users and not name.endswith("__")):
            is_for_instances = isinstance(value, (FunctionType, property, MemberDescriptorType))
            is_shared = not (is_for_instances or value is MISSING or value is NATIVE)
            return self._member(kind, name, value) if is_shared else None
        else:
            return None
        return {"Value": self.tables.constants.held(value)}


def _has_instances(kind: Class) -> bool:
    return kind.real is not Internal and (kind.real in FIRST_CLASSES or not kind.refusal)


def _constructor(kind: Class) -> FunctionType:
    new = kind.find("__new__")
    function = getattr(new, "__func__", new)
    if isinstance(function, FunctionType) and not kind.refusal and kind.real not in NEVER_CALLED:
        return function
    return generated.refuser(kind.refusal or f"it calls `{qualified_name(kind.real)}`; do without")
