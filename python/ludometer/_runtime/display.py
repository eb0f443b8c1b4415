"""Moves, cards and positions as people read them, where the file does not say how."""

from __future__ import annotations

import textwrap
from collections import deque
from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from types import SimpleNamespace
from typing import Any, NamedTuple

from ludometer._runtime.anatomy import ATOMS, Shape, fields_of, shape_of, shared_objects
from ludometer._runtime.faults import ADDRESS, RuleError, place_of_function, quote
from ludometer._runtime.limits import MAX_PICTURE_CHARS
from ludometer._runtime.notation import DEEPEST_NESTING, IN_TEXT, given_text, word_for
from ludometer._runtime.state import barring_calls

NAMING_FIELDS = ("name", "title", "label")
CONTAINERS = (list, tuple, deque, set, frozenset)
WIDTH = 90
DEEPEST_PICTURE = 8
# So many equal things in a row are written once, with their number.
SHORTEST_RUN = 3
# Lists and dicts that hold one another have exponentially many parts; this many are opened.
MAX_PARTS = MAX_PICTURE_CHARS


def caption_of(move: Any, word: str) -> str | None:
    """What a replay calls a move or a drawn item, if that is shorter than its `word`."""
    if type(move) in ATOMS:
        return None
    caption = barring_calls(IN_TEXT, _caption, move, DEEPEST_NESTING)
    return word_for(caption) if len(caption) < len(word.partition("#")[0]) else None


def _caption(value: Any, depth: int) -> str:
    if (own := _own_text(value)) is not None:
        return own
    fields = _fields(value)
    if name_key := _naming_field(fields):
        return str(fields[name_key])
    if not depth:
        return "…"
    if isinstance(value, CONTAINERS):
        parts = [_caption(it, depth - 1) for it in value]
        parts = sorted(parts) if isinstance(value, (set, frozenset)) else parts
    elif isinstance(value, Mapping):
        parts = [_entry(key, it, depth - 1) for key, it in fields.items() if _is_telling(it)]
    else:
        parts = [_caption(it, depth - 1) for it in fields.values() if _is_telling(it)]
        return type(value).__name__ + (f"({'-'.join(parts)})" if parts else "")
    return "-".join(parts) if parts and depth == DEEPEST_NESTING else f"({'-'.join(parts)})"


def _is_telling(field: object) -> bool:
    return not (field is None or field is False or callable(field))


def _entry(key: Any, field: Any, depth: int) -> str:
    """A word speaks for itself, and a number needs its key."""
    if field is True:
        return _caption(key, depth)
    is_bare = type(key) is str and not isinstance(field, (int, float))
    return _caption(field, depth) if is_bare else f"{_caption(key, depth)}={_caption(field, depth)}"


def _own_text(value: Any) -> str | None:
    """The text of what is not taken apart."""
    if (given := given_text(value)) is not None:
        return given
    kind: Any = type(value)
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__).strip("<>")
    is_plain = shape_of(kind) <= Shape.PLAIN or isinstance(value, SimpleNamespace)
    is_open = isinstance(value, Mapping) or (is_plain and kind.__str__ is object.__str__)
    return None if is_open else ADDRESS.sub("", str(value))


def _fields(value: Any) -> dict[Any, Any]:
    """A plain dict, since a look-up in the user's own mapping may fail or add the key."""
    if isinstance(value, tuple):
        return dict(zip(getattr(type(value), "_fields", ()), value))
    if isinstance(value, Mapping):
        return dict(value.items())
    declared = getattr(type(value), "__dataclass_fields__", {})
    hidden = {name for name, field in declared.items() if not field.repr}
    return {name: it for name, it in fields_of(value).items() if name not in hidden}


def _naming_field(fields: dict[Any, Any]) -> str | None:
    return next((it for it in NAMING_FIELDS if type(fields.get(it)) is str and fields[it]), None)


def picture_of(game: Any) -> str:
    """`game` is None while `__init__` runs."""
    text = "" if game is None else ADDRESS.sub("", barring_calls(IN_TEXT, _picture, game))
    if len(text) > MAX_PICTURE_CHARS:
        return f"{text[:MAX_PICTURE_CHARS]}\n(cut at {MAX_PICTURE_CHARS:,} characters)"
    return text


def _picture(game: Any) -> str:
    kind: Any = type(game)
    if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__:
        sketcher = _Sketcher(game)
        fields = (sketcher.field(name, it, 1) for name, it in fields_of(game).items())
        return "\n".join(it.lines("") for it in fields)
    method = kind.__repr__ if kind.__str__ is object.__str__ else kind.__str__
    text = method(game)
    if not isinstance(text, str):
        message = f"{method.__name__}() gives {quote(text)}; return the position as a text"
        raise RuleError(message, place_of_function(method))
    return text


class _Sketch(NamedTuple):
    """A value's text, whose `parts` get lines of their own if it is too long for one."""

    opening: str
    parts: tuple[_Sketch, ...] = ()
    closing: str = ""

    def flat(self) -> str:
        return self.opening + ", ".join(it.flat() for it in self.parts) + self.closing

    def lines(self, indent: str) -> str:
        flat, inner = self.flat(), indent + "  "
        if not self.parts or (len(indent + flat) <= WIDTH and "\n" not in flat):
            return textwrap.indent(flat, indent)
        if "\n" in flat or any(it.parts for it in self.parts):
            head = indent + (self.opening[:-1].rstrip() or "-")
            return "\n".join([head, *(it.lines(inner) for it in self.parts)])
        # Lines break only between the parts.
        whole = self.opening + ",\t".join(it.flat() for it in self.parts) + self.closing
        words = whole[: MAX_PICTURE_CHARS + WIDTH].replace(" ", "\0").replace("\t", " ")
        wrapper = textwrap.TextWrapper(WIDTH, indent, inner, break_on_hyphens=False)
        wrapper.break_long_words = False
        return wrapper.fill(words).replace("\0", " ")


class _Sketcher:
    def __init__(self, game: Any) -> None:
        self.constants = _constants_of(type(game).turn)
        # An object with a name or with parts is spelled out only where it is first met.
        self.seen = {id(game)}
        self.parts_left = MAX_PARTS

    def field(self, name: str, value: Any, depth: int) -> _Sketch:
        sketch = self.sketch(value, depth)
        if "\n" in sketch.opening:
            # The rows of a board stay aligned.
            return sketch._replace(opening=f"{name}:\n{textwrap.indent(sketch.opening, '  ')}")
        return sketch._replace(opening=f"{name}: {sketch.opening}")

    def sketch(self, value: Any, depth: int) -> _Sketch:
        self.parts_left -= 1
        if (own := _own_text(value)) is not None:
            return _Sketch(own.rstrip("\n") if own.strip() else repr(own))
        fields, is_object = _fields(value), not isinstance(value, (Mapping, *CONTAINERS))
        name_key = _naming_field(fields)
        name = fields[name_key] if name_key else ""
        if id(value) in self.seen or depth > DEEPEST_PICTURE or self.parts_left < 0:
            return _Sketch(name or (type(value).__name__ if is_object else "…"))
        is_fixed = self._is_fixed(value)
        if is_fixed and name:
            return _Sketch(name)
        self.seen.add(id(value))
        if is_fixed and fields and not isinstance(value, Mapping):
            parts = tuple(self.sketch(it, depth + 1) for it in fields.values() if _is_telling(it))
            sketch = _Sketch(f"{type(value).__name__}(", parts, ")")
            sketch = _Sketch(sketch.flat()) if len(sketch.flat()) <= WIDTH else sketch
        elif is_object or name:
            shown = [(key, it) for key, it in fields.items() if not name or key != name_key]
            parts = tuple(self.field(str(key), it, depth + 1) for key, it in shown)
            sketch = _Sketch(f"{name or type(value).__name__}(", parts, ")")
        else:
            sketch = self._contents(value, depth + 1)
        if not (name or (is_object and any(it.parts for it in sketch.parts))):
            self.seen.remove(id(value))
        return sketch

    def _is_fixed(self, value: Any) -> bool:
        """Whether it is one of the game's pieces, as a card is, and no part of their state."""
        kind = type(value)
        is_frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
        holds_state = any(isinstance(it, (list, dict, set)) for it in _fields(value).values())
        is_value = (is_frozen or hasattr(kind, "_fields")) and not holds_state
        return is_value or id(value) in self.constants

    def _contents(self, value: Any, depth: int) -> _Sketch:
        if isinstance(value, Mapping):
            entries = ((self.sketch(key, depth).flat(), it) for key, it in value.items())
            return _Sketch("{", tuple(self.field(key, it, depth) for key, it in entries), "}")
        parts = [self.sketch(it, depth) for it in value]
        if isinstance(value, (set, frozenset)):
            return _Sketch("{", tuple(sorted(parts, key=lambda it: (len(it.flat()), it))), "}")
        # A row of a board keeps all its cells.
        if not any(type(it) in ATOMS and (type(it) is not str or len(it) < 2) for it in value):
            is_flat = not any(it.parts for it in parts)
            runs = groupby(parts) if is_flat else ((it, [it]) for it in parts)
            parts = [it for part, run in runs for it in _counted(part, len([*run]))]
        opening, closing = "()" if isinstance(value, tuple) else "[]"
        return _Sketch(opening, tuple(parts), closing)


def _counted(part: _Sketch, count: int) -> list[_Sketch]:
    return [part] * count if count < SHORTEST_RUN else [_Sketch(f"{count} x {part.flat()}")]


@lru_cache(maxsize=1)
def _constants_of(turn: Any) -> Mapping[int, object]:
    """What the file of this method holds at its top level, by `id`."""
    top: Any = SimpleNamespace(**getattr(turn, "__globals__", {}))
    return shared_objects({turn.__module__: top})
