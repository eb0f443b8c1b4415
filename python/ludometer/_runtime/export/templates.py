"""Turns a constant template for `format` or `%` into the parts of a formatted string."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count
from string import Formatter
from typing import NamedTuple

from ludometer._runtime.export.unsupported import UnsupportedError

PERCENT = re.compile(r"%([-+0]?)(\d*)(\.\d+)?([sdirf%])|[^%]+|%")
NOT_PLAIN = "in a way that is not plain; write it as an f-string"


class Field(NamedTuple):
    # The place or the keyword of its argument.
    argument: int | str
    # "s" or "r"; "d" for a whole number; or None.
    conversion: str | None
    spec: Sequence[str | Field]
    # The attributes that lead from the argument to what is written.
    path: Sequence[str] = ()


def of_format(template: str, places: Iterator[int] | None = None) -> Iterator[str | Field]:
    places = places or count()
    for text, name, spec, conversion in Formatter().parse(template):
        yield text
        if name is not None:
            if not re.fullmatch(r"\w*(\.\w+)*", name) or conversion == "a":
                raise UnsupportedError(f"it formats `{{{name}}}` {NOT_PLAIN}")
            first, *path = name.split(".")
            argument = int(first) if first.isdigit() else first or next(places)
            yield Field(argument, conversion, list(of_format(spec or "", places)), path)


def of_percent(template: str) -> Iterator[str | Field]:
    places = count()
    for match in PERCENT.finditer(template):
        flag, width, precision, kind = match.groups("")
        is_odd = (precision and kind in "di") or (flag in ("+", "0") and kind in "sr")
        if is_odd or match[0] == "%":
            raise UnsupportedError(f"it formats with `%` {NOT_PLAIN}")
        if kind in ("", "%"):
            yield kind or match[0]
        else:
            align = {"-": "<", "": ">" if width else ""}.get(flag, flag)
            conversion = {"i": "d", "f": None}.get(kind, kind)
            yield Field(next(places), conversion, [align + width + precision + "f" * (kind == "f")])
