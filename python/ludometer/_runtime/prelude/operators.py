"""What the exporter calls for each operator. The common cases are here, and helpers do the rest."""

from __future__ import annotations

from typing import Any

from ludometer._runtime.prelude import native
from ludometer._runtime.prelude.marks import ABSENT, outlined

ADD, SUB, MUL, TRUE_DIV, FLOOR_DIV, MOD, POW, L_SHIFT, R_SHIFT, AND, OR, XOR = range(12)
LT, GT, LE, GE = range(4)
# The bits of an int that fits a word, without its sign.
BITS = 60


def truth(value: Any) -> Any:
    if native.is_bool(value):
        return value is True
    if native.is_sized(value):
        return not native.same(native.length(value), 0)
    if native.is_int(value):
        return not native.same(value, 0)
    if native.is_simple(value):
        return native.has_payload(value)
    native.rarely()
    return native.is_true(value)


def as_index(value: Any) -> Any:
    if native.is_int(value):
        return value
    native.rarely()
    return native.index(value)


def _counted(value: Any) -> Any:
    """A comparison is often added up."""
    return native.from_bool(value) if native.surely(native.is_bool, value) else value


def _is_outgrown(result: Any) -> Any:
    """Only careful code goes on with a large int, so that elsewhere a sum of ints is an int."""
    if not native.overflowed(result):
        return False
    return native.is_careful() or native.outgrow()


def _are_floats(a: Any, b: Any) -> Any:
    """Whether one is, and the other a float or an int, in a build that has seen which they are."""
    if not native.is_tuned():
        return False
    if native.is_float(a):
        return native.is_float(b) or native.is_int(b)
    return native.is_int(a) and native.is_float(b)


def _answered(result: Any) -> Any:
    """On `NotImplemented`, it leaves the game to a build that also asks the other operand."""
    return native.give_up() if result is NotImplemented else result


# `slow` is the helper for the operator, or for its form that works in place.


def add(first: Any, second: Any, slow: Any) -> Any:
    a, b = _counted(first), _counted(second)
    if native.is_int(a) and native.is_int(b):
        total = native.int_add(a, b)
        if not _is_outgrown(total):
            return total
    if native.surely(native.is_text, a) and native.surely(native.is_text, b):
        return native.join_two(a, b)
    if _are_floats(a, b):
        return native.float_add(a, b)
    if native.is_tuned() and native.is_plain_list(a) and native.is_plain_list(b):
        if native.same(slow, native.binary):
            return native.plain_list(native.concatenate(a, b))
        if native.same(slow, native.in_place):
            native.extend(a, b)
            return a
    native.rarely()
    if native.is_tuned() and native.defines(first, "__add__"):
        if not native.has(first, "__iadd__"):
            return _answered(first.__add__(second))
    return slow(ADD, first, second)


def sub(first: Any, second: Any, slow: Any) -> Any:
    a, b = _counted(first), _counted(second)
    if native.is_int(a) and native.is_int(b):
        difference = native.int_sub(a, b)
        if not _is_outgrown(difference):
            return difference
    if _are_floats(a, b):
        return native.float_sub(a, b)
    if native.is_tuned() and native.is_plain_set(a) and native.is_plain_set(b):
        if native.same(slow, native.binary):
            return native.difference(a, b)
    native.rarely()
    return slow(SUB, first, second)


def mul(first: Any, second: Any, slow: Any) -> Any:
    a, b = _counted(first), _counted(second)
    if native.is_int(a) and native.is_int(b):
        product = native.int_mul(a, b)
        if not _is_outgrown(product):
            return product
    if _are_floats(a, b):
        return native.float_mul(a, b)
    native.rarely()
    return slow(MUL, first, second)


def truediv(a: Any, b: Any, slow: Any) -> Any:
    return slow(TRUE_DIV, a, b)


def floordiv(a: Any, b: Any, slow: Any) -> Any:
    if native.is_int(a) and native.is_int(b) and native.below(0, b) and not native.below(a, 0):
        return native.int_quotient(a, b)
    native.rarely()
    return slow(FLOOR_DIV, a, b)


def mod(a: Any, b: Any, slow: Any) -> Any:
    if native.is_int(a) and native.is_int(b) and native.below(0, b):
        # To divide by what is not constant is slow, and a step round a ring seldom needs it.
        if not native.is_constant(b) and native.below(a, b) and not native.below(a, 0):
            return a
        rest = native.int_remainder(a, b)
        return native.int_add(rest, native.int_and(b, native.int_shift_right(rest, BITS)))
    native.rarely()
    return slow(MOD, a, b)


def power(a: Any, b: Any, slow: Any) -> Any:
    if native.is_constant(b) and native.same(b, 2) and native.is_int(a):
        return mul(a, a, native.binary)
    if native.is_complex(a):
        return _complex_power(a, as_index(b))
    return slow(POW, a, b)


@outlined
def _complex_power(base: Any, count: Any) -> Any:
    """By squaring, as CPython does for small counts."""
    product = 1 + 0j if 0 <= count <= 100 else native.give_up()
    while count:
        product = product * base if count & 1 else product
        base, count = base * base, count >> 1
    return product


def _is_shift(count: Any) -> Any:
    return native.is_int(count) and native.below(count, BITS) and not native.below(count, 0)


def lshift(a: Any, b: Any, slow: Any) -> Any:
    if native.is_int(a) and _is_shift(b):
        shifted = native.int_shift_left(a, b)
        if native.same(native.int_shift_right(shifted, b), a):
            return shifted
    native.rarely()
    return slow(L_SHIFT, a, b)


def rshift(a: Any, b: Any, slow: Any) -> Any:
    if native.is_int(a) and _is_shift(b):
        return native.int_shift_right(a, b)
    native.rarely()
    return slow(R_SHIFT, a, b)


def and_(a: Any, b: Any, slow: Any) -> Any:
    if native.is_int(a) and native.is_int(b):
        return native.int_and(a, b)
    native.rarely()
    return slow(AND, a, b)


def or_(a: Any, b: Any, slow: Any) -> Any:
    if native.surely(native.is_bool, b) and native.is_bool(a):
        return a or b
    if native.is_int(a) and native.is_int(b):
        return native.int_or(a, b)
    native.rarely()
    return slow(OR, a, b)


def xor(a: Any, b: Any, slow: Any) -> Any:
    if native.is_int(a) and native.is_int(b):
        return native.int_xor(a, b)
    native.rarely()
    return slow(XOR, a, b)


def negative(value: Any) -> Any:
    if native.is_int(value):
        return sub(0, value, native.binary)
    native.rarely()
    return value.__neg__() if native.has(value, "__neg__") else native.negative(value)


def positive(value: Any) -> Any:
    if native.is_number(value):
        return value
    return value.__pos__() if native.has(value, "__pos__") else native.index(value)


def invert(value: Any) -> Any:
    if native.is_int(value):
        return native.int_xor(value, -1)
    native.rarely()
    if native.has(value, "__invert__"):
        return value.__invert__()
    return native.binary(XOR, value, -1)


def less(a: Any, b: Any) -> Any:
    if _is_written_pair(a) and _is_written_pair(b):
        if is_same(a[0], b[0]):
            return not is_same(a[1], b[1]) and a[1] < b[1]
        return a[0] < b[0]
    if native.is_int(a) and native.is_int(b):
        return native.below(a, b)
    native.rarely()
    return native.compare(LT, a, b)


def greater(a: Any, b: Any) -> Any:
    if native.is_int(a) and native.is_int(b):
        return native.below(b, a)
    native.rarely()
    return native.compare(GT, a, b)


def at_most(a: Any, b: Any) -> Any:
    if native.is_int(a) and native.is_int(b):
        return not native.below(b, a)
    native.rarely()
    return native.compare(LE, a, b)


def at_least(a: Any, b: Any) -> Any:
    if native.is_int(a) and native.is_int(b):
        return not native.below(a, b)
    native.rarely()
    return native.compare(GE, a, b)


def _is_written_pair(value: Any) -> Any:
    return native.is_written(value) and native.same(native.length(value), 2)


def _have_plain_words(a: Any, b: Any) -> Any:
    """Whether they are equal only if their words are."""
    if native.surely(native.is_bool, a) or native.surely(native.is_bool, b):
        return native.is_bool(a) and native.is_bool(b)
    return native.is_shallow(a) and native.is_shallow(b)


def equal(first: Any, second: Any) -> Any:
    if _is_written_pair(first) and _is_written_pair(second):
        return is_same(first[0], second[0]) and is_same(first[1], second[1])
    a, b = native.real(first), native.real(second)
    if _have_plain_words(a, b):
        return native.same(a, b)
    native.rarely()
    return _are_equal(a, b)


def _are_equal(a: Any, b: Any) -> Any:
    if native.is_tuned() and native.defines(a, "__eq__"):
        return native.bool(a.__eq__(b))
    return native.are_equal(a, b)


def unequal(first: Any, second: Any) -> Any:
    if _is_written_pair(first) and _is_written_pair(second):
        return not equal(first, second)
    a, b = native.real(first), native.real(second)
    if _have_plain_words(a, b):
        return not native.same(a, b)
    native.rarely()
    return native.are_unequal(a, b)


def is_same(first: Any, second: Any) -> Any:
    """How containers compare their items."""
    a, b = native.real(first), native.real(second)
    if native.same(a, b):
        return True
    if native.is_shallow(a) and native.is_shallow(b):
        return False
    native.rarely()
    return _are_equal(a, b)


def identical(a: Any, b: Any) -> Any:
    if native.is_constant(a) and not native.is_anonymous(a):
        return native.same(a, b)
    if native.is_anonymous(b) and native.is_anonymous(a):
        native.rarely()
        return native.is_identical(a, b)
    if native.is_shallow(b) or native.is_bool(b):
        return native.same(a, b)
    return native.same(a, b) or native.is_copy(a, b)


def contains(item: Any, container: Any) -> Any:
    if native.is_written(container):
        key = native.real(item)
        if (
            _is_written_pair(container)
            and native.is_shallow(key)
            and native.is_shallow(container[0])
        ):
            if native.is_shallow(container[1]):
                return native.select(
                    native.same(key, container[0]), True, native.same(key, container[1])
                )
        for other in container:
            if is_same(other, key):
                return True
        return False
    if native.is_virtual(container):
        return container.__contains__(item)
    if native.is_tuned():
        if native.is_dict(container):
            key = native.real(item)
            place = _place_by_word(container, key)
            if place is None:
                return native.dict_has(container, key)
            return native.is_within(place, native.length(container))
        if native.is_set(container):
            return native.set_has(container, item)
        if native.is_sequence(container) and not native.is_constant(container):
            return _is_among(native.real(item), container)
        if native.is_plain_object(container) and native.has(container, "__contains__"):
            return bool(container.__contains__(item))
    return native.contains(container, item)


def _place_by_word(mapping: Any, key: Any) -> Any:
    """It is outside the dict if that lacks the key, and None if a helper must search."""
    # For a constant dict, the result of the helper is cached.
    if not native.is_tuned() or native.is_constant(mapping):
        return None
    if native.searches_by_word(mapping):
        native.sometimes()
        if native.is_shallow(key):
            return native.probe(mapping, key)
    elif native.searches_by_scan(mapping):
        native.sometimes()
        if native.is_shallow(key):
            return native.scan(mapping, key)
    native.sometimes()
    return None


def _is_among(item: Any, sequence: Any) -> Any:
    place = 0
    native.pay_for(native.length(sequence))
    while native.is_paid_for() and native.has_index(sequence, place):
        if is_same(native.item(sequence, place), item):
            return True
        place = native.int_add(place, 1)
    return False


def _is_half(key: Any) -> Any:
    return native.same(key, 0) or native.same(key, 1)


def get_item(container: Any, key: Any) -> Any:
    if native.is_written(container) and native.is_constant(key) and native.is_int(key):
        place = native.int_add(key, native.length(container)) if native.below(key, 0) else key
        if native.below(-1, place) and native.below(place, native.length(container)):
            return native.item(container, place)
    whole = native.real(container)
    if native.is_sequence(whole):
        if native.is_int(key):
            is_from_end = native.is_constant(key) and native.below(key, 0)
            place = native.int_add(key, native.length(whole)) if is_from_end else key
            if native.has_index(whole, place):
                return native.item(whole, place)
    elif native.is_constant(key) and _is_half(key) and native.is_pair(whole):
        return native.half(whole, key)
    elif native.is_tuned():
        if native.is_dict(whole):
            value = look_up(whole, key, 0 if native.has(whole, "_counts_") else ABSENT)
            if value is not ABSENT:
                return value
            native.sometimes()
            if native.has(whole, "__missing__"):
                return whole.__missing__(key)
        elif native.defines(whole, "__getitem__"):
            return whole.__getitem__(key)
    native.rarely()
    return native.item_of(whole, key)


def _hinted_place(mapping: Any, key: Any) -> Any:
    """A dict that stands for a record has a key where the last one had it."""
    hint = native.new_hint()
    place = native.hint(hint)
    if native.has_index(mapping, place) and native.same(native.item(mapping, place), key):
        return place
    native.rarely()
    place = native.dict_find(mapping, key)
    native.set_hint(hint, place)
    return place


def _is_field(key: Any) -> Any:
    return native.is_tuned() and native.is_constant(key) and native.is_text(key)


def look_up(mapping: Any, given: Any, default: Any = ABSENT) -> Any:
    key = native.real(given)
    if _is_field(key):
        place = _hinted_place(native.dict(mapping), key)
        return native.value_at(mapping, place) if native.has_index(mapping, place) else default
    place = _place_by_word(mapping, key)
    if place is None:
        return native.dict_get(mapping, key, default)
    return native.value_or(mapping, place, default)


def set_item(value: Any, container: Any, key: Any) -> None:
    word = native.real(value)
    if native.is_list(container) and native.is_int(key) and native.has_index(container, key):
        native.put(container, key, word)
    elif native.is_tuned() and native.is_dict(container):
        place = _hinted_place(container, key) if _is_field(key) else -1
        if _is_field(key) and native.is_writable(container) and native.has_index(container, place):
            native.put_value(container, place, word)
        else:
            native.dict_set(container, key, word)
    else:
        native.rarely()
        native.set_item_of(container, key, word)


def length(value: Any) -> Any:
    if native.is_written(value) or native.is_sized(value):
        return native.length(value)
    if native.is_virtual(value):
        return value.__len__()
    native.rarely()
    return native.length_of(value)


def belongs_to(value: Any, kind: Any) -> Any:
    """`isinstance`, whose `kind` may be a tuple."""
    if native.is_type(kind):
        if native.is_constant(kind):
            return native.belongs_to(value, kind)
        return native.is_instance(value, kind)
    if not native.is_written(kind):
        return _belongs_to_any(value, kind)
    for each in kind:
        if belongs_to(value, each):
            return True
    return False


def _belongs_to_any(value: Any, kinds: Any) -> Any:
    for kind in kinds:
        if native.is_instance(value, kind):
            return True
    return False


def throw(exception: Any) -> None:
    instance = exception() if native.is_type(exception) else exception
    if not native.belongs_to(instance, BaseException):
        native.give_up()
    native.throw(instance)


def present(value: Any) -> Any:
    return native.give_up() if value is ABSENT else value
