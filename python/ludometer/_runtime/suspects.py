"""What makes code play differently on a second try, and where it is."""

from __future__ import annotations

import ast
import gc
import itertools
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import partial
from types import FrameType, GeneratorType, MethodWrapperType
from typing import Any

from ludometer._runtime.anatomy import ATOMS, members
from ludometer._runtime.chance import RANDOM_FUNCTIONS
from ludometer._runtime.copying import UncopyableError
from ludometer._runtime.faults import ADDRESS, Place, shown
from ludometer._runtime.forms import Form
from ludometer._runtime.scripts import Script

COLLECTIONS = (dict, defaultdict, list, set, frozenset, tuple)
LONG = 200
CLOCK_MODULES = {"time", "datetime"}
UNREPEATABLE_MODULES = {"random", "secrets", "uuid", *CLOCK_MODULES}
UNREPEATABLE_NAMES = {"random", "urandom", "getpid", "default_rng"}
CLOCKS = {"time", "monotonic", "perf_counter", "process_time"}
CALENDARS = {"datetime.now", "datetime.utcnow", "datetime.today", "date.today"}


def suspect_line(script: Script) -> int | None:
    """The first line that calls on chance or the clock, or else that declares a global."""
    nodes = list(ast.walk(script.tree_of(script.path)))
    return _unrepeatable_call(nodes, ()) or next(
        (node.lineno for node in nodes if isinstance(node, ast.Global)), None
    )


def unrepeatable_call(script: Script, spares_dice: bool) -> Place | None:
    """With `spares_dice`, it passes over the functions of `random` that a game may call."""
    spared = [f"random.{name}" for name in RANDOM_FUNCTIONS if spares_dice]
    for path in script.paths():
        if line := _unrepeatable_call(list(ast.walk(script.tree_of(path))), spared):
            return path, line
    return None


def _unrepeatable_call(nodes: list[ast.AST], spared: Container[str]) -> int | None:
    # Each suspect name, with what it stands for.
    names = {"id": "id"}
    for node in nodes:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias in node.names:
                whole = ".".join(filter(None, [getattr(node, "module", None), alias.name]))
                if set(whole.split(".")) & (UNREPEATABLE_MODULES | UNREPEATABLE_NAMES):
                    names[alias.asname or alias.name] = whole

    def is_suspect(call: ast.Call) -> bool:
        first, *rest = ast.unparse(call.func).split(".")
        if first in names:
            return ".".join([names[first], *rest]) not in spared
        return first != "view" and not UNREPEATABLE_NAMES.isdisjoint(rest)

    calls = (node for node in nodes if isinstance(node, ast.Call))
    return min((call.lineno for call in calls if is_suspect(call)), default=None)


def is_clock(function: Any) -> bool:
    if getattr(function, "__module__", None) == "time":
        return function.__name__.removesuffix("_ns") in CLOCKS
    return getattr(function, "__qualname__", None) in CALENDARS


def users_place(frame: FrameType) -> Place | None:
    path = frame.f_code.co_filename
    return (path, frame.f_lineno) if shown(path) else None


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
            is_imported = callable(value) and getattr(value, "__module__", "") not in script.modules
            # These may be bound to an iterator, as `count().__next__` is.
            if is_hurried and type(value) in COLLECTIONS and len(value) > LONG:
                value = len(value)
            if not is_imported or isinstance(value, (MethodWrapperType, partial)):
                digests[getattr(module, "__file__", None) or "", name] = _digest(value)
    return digests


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
