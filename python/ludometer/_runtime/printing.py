"""What a user's code prints: lines for a replay, and otherwise nothing."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Optional

from ludometer._runtime.limits import MAX_PRINTED_LINES

Listener = Optional[Callable[[str], None]]

MAX_LINE_BYTES = 10_000


class Printer(io.RawIOBase):
    def __init__(self) -> None:
        self.listener: Listener = None
        self.unfinished = b""
        self.lines = 0

    def install(self) -> None:
        text = io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)
        sys.stdout = sys.stderr = text

    @contextmanager
    def heard_by(self, listener: Listener) -> Iterator[None]:
        self.end_line()
        earlier, self.listener = self.listener, listener
        if earlier is None:
            self.lines = 0
        try:
            yield
        finally:
            self.end_line()
            self.listener = earlier

    def end_line(self) -> None:
        if self.unfinished:
            self.write(b"\n")

    def write(self, written: Any) -> int:
        if self.listener is not None and self.lines <= MAX_PRINTED_LINES:
            *lines, rest = (self.unfinished + bytes(written)).split(b"\n")
            self.unfinished = rest[:MAX_LINE_BYTES]
            for line in lines[: MAX_PRINTED_LINES - self.lines]:
                self.listener(line[:MAX_LINE_BYTES].decode(errors="replace"))
            self.lines += len(lines)
            if self.lines > MAX_PRINTED_LINES:
                self.unfinished = b""
                self.listener(f"(lines after the first {MAX_PRINTED_LINES:,} are left out)")
        return len(written)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    @property
    def name(self) -> str:
        return "<stdout>"

    def close(self) -> None:
        """Later games may print too."""


printer = Printer()
