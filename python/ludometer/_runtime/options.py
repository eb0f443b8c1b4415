"""The options that a rule file declares as it loads."""

from __future__ import annotations

import ast
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import FrameType
from typing import Any

from ludometer._runtime.calls import whole
from ludometer._runtime.faults import RefusalError, RuleError, listing, quote
from ludometer._runtime.limits import LARGEST_NUMBER, MAX_LISTED_NUMBERS, MAX_WORD_CHARS
from ludometer._runtime.state import LOADING, now


class Declarations:
    def __init__(self, given: Mapping[str, Any], tree_of: Callable[[str], ast.Module]) -> None:
        self.given = given
        self.tree_of = tree_of
        self.declared: list[dict[str, Any]] = []
        self.values: dict[str, Any] = {}

    def add(self, default: Any, help: Any, values: Any, frame: FrameType) -> Any:
        name = self._name(frame)
        if not isinstance(help, str) or not help.strip():
            raise RuleError(
                f'option `{name}` has no help text; write option(default, "what it means", values)'
            )
        default = plain(default)
        described, allowed = _describe(name, default, values)
        if default not in allowed and name not in self.given:
            raise RefusalError(
                f"the default of option `{name}`, {quote(default)}, is not among its values, "
                f"{quote(allowed)}; change one of them"
            )
        declared = {"name": name, "help": " ".join(help.split()), "default": default}
        self.declared.append({**declared, "values": described})
        self.values[name] = _read(name, self.given.get(name, default), default, allowed)
        return self.values[name]

    def _name(self, frame: FrameType) -> str:
        statements = self.tree_of(frame.f_code.co_filename).body
        names = [
            name
            for statement in (statements if frame.f_code.co_name == "<module>" else [])
            if statement.lineno <= frame.f_lineno <= (statement.end_lineno or 0)
            if (name := _assigned_option(statement, frame.f_globals))
        ]
        if not names:
            raise RuleError(
                "this option() has no name; assign it, by itself, to a variable at the top level "
                'of the file, as in goal = option(100, "The score that wins", range(2, 1001))'
            )
        for name in names:
            if name not in self.values:
                return name
        raise RuleError(f"option `{names[0]}` is declared twice; rename one of them")


_loads: list[Declarations] = []


@contextmanager
def collecting(declarations: Declarations) -> Iterator[None]:
    _loads.append(declarations)
    try:
        yield
    finally:
        _loads.pop()


def is_refusal(error: BaseException, is_loading: bool) -> bool:
    """A file turns down a mix of options by raising one of these as it loads."""
    return isinstance(error, RefusalError) or (
        is_loading and type(error) in (ValueError, AssertionError)
    )


def is_loading() -> bool:
    return now.barred == LOADING


def declare(default: Any, help: Any, values: Any, frame: FrameType) -> Any:
    if _loads:
        return _loads[-1].add(default, help, values, frame)
    if frame.f_code.co_name != "<module>":
        raise RuleError("option() is called in a function; declare it at the top level of the file")
    # The file is being run as a script, or imported.
    return plain(default) if isinstance(values, range) else default


def plain(value: Any) -> Any:
    """A number as the host reads it, so 19.0 as 19. Anything else stays as it is."""
    if isinstance(value, bool):
        return value
    number = whole(value)
    return number if number is not None else float(value) if isinstance(value, float) else value


def _assigned_option(statement: ast.stmt, names: Mapping[str, Any]) -> str | None:
    if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        target = statement.targets[0]
    elif isinstance(statement, ast.AnnAssign):
        target = statement.target
    else:
        return None
    if not isinstance(target, ast.Name) or not isinstance(statement.value, ast.Call):
        return None
    callee = statement.value.func
    if isinstance(callee, ast.Name):
        called = getattr(names.get(callee.id), "__name__", None)
    else:
        called = getattr(callee, "attr", None)
    return target.id.lower() if called == "option" else None


def _describe(name: str, default: Any, values: Any) -> tuple[Any, Any]:
    """The option's values as the host reads them, and the values themselves."""
    if type(default) is bool:
        if values is not None:
            raise RuleError(f"option `{name}` is True or False; leave its values out")
        return "flag", [False, True]
    if type(default) in (int, float) and isinstance(values, (list, tuple)):
        return {"numbers": _checked_numbers(name, values)}, list(values)
    if type(default) is float:
        raise RuleError(
            f"option `{name}` is a fraction, and its values are {quote(values)}; "
            "list them, as in [1, 1.5, 2]"
        )
    if type(default) is int:
        if not isinstance(values, range) or not values:
            raise RuleError(
                f"option `{name}` is a number, and its values are {quote(values)}; "
                f"give a range, such as range({min(default, 1)}, {abs(default) * 2 + 1}), or a list"
            )
        rising = values if values.step > 0 else values[::-1]
        if max(-rising[0], rising[-1], rising.step) > LARGEST_NUMBER:
            raise RuleError(f"the range of option `{name}` is too wide; keep it below 2**63")
        return {"range": {"first": rising[0], "last": rising[-1], "step": rising.step}}, rising
    if type(default) is str:
        _check_words(name, values)
        return {"words": list(values)}, list(values)
    raise RuleError(
        f"the default of option `{name}` is {quote(default)}; give a number, True, False or a text"
    )


def _checked_numbers(name: str, values: Any) -> list[Any]:
    if not 0 < len(values) <= MAX_LISTED_NUMBERS:
        raise RuleError(
            f"option `{name}` lists {len(values):,} numbers; give 1 to {MAX_LISTED_NUMBERS:,}"
        )
    numbers = list(map(plain, values))
    for number in numbers:
        if type(number) not in (int, float) or not abs(number) <= LARGEST_NUMBER:
            raise RuleError(
                f"option `{name}` is a number, and lists {quote(number)}; "
                "give only ints and floats, each below 2**63"
            )
    return list(dict.fromkeys(numbers))


def _check_words(name: str, values: Any) -> None:
    if not isinstance(values, (list, tuple)) or not all(type(word) is str for word in values):
        raise RuleError(
            f"option `{name}` is a text, and its values are {quote(values)}; give a list of texts"
        )
    seen: dict[str, str] = {}
    for word in values:
        if len(word) > MAX_WORD_CHARS:
            raise RuleError(
                f"the value {quote(word)} of option `{name}` is too long; "
                f"give it at most {MAX_WORD_CHARS:,} characters"
            )
        if not word or word != word.strip() or "," in word or "=" in word or not word.isprintable():
            raise RuleError(
                f"the value {quote(word)} of option `{name}` cannot be written in a variant; "
                "give a word without `,` or `=`, and with no space at either end"
            )
        if word.lower() in seen:
            raise RuleError(
                f"option `{name}` has the values {quote(seen[word.lower()])} and {quote(word)}; "
                "make them differ by more than case"
            )
        seen[word.lower()] = word


def typed_value(text: str, default: Any) -> Any:
    """What the host has spelled so, for an option or a setting that has this default."""
    if isinstance(default, str):
        return text
    return text == "true" if isinstance(default, bool) else json.loads(text)


def _read(name: str, given: Any, default: Any, allowed: Any) -> Any:
    """The host gives values as they are, and `play` gives them as the host spells them."""
    value = typed_value(given, default) if isinstance(given, str) else given
    if value not in allowed:
        values = quote(allowed) if isinstance(allowed, range) else listing(list(map(str, allowed)))
        raise RefusalError(f"option `{name}` cannot be {quote(given)}; give one of {values}")
    return allowed[allowed.index(value)]
