"""`dict`, its views and its relatives. `Counter` is compiled from the library's own source."""

from __future__ import annotations

import collections
from typing import Any

from ludometer._runtime.prelude import native, operators, sets
from ludometer._runtime.prelude.iteration import ensure_unchanged
from ludometer._runtime.prelude.marks import ABSENT, replaces
from ludometer._runtime.prelude.objects import Object, Ordered

KEYS: Any = type({}.keys())
VALUES: Any = type({}.values())
ITEMS: Any = type({}.items())


def _places(mapping: Any, token: Any) -> Any:
    index = 0
    native.pay_for(native.length(mapping))
    while native.is_paid_for():
        ensure_unchanged(mapping, token)
        if not native.has_index(mapping, index):
            return
        yield index
        index = native.int_add(index, 1)


def _keys(given: Any, token: Any) -> Any:
    mapping = native.dict(given)
    for place in _places(mapping, token):
        yield native.item(mapping, place)


def _values(given: Any, token: Any) -> Any:
    mapping = native.dict(given)
    for place in _places(mapping, token):
        yield native.value_at(mapping, place)


def _items(given: Any, token: Any) -> Any:
    mapping = native.dict(given)
    for place in _places(mapping, token):
        yield native.item(mapping, place), native.value_at(mapping, place)


def update(target: Any, source: Any) -> None:
    if native.is_dict(source):
        native.update_dict(target, source)
    elif native.has(source, "keys"):
        native.give_up()
    else:
        for key, value in source:
            native.dict_set(target, key, value)


@replaces(dict)
class Dict(Ordered):
    def __new__(cls: Any, /, *arguments: Any, **named: Any) -> Any:
        return Object.__new__(cls, *arguments, **named)

    def __init__(self, source: Any = (), /, **named: Any) -> None:
        update(self, source)
        native.add_keywords(self, named)

    @classmethod
    def fromkeys(cls: Any, keys: Any, value: Any = None) -> Any:
        mapping = cls()
        for key in keys:
            mapping[key] = value
        return mapping

    def __iter__(self) -> Any:
        return _keys(self, native.token_of(self))

    def keys(self) -> Any:
        return native.record(KEYS, self)

    def values(self) -> Any:
        return native.record(VALUES, self)

    def items(self) -> Any:
        return native.record(ITEMS, self)

    def get(self, key: Any, default: Any = None, /) -> Any:
        return operators.look_up(self, key, default)

    def setdefault(self, key: Any, default: Any = None, /) -> Any:
        own = native.real(key)
        value = operators.look_up(self, own)
        if value is not ABSENT:
            return value
        native.dict_set(self, own, default)
        return default

    def pop(self, key: Any, default: Any = ABSENT, /) -> Any:
        value = native.dict_pop(self, key, default)
        if value is ABSENT:
            raise KeyError(key)
        return value

    def popitem(self) -> Any:
        return _pop_entry(self, native.length(self) - 1)

    def update(self, source: Any = (), /, **named: Any) -> None:
        update(self, source)
        native.add_keywords(self, named)

    def copy(self) -> Any:
        return native.copy_dict(self)

    def clear(self) -> None:
        native.clear_dict(self)

    def __ior__(self, source: Any) -> Any:
        update(self, source)
        return self


def _pop_entry(mapping: Any, place: Any) -> Any:
    if not native.length(mapping):
        raise native.blank(KeyError)
    key = native.item(native.dict(mapping), place)
    return key, native.dict_pop(mapping, key, None)


@replaces(collections.defaultdict)
class DefaultDict:
    __slots__ = ("default_factory",)

    def __init__(self, factory: Any = None, source: Any = (), /, **named: Any) -> None:
        self.default_factory = factory if factory is None or callable(factory) else native.give_up()
        update(self, source)
        native.add_keywords(self, named)

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        value = self.default_factory()
        native.dict_set(self, key, value)
        return value

    def copy(self) -> Any:
        return native.shallow_copy(self)

    def __or__(self, other: Any) -> Any:
        return native.give_up()

    __ror__ = __or__

    def __repr__(self) -> Any:
        return native.unwritten()


@replaces(collections.OrderedDict)
class OrderedDict(Dict):
    def move_to_end(self, key: Any, last: Any = True) -> None:
        value = self.pop(key)
        later = {} if last else native.copy_dict(self)
        if later:
            native.clear_dict(self)
        native.dict_set(self, key, value)
        native.update_dict(self, later)

    def popitem(self, last: Any = True) -> Any:
        return _pop_entry(self, native.length(self) - 1 if last else 0)

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, collections.OrderedDict):
            return NotImplemented
        return list(self.items()) == list(other.items())

    copy = DefaultDict.copy
    __or__ = __ror__ = DefaultDict.__or__
    __repr__ = DefaultDict.__repr__


@replaces(collections.Counter.most_common)
def _most_common(counts: Any, n: Any = None) -> Any:
    ranked = sorted(counts.items(), key=lambda entry: entry[1], reverse=True)
    return ranked if n is None else ranked[: max(n, 0)]


@replaces(getattr(collections, "_count_elements", None))
def _count_elements(counts: Any, items: Any) -> None:
    for item in items:
        key = native.real(item)
        native.dict_set(counts, key, operators.look_up(counts, key, 0) + 1)


class View:
    __slots__ = ("_mapping",)
    _mapping: Any

    def __len__(self) -> Any:
        return native.length(self._mapping)


@replaces(VALUES)
class Values(View):
    def __iter__(self) -> Any:
        return _values(self._mapping, native.token_of(self._mapping))

    def __contains__(self, item: Any) -> Any:
        return item in iter(self)


def _is_setlike(value: Any) -> Any:
    return native.is_set(value) or isinstance(value, (KEYS, ITEMS))


def _to_set(items: Any) -> Any:
    is_plain = isinstance(items, KEYS) and native.is_plain_dict(items._mapping)
    return set(items._mapping if is_plain else items)


def _is_within(small: Any, large: Any) -> Any:
    return all(item in large for item in small)


class SetView(View):
    def __sub__(self, other: Any) -> Any:
        return sets.subtract(_to_set(self), other)

    def __rsub__(self, other: Any) -> Any:
        return sets.subtract(_to_set(other), self)

    def __or__(self, other: Any) -> Any:
        return sets.update(_to_set(self), other)

    def __ror__(self, other: Any) -> Any:
        return sets.update(_to_set(other), self)

    def __and__(self: Any, other: Any) -> Any:
        if type(other) is set and len(self) <= len(other):
            return other.intersection(self)
        is_swapped = isinstance(other, (KEYS, ITEMS)) and len(other) > len(self)
        small, large = (self, other) if is_swapped else (other, self)
        return {item for item in small if item in large}

    __rand__ = __and__

    def isdisjoint(self: Any, other: Any) -> Any:
        return not any(item in self for item in other)

    def __eq__(self, other: Any) -> Any:
        return _is_setlike(other) and len(self) == len(other) and _is_within(self, other)

    def __le__(self, other: Any) -> Any:
        return _is_within(self, other) if _is_setlike(other) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return _is_within(other, self) if _is_setlike(other) else NotImplemented


@replaces(KEYS)
class Keys(SetView):
    # `reversed` takes a snapshot, which would miss a change to a value.
    _has_order_ = True

    def __iter__(self) -> Any:
        return Dict.__iter__(self._mapping)

    def __contains__(self, key: Any) -> Any:
        return key in native.dict(self._mapping)


@replaces(ITEMS)
class Items(SetView):
    def __iter__(self) -> Any:
        return _items(self._mapping, native.token_of(self._mapping))

    def __contains__(self, item: Any) -> Any:
        if not (native.is_tuple(item) and len(item) == 2):
            return False
        value = native.dict_get(self._mapping, item[0], ABSENT)
        return value is not ABSENT and value in (item[1],)
