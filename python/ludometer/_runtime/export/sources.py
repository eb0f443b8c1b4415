"""The syntax tree of a function that has been loaded."""

from __future__ import annotations

import ast
import builtins
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from types import CodeType, FunctionType
from typing import Any, Union
from weakref import WeakKeyDictionary

from ludometer._runtime.faults import is_own_file
from ludometer._runtime.scripts import Script

Function = Union[ast.FunctionDef, ast.Lambda]
Index = Mapping[tuple[int, str], list[Function]]

PRELUDE = "ludometer._runtime.prelude"
# Of the library, only this is compiled from its own source.
LIBRARY = ("collections",)

_written: WeakKeyDictionary[FunctionType, ast.FunctionDef] = WeakKeyDictionary()


def write(source: str, names: Mapping[str, Any]) -> FunctionType:
    """The one function that `source` defines, for what Python makes without a source."""
    tree: Any = ast.parse(source)
    space: dict[str, Any] = dict(names, __name__=PRELUDE)
    exec(compile(tree, "<written for the compiler>", "exec"), space)
    function: FunctionType = space[tree.body[0].name]
    _written[function] = tree.body[0]
    return function


def _index(tree: ast.Module) -> Index:
    """Its functions, by their first line and their name."""
    functions: dict[tuple[int, str], list[Function]] = defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            first = min([node.lineno, *(it.lineno for it in node.decorator_list)])
            functions[first, node.name].append(node)
        elif isinstance(node, ast.Lambda):
            functions[node.lineno, "<lambda>"].append(node)
    return functions


@cache
def _index_of_module(name: str) -> Index:
    loader: Any = sys.modules[name].__loader__
    return _index(ast.parse(loader.get_source(name) or ""))


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _fingerprint(code: CodeType) -> object:
    constants = [_fingerprint(it) if isinstance(it, CodeType) else it for it in code.co_consts]
    return code.co_code, code.co_names, code.co_varnames, code.co_freevars, repr(constants)


class Sources:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.indexes: dict[str, Index] = {}

    def is_users(self, function: Any) -> bool:
        path = getattr(getattr(function, "__code__", None), "co_filename", "<>")
        is_beside = not path.startswith("<") and is_own_file(path, self.script.folder)
        return path == self.script.path or (is_beside and not is_of_prelude(function))

    def node_of(self, function: FunctionType) -> Function | None:
        code, module = function.__code__, function.__globals__.get("__name__", "")
        path = code.co_filename
        if function in _written:
            return _written[function]
        if self.is_users(function):
            index = self.indexes.get(path) or _index(self.script.tree_of(path))
        elif is_of_prelude(function) or module in LIBRARY:
            index = self.indexes.get(path) or _index_of_module(module)
        else:
            return None
        self.indexes[path] = index
        found = index.get((code.co_firstlineno, code.co_name), [])
        if len(found) > 1 and self.is_users(function):
            return self._among(found, code)
        return found[0] if found else None

    def _among(self, lambdas: list[Function], code: CodeType) -> Function | None:
        """Tells the lambdas of one line apart, by compiling the file with a line for each."""
        lines = [(it.lineno, it.end_lineno) for it in lambdas]
        marked = {10**6 + number: node for number, node in enumerate(lambdas)}
        try:
            for line, node in marked.items():
                node.lineno = node.end_lineno = line
            tree = self.script.tree_of(code.co_filename)
            module = compile(tree, code.co_filename, "exec", dont_inherit=True)
        finally:
            for node, (first, last) in zip(lambdas, lines):
                node.lineno, node.end_lineno = first, last
        twins = (it for it in codes_in(module) if it.co_firstlineno in marked)
        found = (it for it in twins if _fingerprint(it) == _fingerprint(code))
        return next((marked[it.co_firstlineno] for it in found), None)


def is_of_prelude(function: Any) -> bool:
    return str(getattr(function, "__globals__", {}).get("__name__")).startswith(PRELUDE)


@contextmanager
def noting_compiled() -> Iterator[dict[CodeType, str]]:
    """Gives the text of each expression that is compiled meanwhile."""
    texts: dict[CodeType, str] = {}
    real = builtins.compile

    def compile(source: Any, *rest: Any, **named: Any) -> Any:
        code = real(source, *rest, **named)
        if isinstance(source, str) and isinstance(code, CodeType):
            texts[code] = source
        return code

    builtins.compile = compile
    try:
        yield texts
    finally:
        builtins.compile = real
