"""Follows all that a game can reach, until nothing new is met."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from types import CodeType
from typing import Any

from ludometer._runtime.export import generated
from ludometer._runtime.export.classes import Class
from ludometer._runtime.export.members import Members
from ludometer._runtime.export.tables import Tables
from ludometer._runtime.prelude import iteration, marks, operators, play, words
from ludometer._runtime.title import Title

# The prelude's functions that the compiler calls by name.
SUPPORT = (
    operators.truth,
    iteration.iterate,
    iteration.each,
    iteration.argument_at,
    iteration.arguments_from,
    iteration.require_at_most,
    iteration.all_keywords,
    play.new_game,
    play.first_seat,
    play.next_seat,
    play.turn,
    play.evaluate,
    play.determinize,
    play.best_moves,
    words.notation,
)


class Program:
    def __init__(self, title: Title, compiled: Mapping[CodeType, str]) -> None:
        """`compiled` is what `noting_compiled` gave as the title loaded."""
        self.tables = Tables(title, compiled)
        self.classes = self.tables.classes
        self.members = Members(self.tables)
        # For each class that was followed, how many of the names of attributes it was asked for.
        self.followed: dict[Class, int] = {}

    def export(self) -> dict[str, Any]:
        """It raises `UnsupportedError` or `MemoryError` if no part of the file can be compiled."""
        tables = self.tables
        support = {function.__name__: tables.constant(function) for function in SUPPORT}
        support["__call__"] = tables.attribute("__call__")
        self._follow()
        self._write_lookups()
        self._follow()
        slots = self.classes.slots()
        tables.constants.fill_slots(slots)
        return {
            "dialect": _dialect(),
            "classes": [self.members.describe(it, slots[it]) for it in self.classes.numbered],
            **self.members.tabulate(slots),
            "constants": tables.constants.entries,
            "defs": tables.defs,
            "nodes": tables.nodes,
            "files": tables.files,
            "support": support,
        }

    def _follow(self) -> None:
        """Any class may meet any name, and what it has under that may have more of both."""
        tables, size = self.tables, None
        while size != (size := (len(tables.constants.entries), len(tables.names))):
            while tables.pending:
                tables.pending.popleft()()
            if tables.is_defined(marks.get_attribute) or tables.is_defined(marks.set_attribute):
                tables.names.update(dict.fromkeys(self.classes.users_names()))
            names = list(tables.names)
            for kind in self.classes.numbered:
                if kind not in self.followed:
                    self.members.describe(kind, [])
                for name in names[self.followed.get(kind, 0) :]:
                    self.members.find(kind, name, [])
                self.followed[kind] = len(names)

    def _write_lookups(self) -> None:
        """Writes `getattr` and `setattr`, for names that are known only as a game runs."""
        tables, names = self.tables, self.classes.users_names()
        if tables.is_defined(marks.get_attribute):
            tables.redefine(marks.get_attribute, generated.getter_of(names))
        if tables.is_defined(marks.set_attribute):
            slots = {name for each in self.classes.slots().values() for name in each}
            setter = generated.setter_of([name for name in names if name in slots])
            tables.redefine(marks.set_attribute, setter)


def _dialect() -> dict[str, Any]:
    return {
        "minor": sys.version_info[1],
        "has_siphash13": sys.hash_info.algorithm == "siphash13",
        "hash_of_none": hash(None),
        "recursion_limit": sys.getrecursionlimit(),
    }
