"""Reads the table of a set from CPython's memory, since Python shows only its order."""

from __future__ import annotations

import sys
from typing import Any

from ludometer._runtime.export.unsupported import UnsupportedError


def table_of(items: set[Any] | frozenset[Any]) -> tuple[list[tuple[bool, Any, int]], int]:
    """For each slot: whether it has an item, that item and its hash. Then where `pop` goes on."""
    try:
        import ctypes
    except ImportError:
        raise UnsupportedError("this Python has no `ctypes`; use another") from None
    words = ctypes.c_ssize_t
    _, used, mask, address, _, finger = (words * 6).from_address(id(items) + object.__basicsize__)
    if used != len(items) or mask & (mask + 1) or 16 * mask > sys.getsizeof(items):
        raise UnsupportedError("this Python lays its sets out in a new way; use an older one")
    table = (words * (2 * mask + 2)).from_address(address)[:]
    by_address, pairs = {id(it): it for it in items}, zip(table[::2], table[1::2])
    slots = [(key in by_address, by_address.get(key), hashed) for key, hashed in pairs]
    return slots, finger & mask
