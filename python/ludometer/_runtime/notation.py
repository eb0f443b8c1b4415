"""The words by which moves and items are known. Digests depend on them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum
from typing import Any

from ludometer._runtime.anatomy import ATOMS, fields_of
from ludometer._runtime.faults import ADDRESS, RuleError, place_of_function, quote
from ludometer._runtime.limits import MAX_WORD_CHARS
from ludometer._runtime.state import barring_calls

PASS = "pass"
IN_TEXT = "inside __str__ or __repr__"
DEEPEST_NESTING = 4
SEPARATORS = re.compile(r"[\s,;\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
MOVE_NUMBER = re.compile(r"\d+\.+")


def notations(moves: Sequence[Any]) -> list[str]:
    """One word for each move. Those that read alike are told apart as `x`, `x#2` and so on."""
    words: list[str] = barring_calls(IN_TEXT, list, map(_word, moves))
    taken = set(words)
    if len(taken) < len(words):
        counts: dict[str, int] = {}
        for index, word in enumerate(words):
            count = counts.get(word, 0) + 1
            if count > 1:
                while f"{word}#{count}" in taken:
                    count += 1
                words[index] = f"{word}#{count}"
            counts[word] = count
    return words


def word_for(item: object) -> str:
    return barring_calls(IN_TEXT, _word, item)


def text_of_item(item: object) -> str:
    """Its `str`, unless that has an address, which differs from game to game."""
    return barring_calls(IN_TEXT, _item_text, item)


def _item_text(item: object) -> str:
    text = str(item)
    is_unstable = not isinstance(item, str) and ADDRESS.search(text)
    return _text(item, DEEPEST_NESTING) if is_unstable else text


def _word(move: object) -> str:
    if type(move) is int or (type(move) is str and move.isalnum()):
        word = str(move)
    else:
        word = "_".join(part for part in SEPARATORS.split(_text(move, DEEPEST_NESTING)) if part)
        # `--after` would take it for a move's number.
        word = (word.rstrip(".") if MOVE_NUMBER.fullmatch(word) else word) or "_"
    if len(word) > MAX_WORD_CHARS:
        raise RuleError(
            f"the text of a move or an item, {quote(word)}, has {len(word):,} characters, and the "
            f"limit is {MAX_WORD_CHARS:,}; use a shorter one, or give its class a short __str__"
        )
    return word


def given_text(value: Any) -> str | None:
    """The text of an atom, of an enum's member, or of a class that the file gives one."""
    kind: Any = type(value)
    if kind in ATOMS:
        return str(value)
    if isinstance(value, Enum) and place_of_function(kind.__str__) is None:
        return str(value.name or value.value)
    if place_of_function(kind.__str__) or place_of_function(kind.__repr__):
        return ADDRESS.sub("", str(value))
    return None


def _text(value: Any, depth: int) -> str:
    if (given := given_text(value)) is not None:
        return given
    kind: Any = type(value)
    if isinstance(value, (tuple, list, set, frozenset, dict)):
        parts = _texts(value.items() if isinstance(value, dict) else value, depth)
        text = "-".join(sorted(parts) if isinstance(value, (set, frozenset)) else parts)
        return text if parts and depth == DEEPEST_NESTING else f"({text})"
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__).strip("<>")
    has_no_text = kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__
    if hasattr(kind, "__dataclass_fields__") and kind.__str__ is object.__str__:
        fields = [name for name, field in kind.__dataclass_fields__.items() if field.repr]
        parts = _texts([field for name, field in fields_of(value).items() if name in fields], depth)
    elif has_no_text:
        parts = [str(field) for field in fields_of(value).values() if type(field) in ATOMS]
    else:
        return ADDRESS.sub("", str(value))
    return str(kind.__name__) + (f"({'-'.join(parts)})" if parts else "")


def _texts(values: Any, depth: int) -> list[str]:
    return [_text(value, depth - 1) for value in values] if depth else []
