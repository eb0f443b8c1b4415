"""Copies a game for look-ahead.

Objects are first made empty and filled later, so that cycles and long chains need no recursion,
and nothing is hashed before it is whole. A set is filled in a fixed order, so that copies of equal
games play alike.
"""

from __future__ import annotations

import types
from collections import OrderedDict, defaultdict, deque
from functools import lru_cache
from typing import Any

from ludometer._runtime.anatomy import (
    ATOMS,
    Shape,
    Shared,
    all_atoms,
    cell_contents,
    fields_of,
    filled_slots,
    in_order,
    is_array,
    own_dict,
    shape_of,
    slots_of,
)
from ludometer._runtime.faults import RuleError, shown


class UncopyableError(RuleError):
    def __init__(self, value: object, name: str | None = None) -> None:
        self.value = value
        holder = f"self.{name}" if name else "the game"
        code = getattr(value, "gi_code", None)
        super().__init__(
            f"{holder} holds a {type(value).__name__}, which cannot be copied for looking ahead; "
            "keep plain data on the game, such as a list and an index into it",
            (code.co_filename, code.co_firstlineno) if code and shown(code.co_filename) else None,
        )
        self.name = name


def reduced(value: Any) -> tuple[Any, ...] | str:
    """What `pickle` would rebuild it from, or the name of a constant."""
    try:
        recipe = _view_recipe(value) or value.__reduce_ex__(4)
    except Exception:
        raise UncopyableError(value) from None
    if isinstance(recipe, str):
        return recipe
    make, arguments, state, items, pairs = (*recipe, None, None, None)[:5]
    return make, arguments, state, list(items or ()), list(pairs or ())


def _view_recipe(value: Any) -> tuple[Any, ...] | None:
    """Pickling would cut a slice of a numpy array loose from the array."""
    if not is_array(value) or type(base := value.base) is not type(value):
        return None
    if value.dtype.hasobject or not base.flags.forc:
        return None
    start, base_start = (it.__array_interface__["data"][0] for it in (value, base))
    offset = start - base_start if value.size else 0
    return type(value), (value.shape, value.dtype, base, offset, value.strides)


def copy_game(game: Any, shared: Shared) -> Any:
    try:
        return Copier(shared).whole(game)
    except UncopyableError as error:
        for name, field in fields_of(game).items():
            try:
                Copier({**shared, id(game): (0, game)}).whole(field)
            except UncopyableError:
                raise UncopyableError(error.value, name) from None
        raise


class Copier:
    def __init__(self, shared: Shared) -> None:
        self.shared = shared
        self.copies: dict[int, Any] = {}
        self.unfilled: list[tuple[Any, Any, int]] = []
        # By `id`: what is left unfilled while a constructor's arguments are made.
        self.postponed: dict[int, tuple[Any, Any, int]] = {}
        self.unhashed: list[tuple[Any, list[Any], list[Any] | None]] = []
        # An `id` is unique only while its object lives.
        self.temporaries: list[Any] = []

    def whole(self, value: Any) -> Any:
        copy = self.copy(value)
        while self.unfilled:
            self._fill(*self.unfilled.pop())
        while self.unhashed:
            empty, keys, values = self.unhashed.pop()
            if values is None:
                set.update(empty, keys)
            else:
                store = (OrderedDict if isinstance(empty, OrderedDict) else dict).__setitem__
                for key, item in zip(keys, values):
                    store(empty, key, item)
        return copy

    def copy(self, value: Any) -> Any:
        kind = type(value)
        if kind in ATOMS or (kind is tuple and all_atoms(map(type, value))):
            return value
        identity = id(value)
        if identity in self.copies:
            if identity in self.postponed:
                self.unfilled.append(self.postponed.pop(identity))
            return self.copies[identity]
        if identity in self.shared:
            return value
        if kind is list and all_atoms(map(type, value)):
            copy = value[:]
        elif kind is list:
            copy = []
            self.unfilled.append((value, copy, Shape.LIST))
        else:
            copy = self._make(value, kind, shape_of(kind))
        # Making a tuple's items may have made the tuple, by way of a cycle.
        return self.copies.setdefault(identity, copy)

    def _each(self, values: Any) -> list[Any]:
        return [value if type(value) in ATOMS else self.copy(value) for value in values]

    def _make(self, value: Any, kind: Any, shape: int) -> Any:
        copy: Any
        if shape == Shape.PLAIN:
            copy = object.__new__(kind)
        elif shape == Shape.DICT:
            bases = (OrderedDict, defaultdict, dict)
            copy = next(base for base in bases if issubclass(kind, base)).__new__(kind)
        elif shape == Shape.LIST:
            copy = list.__new__(kind)
        elif shape == Shape.SET:
            copy = set.__new__(kind)
        elif shape == Shape.DEQUE:
            copy = deque.__new__(kind)
            deque.__init__(copy, (), value.maxlen)
        elif shape == Shape.TUPLE:
            items = self._each(tuple.__iter__(value))
            if not own_dict(value) and all(a is b for a, b in zip(items, tuple.__iter__(value))):
                return value
            copy = tuple.__new__(kind, items)
        elif shape == Shape.FROZENSET:
            copy = frozenset.__new__(kind, self._finished(in_order(value, self.shared)))
        elif shape == Shape.CELL:
            copy = types.CellType()
        elif shape == Shape.FUNCTION:
            if not (value.__closure__ or value.__defaults__ or value.__kwdefaults__ or vars(value)):
                return value
            cells = tuple(self._each(value.__closure__ or ()))
            copy = types.FunctionType(
                value.__code__, value.__globals__, value.__name__, None, cells
            )
        else:
            return self._make_at_once(value, shape)
        self.unfilled.append((value, copy, shape))
        return copy

    def _make_at_once(self, value: Any, shape: int) -> Any:
        if shape == Shape.METHOD:
            return types.MethodType(self.copy(value.__func__), self.copy(value.__self__))
        if shape == Shape.BUILTIN:
            owner = self.copy(value.__self__)
            return value if owner is value.__self__ else getattr(owner, value.__name__)
        if shape == Shape.MEMOIZED:
            return lru_cache(**value.cache_parameters())(self.copy(value.__wrapped__))
        recipe = "" if shape == Shape.CONSTANT else reduced(value)
        if isinstance(recipe, str):
            return value
        make, arguments, state, items, pairs = recipe
        copy = self.copies.setdefault(id(value), make(*self._finished(arguments)))
        state, items, pairs = self._finished((state, items, pairs))
        if state is not None and hasattr(copy, "__setstate__"):
            copy.__setstate__(state)
        elif state is not None:
            for names in state if isinstance(state, tuple) else [state]:
                for name, field in (names or {}).items():
                    object.__setattr__(copy, name, field)
        for item in items:
            copy.append(item)
        for key, item in pairs:
            copy[key] = item
        return copy

    def _finished(self, values: Any) -> Any:
        """Copies that are filled already, for a constructor that will look into them."""
        self.temporaries.append(values := list(values))
        waiting, unhashed = [id(job[0]) for job in self.unfilled], self.unhashed
        self.postponed.update(zip(waiting, self.unfilled))
        self.unfilled, self.unhashed = [], []
        copies = self.whole(values)
        self.unfilled = [self.postponed.pop(it) for it in waiting if it in self.postponed]
        self.unhashed = unhashed
        return copies

    def _fill(self, value: Any, copy: Any, shape: int) -> None:
        if shape == Shape.LIST:
            list.extend(copy, self._each(list.__iter__(value)))
        elif shape == Shape.DICT:
            pairs = (OrderedDict if isinstance(value, OrderedDict) else dict).items(value)
            keys, items = zip(*pairs) if pairs else ((), ())
            self.unhashed.append((copy, self._each(keys), self._each(items)))
            if isinstance(value, defaultdict):
                copy.default_factory = self.copy(value.default_factory)
        elif shape == Shape.SET:
            self.unhashed.append((copy, self._each(in_order(value, self.shared)), None))
        elif shape == Shape.DEQUE:
            deque.extend(copy, self._each(value))
        elif shape == Shape.CELL:
            for contents in cell_contents(value):
                copy.cell_contents = self.copy(contents)
        elif shape == Shape.FUNCTION:
            copy.__defaults__ = self.copy(value.__defaults__)
            copy.__kwdefaults__ = self.copy(value.__kwdefaults__)
            copy.__qualname__ = value.__qualname__
        kind = type(value)
        if kind is list or kind is dict:
            return
        if names := own_dict(value):
            object.__getattribute__(copy, "__dict__").update(zip(names, self._each(names.values())))
        if slots_of(kind):
            for slot, field in filled_slots(value):
                slot.__set__(copy, self.copy(field))
