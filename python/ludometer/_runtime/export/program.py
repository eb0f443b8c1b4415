"""Follows all that a game can reach, and gives it as `compiler/src/export.rs` reads it."""

from __future__ import annotations

import ast
import builtins
import enum
import functools
import math
import operator
import struct
import sys
import types
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from types import CodeType, FunctionType, MemberDescriptorType, MethodType
from typing import Any

from ludometer._runtime.anatomy import fields_of
from ludometer._runtime.export.classes import MISSING, NATIVE, OWN_WORDS, Class
from ludometer._runtime.export.definitions import Definition
from ludometer._runtime.export.scopes import parameters_of
from ludometer._runtime.export.set_tables import table_of
from ludometer._runtime.export.sources import Sources, UnsupportedError, write
from ludometer._runtime.faults import shown
from ludometer._runtime.prelude import (
    functions,
    iteration,
    mappings,
    marks,
    mathematics,
    native,
    operators,
    play,
    tools,
    words,
)
from ludometer._runtime.prelude.marks import ABSENT, STAND_INS
from ludometer._runtime.title import Title

# These register their stand-ins as they are imported.
LIBRARIES = (mappings, mathematics, tools)
SUPPORT = [
    *(operators.truth, iteration.iterate, iteration.each, iteration.argument_at),
    *(iteration.arguments_from, iteration.require_at_most, iteration.all_keywords),
    *(play.new_game, play.first_seat, play.next_seat, play.turn, play.evaluate, play.best_moves),
    words.notation,
]
MAX_CLASSES, MAX_CONSTANTS = 128, 500_000


class Internal:
    """The class of what a file never sees, and of objects that compiled code can only hold."""


# As `compiler/src/value.rs` numbers them, and then the exceptions that the runtime raises.
FIRST_CLASSES = [
    *(int, type(None), bool, bool, Internal, tuple, str, str, str, int, float, complex, tuple),
    *(list, deque, dict, set, frozenset, FunctionType, type, types.GeneratorType, Internal),
    *(Internal, range, type(NotImplemented), IndexError, KeyError, ValueError, ZeroDivisionError),
]
OPAQUE = 22


def _bits(*numbers: float) -> list[int]:
    if any(map(math.isnan, numbers)):
        raise UnsupportedError("it uses `nan`; use None instead")
    return [struct.unpack("Q", struct.pack("d", number))[0] for number in numbers]


def _hash(value: Any) -> int:
    try:
        return hash(value)
    except Exception:
        return 0


def _title(value: Any) -> str:
    named = value if hasattr(value, "__qualname__") else type(value)
    module = getattr(named, "__module__", None) or "builtins"
    name = f"{module.lstrip('_')}.{named.__qualname__}".removeprefix("builtins.")
    return value.__name__ if isinstance(value, types.ModuleType) else name


class Program:
    def __init__(self, title: Title, compiled: Mapping[CodeType, str]) -> None:
        self.title, self.sources = title, Sources(title.script, compiled)
        self.nodes: list[Any] = []
        self.defs: list[Any] = []
        self.constants: list[Any] = []
        self.files: list[str] = []
        # By `id`, or by value; with the object, so that its `id` stays its own.
        self.numbers: dict[Any, tuple[int, Any]] = {}
        self.def_numbers: dict[FunctionType, int] = {}
        self.pending: deque[Callable[[], object]] = deque()
        self.kinds: dict[type, Class] = {}
        self.classes: list[Class] = []
        self.names: dict[str, None] = {}
        # The attributes that each class sets on `self`, and under "" those set on anything.
        self.stored: dict[str, dict[str, None]] = defaultdict(dict)
        # For each constant with slots: its description, its class and its attributes.
        self.instances: list[tuple[dict[str, Any], Class, dict[str, int]]] = []
        self.users_modules = set(title.script.modules)
        self.classes += map(self._kind, FIRST_CLASSES)

    def export(self) -> dict[str, Any]:
        support = {function.__name__: self.constant(function) for function in SUPPORT}
        support["__call__"] = self.attribute("__call__")
        done: set[tuple[int, str]] = set()
        while self._follow(done):
            if {marks.get_attribute, marks.set_attribute} & self.def_numbers.keys():
                list(map(self.attribute, self._users_names()))
        self._write_lookups()
        while self._follow(done):
            pass
        return {**self._tables(), "support": support}

    def _follow(self, done: set[tuple[int, str]]) -> bool:
        """Exports what is waiting, and each attribute of each class. Says if there was any."""
        before = len(done), len(self.constants)
        while self.pending:
            self.pending.popleft()()
        for number, kind in list(enumerate(self.classes)):
            for name in ["", *self.names]:
                if (number, name) not in done:
                    done.add((number, name))
                    self._members(kind, name, []) if name else self._describe(kind, [])
        return before != (len(done), len(self.constants)) or bool(self.pending)

    # What definitions ask for

    def attribute(self, name: str, stored_by: str | None = None) -> int:
        self.names[name] = None
        if stored_by is not None:
            self.stored[stored_by][name] = None
        return self.constant(name)

    def place(self, function: FunctionType) -> int | None:
        if not self.sources.is_users(function):
            return None
        if (path := shown(function.__code__.co_filename) or "") not in self.files:
            self.files.append(path)
        return self.files.index(path)

    def is_refused(self, value: Any) -> bool:
        try:
            self.constant(value)
        except UnsupportedError:
            return True
        return False

    # Constants

    def constant(self, value: Any) -> int:
        key = (type(value), value) if type(value) in (int, str) else id(value)
        if key not in self.numbers:
            if len(self.constants) == MAX_CONSTANTS:
                raise MemoryError(
                    f"it has over {MAX_CONSTANTS:,} objects at its top level; keep fewer"
                )
            if (stand_in := self._stand_in(value)) is not value:
                self.numbers[key] = self.constant(stand_in), value
            else:
                self.constants.append(self._constant(value))
                self.numbers[key] = len(self.constants) - 1, value
        return self.numbers[key][0]

    def _held(self, value: Any) -> int:
        """A container may hold what nothing can be done with."""
        if self.is_refused(value):
            self.constants.append(
                {"Object": {"class": OPAQUE, "slots": [], "hash": 0, "contents": "Nothing"}}
            )
            self.numbers[id(value), "held"] = len(self.constants) - 1, value
            return len(self.constants) - 1
        return self.constant(value)

    def _stand_in(self, value: Any) -> Any:
        kind = type(value)
        if value is marks.SEATS or value is marks.GAME:
            return self.title.seats if value is marks.SEATS else self.title.game
        if isinstance(value, type) and issubclass(value, dict) and hasattr(value, "__total__"):
            return dict
        if callable(value) and _hash(value) and isinstance(STAND_INS.get(value), FunctionType):
            return STAND_INS[value]
        if kind is functools.partial:
            return tools.partial(value.func, *value.args, **value.keywords)
        if kind in (operator.itemgetter, operator.attrgetter):
            return getattr(tools, kind.__name__)(*value.__reduce__()[1])
        if hasattr(kind, "cache_info") and hasattr(value, "__wrapped__"):
            return tools.cached(value.__wrapped__)
        if kind is CodeType and value in self.sources.compiled:
            return _function_of(self.sources.compiled[value])
        if kind in (types.MethodDescriptorType, types.WrapperDescriptorType):
            method = self._kind(value.__objclass__).find(value.__name__)
            return method if isinstance(method, FunctionType) else value
        if kind in (types.BuiltinMethodType, types.MethodWrapperType):
            receiver = value.__self__
            owner = receiver if isinstance(receiver, type) else type(receiver)
            method = (
                self._kind(owner).find(value.__name__) if owner is not types.ModuleType else None
            )
            if isinstance(method, classmethod if owner is receiver else FunctionType):
                return MethodType(getattr(method, "__func__", method), receiver)
        return value

    def _constant(self, value: Any) -> Any:
        kind = type(value)
        if value is None or value is ABSENT or value is NotImplemented:
            return "Absent" if value is ABSENT else str(value)
        if kind is bool or kind is int:
            return {"Bool": value} if kind is bool else {"Int": f"{value:x}"}
        if kind is float or kind is complex:
            return {"Floats": _bits(value) if kind is float else _bits(value.real, value.imag)}
        if kind is str and value == value.encode(errors="replace").decode():
            return {"Text": value}
        if kind is native.Primitive:
            return {"Primitive": value.name}
        if kind is FunctionType:
            return {"Def": self._define(value)}
        if kind is MethodType:
            parts = [self._define(value.__func__), 0]
            self.pending.append(lambda: parts.__setitem__(1, self._held(value.__self__)))
            return {"Method": parts}
        if isinstance(value, type):
            return {"Type": [self._number(value), hash(value)]}
        if refusal := self._kind(kind).refusal or kind in (str, types.GeneratorType):
            is_users = self._kind(kind).is_users
            raise UnsupportedError(
                refusal if is_users else f"it uses `{_title(value)}` in play; {AT_LOAD}"
            )
        entry = {"class": self._number(kind), "hash": _hash(value)}
        self.pending.append(lambda: self._fill(entry, value))
        return {"Object": entry}

    def _fill(self, entry: dict[str, Any], value: Any) -> None:
        kind, held = self.classes[entry["class"]], self._held
        contents: Any = "Nothing"
        if kind.base in ("Tuple", "List"):
            contents = {"Items": list(map(held, value))}
        elif kind.base == "Dict":
            contents = {
                "Entries": [[held(key), held(it), hash(key)] for key, it in dict.items(value)]
            }
        elif kind.base == "Set":
            slots, finger = table_of(value)
            contents = {
                "Table": [
                    [[held(it) if has else None, hashed] for has, it, hashed in slots],
                    finger,
                ]
            }
        fields = dict(fields_of(value)) if kind.is_users else {}
        if kind.is_enum:
            fields = {name: it for name, it in fields.items() if not name.endswith("_")}
            fields |= {"_str_": str(value), "_repr_": repr(value), "_format_": format(value)}
        if isinstance(value, (mappings.KEYS, mappings.VALUES, mappings.ITEMS)):
            raise UnsupportedError("it keeps a view of a dict at its top level; make that a list")
        fields |= {
            name: getattr(value, name)
            for name in kind.slots({})
            if name not in fields and hasattr(value, name)
        }
        kind.seen_fields.update(dict.fromkeys(fields))
        entry["contents"] = contents
        self.instances.append((entry, kind, {name: held(it) for name, it in fields.items()}))

    def _define(self, function: Any) -> int:
        function = self._stand_in(function)
        if function not in self.def_numbers:
            tree = self.sources.node_of(function) if isinstance(function, FunctionType) else None
            if tree is None:
                raise UnsupportedError(f"it uses `{_title(function)}` in play; {AT_LOAD}")
            number = self.def_numbers[function] = len(self.defs)
            self.defs.append(None)
            self.pending.append(
                lambda: self.defs.__setitem__(number, self._definition(function, tree))
            )
        return self.def_numbers[function]

    def _definition(self, function: FunctionType, tree: Any) -> dict[str, Any]:
        code, parameters = function.__code__, [it.arg for it in parameters_of(tree)]
        named = parameters[: code.co_argcount + code.co_kwonlyargcount]
        given = dict(
            zip(reversed(named[: code.co_argcount]), reversed(function.__defaults__ or ()))
        )
        given.update(function.__kwdefaults__ or {})
        defaults = [{"Constant": self._held(given[it])} if it in given else None for it in named]
        return Definition(self, function, tree).define(defaults)

    # Classes

    def _kind(self, real: type) -> Class:
        if real not in self.kinds:
            self.kinds[real] = Class(real, self.sources, self.users_modules)
        return self.kinds[real]

    def _number(self, real: type) -> int:
        kind = self._kind(real)
        if kind not in self.classes:
            if len(self.classes) == MAX_CLASSES:
                raise MemoryError(
                    f"it uses over {MAX_CLASSES - len(FIRST_CLASSES)} classes; use fewer"
                )
            self.classes.append(kind)
        return len(self.classes) - 1 - self.classes[::-1].index(kind)

    def _has_instances(self, kind: Class) -> bool:
        return kind.real is not Internal and (kind.real in FIRST_CLASSES or not kind.refusal)

    def _describe(self, kind: Class, slots: list[str]) -> dict[str, Any]:
        constructor = getattr(new := kind.find("__new__"), "__func__", new)
        if kind.refusal or not isinstance(constructor, FunctionType) or kind.real in NEVER_CALLED:
            reason = kind.refusal or f"it calls `{_title(kind.real)}`; do without"
            constructor = _refuser(reason)
        hooks = kind.hooks() if self._has_instances(kind) else ()
        described = {
            "base": kind.base,
            "object": self.constant(kind.real),
            "constructor": self.constant(constructor),
            "hooks": [[name, self._held(method)] for name, method in hooks],
        }
        described["words"] = OWN_WORDS.get(kind.base, 0) + len(slots) or 1
        return described

    def _member(self, value: Any, name: str, kind: Class) -> Any:
        """What a class attribute is for an instance."""
        try:
            if isinstance(value, (classmethod, staticmethod)):
                function = value.__func__
                return (
                    {"ClassMethod": self._define(function)}
                    if isinstance(value, classmethod)
                    else {"Value": self.constant(function)}
                )
            if isinstance(value, property):
                return {
                    "Property": [self._define(value.fget), value.fset and self._define(value.fset)]
                }
            if isinstance(value, FunctionType) or hasattr(value, "cache_info"):
                return {"Method": self._define(value)}
            if value is NATIVE or hasattr(type(value), "__get__"):
                owner = kind.real.__name__
                raise UnsupportedError(
                    f"it uses `{owner}.{name.split()[0]}`, which the compiler lacks; do without"
                )
            return {"Value": self.constant(value)}
        except UnsupportedError as error:
            return {"Unsupported": self.constant(str(error))}

    def _members(self, kind: Class, name: str, slots: list[str]) -> tuple[Any, Any]:
        """What `name` is in an instance, and in the class itself."""
        plain, _, after = name.partition(" after ")
        if after:
            value = kind.find(
                plain, next(it for number, it in self.numbers.values() if number == int(after))
            )
        else:
            value = kind.style if name == "_style_" else kind.find(name)
        if name == "_is_users_":
            value = True if kind.is_users else MISSING
        # The runtime has these, and the prelude asks for them only to find a file's own.
        if value is NATIVE and name in (
            "__neg__",
            "__abs__",
            "__int__",
            "__invert__",
            "__call__",
            "__floordiv__",
        ):
            value = MISSING
        member = (
            None
            if value is MISSING or isinstance(value, MemberDescriptorType)
            else self._member(value, name, kind)
        )
        if name in slots:
            word, default = (
                OWN_WORDS.get(kind.base, 0) + slots.index(name),
                (member or {}).get("Value"),
            )
            member = {"Slot": {"word": word, "default": default, "is_frozen": kind.is_frozen}}
        return member if self._has_instances(kind) else None, self._static(kind, plain, value)

    def _static(self, kind: Class, name: str, value: Any) -> Any:
        real = kind.real
        if name in ("__name__", "__qualname__") and (
            kind.is_users or real.__module__ in ("builtins", "collections")
        ):
            return {"Value": self.constant(getattr(real, name))}
        if kind.is_enum and name in ("_members_", "_by_value_", "_member_map_", "__members__"):
            if name not in kind.found:
                by_value = {} if "_missing_" in vars(real) else real._value2member_map_
                is_whole = len(by_value) >= len(real)
                kind.found[name] = {
                    "_members_": tuple(real),
                    "_by_value_": by_value if is_whole else None,
                }.get(name, dict(real.__members__))
            return {"Value": self.constant(kind.found[name])}
        if kind.is_enum and name in real.__members__:
            return {"Value": self._held(real[name])}
        is_shared = not (
            isinstance(value, (FunctionType, property, MemberDescriptorType))
            or value is MISSING
            or value is NATIVE
        )
        is_own = (kind.is_users and not name.endswith("_")) or (
            isinstance(value, classmethod) and kind.real in self.title.names.values()
        )
        return self._member(value, name, kind) if is_shared and is_own else None

    def _slots(self) -> dict[Class, list[str]]:
        slots = {kind: kind.slots(self.stored) for kind in self.classes}
        claimed = {name for names in slots.values() for name in names}
        for kind, names in slots.items():
            if kind.has_dict and not kind.is_enum:
                unclaimed = (it for it in self.stored[""] if it not in claimed)
                names += [it for it in unclaimed if not isinstance(kind.find(it), property)]
        return slots

    def _users_names(self) -> list[str]:
        slots = self._slots()
        names = (
            it for kind in self.classes if kind.is_users for it in [*dir(kind.real), *slots[kind]]
        )
        return [name for name in dict.fromkeys(names) if not name.endswith("_")]

    def _write_lookups(self) -> None:
        """The prelude's `getattr` and `setattr`, for names that are known only as a game runs."""
        names = [name for name in self._users_names() if name.isidentifier()]
        slots = {name for each in self._slots().values() for name in each}
        known = "native.has(owner, '_is_users_') and native.is_text(name) and not name.endswith('_') and '.' not in name"
        bodies = {
            marks.get_attribute: [
                f"if native.same(name, {it!r}): return getattr(owner, {it!r}, value)"
                for it in names
            ]
            + [f"return value if {known} else native.give_up()"],
            marks.set_attribute: [
                f"if native.same(name, {it!r}): return setattr(owner, {it!r}, value)"
                for it in names
                if it in slots
            ]
            + ["native.give_up()"],
        }
        for stub, lines in bodies.items():
            if stub in self.def_numbers:
                function = write(
                    "\n ".join(["def look_up(owner, name, value):", *lines]), {"native": native}
                )
                self.defs[self.def_numbers[stub]] = self._definition(
                    function, self.sources.node_of(function)
                )

    def _tables(self) -> dict[str, Any]:
        slots, absent = self._slots(), self.constant(ABSENT)
        for entry, kind, fields in self.instances:
            entry["slots"] = [fields.get(name, absent) for name in slots[kind]]
        classes = []
        for kind in self.classes:
            subclasses = [
                at for at, other in enumerate(self.classes) if _is_subclass(other.real, kind.real)
            ]
            comparison = kind.comparison(slots[kind])
            comparison["is_unhashable"] |= kind.real is Internal
            comparison["is_uncopyable"] |= kind.real in (Internal, types.GeneratorType)
            classes.append(
                {
                    **self._describe(kind, slots[kind]),
                    "subclasses": subclasses,
                    "comparison": comparison,
                }
            )
        tables: list[list[Any]] = [[], []]
        for name in self.names:
            found = [self._members(kind, name, slots[kind]) for kind in self.classes]
            for table, column in zip(tables, zip(*found)):
                table.append(
                    [self.constant(name), [[at, it] for at, it in enumerate(column) if it]]
                )
        dialect = {
            "minor": sys.version_info[1],
            "has_siphash13": sys.hash_info.algorithm == "siphash13",
            "hash_of_none": hash(None),
            "recursion_limit": sys.getrecursionlimit(),
        }
        lists = {
            "constants": self.constants,
            "defs": self.defs,
            "nodes": self.nodes,
            "files": self.files,
        }
        return {
            **lists,
            "classes": classes,
            "members": tables[0],
            "statics": tables[1],
            "dialect": dialect,
        }


AT_LOAD = "use that only as the file loads, or do without"
NEVER_CALLED = (mappings.KEYS, mappings.VALUES, mappings.ITEMS, types.GeneratorType, enum.Enum)


def _is_subclass(kind: type, parent: type) -> bool:
    try:
        return issubclass(kind, parent)
    except TypeError:
        return parent in kind.__mro__


@functools.cache
def _refuser(reason: str) -> FunctionType:
    return write(
        "def refuse(*given, **named): native.state_reason(reason)",
        {"native": native, "reason": reason},
    )


def _function_of(expression: str) -> FunctionType:
    """What `eval` does with it, given the global names and the local ones."""
    tree = ast.parse(expression.strip(), mode="eval")
    if any(
        hasattr(it, "generators") or isinstance(it, (ast.Lambda, ast.NamedExpr))
        for it in ast.walk(tree)
    ):
        raise UnsupportedError("it evaluates a text that binds names; write that as a function")

    class Names(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            builtin = node.id if node.id in vars(builtins) else "ABSENT"
            return ast.parse(f"look_up({node.id!r}, names, own, {builtin})", mode="eval").body

    source = f"def evaluate(names, own): return {ast.unparse(Names().visit(tree))}"
    return write(source, {"look_up": functions.look_up, "ABSENT": ABSENT})
