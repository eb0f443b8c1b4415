"""Finding the program, and calling it."""

import json
import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path
from typing import Self

from ludometer._errors import Document, LudometerError, LudometerWarning, error_for

log = logging.getLogger("ludometer")

POLL_SECONDS = 0.5


def binary() -> Path:
    """The program: `LUDOMETER_BINARY`, else the one in this package's wheel, else one on `PATH`."""
    if named := os.environ.get("LUDOMETER_BINARY"):
        found = shutil.which(named)
        remedy = f"LUDOMETER_BINARY is {named!r}, which is not a program; correct it, or unset it"
    else:
        found = _installed() or shutil.which("ludometer")
        remedy = "the ludometer program is missing; install the wheel, or set LUDOMETER_BINARY"
    if found is None:
        raise LudometerError(remedy)
    return Path(found).resolve()


def _installed() -> str | None:
    """The installer's record tells where the program went, be its folder on `PATH` or not."""
    with suppress(metadata.PackageNotFoundError):
        for file in metadata.files("ludometer") or ():
            if file.name in ("ludometer", "ludometer.exe"):
                return shutil.which(file.locate())
    return None


def warn(message: str) -> None:
    warnings.warn(message, LudometerWarning, _caller_depth())


@dataclass(frozen=True)
class Call:
    """A command with its arguments, and its flags under their Python names."""

    command: str
    arguments: tuple[object, ...]
    flags: Mapping[str, object]

    def with_flags(self, **flags: object) -> Self:
        return replace(self, flags={**self.flags, **flags})

    def words(self) -> list[str]:
        """Values follow `=`, and arguments follow `--`, so no text is ever taken for a flag."""
        flags = [word for name, value in self.flags.items() for word in _flag(name, value)]
        return [self.command, *flags, "--json", "--", *map(_text, self.arguments)]

    def execute(self) -> Document:
        """Runs the program, and issues its warnings."""
        document, messages = self.capture()
        for message in messages:
            if message.startswith("warning: "):
                warn(message.removeprefix("warning: "))
            else:
                log.info("%s", message)
        return document

    def capture(self, wanted: Callable[[], bool] = lambda: True) -> tuple[Document, list[str]]:
        """Runs the program for as long as it is `wanted`, and gives its result and its messages."""
        with (
            _lifeline()
            if self.flags.get("until_eof")
            else nullcontext(subprocess.DEVNULL) as stdin,
            subprocess.Popen(
                [binary(), *self.words()],
                # Jupyter asks every child for colour and a width, which would end up in messages.
                env=os.environ | {"NO_COLOR": "1", "COLUMNS": ""},
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            ) as process,
        ):
            try:
                printed, said = _wait(process, wanted)
            except BaseException as cause:
                cause.add_note(_stop(process)[1].strip())
                raise
        if process.returncode == 0:
            return json.loads(printed), said.splitlines()
        document = None
        with suppress(ValueError):
            document = json.loads(printed)
        message = re.sub("^error: ", "", said.strip(), flags=re.MULTILINE)
        message = message or printed.strip() or f"ludometer ended with status {process.returncode}"
        raise error_for(process.returncode)(message, document)


@contextmanager
def _lifeline() -> Iterator[int]:
    """An input that ends when this process does, however it dies."""
    reader, writer = os.pipe()
    try:
        yield reader
    finally:
        os.close(reader)
        os.close(writer)


def _wait(process: subprocess.Popen[str], wanted: Callable[[], bool]) -> tuple[str, str]:
    while wanted():
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=POLL_SECONDS)
    return _stop(process)


def _stop(process: subprocess.Popen[str]) -> tuple[str, str]:
    """Lets the program store its games and release its folder, which takes it seconds at most."""
    if sys.platform == "win32":
        process.terminate()
    else:
        process.send_signal(signal.SIGINT)
    return process.communicate()


def _flag(name: str, value: object) -> Iterator[str]:
    flag = "--bot" if name == "bots" else f"--{name.replace('_', '-')}"
    if value is True:
        yield flag
    elif isinstance(value, Mapping):
        for key, values in value.items():
            yield f"{flag}={key}={','.join(_texts(values))}"
    elif value is not None and value is not False:
        yield from (f"{flag}={text}" for text in _texts(value))


def _texts(value: object) -> list[str]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_text(item) for item in value]
    return [_text(value)]


def _text(value: object) -> str:
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def _caller_depth() -> int:
    """The `stacklevel` at which a warning names the user's line."""
    frame, depth = sys._getframe(1), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, depth = frame.f_back, depth + 1
    return depth
