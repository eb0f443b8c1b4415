"""What the prelude tells the exporter."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

# The 11 of 3.11.
MINOR = sys.version_info[1]
# A missing item, or an argument that was not given.
ABSENT: Any = object()
# The exporter puts the file's own in the place of these.
SEATS: Any = object()
GOES_ROUND: Any = object()
GAME: Any = object()

# For a function or a class of Python's, the one to compile in its place.
STAND_INS: dict[Any, Any] = {}
OUTLINED: set[Any] = set()


def replaces(*originals: Any) -> Callable[[T], T]:
    """An original may be None if this Python lacks it, or a name if it is slow to import."""

    def register(stand_in: T) -> T:
        STAND_INS.update((original, stand_in) for original in originals if original is not None)
        return stand_in

    return register


def outlined(function: T) -> T:
    """For what is large and takes no advantage from knowing its arguments."""
    OUTLINED.add(function)
    return function


def get_attribute(owner: Any, name: Any, default: Any) -> Any:
    """The exporter writes this, with a case for each name that the file's classes have."""


def set_attribute(owner: Any, name: Any, value: Any) -> None:
    """Likewise."""
