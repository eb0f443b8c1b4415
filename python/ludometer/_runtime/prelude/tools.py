"""`itertools`, `functools`, `operator`, `copy` and a few calls of `dataclasses` and `typing`."""

from __future__ import annotations

import copy
import dataclasses
import enum
import functools
import itertools
import operator
import typing
from typing import Any

from ludometer._runtime.prelude import native, operators
from ludometer._runtime.prelude.iteration import item_from, stream, to_list
from ludometer._runtime.prelude.marks import ABSENT, replaces


@replaces(itertools.chain.from_iterable)
def _flatten(iterables: Any) -> Any:
    for items in iterables:
        yield from items


@replaces(itertools.chain)
def _chain(*iterables: Any) -> Any:
    return _flatten(iterables)


@replaces(itertools.count)
def _count(start: Any = 0, step: Any = 1) -> Any:
    while True:
        yield start
        start = start + step


@replaces(itertools.repeat)
def _repeat(item: Any, times: Any = ABSENT) -> Any:
    for _ in itertools.count() if times is ABSENT else range(times):
        yield item


@replaces(itertools.cycle)
def _cycle(iterable: Any) -> Any:
    seen = native.new_list()
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        yield from seen


@replaces(itertools.islice)
def _islice(iterable: Any, first: Any, stop: Any = ABSENT, step: Any = None) -> Any:
    start, stop = (0, first) if stop is ABSENT else (first or 0, stop)
    if start < 0 or (stop is not None and stop < start) or (step is not None and step < 1):
        native.give_up()
    if stop != 0:
        for index, item in enumerate(iterable):
            if index >= start and (step is None or (index - start) % step == 0):
                yield item
            if index + 1 == stop:
                return


@replaces(itertools.takewhile)
def _takewhile(holds: Any, iterable: Any) -> Any:
    for item in iterable:
        if not holds(item):
            return
        yield item


@replaces(itertools.dropwhile)
def _dropwhile(holds: Any, iterable: Any) -> Any:
    is_dropping = True
    for item in iterable:
        is_dropping = is_dropping and bool(holds(item))
        if not is_dropping:
            yield item


@replaces(itertools.filterfalse)
def _filterfalse(holds: Any, items: Any) -> Any:
    return (item for item in items if not (item if holds is None else holds(item)))


@replaces(itertools.compress)
def _compress(data: Any, selectors: Any) -> Any:
    return (item for item, is_kept in zip(data, selectors) if is_kept)


@replaces(itertools.starmap)
def _starmap(function: Any, rows: Any) -> Any:
    return (function(*row) for row in rows)


@replaces(itertools.accumulate)
def _accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Any:
    total = ABSENT if initial is None else initial
    if initial is not None:
        yield total
    for item in iterable:
        total = item if total is ABSENT else total + item if func is None else func(total, item)
        yield total


@replaces(getattr(itertools, "pairwise", None))
def _pairwise(iterable: Any) -> Any:
    before = ABSENT
    for item in iterable:
        if before is not ABSENT:
            yield before, item
        before = item


@replaces(itertools.zip_longest)
def _zip_longest(*columns: Any, fillvalue: Any = None) -> Any:
    return _longest_rows([stream(column) for column in columns], fillvalue)


def _longest_rows(sources: Any, fillvalue: Any) -> Any:
    for index in itertools.count():
        row = [item_from(source, index) for source in sources]
        if all(item is ABSENT for item in row):
            return
        yield tuple([fillvalue if item is ABSENT else item for item in row])


@replaces(itertools.groupby)
def _groupby(iterable: Any, key: Any = None) -> Any:
    """A group takes its items only as it is asked for them, and ends once the next is begun."""
    pairs = ((item if key is None else key(item), item) for item in iterable)
    ahead = label = ABSENT
    number = 0

    def group(own: Any) -> Any:
        nonlocal ahead
        while own == number:
            ahead = next(pairs, None) if ahead is ABSENT else ahead
            if ahead is None or not operators.is_same(label, ahead[0]):
                return
            item, ahead = ahead[1], ABSENT
            yield item

    while True:
        for _ in group(number) if number else ():
            pass
        ahead, number = next(pairs, None) if ahead is ABSENT else ahead, number + 1
        if ahead is None:
            return
        label = ahead[0]
        yield label, group(number)


def _pool(items: Any) -> Any:
    return items if native.surely(native.is_range, items) else to_list(items)


@replaces(itertools.product)
def _product(*iterables: Any, repeat: Any = 1) -> Any:
    if native.is_written(iterables) and native.is_constant(repeat) and len(iterables) * repeat == 2:
        rows = _pool(iterables[0])
        columns = rows if repeat == 2 else _pool(iterables[-1])
        return ((row, column) for row in rows for column in columns)
    return _odometer([to_list(items) for items in iterables] * repeat)


def _odometer(pools: Any) -> Any:
    if not all(pools):
        return
    places, picked = [0] * len(pools), [pool[0] for pool in pools]
    while True:
        yield tuple(picked)
        wheel = len(pools) - 1
        while wheel >= 0 and places[wheel] == len(pools[wheel]) - 1:
            places[wheel], picked[wheel] = 0, pools[wheel][0]
            wheel -= 1
        if wheel < 0:
            return
        places[wheel] += 1
        picked[wheel] = pools[wheel][places[wheel]]


# The size of all batches but the last, as the runtime makes them.
SELECTED_AT_ONCE = 128


def _selections(pool: Any, given: Any, gap: Any) -> Any:
    """Each place is at least `gap` after the one before it."""
    size, number = operators.as_index(given), 0
    while True:
        batch = native.selections(pool, size, gap, number) if size else native.new_list(())
        yield from batch
        if len(batch) < SELECTED_AT_ONCE:
            return
        number += 1


@replaces(itertools.combinations)
def _combinations(iterable: Any, r: Any) -> Any:
    return _selections(to_list(iterable), r, 1)


@replaces(itertools.combinations_with_replacement)
def _combinations_with_replacement(iterable: Any, r: Any) -> Any:
    return _selections(to_list(iterable), r, 0)


@replaces(itertools.permutations)
def _permutations(iterable: Any, r: Any = None) -> Any:
    pool = to_list(iterable)
    return _arrangements(pool, len(pool) if r is None else r if r >= 0 else native.give_up())


def _arrangements(pool: Any, size: Any) -> Any:
    """Those that are not yet picked stay in their order behind those that are."""
    tried = [0] * size
    while size <= len(pool):
        yield tuple(pool[:size])
        for at in reversed(range(size)):
            pool.insert(at + tried[at], pool.pop(at))
            tried[at] = (tried[at] + 1) % (len(pool) - at)
            if tried[at]:
                pool.insert(at, pool.pop(at + tried[at]))
                break
        else:
            return


@replaces(functools.reduce)
def _reduce(function: Any, items: Any, initial: Any = ABSENT, /) -> Any:
    total = initial
    for item in items:
        total = item if total is ABSENT else function(total, item)
    return operators.present(total)


@replaces(functools.partial)
def partial(function: Any, /, *bound: Any, **named: Any) -> Any:
    def call(*arguments: Any, **more: Any) -> Any:
        return function(*bound, *arguments, **named, **more)

    return call


@replaces(functools.cache)
def cached(function: Any) -> Any:
    """As in CPython, a lone int or text is never taken for an equal value of another class."""
    by_word: Any = {}
    by_one: Any = {}
    by_many: Any = {}

    def call(*arguments: Any, **named: Any) -> Any:
        is_single = len(arguments) == 1 and not native.keyword_count(named)
        known, key = (by_one, arguments[0]) if is_single else (by_many, arguments)
        if is_single and (native.is_any_int(key) or native.is_text(key)):
            known = by_word
        key = (key, tuple(named.items()), ABSENT) if native.keyword_count(named) else key
        key = native.real(key)
        result = native.dict_get(known, key, ABSENT)
        if result is ABSENT:
            native.rarely()
            result = function(*arguments, **named)
            native.dict_set(known, key, result)
        return result

    return call


@replaces(functools.lru_cache)
def _lru_cache(maxsize: Any = 128) -> Any:
    return cached(maxsize) if callable(maxsize) else cached


COMPARED: Any = type(functools.cmp_to_key(max))


@replaces(COMPARED)
class Compared:
    __slots__ = ("_compare", "obj")
    _compare: Any
    obj: Any

    def __lt__(self, other: Any) -> Any:
        return self._compare(self.obj, other.obj) < 0

    def __gt__(self, other: Any) -> Any:
        return self._compare(self.obj, other.obj) > 0

    def __eq__(self, other: Any) -> Any:
        return self._compare(self.obj, other.obj) == 0


replaces(functools.cmp_to_key)(lambda mycmp: lambda obj: native.record(COMPARED, mycmp, obj))


@replaces(operator.itemgetter)
def itemgetter(*keys: Any) -> Any:
    if len(keys) == 1:
        return lambda owner: owner[keys[0]]
    return lambda owner: _each_of(keys, lambda key: owner[key])


@replaces(operator.attrgetter)
def attrgetter(*names: Any) -> Any:
    if len(names) == 1:
        return lambda owner: getattr(owner, names[0])
    return lambda owner: _each_of(names, lambda name: getattr(owner, name))


def vars_of(instance: Any) -> Any:
    """A copy, so it serves only where that is read at once."""
    return {field.name: getattr(instance, field.name) for field in instance._vars_}


def _flat_fields(instance: Any) -> Any:
    for field in instance._fields_:
        value = getattr(instance, field.name)
        is_flat = value is None or isinstance(value, (int, float, str, enum.Enum))
        yield field.name, value if is_flat else native.give_up()


def _each_of(keys: Any, get: Any) -> Any:
    return (get(keys[0]), get(keys[1])) if len(keys) == 2 else tuple([get(key) for key in keys])


replaces(operator.add)(lambda a, b: a + b)
replaces(operator.sub)(lambda a, b: a - b)
replaces(operator.mul)(lambda a, b: a * b)
replaces(operator.truediv)(lambda a, b: a / b)
replaces(operator.floordiv)(lambda a, b: a // b)
replaces(operator.mod)(lambda a, b: a % b)
replaces(operator.not_)(lambda a: not a)
replaces(operator.and_)(lambda a, b: a & b)
replaces(operator.or_)(lambda a, b: a | b)
replaces(operator.xor)(lambda a, b: a ^ b)
replaces(operator.neg)(operators.negative)
replaces(operator.eq)(operators.equal)
replaces(operator.ne)(operators.unequal)
replaces(operator.lt)(operators.less)
replaces(operator.gt)(operators.greater)
replaces(operator.le)(operators.at_most)
replaces(operator.ge)(operators.at_least)
replaces(copy.copy)(lambda value: native.shallow_copy(value))
replaces(copy.deepcopy)(lambda value: native.deep_copy(value))
replaces(dataclasses.replace)(lambda instance, /, **changes: instance._replace_(**changes))
replaces(dataclasses.fields)(lambda instance: instance._fields_)
replaces(dataclasses.asdict)(lambda instance: dict(_flat_fields(instance)))
replaces(dataclasses.astuple)(lambda instance: tuple([it for _, it in _flat_fields(instance)]))
replaces(typing.cast)(lambda kind, value: value)
