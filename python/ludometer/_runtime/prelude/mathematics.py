"""`math`, `heapq`, `bisect` and a little of `statistics`."""

from __future__ import annotations

import bisect
import heapq
import math
from typing import Any

from ludometer._runtime.prelude import native
from ludometer._runtime.prelude.marks import ABSENT, MINOR, outlined, replaces
from ludometer._runtime.prelude.operators import as_index

# In the order of the runtime's own list.
FUNCTIONS = [
    *("sqrt", "exp", "log", "log2", "log10", "sin", "cos", "tan", "tanh", "atan"),
    *("atan2", "copysign"),
]
LOG = FUNCTIONS.index("log")
LONGEST_SIDE = 400


def _from_library(number: int, takes_two: bool) -> Any:
    if takes_two:
        return lambda a, b: native.math(number, a, b)
    return lambda a: native.math(number, a, 0)


for _number, _name in enumerate(FUNCTIONS):
    replaces(getattr(math, _name))(_from_library(_number, _number >= FUNCTIONS.index("atan2")))

replaces(math.trunc)(lambda number: native.whole(number, 0))
replaces(math.floor)(lambda number: native.whole(number, 1))
replaces(math.ceil)(lambda number: native.whole(number, 2))
replaces(math.fabs)(lambda number: abs(native.float_from(number)))
replaces(math.pow)(lambda base, power: native.float_from(base) ** native.float_from(power))
replaces(math.isinf)(lambda number: abs(native.float_from(number)) == math.inf)
replaces(math.isfinite)(lambda number: abs(native.float_from(number)) != math.inf)


@replaces(math.log)
def _log(number: Any, base: Any = ABSENT) -> Any:
    natural = native.math(LOG, number, 0)
    return natural if base is ABSENT else natural / native.math(LOG, base, 0)


@replaces(math.isclose)
def _isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> Any:
    x, y = native.float_from(a), native.float_from(b)
    if x == y or math.isinf(x) or math.isinf(y):
        return x == y
    return abs(y - x) <= max(abs(rel_tol * x), abs(rel_tol * y), abs_tol)


@replaces(math.hypot)
def _hypot(x: Any, y: Any) -> Any:
    """CPython has its own method, which from 3.10 gives the same for all of these."""
    is_exact = MINOR >= 10 and abs(as_index(x)) < LONGEST_SIDE and abs(as_index(y)) < LONGEST_SIDE
    return math.sqrt(x * x + y * y) if is_exact else native.give_up()


@replaces(math.dist)
def _dist(p: Any, q: Any) -> Any:
    (a, b), (c, d) = p, q
    return math.hypot(as_index(a) - as_index(c), as_index(b) - as_index(d))


@replaces("statistics.mean")
def _mean(data: Any) -> Any:
    """Of ints alone, since it adds floats as fractions."""
    numbers = [native.int(it) for it in data] or native.give_up()
    whole, rest = divmod(sum(numbers), len(numbers))
    return sum(numbers) / len(numbers) if rest else whole


@replaces("statistics.median")
def _median(data: Any) -> Any:
    ranked = sorted(data) or native.give_up()
    half = len(ranked) // 2
    return ranked[half] if len(ranked) % 2 else (ranked[half - 1] + ranked[half]) / 2


@replaces(math.prod)
def _prod(items: Any, /, *, start: Any = 1) -> Any:
    for item in items:
        start = start * item
    return start


def _natural(number: Any) -> Any:
    return as_index(number) if number >= 0 else native.give_up()


@replaces(math.perm)
@outlined
def _perm(n: Any, k: Any = None, /) -> Any:
    count = n if k is None else _natural(k)
    return math.prod(range(_natural(n), n - count, -1))


replaces(math.factorial)(lambda n: math.perm(n))
replaces(math.comb)(lambda n, k: math.perm(n, k) // math.perm(k))


@replaces(math.gcd)
@outlined
def _gcd(first: Any, second: Any) -> Any:
    a, b = abs(as_index(first)), abs(as_index(second))
    while b:
        a, b = b, a % b
    return a


replaces(math.lcm)(lambda a, b: abs(a * b) // (math.gcd(a, b) or 1))


@replaces(math.isqrt)
@outlined
def _isqrt(number: Any) -> Any:
    root = int(math.sqrt(_natural(number))) + 1
    while root * root > number:
        root -= 1
    return root


@outlined
def _rise(heap: Any, place: Any, top: Any) -> None:
    item = heap[place]
    while place > top and item < heap[(place - 1) // 2]:
        heap[place], place = heap[(place - 1) // 2], (place - 1) // 2
    heap[place] = item


@outlined
def _sink(heap: Any, top: Any) -> None:
    """Like CPython's, it goes all the way down and then rises, which decides where equals end."""
    item, place = heap[top], top
    while (child := 2 * place + 1) < len(heap):
        child += child + 1 < len(heap) and not heap[child] < heap[child + 1]
        heap[place], place = heap[child], child
    heap[place] = item
    _rise(heap, place, top)


@replaces(heapq.heappush)
def _heappush(heap: Any, item: Any) -> None:
    native.append(heap, item)
    _rise(heap, len(heap) - 1, 0)


@replaces(heapq.heappop)
def _heappop(heap: Any) -> Any:
    last = native.pop_at(heap, -1)
    if not heap:
        return last
    least, heap[0] = heap[0], last
    _sink(heap, 0)
    return least


@replaces(heapq.heapreplace)
def _heapreplace(heap: Any, item: Any) -> Any:
    least, heap[0] = heap[0], item
    _sink(heap, 0)
    return least


@replaces(heapq.heappushpop)
def _heappushpop(heap: Any, item: Any) -> Any:
    return heapq.heapreplace(heap, item) if heap and heap[0] < item else item


@replaces(heapq.heapify)
def _heapify(heap: Any) -> None:
    for top in reversed(range(len(heap) // 2)):
        _sink(heap, top)


@replaces(heapq.nlargest)
def _nlargest(n: Any, iterable: Any, key: Any = None) -> Any:
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]


@replaces(heapq.nsmallest)
def _nsmallest(n: Any, iterable: Any, key: Any = None) -> Any:
    return sorted(iterable, key=key)[: max(n, 0)]


def _bisect(items: Any, low: Any, high: Any, is_before: Any) -> Any:
    high = len(items) if high is None else high
    while _natural(low) < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if is_before(items[middle]) else (low, middle)
    return low


@replaces(bisect.bisect_left)
def _bisect_left(a: Any, x: Any, lo: Any = 0, hi: Any = None) -> Any:
    return _bisect(a, lo, hi, lambda item: item < x)


@replaces(bisect.bisect_right)
def _bisect_right(a: Any, x: Any, lo: Any = 0, hi: Any = None) -> Any:
    return _bisect(a, lo, hi, lambda item: not x < item)


replaces(bisect.insort)(lambda items, item: items.insert(bisect.bisect_right(items, item), item))
