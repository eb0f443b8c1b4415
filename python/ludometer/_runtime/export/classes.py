"""What each attribute of a class is, with the prelude's stand-ins for Python's own classes."""

from __future__ import annotations

import abc
import dataclasses
import enum
import operator
import typing
from collections import Counter, deque
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property, reduce
from types import FunctionType, MemberDescriptorType, SimpleNamespace
from typing import Any

from ludometer._runtime.export import generated
from ludometer._runtime.export.sources import Sources
from ludometer._runtime.export.unsupported import qualified_name
from ludometer._runtime.prelude.marks import STAND_INS

# The class has no such attribute.
MISSING: Any = object()
# It has one with no source to compile, which the runtime may or may not provide.
NATIVE: Any = object()

# Compiled code goes straight to a container's items, so a subclass may not replace these.
DIRECT = ("__iter__", "__len__", "__bool__", "__contains__", "__getitem__", "__setitem__")
UNSUPPORTED = ("__getattr__", "__getattribute__", "__setattr__", "__del__", "__new__", "__index__")
CONTAINERS = {"Tuple": tuple, "List": (list, deque), "Dict": dict, "Set": (set, frozenset)}
# The words of a container's header that come before its slots.
OWN_WORDS = {"Tuple": 1, "List": 2, "Dict": 4, "Set": 4}
EMPTY_BASES = (abc.ABC, typing.Generic, typing.Protocol)
MOST_FLAGS = 256
METACLASSES = (type, abc.ABCMeta, enum.EnumMeta, type(typing.Protocol))


def _has_stand_in(real: type) -> bool:
    """A function that stands in for a class, as for `map`, tells nothing about its instances."""
    return isinstance(STAND_INS.get(real), type)


@cache
def _names_of_stand_in(real: type) -> dict[str, Any]:
    bases = reversed(STAND_INS[real].__mro__[:-1])
    return {name: value for base in bases for name, value in vars(base).items()}


class Class:
    def __init__(self, real: Any, sources: Sources) -> None:
        self.real, self.sources = real, sources
        self.is_enum = issubclass(real, enum.Enum)
        self.is_users = self._is_users(real)
        # The attributes that its instances among the constants have.
        self.seen_fields: dict[str, None] = {}
        self._found: dict[tuple[str, Any], Any] = {}

    def _is_users(self, real: type) -> bool:
        # What a call has made may have the library's module.
        is_made = "_fields" in vars(real) or bool(vars(real).get("_member_names_"))
        is_record = dataclasses.is_dataclass(real) or real is SimpleNamespace
        return is_made or is_record or real.__module__ in self.sources.script.modules

    def _is_readable(self, real: type) -> bool:
        return self._is_users(real) or real is Counter

    def _is_users_method(self, value: Any) -> bool:
        return self.sources.is_users(getattr(value, "__func__", value))

    def is_subclass(self, parent: Class) -> bool:
        try:
            return issubclass(self.real, parent.real)
        except TypeError:
            return parent.real in self.real.__mro__

    @cached_property
    def base(self) -> str:
        """How its instances are laid out."""
        if self.is_enum:
            return "MixedEnum" if issubclass(self.real, (int, str)) else "Enum"
        kinds: Mapping[str, Any] = CONTAINERS
        return next((name for name in kinds if issubclass(self.real, kinds[name])), "Object")

    @cached_property
    def bases(self) -> list[Any]:
        """In the order in which they are searched."""
        bases = [it for it in self.real.__mro__ if it not in EMPTY_BASES]
        if self.is_enum:
            mixed = [it for it in bases if it in (int, str, object)]
            library = [it for it in bases if it in (enum.Flag, enum.Enum)]
            return [*filter(self._is_users, bases), *library, *mixed]
        if issubclass(self.real, BaseException):
            return [it for it in bases if _has_stand_in(it) or self._is_users(it)]
        return bases

    @property
    def has_dict(self) -> bool:
        has_room = any("__dict__" in vars(it) for it in self.real.__mro__)
        return has_room and self.is_users and self.base != "Tuple"

    @property
    def is_frozen(self) -> bool:
        parameters = getattr(self.real, "__dataclass_params__", None)
        return self.real is range or self.is_enum or bool(parameters and parameters.frozen)

    @cached_property
    def refusal(self) -> str | None:
        """Why it can have no instances, if it cannot."""
        if _has_stand_in(self.real):
            return None
        if strange := self._strange_base():
            return f"it uses `{qualified_name(strange)}`; use plain classes, containers and numbers"
        title = f"the class {self.real.__name__}"
        barred = [*UNSUPPORTED, *DIRECT * (self.base in OWN_WORDS)]
        barred += ["__init__"] * (self.base == "Tuple")
        for name in () if self.is_enum else barred:
            if any(self._is_users_method(vars(it).get(name)) for it in self.bases):
                return f"{title} has `{name}`; give it an ordinary method instead"
        if getattr(self.real, "__abstractmethods__", ()):
            return f"{title} is abstract; give it its missing methods"
        return None

    @property
    def _flags(self) -> int:
        """All the bits that a member may have."""
        members = self.real.__members__.values() if issubclass(self.real, enum.Flag) else ()
        return reduce(
            operator.or_, (it.value if it.value >= 0 else MOST_FLAGS for it in members), 0
        )

    def _strange_base(self) -> Any:
        real = self.real
        strange = [it for it in self.bases if not _has_stand_in(it) and not self._is_readable(it)]
        if not self.is_enum:
            sealed = (int, float, complex, str, deque, SimpleNamespace)
            strange += [it for it in sealed if issubclass(real, it)]
        elif real._member_type_ not in (object, int, str) or self._flags >= MOST_FLAGS:
            strange.append(real.__bases__[0])
        if type(real) not in METACLASSES:
            strange.append(type(real))
        return next(iter(strange), None)

    def find(self, name: str, after: Any = None) -> Any:
        """What the class has under `name`; or for `super`, the first of its bases `after` one."""
        if (name, after) not in self._found:
            bases = self.bases
            if after is not None:
                bases = bases[bases.index(after) + 1 :] if after in bases else []
            found = (self._find_in(real, name) for real in bases)
            self._found[name, after] = next((it for it in found if it is not MISSING), MISSING)
        return self._found[name, after]

    def owner_of(self, name: str) -> Any:
        return next((it for it in self.bases if self._find_in(it, name) is not MISSING), object)

    def _find_in(self, real: Any, name: str) -> Any:
        if _has_stand_in(real):
            value = _find_in_stand_in(real, name)
            if not (self.is_enum and real in (int, str) and isinstance(value, FunctionType)):
                return value
            return generated.on_value(value) if name[0] != "_" or name == "__iter__" else NATIVE
        if not self._is_readable(real):
            return NATIVE if name in vars(real) else MISSING
        value, is_dataclass = vars(real).get(name, MISSING), "__dataclass_fields__" in vars(real)
        if self._is_users_method(value) and not (self.is_enum and name == "__new__"):
            return value
        if isinstance(value, cached_property):
            return generated.of_cached_property(real, name, value.func)
        if isinstance(value, FunctionType) and value.__globals__.get("__name__") == "functools":
            return generated.of_ordering(value) or NATIVE
        if is_dataclass and name in ("_fields_", "_replace_", "_shown_"):
            return generated.of_dataclass(real, name)
        if value is MISSING or (self.is_enum and name.startswith("__")):
            return MISSING
        if "_fields" in vars(real) and issubclass(real, tuple) and not _is_plain_value(value):
            return generated.of_named_tuple(real, name) or NATIVE
        if is_dataclass and isinstance(value, FunctionType) and name.startswith("__"):
            return generated.of_dataclass(real, name) or NATIVE
        return value

    @cached_property
    def enum_attributes(self) -> dict[str, Any]:
        """An enum's members by name, and the tables of them that the prelude reads."""
        if not self.is_enum:
            return {}
        real, by_name = self.real, dict(self.real.__members__)
        for bits in range(min(self._flags, MOST_FLAGS) + 1) if self._flags else ():
            # A combination is a member once it has been asked for.
            with suppress(ValueError):
                real(bits & self._flags)
        has_missing = any("_missing_" in vars(it) for it in self.bases if self._is_users(it))
        is_whole = len(real._value2member_map_) >= len(real) and not has_missing
        return by_name | {
            "_members_": tuple(real),
            "_by_value_": real._value2member_map_ if is_whole else None,
            "_member_map_": by_name,
            "__members__": by_name,
        }

    def may_store(self, name: str) -> bool:
        return not isinstance(self.find(name), property)

    def slots(self, stored: Mapping[str, Mapping[str, None]]) -> list[str]:
        """`stored` has the names that each class's methods set on `self`."""
        names: list[str] = []
        if dataclasses.is_dataclass(self.real) and self.base == "Object":
            # The runtime compares a run of slots.
            names += [field.name for field in dataclasses.fields(self.real) if field.compare]
        for real in reversed(self.bases):
            if _has_stand_in(real):
                names += _names_of_stand_in(real).get("__slots__", ())
            else:
                names += [
                    it for it in vars(real) if isinstance(vars(real)[it], MemberDescriptorType)
                ]
            if dataclasses.is_dataclass(real):
                names += [field.name for field in dataclasses.fields(real)]
            if self.has_dict:
                names += stored.get(real.__name__, ())
        return list(filter(self.may_store, dict.fromkeys([*names, *self.seen_fields])))


def _find_in_stand_in(real: type, name: str) -> Any:
    value = _names_of_stand_in(real).get(name)
    if value is not None and name not in ("__dict__", "__doc__", "__slots__"):
        return value
    is_inherited = name == "__new__" or real is enum.Enum
    return NATIVE if name in vars(real) and not is_inherited else MISSING


def _is_plain_value(value: Any) -> bool:
    return isinstance(value, property) or not (hasattr(value, "__get__") or callable(value))
