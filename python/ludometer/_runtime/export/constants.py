"""The objects that a loaded file has, each with a number."""

from __future__ import annotations

import math
import struct
from collections import OrderedDict
from collections.abc import Callable
from types import FunctionType, GeneratorType, MethodType
from typing import Any

from ludometer._runtime.anatomy import fields_of
from ludometer._runtime.export.catalogue import OPAQUE, Catalogue, Slots
from ludometer._runtime.export.classes import Class
from ludometer._runtime.export.set_tables import table_of
from ludometer._runtime.export.stand_ins import StandIns
from ludometer._runtime.export.unsupported import UnsupportedError, used_in_play
from ludometer._runtime.prelude import mappings, native, tools
from ludometer._runtime.prelude.marks import ABSENT

MAX_CONSTANTS = 500_000


class Constants:
    def __init__(
        self,
        classes: Catalogue,
        stand_ins: StandIns,
        define: Callable[[Any], int],
        later: Callable[[Callable[[], None]], None],
    ) -> None:
        """`define` gives the number of a function's definition, and `later` puts work off."""
        self.classes, self.stand_ins, self.define, self.later = classes, stand_ins, define, later
        self.entries: list[Any] = []
        # By `id`, or by value; with the object, so that its `id` stays its own.
        self._numbers: dict[Any, tuple[int, Any]] = {}
        self._opaque: dict[int, tuple[int, Any]] = {}
        # For each object: its entry, its class and its attributes.
        self._instances: list[tuple[dict[str, Any], Class, dict[str, int]]] = []

    def number(self, value: Any) -> int:
        """It raises `UnsupportedError` for a value that compiled code could do nothing with."""
        key = (type(value), value) if type(value) in (int, str) else id(value)
        if key not in self._numbers:
            stand_in = self.stand_ins.of(value)
            number = self._add(self._entry(value)) if stand_in is value else self.number(stand_in)
            self._numbers[key] = number, value
        return self._numbers[key][0]

    def held(self, value: Any) -> int:
        """The number of any value, since a container may hold what nothing can be done with."""
        try:
            return self.number(value)
        except UnsupportedError:
            if id(value) not in self._opaque:
                entry = {"class": OPAQUE, "slots": [], "hash": 0, "contents": "Nothing"}
                self._opaque[id(value)] = self._add({"Object": entry}), value
            return self._opaque[id(value)][0]

    def fill_slots(self, slots: Slots) -> None:
        """Call it once the slots of every class are known."""
        absent = self.number(ABSENT)
        for entry, kind, fields in self._instances:
            entry["slots"] = [fields.get(name, absent) for name in slots[kind]]

    def _add(self, entry: Any) -> int:
        if len(self.entries) == MAX_CONSTANTS:
            raise MemoryError(f"it has over {MAX_CONSTANTS:,} objects at its top level; keep fewer")
        self.entries.append(entry)
        return len(self.entries) - 1

    def _entry(self, value: Any) -> Any:
        kind = type(value)
        if value is ABSENT:
            return "Absent"
        if value is None or value is NotImplemented:
            return str(value)
        if kind is bool:
            return {"Bool": value}
        if kind is int:
            return {"Int": f"{value:x}"}
        if kind is float:
            return {"Floats": [_bits(value)]}
        if kind is complex:
            return {"Floats": [_bits(value.real), _bits(value.imag)]}
        if kind is str and value == value.encode(errors="replace").decode():
            return {"Text": value}
        if kind is native.Primitive:
            return {"Primitive": value.name}
        if kind is FunctionType:
            return {"Def": self.define(value)}
        if kind is MethodType:
            parts = [self.define(value.__func__)]
            self.later(lambda: parts.append(self.held(value.__self__)))
            return {"Method": parts}
        if isinstance(value, type):
            return {"Type": [self.classes.number(value), hash(value)]}
        return {"Object": self._object(value, self.classes[kind])}

    def _object(self, value: Any, kind: Class) -> dict[str, Any]:
        if kind.refusal and kind.is_users:
            raise UnsupportedError(kind.refusal)
        if kind.refusal or kind.real in (str, GeneratorType, tools.COMPARED):
            raise used_in_play(value)
        if kind.real in (mappings.KEYS, mappings.VALUES, mappings.ITEMS):
            raise UnsupportedError("it keeps a view of a dict at its top level; make that a list")
        entry: dict[str, Any] = {"class": self.classes.number(kind.real), "hash": _hash(value)}

        def fill() -> None:
            entry["contents"] = self._contents(value, kind.base)
            fields = {name: self.held(it) for name, it in _attributes(value, kind).items()}
            kind.seen_fields.update(dict.fromkeys(fields))
            self._instances.append((entry, kind, fields))

        self.later(fill)
        return entry

    def _contents(self, value: Any, base: str) -> Any:
        held = self.held
        if base in ("Tuple", "List"):
            return {"Items": list(map(held, value))}
        if base == "Dict":
            pairs = value.items() if isinstance(value, OrderedDict) else dict.items(value)
            return {"Entries": [[held(key), held(it), hash(key)] for key, it in pairs]}
        if base == "Set":
            slots, finger = table_of(value)
            table = [[held(item) if has else None, hashed] for has, item, hashed in slots]
            return {"Table": [table, finger]}
        return "Nothing"


def _attributes(value: Any, kind: Class) -> dict[str, Any]:
    fields = fields_of(value) if kind.is_users else {}
    if kind.is_enum:
        fields = {name: it for name, it in fields.items() if not name.endswith("_")}
        fields |= {"_str_": str(value), "_repr_": repr(value), "_format_": format(value)}
    declared = (name for name in kind.slots({}) if name not in fields and hasattr(value, name))
    return fields | {name: getattr(value, name) for name in declared}


def _bits(number: float) -> int:
    if math.isnan(number):
        raise UnsupportedError("it uses `nan`; use None instead")
    return int.from_bytes(struct.pack("<d", number), "little")


def _hash(value: Any) -> int:
    try:
        return hash(value)
    except Exception:
        return 0
