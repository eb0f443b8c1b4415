"""Runs a user's file as a module, and notes what it reads."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from types import ModuleType

from ludometer._runtime import faults
from ludometer._runtime.faults import RuleError, is_installed, is_own_file
from ludometer._runtime.reads import Reads
from ludometer._runtime.state import LOADING, barring_calls

# What is in these describes the machine, not a game.
SYSTEM_FOLDERS = ("/proc/", "/sys/", "/dev/", "/etc/")


class Script:
    # The one whose folder and sibling modules are in force.
    current: Script | None = None

    def __init__(self, sent: Mapping[str, str]) -> None:
        self.path, self.source = sent["path"], sent["source"]
        self.folder, file_name = os.path.split(self.path)
        # Not the file's own name, which may be that of a library.
        self.module = ModuleType("_script_" + os.path.splitext(file_name)[0].replace(".", "_"))
        self.module.__file__ = self.path
        self.modules = {self.module.__name__: self.module}
        self.files: list[str] = []
        # The data files that it has read from other folders.
        self._outside: set[str] = set()
        self._trees: dict[str, ast.Module] = {}
        self._reads = Reads()
        faults.name_script(self.path, sent["shown"])

    def tree_of(self, path: str) -> ast.Module:
        """The syntax of this script, or of a module beside it. Other files count as empty."""
        if path not in self._trees:
            source: str | bytes = ""
            if path == self.path:
                source = self.source.removeprefix("\ufeff")
            elif path.endswith(".py") and is_own_file(path, self.folder):
                with open(path, "rb") as file:
                    source = file.read()
            try:
                self._trees[path] = ast.parse(source, path)
            except ValueError as error:
                raise RuleError(f"{error}; save the file as UTF-8 text", (path, None)) from None
        return self._trees[path]

    def paths(self) -> list[str]:
        return [getattr(module, "__file__", None) or "" for module in self.modules.values()]

    def nodes(self) -> Iterator[ast.AST]:
        for path in self.paths():
            yield from ast.walk(self.tree_of(path))

    def run(self) -> None:
        code = compile(self.tree_of(self.path), self.path, "exec", dont_inherit=True)
        self.enter()
        with self.noting_files() as files:
            barring_calls(LOADING, exec, code, vars(self.module))
        self.files = files

    def describe(self) -> dict[str, object]:
        """Outside files count by content alone, since their paths differ between machines."""
        hashes = (_hash(path, os.stat(path).st_ctime_ns) for path in self._outside)
        return {"files": self.files, "outside": sorted(hashes)}

    @contextmanager
    def noting_files(self) -> Iterator[list[str]]:
        """Gives a list, which at the end names what was read or imported from this folder."""
        known, files = set(sys.modules), list[str]()
        try:
            with self._reads.noting() as read:
                yield files
        finally:
            for name, module in list(sys.modules.items()):
                if name not in known and lies_in(module, self.folder):
                    self.modules[name] = module
        read.update(dict.fromkeys(self._reads.named_in(self.nodes()), True))
        paths = {*read, *self.paths()} - {self.path}
        self._outside = {path for path in read if read[path] and _is_outside(path, self.folder)}
        own = (path for path in paths if is_own_file(path, self.folder) and os.path.isfile(path))
        files += sorted(os.path.relpath(path, self.folder).replace(os.sep, "/") for path in own)

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Puts this script in force for a while, unless the one that is has the same needs."""
        earlier = Script.current
        if earlier is not None and earlier.folder == self.folder and len(self.modules) == 1:
            yield
            return
        self.enter()
        try:
            yield
        finally:
            if earlier is not None:
                earlier.enter()

    def enter(self) -> None:
        if Script.current is self:
            return
        Script.leave()
        Script.current = self
        sys.path.insert(0, self.folder)
        sys.path_importer_cache.pop(self.folder, None)
        sys.modules.update(self.modules)
        if os.path.isdir(self.folder):
            os.chdir(self.folder)

    @staticmethod
    def leave() -> None:
        script, Script.current = Script.current, None
        if script is not None:
            if script.folder in sys.path:
                sys.path.remove(script.folder)
            for name in script.modules:
                sys.modules.pop(name, None)


def _is_outside(path: str, folder: str) -> bool:
    """Is it a file of the user's in another folder?"""
    if is_own_file(path, folder) or path.startswith(SYSTEM_FOLDERS) or not os.path.isfile(path):
        return False
    library = os.path.join(os.path.dirname(os.__file__), "")
    return not is_installed(path) and not path.startswith(library)


@cache
def _hash(path: str, changed: int) -> str:
    # Few scripts need it, and it is slow to import.
    import hashlib

    hasher = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            hasher.update(block)
    return hasher.hexdigest()


def lies_in(module: object, folder: str) -> bool:
    names = getattr(module, "__dict__", {})
    if str(names.get("__name__")).partition(".")[0] == "ludometer":
        return False
    paths = [names["__file__"]] if names.get("__file__") else names.get("__path__", ())
    try:
        return any(is_own_file(path, folder) for path in paths)
    except Exception:
        # Some libraries put stand-ins among the modules.
        return False
