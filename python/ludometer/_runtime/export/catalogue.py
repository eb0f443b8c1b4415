"""The classes of a program, with their numbers and the slots of their instances."""

from __future__ import annotations

from collections import defaultdict, deque
from types import FunctionType, GeneratorType, SimpleNamespace

from ludometer._runtime.export.classes import Class
from ludometer._runtime.export.sources import Sources

MAX_CLASSES = 128


class Internal:
    """The class of what a file never sees, and of objects that compiled code can only hold."""


# As `compiler/src/value.rs` numbers them, and then the exceptions that the runtime raises.
FIRST_CLASSES = [
    *(int, type(None), bool, bool, Internal, tuple, str, str, str, int, float, complex, tuple),
    *(list, deque, dict, set, frozenset, FunctionType, type, GeneratorType, Internal),
    *(Internal, range, type(NotImplemented), IndexError, KeyError, ValueError, ZeroDivisionError),
]
OPAQUE = 22

Slots = dict[Class, list[str]]


class Catalogue:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._known: dict[type, Class] = {}
        self.numbered = [self[real] for real in FIRST_CLASSES]
        # Of the numbers that a class has, the last is the one for any instance in the heap.
        self._numbers = {real: number for number, real in enumerate(FIRST_CLASSES)}
        # The attributes that each class sets on `self`, and under "" those set on anything.
        self.stored: dict[str, dict[str, None]] = defaultdict(dict)

    def __getitem__(self, real: type) -> Class:
        if real not in self._known:
            self._known[real] = Class(real, self.sources)
        return self._known[real]

    def number(self, real: type) -> int:
        if real not in self._numbers:
            if len(self.numbered) == MAX_CLASSES:
                most = MAX_CLASSES - len(FIRST_CLASSES)
                raise MemoryError(f"it uses over {most} classes; use fewer")
            self._numbers[real] = len(self.numbered)
            self.numbered.append(self[real])
        return self._numbers[real]

    def slots(self) -> Slots:
        """A name that is set only from outside a class may be meant for any."""
        slots = {kind: kind.slots(self.stored) for kind in self.numbered}
        claimed = {name for names in slots.values() for name in names}
        for kind, names in slots.items():
            if kind.has_dict and not kind.is_enum:
                taken = set(names) if kind.real is SimpleNamespace else claimed
                names += [it for it in self.stored[""] if it not in taken and kind.may_store(it)]
        return slots

    def users_names(self) -> list[str]:
        """The ordinary attributes of the file's own classes."""
        own = (it for it in self.slots().items() if it[0].is_users)
        names = dict.fromkeys(name for kind, slots in own for name in [*dir(kind.real), *slots])
        return [name for name in names if name.isidentifier() and not name.endswith("_")]
