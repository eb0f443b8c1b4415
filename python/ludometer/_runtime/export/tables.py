"""What the definitions of a program share: their nodes, files, constants and names."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from types import CodeType, FunctionType
from typing import Any

from ludometer._runtime.export.catalogue import Catalogue
from ludometer._runtime.export.constants import Constants
from ludometer._runtime.export.definitions import Definition
from ludometer._runtime.export.scopes import parameters_of
from ludometer._runtime.export.sources import Sources
from ludometer._runtime.export.stand_ins import StandIns
from ludometer._runtime.export.unsupported import UnsupportedError, used_in_play
from ludometer._runtime.faults import shown
from ludometer._runtime.strategies import defaults_of
from ludometer._runtime.title import Title


class Tables:
    def __init__(self, title: Title, compiled: Mapping[CodeType, str]) -> None:
        self.nodes: list[Any] = []
        self.defs: list[Any] = []
        self.files: list[str] = []
        # The attributes that anything names.
        self.names: dict[str, None] = {}
        # Those that are set even in a frozen instance, after it is made.
        self.thawed: set[str] = set()
        # What has a number is filled in later, since functions and objects may hold each other.
        self.pending: deque[Callable[[], None]] = deque()
        self.sources = Sources(title.script)
        self.classes = Catalogue(self.sources)
        self.stand_ins = StandIns(title, compiled, self.classes)
        self.constants = Constants(self.classes, self.stand_ins, self.define, self.pending.append)
        self._def_numbers: dict[Any, int] = {}

    def constant(self, value: Any) -> int:
        return self.constants.number(value)

    def is_refused(self, value: Any) -> bool:
        try:
            self.constant(value)
        except UnsupportedError:
            return True
        return False

    def attribute(self, name: str, stored_by: str | None = None) -> int:
        self.names[name] = None
        if stored_by is not None:
            self.classes.stored[stored_by][name] = None
        return self.constant(name)

    def file_number(self, function: FunctionType) -> int | None:
        if not self.sources.is_users(function):
            return None
        if (path := shown(function.__code__.co_filename) or "") not in self.files:
            self.files.append(path)
        return self.files.index(path)

    def is_defined(self, function: Any) -> bool:
        return function in self._def_numbers

    def define(self, given: Any) -> int:
        """The number of a function's definition."""
        function = self.stand_ins.of(given)
        if not isinstance(function, FunctionType):
            raise used_in_play(function)
        if not self.is_defined(function):
            if self.sources.node_of(function) is None:
                raise used_in_play(function)
            self._def_numbers[function] = len(self.defs)
            self.defs.append(None)
            self.pending.append(lambda: self.redefine(function, function))
        return self._def_numbers[function]

    def redefine(self, defined: Any, function: FunctionType) -> None:
        """Has the number of one that is `defined` stand for `function`."""
        tree: Any = self.sources.node_of(function)
        code, parameters = function.__code__, [it.arg for it in parameters_of(tree)]
        given = dict(zip(parameters[: code.co_argcount][::-1], (function.__defaults__ or ())[::-1]))
        given.update(function.__kwdefaults__ or {})
        defaults = [
            {"Constant": self.constants.held(given[name])} if name in given else None
            for name in parameters[: code.co_argcount + code.co_kwonlyargcount]
        ]
        definition = Definition(self, function, tree).define(defaults)
        if hasattr(function, "__wrapped__"):
            definition["settings"] = list(map(self.constant, defaults_of(function)))
        self.defs[self._def_numbers[defined]] = definition
