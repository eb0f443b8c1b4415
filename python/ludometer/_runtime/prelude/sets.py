"""`set` and `frozenset`. Each method takes CPython's own steps, as they decide the order."""

from __future__ import annotations

from typing import Any

from ludometer._runtime.prelude import native
from ludometer._runtime.prelude.iteration import each
from ludometer._runtime.prelude.marks import outlined, replaces
from ludometer._runtime.prelude.objects import Object


def update(target: Any, items: Any) -> Any:
    if native.is_virtual(items):
        for item in items:
            native.set_add(target, item)
    elif native.is_set(items) or native.is_plain_dict(items):
        native.update_set(target, items)
    else:
        _add_each(target, items)
    return target


@outlined
def _add_each(target: Any, items: Any) -> None:
    for item in items:
        native.set_add(target, item)


def _as_set(items: Any) -> Any:
    return items if native.is_set(items) else update(native.blank(set), items)


@outlined
def _discard_each(target: Any, items: Any) -> None:
    for item in items:
        native.set_discard(target, item)
    # That may shrink the table.
    native.subtract(target, ())


def subtract(target: Any, items: Any) -> Any:
    if not native.is_virtual(items) and native.is_container(items):
        native.subtract(target, items)
    else:
        _discard_each(target, items)
    return target


def _intersection(own: Any, other: Any) -> Any:
    if native.is_set(other):
        return native.intersection(own, other)
    shared = native.blank(frozenset if isinstance(own, frozenset) else set)
    return update(shared, (item for item in other if item in own))


class Queries:
    def __iter__(self) -> Any:
        return each(self)

    def __contains__(self, item: Any) -> Any:
        return native.contains(self, item)

    def union(self, *others: Any) -> Any:
        result = native.copy_set(self)
        for other in others:
            if native.is_virtual(other) or not native.same(other, self):
                update(result, other)
        return result

    def intersection(self, *others: Any) -> Any:
        result = self if len(others) else native.copy_set(self)
        for other in others:
            result = _intersection(result, other)
        return result

    def difference(self, *others: Any) -> Any:
        result = None
        for other in others:
            if result is not None:
                subtract(result, other)
            elif native.is_set(other) or native.is_plain_dict(other):
                result = native.difference(self, other)
            else:
                result = subtract(native.copy_set(self), other)
        return native.copy_set(self) if result is None else result

    def symmetric_difference(self, other: Any) -> Any:
        result = update(native.blank(frozenset if isinstance(self, frozenset) else set), other)
        native.toggle(result, self)
        return result

    def issubset(self: Any, other: Any) -> Any:
        return self <= _as_set(other)

    def issuperset(self: Any, other: Any) -> Any:
        return self >= _as_set(other)

    def isdisjoint(self, other: Any) -> Any:
        return not any(item in self for item in other)


@replaces(frozenset)
class Frozenset(Queries):
    def __new__(cls, items: Any = (), /) -> Any:
        if cls is not frozenset:
            native.give_up()
        if not native.is_virtual(items) and native.belongs_to(items, frozenset):
            return items
        return update(native.blank(frozenset), items)

    def copy(self) -> Any:
        return self


@replaces(set)
class Set(Queries):
    def __new__(cls: Any, /, *arguments: Any, **named: Any) -> Any:
        return Object.__new__(cls, *arguments, **named)

    def __init__(self, items: Any = (), /) -> None:
        if native.length(self):
            native.clear_set(self)
        update(self, items)

    def add(self, item: Any) -> None:
        native.set_add(self, item)

    def discard(self, item: Any) -> None:
        native.set_discard(self, item)

    def remove(self, item: Any) -> None:
        if not native.set_discard(self, item):
            raise KeyError(item)

    def pop(self) -> Any:
        return native.set_pop(self)

    def clear(self) -> None:
        native.clear_set(self)

    def copy(self) -> Any:
        return native.copy_set(self)

    def update(self, *others: Any) -> None:
        for other in others:
            update(self, other)

    def difference_update(self, *others: Any) -> None:
        for other in others:
            subtract(self, other)

    def intersection_update(self, *others: Any) -> None:
        native.take_table(self, self.intersection(*others))

    def symmetric_difference_update(self, other: Any) -> None:
        native.toggle(self, native.give_up() if native.is_dict(other) else _as_set(other))

    def __ior__(self, other: Any) -> Any:
        return update(self, other) if native.is_set(other) else NotImplemented

    def __isub__(self, other: Any) -> Any:
        return subtract(self, other) if native.is_set(other) else NotImplemented

    def __iand__(self, other: Any) -> Any:
        if not native.is_set(other):
            return NotImplemented
        self.intersection_update(other)
        return self

    def __ixor__(self, other: Any) -> Any:
        if not native.is_set(other):
            return NotImplemented
        native.toggle(self, other)
        return self
