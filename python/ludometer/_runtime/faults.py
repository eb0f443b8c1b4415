"""What went wrong, and at which line of the user's own code."""

from __future__ import annotations

import os
import re
import sys
from functools import cache
from types import CodeType, FrameType
from typing import Any, Optional

Place = tuple[str, Optional[int]]

ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
LONGEST_QUOTE = 60
LONGEST_CAUSE = 500

# The path of each script, and how messages name it.
scripts: dict[str, str] = {}


class RuleError(Exception):
    """A rule file or a bot has broken the contract. The message gives the cause and the remedy."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.place = place


class RefusalError(RuleError):
    """The file is sound, but these options or moves make no game of it."""


def is_installed(path: str) -> bool:
    return "-packages" + os.sep in path


def is_own_file(path: str, folder: str) -> bool:
    """Is it in the folder, and no part of a Python that is installed there?"""
    inside = os.path.join(folder, "")
    if not path.startswith(inside) or is_installed(path[len(inside) :]):
        return False
    homes = (os.path.join(home, "") for home in (sys.prefix, sys.base_prefix))
    # Empty in a worker, where this module has no file.
    ours = os.path.join(os.path.dirname(globals().get("__file__", "<carried>")), "")
    if ours and path.startswith((ours, os.path.join(os.path.dirname(ours[:-1]), "rules.py"))):
        return False
    return not any(path.startswith(home) and not inside.startswith(home) for home in homes)


def name_script(path: str, name: str) -> None:
    if scripts.get(path) != name:
        scripts[path] = name
        shown.cache_clear()


@cache
def shown(path: str) -> str | None:
    """How messages name a file, if it is the user's."""
    if path in scripts:
        return scripts[path]
    for script, name in scripts.items():
        folder = os.path.dirname(script)
        if is_own_file(path, folder):
            return os.path.join(os.path.dirname(name), os.path.relpath(path, folder))
    return None


def is_called_by_the_user() -> bool:
    """What a library does as it is imported is not the user's doing."""
    frame: FrameType | None = sys._getframe()
    while frame is not None and not frame.f_code.co_filename.startswith("<frozen importlib"):
        if shown(frame.f_code.co_filename):
            return True
        frame = frame.f_back
    return False


def place_of_frame(frame: FrameType | None) -> Place | None:
    """The innermost line of the user's code on this stack."""
    while frame is not None:
        if shown(frame.f_code.co_filename):
            return frame.f_code.co_filename, frame.f_lineno
        frame = frame.f_back
    return None


def place_of_function(function: object) -> Place | None:
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    # PyPy gives its built-in functions a code of another kind.
    is_users = isinstance(code, CodeType) and shown(code.co_filename)
    return (code.co_filename, code.co_firstlineno) if code and is_users else None


def place_of_error(error: BaseException) -> Place | None:
    if isinstance(error, RuleError) and error.place:
        return error.place
    if isinstance(error, SyntaxError) and error.filename and shown(error.filename):
        return error.filename, error.lineno
    place, trace = None, error.__traceback__
    while trace is not None:
        if shown(trace.tb_frame.f_code.co_filename):
            place = trace.tb_frame.f_code.co_filename, trace.tb_lineno
        trace = trace.tb_next
    return place


def quote(value: object) -> str:
    try:
        text = " ".join(ADDRESS.sub("", repr(value)).split())
    except Exception:
        text = f"a {type(value).__name__}"
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "..."


def listing(words: list[str], most: int = 12) -> str:
    rest = f" and {len(words) - most} more" if len(words) > most else ""
    return ", ".join(words[:most]) + rest


def explain(error: BaseException) -> str:
    if isinstance(error, RuleError):
        return str(error)
    if isinstance(error, SyntaxError):
        version = ".".join(map(str, sys.version_info[:2]))
        return f"syntax error: {error.msg.rstrip('.')}; correct it (this is Python {version})"
    if isinstance(error, SystemExit):
        return "the code calls exit(); a game ends with win() or the like, so take it out"
    if isinstance(error, RecursionError):
        return (
            f"calls are nested over {sys.getrecursionlimit():,} deep; give the recursion an end, "
            "use a loop, or call sys.setrecursionlimit() at the top of the file"
        )
    try:
        said = ADDRESS.sub("", str(error)).strip().rstrip(".")[:LONGEST_CAUSE]
    except Exception:
        said = ""
    cause = f"uncaught {type(error).__name__}" + (f": {said}" if said else "")
    return f"{cause}; {_remedy(error, said)}"


def _remedy(error: BaseException, said: str) -> str:
    if isinstance(error, ModuleNotFoundError) and not (error.name or "").startswith("ludometer"):
        return f"install it for {sys.executable}, or name another Python in LUDOMETER_PYTHON"
    if isinstance(error, ImportError) and "ludometer" in said:
        return "a rule file or a bot can import only what ludometer.rules has"
    if isinstance(error, EOFError):
        return "nobody is at the keyboard, so use choose() in place of input()"
    calls = (
        "Game|option|roll|take_at_random|shuffle|choose|choose_together|win|lose|tie|finish|tally"
    )
    if isinstance(error, NameError) and (missing := re.match(f"name '({calls})'", said)):
        return f"add `from ludometer.rules import {missing[1]}`"
    return "correct the code"


def fault(message: str, place: Place | None, kind: str) -> dict[str, Any]:
    """A fault as the host reads it.

    A `refusal` says that options or moves make no game, and a `fatal` one ends the worker.
    """
    file, line = (shown(place[0]), place[1]) if place else (None, None)
    return {"message": message, "file": file, "line": line, "kind": kind}
