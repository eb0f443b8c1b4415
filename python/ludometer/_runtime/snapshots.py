"""Digests of the user's globals, which show what a game has changed."""

from __future__ import annotations

import gc
import itertools
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from types import GeneratorType, MethodWrapperType
from typing import Any

from ludometer._runtime.anatomy import ATOMS, members
from ludometer._runtime.copying import UncopyableError
from ludometer._runtime.faults import ADDRESS
from ludometer._runtime.forms import Form
from ludometer._runtime.scripts import Script

COLLECTIONS = (dict, defaultdict, list, set, frozenset, tuple)
LONG = 200


def globals_of(script: Script, is_hurried: bool = False) -> dict[tuple[str, str], object]:
    """A digest of each variable of the user's modules and classes, by its file and name.

    In a hurry, a long collection counts by its length alone.
    """
    digests: dict[tuple[str, str], object] = {}
    for module in script.modules.values():
        variables = members(module)
        for owner in list(variables.values()):
            if isinstance(owner, type) and owner.__module__ == module.__name__:
                named = vars(owner).items()
                variables.update(
                    (f"{owner.__name__}.{name}", value)
                    for name, value in named
                    if name == "__init__" or not name.startswith(("__", "_abc_"))
                )
        for name, value in variables.items():
            if is_hurried and type(value) in COLLECTIONS and len(value) > LONG:
                value = len(value)
            is_imported = callable(value) and getattr(value, "__module__", "") not in script.modules
            # These may be bound to an iterator, as `count().__next__` is.
            if not is_imported or isinstance(value, (MethodWrapperType, partial)):
                digests[getattr(module, "__file__", None) or "", name] = _digest(value)
    return digests


def first_change(before: Any, after: Any) -> tuple[str, str] | None:
    return next((name for name in after if before.get(name) != after[name]), None)


class _FormWithIterators(Form):
    """Also tells how far an iterator has come that `pickle` cannot take apart."""

    def _contents(self, value: Any, shape: int) -> Any:
        is_generator = isinstance(value, GeneratorType)
        if not is_generator and type(value).__module__ != "itertools":
            return super()._contents(value, shape)
        parts = gc.get_referents(value)
        sources = [part for part in parts if isinstance(part, Iterator)]
        if is_generator:
            frame = value.gi_frame
            return [frame.f_lasti, dict(frame.f_locals), *sources] if frame else []
        if isinstance(value, itertools.cycle) and not sources:
            # It hides its place, but a whole lap leaves it where it was.
            lap = next(len(part) for part in parts if isinstance(part, list))
            return list(itertools.islice(value, lap))
        return [ADDRESS.sub("", repr(value)), *parts]


def _digest(value: object) -> object:
    if type(value) in ATOMS:
        return repr(value)
    try:
        return _FormWithIterators(value, {}).digest()
    except (UncopyableError, RecursionError, ValueError):
        return None
