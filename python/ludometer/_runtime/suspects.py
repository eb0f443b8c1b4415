"""The calls that make code play differently on a second try, and where they are."""

from __future__ import annotations

import ast
from collections.abc import Container
from types import FrameType
from typing import Any

from ludometer._runtime.chance import RANDOM_FUNCTIONS
from ludometer._runtime.faults import Place, shown
from ludometer._runtime.scripts import Script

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
