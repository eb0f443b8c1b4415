"""The error for what cannot be compiled, and how it names things."""

from __future__ import annotations

from types import ModuleType
from typing import Any

REMEDIES = {
    "vars": "name the attributes, or go through dataclasses.fields()",
    "globals": "keep what it looks up in a dict",
    "id": "give the objects numbers of their own",
}


class UnsupportedError(Exception):
    """Its text says what the file does, and what would make it compile."""


def qualified_name(value: Any) -> str:
    """The name of a module, a function or a class, or else of the value's class."""
    if isinstance(value, ModuleType):
        return value.__name__
    named = value if hasattr(value, "__qualname__") else type(value)
    module = getattr(named, "__module__", None) or "builtins"
    return f"{module.lstrip('_')}.{named.__qualname__}".removeprefix("builtins.")


def used_in_play(value: Any) -> UnsupportedError:
    remedy = REMEDIES.get(qualified_name(value), "use that only as the file loads, or do without")
    return UnsupportedError(f"it uses `{qualified_name(value)}` in play; {remedy}")
