"""Source for the functions that Python makes without any, such as the methods of a dataclass."""

from __future__ import annotations

import ast
import builtins
import dataclasses
import re
from collections.abc import Sequence
from functools import cache
from types import FunctionType
from typing import Any

from ludometer._runtime.export.sources import write
from ludometer._runtime.export.unsupported import UnsupportedError
from ludometer._runtime.prelude import functions, native
from ludometer._runtime.prelude.marks import ABSENT

NAMES = {"native": native, "ABSENT": ABSENT}


@dataclasses.dataclass(eq=False)
class Field:
    """All that `dataclasses.fields` gives in compiled code."""

    name: str


def _replacer(name: str, fields: Sequence[str]) -> FunctionType:
    parameters = "".join(f", {field}=ABSENT" for field in fields)
    values = ", ".join(f"{it}=_self.{it} if {it} is ABSENT else {it}" for it in fields)
    return write(
        f"def {name}(_self, /{parameters}): return _type(_self)({values})", {**NAMES, "_type": type}
    )


def _repr_method(name_attribute: str, fields: Sequence[str]) -> FunctionType:
    parts = ", ".join(f"{field}={{self.{field}!r}}" for field in fields)
    return write(f"def __repr__(self): return f'{{type(self).{name_attribute}}}({parts})'", NAMES)


def _lister(fields: Sequence[str]) -> FunctionType:
    return write(f"def _shown_(self): return [{', '.join(f'self.{it}' for it in fields)}]", NAMES)


def _initialiser(kind: Any, real: FunctionType) -> FunctionType:
    code, names = real.__code__, dict(NAMES, _set=object.__setattr__)
    own, *parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    lines, fields = [], dataclasses.fields(kind)
    for field in fields:
        value = field.name if field.init else None
        if field.default_factory is not dataclasses.MISSING:
            made = f"_make_{field.name}"
            names[made] = field.default_factory
            value = f"{made}() if {value} is ABSENT else {value}" if value else f"{made}()"
        elif not field.init and field.default is not dataclasses.MISSING:
            value = f"_default_{field.name}"
            names[value] = field.default
        lines += [f"_set({own}, {field.name!r}, {value})"] if value else []
    if hasattr(kind, "__post_init__"):
        stored = {field.name for field in fields}
        extra = [it for it in kind.__dataclass_fields__ if it in parameters and it not in stored]
        lines.append(f"{own}.__post_init__({', '.join(extra)})")
    parameters.insert(code.co_argcount - 1, "*" if code.co_kwonlyargcount else "")
    signature = ", ".join([own, *filter(None, parameters)])
    function = write(f"def __init__({signature}): {'; '.join(lines) or 'pass'}", names)

    def plain(default: Any) -> Any:
        return ABSENT if type(default).__name__ == "_HAS_DEFAULT_FACTORY_CLASS" else default

    function.__qualname__ = real.__qualname__
    function.__defaults__ = tuple(map(plain, real.__defaults__ or ()))
    function.__kwdefaults__ = {key: plain(it) for key, it in (real.__kwdefaults__ or {}).items()}
    return function


def of_dataclass(kind: Any, name: str) -> Any:
    """None for a method that the runtime has, or that is never called."""
    fields = dataclasses.fields(kind)
    if name == "__init__":
        return _initialiser(kind, vars(kind)[name])
    if name == "__repr__":
        return _repr_method("__qualname__", [it.name for it in fields if it.repr])
    if name == "_fields_":
        return tuple(map(Field, [it.name for it in fields]))
    if name == "_shown_":
        return _lister([it.name for it in fields if it.repr])
    return _replacer(name, [it.name for it in fields if it.init]) if name == "_replace_" else None


def of_named_tuple(kind: Any, name: str) -> Any:
    fields = kind._fields
    if name in fields:
        getter = f"def {name}(self): return native.item(self, {fields.index(name)})"
        return property(write(getter, NAMES))
    if name == "__new__":
        listed = "".join(f", {field}" for field in fields)
        made = f"_native.record(_cls{listed}) if _native.is_constant(_cls) else"
        source = (
            f"def __new__(_cls{listed}): return {made} _native.tuple_from(_cls, [{listed[2:]}])"
        )
        function = write(source, {"_native": native})
        function.__defaults__ = kind.__new__.__defaults__
        return staticmethod(function)
    if name == "_make":
        return classmethod(write("def _make(cls, items): return cls(*items)", NAMES))
    if name == "_asdict":
        return write(f"def _asdict(self): return dict(zip({fields}, self))", NAMES)
    if name == "__repr__":
        return _repr_method("__name__", fields)
    return _replacer(name, fields) if name == "_replace" else None


def of_ordering(made: FunctionType) -> FunctionType | None:
    """For a method of `total_ordering`, which has a name such as `_ge_from_lt`."""
    if not (name := re.fullmatch("_(..)_from_(..)", made.__code__.co_name)):
        return None
    wanted, given = name.groups()
    is_mirrored, is_strict = wanted[0] != given[0], wanted[1] == "t"
    result = "not result" if is_mirrored else "result"
    if is_strict == (given[1] == "t" if is_mirrored else given[1] == "e"):
        result += " and self != other" if is_strict else " or self == other"
    lines = (
        f"result = self.__{given}__(other)",
        f"return result if result is NotImplemented else {result}",
    )
    return write(f"def __{wanted}__(self, other): {'; '.join(lines)}", NAMES)


def of_cached_property(kind: type, name: str, compute: Any) -> property:
    """An object of the top level cannot change, so it works the value out each time."""
    source = f"""def get(self):
        value = getattr(self, "{name} kept", ABSENT)
        if value is ABSENT:
            value = compute(self)
            if native.is_writable(self):
                store(self, "{name} kept", value)
        return value"""
    getter = write(source, {**NAMES, "compute": compute, "store": object.__setattr__})
    getter.__qualname__ = f"{kind.__name__}.{name}"
    return property(getter)


def on_value(method: FunctionType) -> FunctionType:
    """A method of `int` or `str`, for the member of an enum that is one."""
    source = "def call(self, /, *given, **named): return method(self.value, *given, **named)"
    return write(source, {"method": method})


def _by_name(names: Sequence[str], function: str, last: str) -> FunctionType:
    cases = (
        f"if native.same(name, {it!r}): return {function}(owner, {it!r}, value)" for it in names
    )
    return write("\n ".join(["def by_name(owner, name, value):", *cases, last]), NAMES)


def getter_of(names: Sequence[str]) -> FunctionType:
    """`getattr` with a default, where the file's own classes have only these ordinary `names`."""
    is_ordinary = "native.is_text(name) and not name.endswith('_') and '.' not in name"
    is_missing = f"native.has(owner, '_is_users_') and {is_ordinary}"
    return _by_name(names, "getattr", f"return value if {is_missing} else native.give_up()")


def setter_of(names: Sequence[str]) -> FunctionType:
    return _by_name(names, "setattr", "native.give_up()")


@cache
def refuser(reason: str) -> FunctionType:
    source = "def refuse(*given, **named): native.state_reason(reason)"
    return write(source, {**NAMES, "reason": reason})


class _LookingUp(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.expr:
        builtin = node.id if node.id in vars(builtins) else "ABSENT"
        return ast.parse(f"look_up({node.id!r}, names, own, {builtin})", mode="eval").body


def of_expression(text: str) -> FunctionType:
    """What `eval` does with it, given the global names and the local ones."""
    binding = (ast.comprehension, ast.Lambda, ast.NamedExpr)
    try:
        tree = ast.parse(text.strip(), mode="eval")
    except SyntaxError:
        raise UnsupportedError("it runs statements from a text; write them as a function") from None
    if any(isinstance(node, binding) for node in ast.walk(tree)):
        raise UnsupportedError("it evaluates a text that binds names; write that as a function")
    source = f"def evaluate(names, own): return {ast.unparse(_LookingUp().visit(tree))}"
    return write(source, {**NAMES, "look_up": functions.look_up})
