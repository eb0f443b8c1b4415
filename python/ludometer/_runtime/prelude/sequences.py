"""`list`, `tuple`, `deque` and `range`."""

from __future__ import annotations

from collections import deque
from typing import Any

from ludometer._runtime.prelude import native
from ludometer._runtime.prelude.iteration import extend, to_list, to_sequence, to_tuple
from ludometer._runtime.prelude.marks import ABSENT, replaces
from ludometer._runtime.prelude.objects import Comparable, Object, Ordered
from ludometer._runtime.prelude.operators import as_index


def get_slice(whole: Any, start: Any, stop: Any, step: Any) -> Any:
    if step is None and native.is_sequence(whole):
        first, end = 0 if start is None else start, native.length(whole) if stop is None else stop
        return native.part_of(whole, as_index(first), as_index(end))
    if not native.is_range(whole):
        return native.slice_of(whole, start, stop, step)
    if start is None and stop is None and step == -1:
        last = whole.start + (len(whole) - 1) * whole.step
        return range(last, whole.start - whole.step, -whole.step)
    return native.give_up()


def set_slice(items: Any, whole: Any, start: Any, stop: Any, step: Any) -> None:
    """With no `items`, it deletes."""
    native.set_slice(whole, (start, stop, step), None if items is ABSENT else to_list(items))


def _keys_of(listed: Any, key: Any) -> Any:
    """CPython empties a list while it sorts it, and a key may see that."""
    items = native.list_from(listed)
    native.clear_list(listed)
    try:
        return [key(item) for item in items]
    finally:
        native.extend(native.give_up() if listed else listed, items)


def _pop(listed: Any, index: Any) -> Any:
    if native.is_constant(index) and listed:
        if native.same(index, 0):
            return native.pop_first(listed)
        if native.same(index, -1):
            return native.pop_last(listed)
    native.sometimes()
    return native.pop_at(listed, as_index(index))


class Searchable(Ordered):
    def index(self, item: Any, start: Any = 0) -> Any:
        place = native.find(to_sequence(self), item, start if start >= 0 else native.give_up())
        if place < 0:
            raise native.blank(ValueError)
        return place

    def count(self, item: Any) -> Any:
        return native.count_of(to_sequence(self), item)


@replaces(tuple)
class Tuple(Searchable, Comparable):
    def __new__(cls, items: Any = ()) -> Any:
        return to_tuple(items) if cls is tuple else native.tuple_from(cls, to_sequence(items))


class Changeable(Searchable):
    def _changing(self) -> Any:
        return self

    def insert(self, index: Any, item: Any) -> None:
        native.insert(self, index, item)

    def remove(self, item: Any) -> None:
        native.pop_at(self._changing(), self.index(item))

    def clear(self) -> None:
        native.clear_list(self._changing())

    def reverse(self) -> None:
        native.reverse(self._changing())


@replaces(list)
class List(Changeable):
    def __new__(cls: Any, /, *arguments: Any, **named: Any) -> Any:
        if cls is list and len(arguments) == 1:
            return to_list(*arguments, **named)
        return Object.__new__(cls, *arguments, **named)

    def __init__(self, items: Any = (), /) -> None:
        native.clear_list(self)
        extend(self, items)

    def append(self, item: Any, /) -> None:
        native.append(self, item)

    def extend(self, items: Any) -> None:
        extend(self, items)

    def pop(self, index: Any = -1, /) -> Any:
        return _pop(self, index)

    def copy(self) -> Any:
        return native.list_from(self)

    def sort(self: Any, *, key: Any = None, reverse: Any = False) -> None:
        native.sort(self, self if key is None else _keys_of(self, key), bool(reverse))

    def __iadd__(self, items: Any) -> Any:
        extend(self, items)
        return self

    def __imul__(self: Any, times: Any) -> Any:
        self[:] = self * times
        return self


@replaces(deque)
class Deque(Changeable):
    # Each change drops the token, as the runtime does for a dict or a set.
    __slots__ = ("maxlen", "_token_")
    maxlen: Any

    def __new__(cls, iterable: Any = (), maxlen: Any = None) -> Any:
        own = native.blank(deque if cls is deque else native.give_up())
        own.maxlen = maxlen if maxlen is None or as_index(maxlen) >= 0 else native.give_up()
        own._token_ = 0
        own.extend(iterable)
        return own

    def _changing(self) -> Any:
        self._token_ = 0
        return self

    def _is_too_long(self) -> Any:
        return self.maxlen is not None and native.length(self) > self.maxlen

    def append(self, item: Any) -> None:
        native.append(self._changing(), item)
        if self._is_too_long():
            native.pop_at(self, 0)

    def appendleft(self, item: Any) -> None:
        native.insert(self._changing(), 0, item)
        if self._is_too_long():
            native.pop_at(self, -1)

    def insert(self, index: Any, item: Any) -> None:
        native.insert(self._changing() if self.maxlen is None else native.give_up(), index, item)

    def extend(self, items: Any) -> None:
        for item in native.give_up() if native.same(items, self) else items:
            self.append(item)

    def extendleft(self, items: Any) -> None:
        for item in native.give_up() if native.same(items, self) else items:
            self.appendleft(item)

    def pop(self) -> Any:
        return _pop(self._changing(), -1)

    def popleft(self) -> Any:
        return _pop(self._changing(), 0)

    def rotate(self: Any, steps: Any = 1) -> None:
        for _ in range(-steps % len(self._changing()) if self else 0):
            native.append(self, native.pop_at(self, 0))

    def copy(self: Any) -> Any:
        return deque(self, self.maxlen)

    def __iadd__(self, items: Any) -> Any:
        self.extend(items)
        return self

    def __repr__(self: Any) -> str:
        limit = "" if self.maxlen is None else f", maxlen={self.maxlen}"
        return f"deque({list(self)}{limit})"


@replaces(range)
class Range:
    __slots__ = ("start", "stop", "step")
    start: int
    stop: int
    step: int
    _has_order_ = True

    def __new__(cls, first: Any, stop: Any = ABSENT, step: Any = 1, /) -> Any:
        if not native.is_int(stop) and stop is ABSENT:
            return native.record(range, 0, as_index(first), 1)
        step = as_index(step)
        # A loop steps beyond its end.
        if not (native.is_constant(step) and -1 <= step <= 1):
            native.int(as_index(stop) + step)
        return native.record(range, as_index(first), as_index(stop), step or native.give_up())

    def __iter__(self) -> Any:
        at, stop, step = self.start, self.stop, self.step
        span = native.int_sub(stop, at) if native.below(0, step) else native.int_sub(at, stop)
        if not native.below(0, span):
            return
        native.pay_for(span)
        while native.below(at, stop) if native.below(0, step) else native.below(stop, at):
            native.is_paid_for()
            yield at
            at = native.int_add(at, step)

    def __len__(self) -> int:
        return max(0, -((self.start - self.stop) // self.step))

    def __contains__(self, item: Any) -> Any:
        if not native.is_int(item):
            return item in list(self)
        start, stop, step = self.start, self.stop, self.step
        is_between = start <= item < stop if step > 0 else stop < item <= start
        return is_between and (step == 1 or (item - start) % step == 0)

    def __getitem__(self, index: Any) -> int:
        place: int = as_index(index) + len(self) * (index < 0)
        if not 0 <= place < len(self):
            raise native.blank(IndexError)
        return self.start + place * self.step

    def index(self, item: Any) -> Any:
        return list(self).index(item)

    def __eq__(self, other: Any) -> Any:
        return native.is_range(other) and list(self) == list(other)

    def __hash__(self) -> Any:
        return native.give_up()
