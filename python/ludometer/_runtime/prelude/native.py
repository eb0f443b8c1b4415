"""The compiler's primitives and the runtime's helpers, by name.

`compiler/src/lower/primitives.rs` and `compiler/src/runtime/helpers.rs` say what each does.
"""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple


class Primitive(NamedTuple):
    name: str


# Each is one object, so that the prelude can ask which it was given.
_primitive = cache(Primitive)


def __getattr__(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    return _primitive(name)
