"""Loops, unpacking, and the arguments that `*` and `**` give."""

from __future__ import annotations

from typing import Any

from ludometer._runtime.prelude import native
from ludometer._runtime.prelude.marks import ABSENT, outlined


def iterate(items: Any) -> Any:
    """What a `for` loop takes its items from."""
    if native.is_monomorphic(items) and not native.is_written(items):
        if native.has(items, "__iter__") and not native.has(items, "__next__"):
            return items.__iter__()
    return each(items)


def each(given: Any) -> Any:
    """Python notes the state of a dict, a set or a deque as soon as it makes the iterator."""
    items = native.real(given)
    return _each(items, native.token_of(items) if native.is_watched(items) else None)


def ensure_unchanged(items: Any, token: Any) -> None:
    """After any change of keys, what CPython does depends on the holes in its table."""
    if native.is_watched(items) and not native.same(native.token(items), token):
        native.state_reason("it changes a dict, set or deque in a loop over it; loop over a copy")


def _each(items: Any, token: Any) -> Any:
    """It has one `yield`, so that the body of a loop over anything is compiled once."""
    source, index = source_of(items), 0
    # A generator burns its own fuel.
    native.pay_for(native.length(source) if native.is_sequence(source) else 1)
    while native.is_paid_for():
        ensure_unchanged(items, token)
        if native.is_sequence(source):
            if not native.has_index(source, index):
                break
            item = native.item(source, index)
            index = native.int_add(index, 1)
        else:
            item = native.resume(source)
            if item is ABSENT:
                break
        yield item


def stream(items: Any) -> Any:
    """What `item_from` takes the items from, one at a time."""
    return source_of(
        each(items) if not native.is_virtual(items) and native.is_watched(items) else items
    )


def source_of(given: Any) -> Any:
    """A sequence in the heap, or a generator."""
    items = native.real(given)
    if native.is_sequence(items) or native.surely(native.is_generator, items):
        return items
    if native.is_tuned():
        if native.is_set(items):
            return native.set_items(items)
        if native.is_pair(items):
            return native.new_list(native.half(items, 0), native.half(items, 1))
    if native.surely(native.is_table, items) or native.surely(native.is_text, items):
        return native.sequence(native.listing(items))
    native.rarely()
    return _opened(items)


@outlined
def _opened(items: Any) -> Any:
    if native.is_generator(items):
        return items
    listed = native.listing(items)
    if listed is not ABSENT:
        return listed
    return _advancing(items) if native.has(items, "__next__") else source_of(items.__iter__())


def _advancing(iterator: Any) -> Any:
    while True:
        try:
            item = iterator.__next__()
        except StopIteration:
            return
        yield item


def item_from(source: Any, index: Any) -> Any:
    """The next item of a source that has given `index` so far."""
    if not native.is_sequence(source):
        return native.resume(source)
    return native.item(source, index) if native.has_index(source, index) else ABSENT


def to_list(items: Any) -> Any:
    if native.is_written(items):
        return native.new_list(*items)
    if not native.is_virtual(items):
        if native.is_tuned() and native.is_set(items):
            return native.set_items(items)
        return native.list_from(to_sequence(items))
    listed = native.new_list()
    for item in items:
        native.append(listed, item)
    return listed


def to_sequence(given: Any) -> Any:
    """A sequence in the heap, which may be `given` itself."""
    if native.is_virtual(given):
        return to_list(given)
    if native.is_sequence(given):
        return given
    if native.is_tuned() and native.is_set(given):
        return native.set_items(given)
    native.rarely()
    return native.sequence(_drained(given))


@outlined
def _drained(items: Any) -> Any:
    source = source_of(items)
    if native.is_sequence(source):
        return source
    listed = native.new_list()
    for item in source:
        native.append(listed, item)
    return listed


def to_tuple(items: Any) -> Any:
    if native.is_written(items) or native.surely(native.is_plain_tuple, items):
        return items
    return native.plain_tuple_from(to_sequence(items))


def append_if(is_kept: Any, target: Any, item: Any) -> None:
    """Which items pass a filter can seldom be foreseen, so no branch asks."""
    if native.is_tuned() and native.is_bool(is_kept) and native.is_plain_list(target):
        native.append(target, item, is_kept)
    elif is_kept:
        target.append(item)


def extend(target: Any, items: Any) -> None:
    if native.is_virtual(items):
        for item in items:
            native.append(target, item)
    elif native.is_sequence(items):
        native.extend(target, items)
    else:
        _extend_by_items(target, items)


@outlined
def _extend_by_items(target: Any, items: Any) -> None:
    for item in items:
        native.append(target, item)


def unpack(items: Any, count: Any) -> Any:
    """Gives a virtual tuple."""
    if native.is_written(items):
        return items if native.same(native.length(items), count) else native.give_up()
    if native.same(count, 2) and native.is_pair(items):
        return native.half(items, 0), native.half(items, 1)
    return native.spread(to_sequence(items), count)


def unpack_at_least(items: Any, count: Any) -> Any:
    listed = to_sequence(items)
    return native.give_up() if len(listed) < count else listed


def middle(listed: Any, before: Any, after: Any) -> Any:
    """What a starred name takes."""
    whole = listed if native.is_plain_list(listed) else native.list_from(listed)
    return whole[before : len(whole) - after]


def argument_at(rest: Any, index: Any, default: Any) -> Any:
    return rest[index] if index < len(rest) else default


def arguments_from(first: Any, rest: Any, start: Any) -> Any:
    later = rest[start:] if start else rest
    return first + later if len(first) else later


def require_at_most(arguments: Any, count: Any) -> None:
    if len(arguments) > count:
        native.give_up()


def all_keywords(first: Any, second: Any) -> Any:
    """No name may be given twice."""
    if native.is_virtual(first) and not native.keyword_count(first):
        return second
    merged = native.copy_dict(first)
    native.update_dict(merged, second)
    return merged if len(merged) == len(first) + len(second) else native.give_up()
