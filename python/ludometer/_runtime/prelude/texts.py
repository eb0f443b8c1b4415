"""`str`. The exporter takes constant templates for `format` and `%` apart itself."""

from __future__ import annotations

from typing import Any

from ludometer._runtime.prelude import native
from ludometer._runtime.prelude.iteration import to_sequence, unpack
from ludometer._runtime.prelude.marks import outlined, replaces
from ludometer._runtime.prelude.objects import Comparable, Ordered

DIGITS, LETTERS, EITHER, SPACES = range(4)


def percent_arguments(given: Any, count: Any) -> Any:
    return unpack(given if native.is_tuple(given) else (given,), count)


def _has_affix(text: Any, affix: Any, is_suffix: Any) -> Any:
    if native.is_text(affix):
        return native.has_affix(text, affix, is_suffix)
    affixes = affix if native.is_tuple(affix) else native.give_up()
    return any(native.has_affix(text, each, is_suffix) for each in affixes)


def _found(place: Any) -> Any:
    if place < 0:
        raise native.blank(ValueError)
    return place


def _padding(count: Any, fill: Any) -> Any:
    return fill * count if native.is_text(fill) and len(fill) == 1 else native.give_up()


def _ascii(text: Any) -> Any:
    """For what differs in the title case of other letters."""
    return text if all(ord(it) < 128 or not it.isalpha() for it in text) else native.give_up()


@outlined
def _fill(template: Any, given: Any, named: Any) -> Any:
    """For a template that is not constant, whose fields are all `{}` or `{name}`, with any spec."""
    first, *later = template.split("{")
    parts, place = [native.give_up() if "}" in first else first], 0
    for piece in later:
        field, text = piece.split("}") if piece.count("}") == 1 else native.give_up()
        name, _, spec = field.partition(":")
        is_known = name.replace("_", "").isalpha() and name in named if name else place < len(given)
        value = (named[name] if name else given[place]) if is_known else native.give_up()
        place += not name
        parts += format(value, spec), text
    return "".join(parts)


@replaces(str)
class Str(Ordered, Comparable):
    def __new__(cls, value: Any = "") -> Any:
        return value if native.is_text(value) else native.str_of(value)

    def join(self, parts: Any) -> Any:
        return native.join(self, to_sequence(parts))

    def split(self, sep: Any = None, maxsplit: Any = -1) -> Any:
        return native.split(self, sep, maxsplit)

    def rsplit(self: Any, sep: Any = None, maxsplit: Any = -1) -> Any:
        parts = self[::-1].split(None if sep is None else sep[::-1], maxsplit)
        return [part[::-1] for part in reversed(parts)]

    def splitlines(self: Any) -> Any:
        """Only where `\\n` is the one character that could end a line."""
        lines = self.split("\n")
        if not all(native.is_printable(line) for line in lines):
            native.give_up()
        return lines if lines[-1] else lines[:-1]

    def partition(self: Any, separator: Any) -> Any:
        place = self.find(separator or native.give_up())
        if place < 0:
            return self, "", ""
        return self[:place], separator, self[place + len(separator) :]

    def rpartition(self: Any, separator: Any) -> Any:
        after, middle, before = self[::-1].partition(separator[::-1])
        return before[::-1], middle[::-1], after[::-1]

    def strip(self, characters: Any = None, /) -> Any:
        return native.strip(self, characters, True, True)

    def lstrip(self, characters: Any = None, /) -> Any:
        return native.strip(self, characters, True, False)

    def rstrip(self, characters: Any = None, /) -> Any:
        return native.strip(self, characters, False, True)

    def startswith(self: Any, prefix: Any, start: Any = 0, /) -> Any:
        if native.same(start, 0):
            return _has_affix(self, prefix, False)
        return _has_affix(self[start:], prefix, False) and start <= len(self)

    def endswith(self, suffix: Any, /) -> Any:
        return _has_affix(self, suffix, True)

    def removeprefix(self: Any, prefix: Any, /) -> Any:
        return self[len(prefix) :] if native.has_affix(self, prefix, False) else self

    def removesuffix(self: Any, suffix: Any, /) -> Any:
        return self[: len(self) - len(suffix)] if native.has_affix(self, suffix, True) else self

    def find(self: Any, part: Any, start: Any = 0, /) -> Any:
        if native.same(start, 0):
            return native.find_text(self, part, False)
        place = (
            native.find_text(self[start:], part, False) if part and start > 0 else native.give_up()
        )
        return place if place < 0 else start + place

    def rfind(self, part: Any, /) -> Any:
        return native.find_text(self, part, True)

    def index(self, part: Any, start: Any = 0, /) -> Any:
        return _found(self.find(part, start))

    def count(self, part: Any, /) -> Any:
        return native.count_text(self, part)

    def replace(self, old: Any, new: Any, count: Any = -1, /) -> Any:
        return native.replace(self, old, new, count)

    def translate(self: Any, table: Any, /) -> Any:
        parts = [native.dict_get(native.plain_dict(table), ord(it), it) for it in self]
        return "".join([chr(it) if native.is_int(it) else "" if it is None else it for it in parts])

    def format(self, /, *given: Any, **named: Any) -> Any:
        return _fill(self, given, named)

    def upper(self) -> Any:
        return native.with_case(self, True)

    def lower(self) -> Any:
        return native.with_case(self, False)

    def casefold(self) -> Any:
        return _ascii(self).lower()

    @outlined
    def capitalize(self: Any) -> Any:
        return _ascii(self)[:1].upper() + self[1:].lower()

    @outlined
    def title(self: Any) -> Any:
        pairs = zip(" " + _ascii(self), self)
        return "".join([it.lower() if before.isalpha() else it.upper() for before, it in pairs])

    @outlined
    def swapcase(self: Any) -> Any:
        return "".join([it.lower() if it.isupper() else it.upper() for it in _ascii(self)])

    def isupper(self: Any) -> Any:
        return self == self.upper() != self.lower()

    def islower(self: Any) -> Any:
        return self == self.lower() != self.upper()

    def isdigit(self) -> Any:
        return native.is_all(self, DIGITS)

    isdecimal = isnumeric = isdigit

    def isalpha(self) -> Any:
        return native.is_all(self, LETTERS)

    def isalnum(self) -> Any:
        return native.is_all(self, EITHER)

    def isspace(self) -> Any:
        return native.is_all(self, SPACES)

    def ljust(self: Any, width: Any, fill: Any = " ", /) -> Any:
        return self + _padding(width - len(self), fill)

    def rjust(self: Any, width: Any, fill: Any = " ", /) -> Any:
        return _padding(width - len(self), fill) + self

    def center(self: Any, width: Any, fill: Any = " ", /) -> Any:
        missing = max(0, width - len(self))
        return self.rjust(len(self) + missing // 2 + (missing & width & 1), fill).ljust(width, fill)

    def zfill(self: Any, width: Any, /) -> Any:
        signs = int(self.startswith(("+", "-")))
        return self[:signs] + self[signs:].rjust(width - signs, "0")
