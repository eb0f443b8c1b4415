"""Python's builtin functions."""

from __future__ import annotations

from typing import Any

from ludometer._runtime.prelude import marks, native, operators
from ludometer._runtime.prelude.iteration import (
    each,
    ensure_unchanged,
    item_from,
    stream,
    to_list,
    to_sequence,
)
from ludometer._runtime.prelude.marks import ABSENT, MINOR, outlined, replaces

# From Python 3.12, `sum` keeps track of what the rounding of floats has lost.
COMPENSATES = MINOR >= 12
NEAREST = 3
# Far below the ints that outgrow a word, and those that a float cannot hold.
LARGE = 2**40

replaces(len)(operators.length)
replaces(isinstance)(operators.belongs_to)


@replaces(issubclass)
def _issubclass(kind: Any, parent: Any) -> Any:
    return native.is_subclass(kind, parent)


@replaces(callable)
def _callable(value: Any) -> Any:
    return native.is_function(value) or native.is_type(value) or native.has(value, "__call__")


@replaces(hash)
def _hash(value: Any) -> Any:
    return native.hash_of(value)


@replaces(getattr)
def _getattr(owner: Any, name: Any, default: Any = ABSENT) -> Any:
    return operators.present(marks.get_attribute(owner, name, default))


@replaces(hasattr)
def _hasattr(owner: Any, name: Any) -> Any:
    return marks.get_attribute(owner, name, ABSENT) is not ABSENT


@replaces(setattr)
def _setattr(owner: Any, name: Any, value: Any) -> None:
    marks.set_attribute(owner, name, value)


@replaces(eval)
def _eval(code: Any, names: Any, local_names: Any = None) -> Any:
    """The exporter makes a function of each expression that the file compiled as it loaded."""
    return code(names, names if local_names is None else local_names)


def look_up(name: Any, names: Any, local_names: Any, builtin: Any) -> Any:
    """A name in such an expression."""
    if not (native.is_plain_dict(names) and native.is_plain_dict(local_names)):
        native.give_up()
    value = native.dict_get(local_names, name, ABSENT)
    if value is ABSENT:
        value = native.dict_get(names, name, ABSENT)
    if value is ABSENT and "__builtins__" not in names:
        return operators.present(builtin)
    return operators.present(value)


@replaces(print)
def _print(*values: Any, sep: Any = None, end: Any = None, flush: Any = False) -> None:
    for value in values:
        ignore_text(value)


def ignore_text(value: Any) -> None:
    if not (native.is_int(value) or native.is_text(value)):
        native.ignore_text(value)


@replaces(repr)
def _repr(value: Any) -> Any:
    return native.repr_of(value)


@replaces(format)
def _format(value: Any, spec: Any = "") -> Any:
    if native.is_constant(spec) and native.same(spec, "") and native.is_text(value):
        return value
    return native.format_of(value, spec)


@replaces(chr)
def _chr(code: Any) -> Any:
    return native.character(operators.as_index(code))


@replaces(ord)
def _ord(character: Any) -> Any:
    return native.code_of(character)


@replaces(bin)
def _bin(number: Any) -> Any:
    return f"-0b{-number:b}" if number < 0 else f"0b{number:b}"


@replaces(hex)
def _hex(number: Any) -> Any:
    return f"-0x{-number:x}" if number < 0 else f"0x{number:x}"


@replaces(abs)
def _abs(value: Any) -> Any:
    if native.is_int(value):
        sign = native.int_shift_right(value, operators.BITS)
        return native.int_xor(value, sign) - sign
    native.rarely()
    return value.__abs__() if native.has(value, "__abs__") else native.absolute(value)


@replaces(divmod)
def _divmod(a: Any, b: Any) -> Any:
    if not native.is_int(a) and native.has(a, "__floordiv__"):
        native.give_up()
    return a // b, a % b


@replaces(pow)
def _pow(base: Any, exp: Any, mod: Any = None) -> Any:
    return base**exp if mod is None else operators.as_index(base**exp) % operators.as_index(mod)


@replaces(round)
def _round(number: Any, ndigits: Any = None) -> Any:
    if native.is_int(number) and (ndigits is None or ndigits >= 0):
        return number
    if ndigits is not None and ndigits < 0:
        return _round_left(number, 10**-ndigits)
    return native.whole(number, NEAREST) if ndigits is None else native.round_to(number, ndigits)


@outlined
def _round_left(number: Any, unit: Any) -> Any:
    """To a multiple of `unit`. The remainder of a float that is not negative is exact."""
    if native.is_float(number) and not (0 < number < LARGE and unit < LARGE):
        native.give_up()
    units, rest = divmod(number, unit)
    return (units + (2 * rest > unit or (2 * rest == unit and units % 2 == 1))) * unit


@replaces(sum)
def _sum(items: Any, /, start: Any = 0) -> Any:
    total, lost = start, None
    if native.is_text(start):
        native.give_up()
    for item in items:
        if COMPENSATES and native.is_float(total):
            native.rarely()
            lost = _lost_in_sum(lost, total, item)
        total = total + item
    return total + lost if lost else total


@outlined
def _lost_in_sum(lost: Any, total: Any, item: Any) -> Any:
    if not native.is_float(item):
        if not (native.is_int(item) or native.is_bool(item)):
            native.give_up()
        if MINOR < 14:
            return lost
    new = total + item
    error = total - new + item if abs(total) >= abs(item) else item - new + total
    return error if lost is None else lost + error


def _extreme(given: Any, key: Any, default: Any, beats: Any) -> Any:
    if default is not ABSENT and len(given) != 1:
        native.give_up()
    if native.is_written(given) and len(given) == 2 and key is None:
        return native.select(beats(given[1], given[0]), given[1], given[0])
    best = rank = ABSENT
    for item in given[0] if len(given) == 1 else given:
        own = item if key is None else key(item)
        is_better = rank is ABSENT or beats(own, rank)
        if native.is_virtual(item) or native.is_virtual(own):
            if is_better:
                best, rank = item, own
        else:
            best, rank = native.select(is_better, item, best), native.select(is_better, own, rank)
    if rank is not ABSENT:
        return best
    if default is ABSENT:
        raise native.blank(ValueError)
    return default


@replaces(max)
def _max(*given: Any, key: Any = None, default: Any = ABSENT) -> Any:
    return _extreme(given, key, default, operators.greater)


@replaces(min)
def _min(*given: Any, key: Any = None, default: Any = ABSENT) -> Any:
    return _extreme(given, key, default, operators.less)


@replaces(any)
def _any(items: Any) -> Any:
    for item in items:
        if item:
            return True
    return False


@replaces(all)
def _all(items: Any) -> Any:
    for item in items:
        if not item:
            return False
    return True


@replaces(sorted)
def _sorted(items: Any, /, *, key: Any = None, reverse: Any = False) -> Any:
    listed = to_list(items)
    native.sort(listed, listed if key is None else [key(item) for item in listed], bool(reverse))
    return listed


@replaces(iter)
def _iter(items: Any) -> Any:
    if native.is_generator(items):
        return items
    if native.is_table(items) or not native.has(items, "__next__"):
        return each(items)
    return items.__iter__()


@replaces(next)
def _next(iterator: Any, default: Any = ABSENT) -> Any:
    if not native.is_generator(iterator) and not native.has(iterator, "__next__"):
        native.give_up()
    for item in iterator:
        return item
    if default is ABSENT:
        raise StopIteration
    return default


@replaces(enumerate)
def _enumerate(iterable: Any, start: Any = 0) -> Any:
    index = operators.as_index(start)
    if index > LARGE:
        native.give_up()
    for item in iterable:
        yield index, item
        index = native.int_add(index, 1)


@replaces(reversed)
def _reversed(items: Any) -> Any:
    if native.surely(native.is_range, items):
        return iter(items[::-1])
    if native.is_virtual(items) and native.is_generator(items):
        native.give_up()
    listed = to_sequence(items if native.is_sequence(items) else _reversible(items))
    owner = native.real(items._mapping if native.has(items, "_mapping") else items)
    token = native.token_of(owner) if native.is_watched(owner) else None
    return _backwards(listed, native.int_sub(native.length(listed), 1), owner, token)


@outlined
def _reversible(items: Any) -> Any:
    if native.is_set(items) or native.is_generator(items) or not native.has(items, "_has_order_"):
        native.give_up()
    return to_sequence(items)


def _backwards(items: Any, index: Any, owner: Any, token: Any) -> Any:
    while True:
        ensure_unchanged(owner, token)
        if not native.has_index(items, index):
            return
        yield native.item(items, index)
        index = native.int_sub(index, 1)


@replaces(map)
def _map(function: Any, items: Any, *more: Any) -> Any:
    if len(more):
        return (function(*arguments) for arguments in zip(items, *more))
    return (function(item) for item in items)


@replaces(filter)
def _filter(function: Any, iterable: Any) -> Any:
    for item in iterable:
        if item if function is None else function(item):
            yield item


@replaces(zip)
def _zip(*columns: Any, strict: Any = False) -> Any:
    if native.is_written(columns) and len(columns) == 2:
        return _zip_two(columns[0], stream(columns[1]), strict)
    if native.is_written(columns) and len(columns) == 3:
        pairs = _zip_two(
            _zip_two(columns[0], stream(columns[1]), strict), stream(columns[2]), strict
        )
        return ((a, b, c) for (a, b), c in pairs)
    return _zip_many([stream(column) for column in columns], strict)


def _zip_two(iterable: Any, source: Any, strict: Any) -> Any:
    index = 0
    for item in iterable:
        other = item_from(source, index)
        if other is ABSENT:
            return native.give_up() if strict else None
        index = native.int_add(index, 1)
        yield item, other
    if strict and item_from(source, index) is not ABSENT:
        native.give_up()


def _zip_many(sources: Any, strict: Any) -> Any:
    index = 0
    while sources:
        row: Any = []
        for source in sources:
            item = item_from(source, index)
            if item is ABSENT:
                if strict and (row or any(item_from(it, index) is not ABSENT for it in sources)):
                    native.give_up()
                return
            row.append(item)
        index += 1
        yield tuple(row)
