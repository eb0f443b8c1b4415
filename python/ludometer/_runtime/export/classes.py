"""What each attribute of a class is, with the prelude's stand-ins for Python's own classes."""

from __future__ import annotations

import abc
import dataclasses
import enum
import typing
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from types import FunctionType, MemberDescriptorType
from typing import Any

from ludometer._runtime.export import generated
from ludometer._runtime.export.sources import LIBRARY, Sources
from ludometer._runtime.faults import place_of_function
from ludometer._runtime.prelude.marks import STAND_INS
from ludometer._runtime.prelude.objects import Comparable, Enum, Ordered

# The class has no such attribute; or has one that only the runtime can do, or that nothing can.
MISSING: Any = object()
NATIVE: Any = object()

OPERATORS = [
    "add",
    "sub",
    "mul",
    "truediv",
    "floordiv",
    "mod",
    "pow",
    "lshift",
    "rshift",
    "and",
    "or",
    "xor",
]
HOOKS = [
    f"__{name}__"
    for name in [
        "eq",
        "ne",
        "hash",
        "bool",
        "len",
        "contains",
        "getitem",
        "setitem",
        "delitem",
        "missing",
        "str",
        "repr",
        "format",
    ]
    + ["lt", "gt", "le", "ge"]
    + [form + operator for form in ("", "r", "i") for operator in OPERATORS]
]
# Compiled code goes straight to a container's items, so a subclass may not replace these.
DIRECT = ("__iter__", "__len__", "__bool__", "__contains__", "__getitem__", "__setitem__")
UNSUPPORTED = ("__getattr__", "__getattribute__", "__setattr__", "__del__", "__new__", "__index__")
COPYING = (
    "__copy__",
    "__deepcopy__",
    "__reduce__",
    "__reduce_ex__",
    "__getstate__",
    "__setstate__",
)
CONTAINERS = {
    tuple: "Tuple",
    list: "List",
    deque: "List",
    dict: "Dict",
    set: "Set",
    frozenset: "Set",
}
OWN_WORDS = {"Tuple": 1, "List": 2, "Dict": 3, "Set": 3}
# The prelude gives these to a class only so that a file can name them.
NEVER_HOOKS = [*vars(Ordered).values(), *vars(Comparable).values()]
EMPTY_BASES = (abc.ABC, typing.Generic, typing.Protocol)
METACLASSES = (type, abc.ABCMeta, enum.EnumMeta, type(typing.Protocol))


def names_of_stand_in(kind: type) -> dict[str, Any]:
    bases = reversed(STAND_INS[kind].__mro__[:-1])
    return {name: value for base in bases for name, value in vars(base).items()}


class Class:
    def __init__(self, real: Any, sources: Sources, users_modules: set[str]) -> None:
        self.real, self.sources, self.users_modules = real, sources, users_modules
        self.is_enum = issubclass(real, enum.Enum)
        self.is_users = self._is_users(real)
        self.found: dict[tuple[str, Any], Any] = {}
        # The attributes that its instances among the constants have.
        self.seen_fields: dict[str, None] = {}

    def _is_users(self, kind: type) -> bool:
        # A named tuple, or an enum that a call makes, may have the library's module.
        is_made = "_fields" in vars(kind) or bool(vars(kind).get("_member_names_"))
        return kind.__module__ in self.users_modules or is_made or dataclasses.is_dataclass(kind)

    @cached_property
    def base(self) -> str:
        if self.is_enum:
            return "MixedEnum" if issubclass(self.real, (int, str)) else "Enum"
        return next(
            (name for kind, name in CONTAINERS.items() if issubclass(self.real, kind)), "Object"
        )

    @cached_property
    def bases(self) -> list[Any]:
        """In the order in which they are searched."""
        bases = [it for it in self.real.__mro__ if it not in EMPTY_BASES]
        if self.is_enum:
            mixed = [it for it in bases if it in (int, str, object)]
            return [*filter(self._is_users, bases), enum.Enum, *mixed]
        is_error = issubclass(self.real, BaseException)
        return [it for it in bases if not is_error or it in STAND_INS or self._is_users(it)]

    @cached_property
    def refusal(self) -> str | None:
        """Why it can have no instances, if it cannot."""
        real = self.real
        if real in STAND_INS:
            return None
        strange = [it for it in self.bases if not (it in STAND_INS or self._is_readable(it))]
        strange += [
            it
            for it in (int, float, complex, str, deque)
            if not self.is_enum and issubclass(real, it)
        ]
        if self.is_enum and (
            issubclass(real, enum.Flag) or real._member_type_ not in (object, int, str)
        ):
            strange.append(real.__bases__[0])
        strange += [it for it in [type(real)] if it not in METACLASSES]
        if strange:
            return f"it uses `{strange[0].__module__}.{strange[0].__name__}`; use plain classes and containers"
        barred = (
            UNSUPPORTED
            + (DIRECT if self.base in OWN_WORDS else ())
            + ("__init__",) * (self.base == "Tuple")
        )
        for name in () if self.is_enum else barred:
            if any(
                self.sources.is_users(getattr(it := vars(kind).get(name), "__func__", it))
                for kind in self.bases
            ):
                return f"the class {real.__name__} has `{name}`; give it an ordinary method instead"
        return (
            f"the class {real.__name__} is abstract"
            if getattr(real, "__abstractmethods__", ())
            else None
        )

    def _is_readable(self, kind: type) -> bool:
        return self._is_users(kind) or (kind.__module__ in LIBRARY and kind.__name__ == "Counter")

    def find(self, name: str, after: Any = None) -> Any:
        """What the class has under `name`; or for `super`, the first of its bases `after` one."""
        if (name, after) not in self.found:
            bases = self.bases[self.bases.index(after) + 1 :] if after in self.bases else self.bases
            found = (
                self._find_in(kind, name) for kind in bases if after is None or after in self.bases
            )
            self.found[name, after] = next((it for it in found if it is not MISSING), MISSING)
        return self.found[name, after]

    def _find_in(self, kind: Any, name: str) -> Any:
        if kind in STAND_INS:
            own = names_of_stand_in(kind)
            if (
                name in own
                and name not in ("__dict__", "__doc__", "__slots__")
                and own[name] is not None
            ):
                return own[name]
            is_inherited = name == "__new__" or kind is enum.Enum
            return NATIVE if name in vars(kind) and not is_inherited else MISSING
        if not self._is_readable(kind):
            return NATIVE if name in vars(kind) else MISSING
        value = vars(kind).get(name, MISSING)
        if self.sources.is_users(getattr(value, "__func__", value)) and not (
            self.is_enum and name == "__new__"
        ):
            return value
        if "__dataclass_fields__" in vars(kind) and name in ("_replace_", "_shown_"):
            return generated.of_dataclass(kind, name)
        if value is MISSING or (
            self.is_enum and name.startswith("__") and "_from_" not in str(value)
        ):
            return MISSING
        if isinstance(value, FunctionType) and "_from_" in value.__code__.co_name and name in HOOKS:
            return generated.of_ordering(value)
        if "_fields" in vars(kind) and issubclass(kind, tuple) and not self._is_plain_value(value):
            return generated.of_named_tuple(kind, name) or NATIVE
        if (
            "__dataclass_fields__" in vars(kind)
            and isinstance(value, FunctionType)
            and name.startswith("__")
        ):
            return generated.of_dataclass(kind, name) or NATIVE
        return value

    def _is_plain_value(self, value: Any) -> bool:
        return isinstance(value, property) or not (hasattr(value, "__get__") or callable(value))

    def owner_of(self, name: str) -> Any:
        return next(
            (kind for kind in self.bases if self._find_in(kind, name) is not MISSING), object
        )

    def hooks(self) -> Iterator[tuple[str, Any]]:
        for name in HOOKS:
            method = self.find(name)
            if name == "__format__" and self.is_enum and self.find("__str__") is not Enum.__str__:
                method = generated.write(
                    "def __format__(self, spec): return format(str(self), spec)", {}
                )
                method = method if self.base == "Enum" else Enum.__format__
            is_native = name in DIRECT and (self.base in OWN_WORDS or self.real is str)
            if callable(method) and not is_native and not any(method is it for it in NEVER_HOOKS):
                yield name, method

    def slots(self, stored: dict[str, dict[str, None]]) -> list[str]:
        """`stored` has the names that each class's methods set on `self`."""
        names: dict[str, None] = {}
        for kind in reversed(self.bases):
            if kind in STAND_INS:
                names.update(dict.fromkeys(names_of_stand_in(kind).get("__slots__", ())))
            else:
                names.update(
                    {
                        it: None
                        for it, value in vars(kind).items()
                        if isinstance(value, MemberDescriptorType)
                    }
                )
                names.update(dict.fromkeys(it.name for it in self._fields(kind)))
                names.update(stored.get(kind.__name__, {}) if self.has_dict else {})
        names.update(self.seen_fields)
        return [name for name in names if not isinstance(self.find(name), property)]

    @property
    def has_dict(self) -> bool:
        return (
            self.is_users
            and self.base != "Tuple"
            and any("__dict__" in vars(it) for it in self.real.__mro__)
        )

    @staticmethod
    def _fields(kind: Any) -> tuple[dataclasses.Field[Any], ...]:
        return dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()

    @property
    def is_frozen(self) -> bool:
        return self.real is range or getattr(
            getattr(self.real, "__dataclass_params__", 0), "frozen", False
        )

    def comparison(self, slots: list[str]) -> dict[str, Any]:
        def compared(method: str) -> list[int] | None:
            fields = self._fields(self.owner_of(method)) if self.find(method) is NATIVE else None
            is_made = fields is not None and dataclasses.is_dataclass(self.owner_of(method))
            kept = (
                it
                for it in fields or ()
                if (it.compare if it.hash is None or method != "__hash__" else it.hash)
            )
            return (
                [slots.index(it.name) for it in kept] if is_made and self.base == "Object" else None
            )

        equal, ordered, hashed = map(compared, ("__eq__", "__lt__", "__hash__"))
        fields = next((it for it in (equal, ordered, hashed) if it is not None), None)
        # The runtime knows one list of fields.
        is_mixed = any(it not in (None, fields) for it in (ordered, hashed))
        return {
            "fields": fields,
            "is_ordered": ordered is not None and not is_mixed,
            "hashes_fields": hashed is not None,
            "is_unhashable": self.real.__hash__ is None or is_mixed,
            "is_uncopyable": self.is_users
            and any(self.sources.is_users(self.find(it)) for it in COPYING),
        }

    @property
    def style(self) -> Any:
        """How `notation` writes an instance."""
        kind = self.real
        if kind in (int, float, complex, str, bool, type(None)):
            return "text"
        if self.is_enum and place_of_function(kind.__str__) is None:
            return "name"
        if place_of_function(kind.__str__) or place_of_function(kind.__repr__):
            return "text"
        if self.base in OWN_WORDS and kind is not deque:
            return self.base.lower()
        if (
            dataclasses.is_dataclass(kind)
            and kind.__str__ is object.__str__
            and not callable(self.find("__call__"))
        ):
            return "fields"
        return "name" if kind is type else NATIVE
