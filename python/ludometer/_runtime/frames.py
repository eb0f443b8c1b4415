"""Reads a turn's progress from the user's frames, so that positions in mid-turn can merge.

A frame is its code, its place in it, its variables and its value stack. Python does not show the
stack, so a frame is read only where the source proves that nothing on it matters.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any

from ludometer._runtime.faults import shown
from ludometer._runtime.forms import code_label
from ludometer._runtime.scripts import Script
from ludometer._runtime.title import SUSPENDS

# The parts of each node that run with nothing of that node's on the stack.
CLEAR_PARTS: dict[type, tuple[str, ...]] = {
    ast.If: ("test", "body", "orelse"),
    ast.While: ("test", "body", "orelse"),
    ast.IfExp: ("test", "body", "orelse"),
    ast.Try: ("body", "orelse"),
    ast.For: ("iter",),
    ast.BoolOp: ("values",),
    ast.UnaryOp: ("operand",),
    ast.BinOp: ("left",),
    ast.Compare: ("left",),
    **dict.fromkeys(
        (
            ast.Expr,
            ast.Assign,
            ast.AnnAssign,
            ast.Return,
            ast.NamedExpr,
            ast.Attribute,
            ast.Subscript,
        ),
        ("value",),
    ),
}


class Frames:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.clear_calls: dict[str, dict[tuple[int, str], bool]] = {}

    def read(self, frame: FrameType | None, entry: CodeType) -> list[Any] | None:
        """The user's frames between a call and `entry`, or None if they may hide something."""
        callee = ""
        while frame is not None and str(frame.f_globals.get("__name__")).startswith("ludometer."):
            callee, frame = frame.f_code.co_name, frame.f_back
        progress: list[Any] = []
        while frame is not None and frame.f_code is not entry:
            code = frame.f_code
            if code.co_flags & SUSPENDS or set(code.co_freevars) - {"__class__"}:
                return None
            if not self._clear_calls(code.co_filename).get((frame.f_lineno, callee)):
                return None
            variables = tuple(sorted(frame.f_locals.items()))
            progress.append(
                (frame.f_globals["__name__"], code_label(code), frame.f_lasti, variables)
            )
            callee, frame = code.co_name, frame.f_back
        return progress

    def _clear_calls(self, path: str) -> dict[tuple[int, str], bool]:
        """For a line and a function's name: is the stack clear at every such call there?"""
        if path not in self.clear_calls:
            found = self.clear_calls[path] = {}
            calls = _calls(self.script.tree_of(path), False, set()) if shown(path) else ()
            for call, is_clear in calls:
                name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
                for line in range(call.lineno, (call.end_lineno or call.lineno) + 1):
                    found[line, name] = found.get((line, name), True) and is_clear
        return self.clear_calls[path]


def _calls(node: ast.AST, is_clear: bool, rebound: set[str]) -> Iterator[tuple[ast.Call, bool]]:
    if isinstance(node, ast.Call):
        yield node, is_clear
    if isinstance(node, ast.FunctionDef):
        rebound = _rebound_in_passing(node)
    for field, value in ast.iter_fields(node):
        if isinstance(node, ast.FunctionDef):
            is_part_clear = field == "body"
        else:
            is_part_clear = is_clear and _is_clear_part(node, field, rebound)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from _calls(child, is_part_clear, rebound)


def _rebound_in_passing(function: ast.FunctionDef) -> set[str]:
    """The names that may change in the midst of a statement."""
    names: set[str] = set()
    for node in ast.walk(function):
        if isinstance(node, (ast.Nonlocal, ast.Global)):
            names.update(node.names)
        elif isinstance(node, ast.NamedExpr):
            names.add(node.target.id)
    return names


def _is_clear_part(node: ast.AST, field: str, rebound: set[str]) -> bool:
    if isinstance(node, ast.AugAssign):
        # In `total += roll(6)` the stack holds `total`, and so do the variables.
        return (
            field == "value" and isinstance(node.target, ast.Name) and node.target.id not in rebound
        )
    if isinstance(node, ast.BinOp) and field == "right":
        return isinstance(node.left, ast.Constant)
    return field in CLEAR_PARTS.get(type(node), ())
