"""`shuffle`, and the functions of the `random` module that draw on a game's own dice."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Mapping, MutableSequence, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from ludometer._runtime.calls import admit, admit_input, refuse, whole
from ludometer._runtime.faults import quote
from ludometer._runtime.limits import MAX_CALLS_IN_A_TURN, MAX_SAMPLED_ITEMS, MAX_SIDES
from ludometer._runtime.state import IN_BOT, LOADING, OUTSIDE, Progress, now
from ludometer._runtime.streams import DICE, below

RANDOM_FUNCTIONS = ("choice", "randint", "randrange", "sample", "shuffle")
_REAL = {name: getattr(random, name) for name in RANDOM_FUNCTIONS}
# Where those are the library's own.
OUT_OF_PLAY = (OUTSIDE, LOADING, IN_BOT)


def deal(lists: Sequence[Any], call: str) -> None:
    """Deals the items of these lists out again among them."""
    admit(call)
    for each in lists:
        if type(each) is not list and not isinstance(each, MutableSequence):
            refuse(f"{call}() cannot shuffle {quote(each)}; keep the items in a list")
    if len(set(map(id, lists))) < len(lists):
        refuse(f"{call}() is given the same list twice; give each once")
    pool = [item for each in lists for item in each]
    if now.calls + len(pool) <= now.quick_calls:
        now.calls += len(pool)
        now.idle_calls += len(pool)
        seat = now.seat
        dealt = [pool.pop(below(DICE, seat, left)) for left in range(len(pool), 0, -1)]
    elif len(pool) > MAX_CALLS_IN_A_TURN:
        refuse(
            f"{call}() is given {len(pool):,} items, and a turn may make {MAX_CALLS_IN_A_TURN:,} "
            "draws; draw those that are needed with take_at_random()"
        )
    else:
        dealt = _draw(call, pool, len(pool), lists)
    items = iter(dealt)
    for each in lists:
        for place in range(len(each)):
            each[place] = next(items)


def _draw(call: str, pool: list[Any], count: int, lists: Sequence[Any] | None) -> list[Any]:
    """Takes items from the pool one by one: for these `lists` of a shuffle, or else as a sample."""
    drawn: list[Any] = []
    progress = Progress("sample" if lists is None else "shuffle", (lists, count), drawn)
    try:
        for _ in range(count):
            admit_input(call)
            now.progress = progress
            now.idle_calls += lists is not None
            drawn.append(pool.pop(now.referee.roll(len(pool), pool)))
    finally:
        now.progress = None
    return drawn


def _one_of(items: Any, call: str) -> Any:
    admit_input(call)
    if not hasattr(items, "__getitem__") or isinstance(items, Mapping):
        refuse(f"{call}() cannot pick from {quote(items)}; give a list, a tuple or a range")
    # The length of a vast range cannot be asked for.
    if isinstance(items, range) and items[MAX_SIDES:]:
        refuse(f"{call}() is given more than {MAX_SIDES:,} values; give fewer")
    if not len(items):
        refuse(f"{call}() has nothing to pick from in {quote(items)}; give it at least one value")
    is_die = isinstance(items, range) and items.start == items.step == 1
    return items[now.referee.roll(len(items), None if is_die else items)]


def _wholes(values: Iterable[Any], call: str) -> list[int]:
    numbers = []
    for value in values:
        if (number := whole(value)) is None:
            refuse(f"{call}() is given {quote(value)}; give a whole number")
        numbers.append(number)
    return numbers


# These have the names and parameters of the functions that they stand in for.


def choice(seq: Any) -> Any:
    if now.barred in OUT_OF_PLAY:
        return _REAL["choice"](seq)
    return _one_of(seq, "random.choice")


def randint(a: Any, b: Any) -> Any:
    if now.barred in OUT_OF_PLAY:
        return _REAL["randint"](a, b)
    low, high = _wholes((a, b), "random.randint")
    return _one_of(range(low, high + 1), "random.randint")


def randrange(start: Any, stop: Any = None, step: Any = 1) -> Any:
    if now.barred in OUT_OF_PLAY:
        return _REAL["randrange"](start, stop, step)
    bounds = (0, start, step) if stop is None else (start, stop, step)
    return _one_of(range(*_wholes(bounds, "random.randrange")), "random.randrange")


def sample(population: Any, k: Any, *, counts: Any = None) -> Any:
    if now.barred in OUT_OF_PLAY:
        return _REAL["sample"](population, k, counts=counts)
    call = "random.sample"
    admit(call)
    if isinstance(population, range) and population[MAX_SAMPLED_ITEMS:]:
        refuse(f"{call}() is given more than {MAX_SAMPLED_ITEMS:,} values; use roll() for each")
    pool = list(population)
    if counts is not None:
        pool = [item for item, times in zip(pool, _wholes(counts, call)) for _ in range(times)]
    (count,) = _wholes([k], call)
    if not 0 <= count <= len(pool):
        refuse(f"{call}() cannot take {count} of {len(pool)} items; give 0 to {len(pool)}")
    return _draw(call, pool, count, None)


def shuffle(x: Any) -> None:
    if now.barred in OUT_OF_PLAY:
        _REAL["shuffle"](x)
    else:
        deal((x,), "random.shuffle")


@contextmanager
def standing_in_for_random(importers: Iterable[ModuleType] = ()) -> Iterator[None]:
    """Puts these functions in `random`, and in modules that have already imported the real ones."""
    stand_ins = {id(real): globals()[name] for name, real in _REAL.items()}
    replaced = [
        (module, name, value)
        for module in (random, *importers)
        for name, value in vars(module).items()
        if id(value) in stand_ins
    ]
    for module, name, real in replaced:
        setattr(module, name, stand_ins[id(real)])
    try:
        yield
    finally:
        for module, name, real in replaced:
            setattr(module, name, real)
