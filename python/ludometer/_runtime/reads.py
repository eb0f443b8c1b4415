"""Notes the files that a user's code reads, by itself or through a library."""

from __future__ import annotations

import ast
import builtins
import glob
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType
from typing import Any

from ludometer._runtime.faults import is_called_by_the_user, is_installed, shown

READER = re.compile(r"(read|scan|load|open)(_\w+|txt)?$|connect$")
QUOTED = re.compile(r"'([^']+)'")

# Where reads are noted just now. A library may keep a stand-in of ours for good.
# With each path goes whether the user's code asked for it, and not a library's import.
_noted: list[dict[str, bool]] = []


def _note(path: Any) -> None:
    if _noted:
        path = os.path.abspath(os.fsdecode(path))
        _noted[-1][path] = _noted[-1].get(path) or is_called_by_the_user()


class _NotingOpen:
    """An object, because a function would bind if a library kept it in a class."""

    def __init__(self, real: Callable[..., Any]) -> None:
        self.real = real

    def __call__(self, file: Any, *rest: Any, **named: Any) -> Any:
        opened = self.real(file, *rest, **named)
        if not isinstance(file, int) and not opened.writable():
            _note(file)
        return opened


class _NotingConnect(_NotingOpen):
    def __call__(self, *given: Any, **named: Any) -> Any:
        connection = self.real(*given, **named)
        cursor = connection.cursor()
        cursor.row_factory = None
        for *_, path in cursor.execute("PRAGMA database_list").fetchall():
            _note(path)
            # Changes wait in the log for as long as an editor has the database open.
            if os.path.isfile(log := f"{path}-wal") and os.path.getsize(log):
                _note(log)
        return connection


class Reads:
    """An audit hook would miss compiled code too, could never be removed, and slows `id()`."""

    def __init__(self) -> None:
        # Watching calls is slow, so it starts when the user's code imports a library.
        self.has_library = False

    @contextmanager
    def noting(self) -> Iterator[dict[str, bool]]:
        with ExitStack() as undo:

            def replace(owner: Any, name: str, stand_in: object) -> None:
                undo.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, stand_in)

            def importing(name: str, *rest: Any, **named: Any) -> Any:
                module = real_import(name, *rest, **named)
                if name == "sqlite3" and not isinstance(module.connect, _NotingConnect):
                    replace(module, "connect", _NotingConnect(module.connect))
                if _noted and shown(sys._getframe(1).f_code.co_filename) and _is_library(module):
                    self.has_library = True
                    sys.setprofile(_called)
                return module

            real_import = builtins.__import__
            replace(builtins, "__import__", importing)
            # The pathlib of Python 3.10 keeps its own reference.
            accessor = getattr(sys.modules.get("pathlib"), "_NormalAccessor", None)
            owners: list[Any] = [builtins, io]
            if accessor and sys.version_info[:2] == (3, 10):
                owners.append(accessor)
            for owner in owners:
                replace(owner, "open", _NotingOpen(owner.open))
            if sqlite := sys.modules.get("sqlite3"):
                replace(sqlite, "connect", _NotingConnect(sqlite.connect))
            _noted.append({})
            undo.callback(_noted.pop)
            undo.callback(sys.setprofile, sys.getprofile())
            if self.has_library:
                sys.setprofile(_called)
            yield _noted[-1]

    def named_in(self, nodes: Iterable[ast.AST]) -> Iterator[str]:
        """A compiled reader's call cannot be watched, but the source may name its file."""
        for call in nodes if self.has_library else ():
            if isinstance(call, ast.Call) and call.args:
                name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
                path = getattr(call.args[0], "value", None)
                if isinstance(path, str) and name != "open" and READER.match(name):
                    yield os.path.abspath(path)


def _called(frame: FrameType, event: str, _: object) -> None:
    code = frame.f_code
    if event == "call" and is_installed(code.co_filename):
        for name in code.co_varnames[: min(code.co_argcount, 2)]:
            if name in ("query", "sql") and isinstance(query := frame.f_locals.get(name), str):
                _note_source(QUOTED.findall(query))
            elif READER.match(code.co_name):
                _note_source(frame.f_locals.get(name))


def _note_source(source: object) -> None:
    """A library's reader takes a file, a pattern, a folder, or a list of those."""
    for each in source if isinstance(source, (list, tuple)) else [source]:
        path = os.fspath(each) if isinstance(each, os.PathLike) else each
        if not isinstance(path, str) or "\0" in path or "\n" in path:
            continue
        if os.path.isfile(path):
            _note(path)
        elif os.path.isdir(path):
            if not os.path.join(os.getcwd(), "").startswith(
                os.path.join(os.path.abspath(path), "")
            ):
                _note_source(os.path.join(glob.escape(path), "**", "*.*"))
        elif "*" in path and "." in path:
            for match in glob.iglob(path, recursive=True):
                _note(match)


def _is_library(module: Any) -> bool:
    is_ours = getattr(module, "__name__", "").partition(".")[0] == "ludometer"
    return not is_ours and is_installed(getattr(module, "__file__", None) or "")
