"""The words for moves, where `notation` is sure to give the same."""

from __future__ import annotations

from typing import Any

from ludometer._runtime.notation import DEEPEST_NESTING
from ludometer._runtime.prelude import native
from ludometer._runtime.prelude.marks import outlined

LONGEST = 200


def notation(moves: Any, index: Any) -> Any:
    word = _word(moves[index])
    if "#" in word:
        native.give_up()
    count = 1 + sum(_word(moves[at]) == word for at in range(index))
    if count > 1 and any("#" in _word(move) for move in moves):
        native.give_up()
    return word if count == 1 else f"{word}#{count}"


@outlined
def _word(move: Any) -> Any:
    if native.is_int(move):
        return str(move)
    text = _text(move, DEEPEST_NESTING)
    if len(text) > LONGEST or text.endswith(".") or "0x" in text or not native.is_printable(text):
        native.give_up()
    return "_".join(text.replace(",", " ").replace(";", " ").split()) or "_"


@outlined
def _text(value: Any, depth: Any) -> Any:
    """The exporter says in `_style_` how each class is written."""
    style = value._style_
    if style == "text":
        return str(value)
    if style == "name":
        return value.name if native.has(value, "_str_") else value.__name__
    shown = value._shown_() if style == "fields" else value.items() if style == "dict" else value
    parts = [_text(part, depth - 1) for part in shown] if depth else []
    text = "-".join(sorted(parts) if style == "set" else parts)
    if style == "fields":
        return type(value).__name__ + (f"({text})" if parts else "")
    return text if parts and depth == DEEPEST_NESTING else f"({text})"
